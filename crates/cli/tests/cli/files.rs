//! A script gives the same results however it was saved, packed and named.

use serde_json::Value;

use crate::support::{Outcome, Sandbox, coupler, info, main};

type Files = Vec<(String, Vec<u8>)>;

const RUN: &str = "run --ticks 20 --format json --content libraries --script";

fn script() -> Files {
    let body = "GSTown.SetText(0, GSText(GSText.STR_HELLO, Lib.Twice(Part())));\nGSLog.Info(\"done\");";
    [
        ("info.nut", info("Greeter", "")),
        (
            "main.nut",
            format!("import(\"test.lib\", \"Lib\", 2);\nrequire(\"parts\\\\one.nut\");\n{}", main(body)),
        ),
        ("parts/one.nut", "require(\"../parts/two.nut\");\n".into()),
        ("parts/two.nut", "// A comment\nfunction Part() { return 21; }\n".into()),
        ("lang/english.txt", "# A comment\n\nSTR_HELLO :{NUM} greeting{P \"\" s} – café\n".into()),
        ("lang/dutch.txt", "STR_HELLO :{NUM} groet{P \"\" en}\n".into()),
    ]
    .map(|(name, text)| (name.to_owned(), text.into_bytes()))
    .into()
}

fn tar(files: &Files, prefix: &str) -> Vec<u8> {
    let mut tar = tar::Builder::new(Vec::new());
    for (name, bytes) in files {
        let mut header = tar::Header::new_ustar();
        header.set_size(bytes.len() as u64);
        tar.append_data(&mut header, format!("{prefix}{name}"), bytes.as_slice()).unwrap();
    }
    tar.into_inner().unwrap()
}

fn write(sandbox: &Sandbox, folder: &str, files: &Files) {
    for (name, bytes) in files {
        sandbox.write(&format!("{folder}/{name}"), bytes);
    }
}

/// A sandbox with the script in `clean`, and its library in a tar.
fn sandbox() -> Sandbox {
    let description = info("Lib", "function GetCategory() { return \"test\"; }")
        .replace("GSInfo", "GSLibrary")
        .replace("RegisterGS", "RegisterLibrary")
        .replace("return 1;", "return 2;")
        .replace("\"Main\"", "\"Lib\"");
    let code = "class Lib { static function Twice(n) { return 2 * n; } }";
    let library = vec![("library.nut".into(), description.into()), ("main.nut".into(), code.into())];
    let sandbox = Sandbox::new();
    sandbox.write("libraries/library/lib-2.tar", tar(&library, "Lib-2/"));
    write(&sandbox, "clean", &script());
    sandbox
}

/// What the script did, which must not depend on where it was found.
fn deeds(outcome: Outcome) -> Value {
    let mut report = outcome.exits(0).prints(&["42 greetings – café", "done"]).json();
    let script = &mut report["scripts"][0];
    script["path"].take();
    script["cost"]["peak_memory"].take();
    script.take()
}

#[test]
fn a_tar_runs_as_its_folder_does() {
    let sandbox = sandbox();
    sandbox.write("flat.tar", tar(&script(), "")).write("Greeter-1.TAR", tar(&script(), "Greeter-1/"));
    write(&sandbox, "unzipped/greeter-master", &script());
    let clean = deeds(sandbox.run(&format!("{RUN} clean")));
    for path in ["flat.tar", "Greeter-1.TAR", "unzipped", "clean/", "./clean/info.nut"] {
        assert_eq!(deeds(sandbox.run(&format!("{RUN} {path}"))), clean, "{path}");
    }
}

