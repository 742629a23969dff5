//! Runs the `coupler` binary in a scratch folder, out of sight of the user's own OpenTTD.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

/// The repository's root.
pub fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// The binary, to be run in `folder`.
pub fn coupler(folder: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_coupler"));
    command.current_dir(folder).env(coupler_content::GAME_FOLDERS_VARIABLE, "").env_remove("CLICOLOR_FORCE");
    command
}

#[derive(Debug, PartialEq, Eq)]
pub struct Outcome {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Outcome {
    pub fn of(command: &mut Command) -> Outcome {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        let status = output.status.code().unwrap_or(-1);
        Outcome { status, stdout: text(output.stdout), stderr: text(output.stderr) }
    }

    #[track_caller]
    pub fn exits(self, status: i32) -> Outcome {
        assert_eq!(self.status, status, "\n{}{}", self.stdout, self.stderr);
        self
    }

    /// Requires each of these on stdout.
    #[track_caller]
    pub fn prints(self, parts: &[&str]) -> Outcome {
        assert_has(&self.stdout, parts);
        self
    }

    /// Requires each of these on stderr.
    #[track_caller]
    pub fn says(self, parts: &[&str]) -> Outcome {
        assert_has(&self.stderr, parts);
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    // Paths are expected with `/`, where Windows may have `\`.
    let with_slashes = text.replace(std::path::MAIN_SEPARATOR, "/");
    for part in parts {
        assert!(text.contains(part) || with_slashes.contains(part), "`{part}` is not in:\n{text}");
    }
}

/// An `info.nut` for API 14 with further `methods`. The short name is the name's start in capitals.
pub fn info(name: &str, methods: &str) -> String {
    let short_name = format!("{:_<4.4}", name.to_uppercase());
    format!(
        "class Info extends GSInfo {{
            function GetAuthor() {{ return \"test suite\"; }}
            function GetName() {{ return \"{name}\"; }}
            function GetShortName() {{ return \"{short_name}\"; }}
            function GetDescription() {{ return \"A test\"; }}
            function GetVersion() {{ return 1; }}
            function GetDate() {{ return \"2026-01-01\"; }}
            function GetAPIVersion() {{ return \"14\"; }}
            function CreateInstance() {{ return \"Main\"; }}
            {methods}
        }}
        RegisterGS(Info());\n"
    )
}

/// A `main.nut` that runs `body`, which begins on line 2, and then sleeps for good.
pub fn main(body: &str) -> String {
    format!(
        "class Main extends GSController {{ function Save() {{ return {{}}; }} function Start() {{\n{body}\n\
         while (true) Sleep(100000); }} }}\n"
    )
}

/// A scratch folder in which commands run, so that paths in their output are short and stable.
pub struct Sandbox(tempfile::TempDir);

impl Sandbox {
    pub fn new() -> Sandbox {
        Sandbox(tempfile::tempdir().unwrap())
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn write(&self, path: &str, bytes: impl AsRef<[u8]>) -> &Sandbox {
        let path = self.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
        self
    }

    /// Writes a script into the folder `name`. See [`info`] and [`main`].
    pub fn script(&self, name: &str, info_methods: &str, body: &str) -> &Sandbox {
        self.write(&format!("{name}/info.nut"), info(name, info_methods))
            .write(&format!("{name}/main.nut"), main(body))
    }

    /// Runs `coupler` with the words of `line` as its arguments.
    pub fn run(&self, line: &str) -> Outcome {
        Outcome::of(coupler(self.path()).args(line.split_whitespace()))
    }
}