#[test]
fn line_ends_byte_order_marks_and_letter_case_change_nothing() {
    fn text(bytes: &[u8]) -> &str {
        str::from_utf8(bytes).unwrap()
    }
    type Change = fn(&str, &[u8]) -> (String, Vec<u8>);
    let changes: [(&str, Change); 5] = [
        ("crlf", |name, bytes| (name.into(), text(bytes).replace('\n', "\r\n").into())),
        ("bom", |name, bytes| (name.into(), ["\u{feff}".as_bytes(), bytes].concat())),
        ("upper case", |name, bytes| (name.to_uppercase(), bytes.into())),
        ("blank lines", |name, bytes| (name.into(), text(bytes).replace('\n', "\n\n").into())),
        ("sans fin de ligne é", |name, bytes| (name.into(), text(bytes).trim_end().into())),
    ];
    let sandbox = sandbox();
    let clean = deeds(sandbox.run(&format!("{RUN} clean")));
    for (folder, change) in changes {
        let files = script().iter().map(|(name, bytes)| change(name, bytes)).collect();
        write(&sandbox, folder, &files);
        sandbox.write(&format!("{folder}.tar"), tar(&files, "inner/"));
        for path in [folder.to_owned(), format!("{folder}.tar")] {
            assert_eq!(
                deeds(Outcome::of(coupler(sandbox.path()).args(RUN.split(' ')).arg(&path))),
                clean,
                "{path}"
            );
        }
    }
}

#[test]
fn names_are_looked_up_in_content_folders_and_then_the_games() {
    let sandbox = Sandbox::new();
    let says = |what: &str| {
        let main = main(&format!("GSLog.Info(\"{what}\");"));
        vec![("info.nut".into(), info("My Script", "").into()), ("main.nut".into(), main.into())]
    };
    sandbox.write(
        "openttd/content_download/game/12345678-My_Script-1.tar",
        tar(&says("downloaded"), "My_Script-1/"),
    );
    write(&sandbox, "work/deep/mine", &says("own"));
    let run = |name: &str, options: &[&str]| {
        let mut command = coupler(sandbox.path());
        command.env(coupler_content::GAME_FOLDERS_VARIABLE, "openttd");
        Outcome::of(command.args(["run", "--ticks", "5", "--format", "log", "--script", name]).args(options))
    };
    for name in ["My Script", "my-script", "My_Script-1"] {
        assert_eq!(run(name, &[]).exits(0).stdout, "downloaded\n", "{name}");
    }
    assert_eq!(run("My Script", &["--content", "work"]).exits(0).stdout, "own\n");
}

#[test]
fn a_script_cannot_require_a_file_outside_its_package() {
    let sandbox = Sandbox::new();
    sandbox
        .script("nosy", "", "require(\"../outside.nut\");")
        .write("outside.nut", "GSLog.Info(\"was read\");");
    let outcome =
        sandbox.run("run --script nosy --ticks 5 --format log").exits(1).says(&["out of the package"]);
    assert!(!outcome.stdout.contains("was read"));
}

#[test]
fn a_language_file_that_the_game_refuses_is_named_as_the_cause() {
    let sandbox = sandbox();
    sandbox.write("clean/lang/dutch.txt", b"STR_HELLO :{NUM} caf\xe9\n");
    let parts = ["not in UTF-8", "clean/lang/dutch.txt:1", "STR_HELLO"];
    sandbox.run("run --content libraries --script clean").exits(1).says(&parts);
}

#[test]
fn a_source_that_the_game_misreads_has_its_cause_named() {
    let code = format!("// A comment\n{}", main("print(1);"));
    let utf16: Vec<u8> = code.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let sandbox = Sandbox::new();
    sandbox.script("odd", "", "").write("odd/main.nut", [&[0xFF, 0xFE], &utf16[..]].concat());
    assert_eq!(sandbox.run("run --script odd --ticks 2 --format log").exits(0).stdout, "1\n");
    for (bytes, cause) in [
        (utf16, "UTF-16 without a byte order mark"),
        (code.replace('\n', "\r").into(), "end in a carriage return alone"),
        (main("local\u{a0}a;").into(), "no-break space"),
        (main("require(\"é.nut\");").into(), "only if it starts with a byte order mark"),
    ] {
        sandbox.write("odd/é.nut", "").write("odd/main.nut", bytes);
        sandbox.run("run --script odd --ticks 2").exits(1).says(&["odd/main.nut", cause]);
    }
}
