//! `coupler bundle` and `coupler list`, as far as no OpenTTD is needed. `tools/check-packing` has the rest.

mod contents;
mod into;
mod listing;
mod locks;
mod places;

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use crate::support::Sandbox;

const SPEED: &str = r#"function GetSettings() {
    AddSetting({ name = "speed", description = "Speed", min_value = 1, max_value = 9, default_value = 2, flags = 0 });
}"#;

/// Every file below a folder.
fn files(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let mut found = BTreeMap::new();
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        if entry.path().is_dir() {
            found.insert(format!("{name}/"), Vec::new());
            found.extend(
                files(&entry.path()).into_iter().map(|(path, bytes)| (format!("{name}/{path}"), bytes)),
            );
        } else {
            found.insert(name, fs::read(entry.path()).unwrap());
        }
    }
    found
}

impl Sandbox {
    /// A script with a setting, whose strings have these names and say whose they are.
    fn wordy(&self, name: &str, strings: &[&str]) -> &Sandbox {
        let lines =
            |word| strings.iter().map(|it| format!("STR_{it} :{name} {word} {it}\n")).collect::<String>();
        self.script(name, SPEED, "")
            .write(&format!("{name}/lang/english.txt"), lines("says"))
            .write(&format!("{name}/lang/german.txt"), lines("sagt"))
    }

    fn text(&self, path: &str) -> String {
        fs::read_to_string(self.path().join(path)).unwrap()
    }

    /// The English texts of a bundle, by number.
    fn strings(&self, bundle: &str) -> Vec<String> {
        let text = self.text(&format!("{bundle}/lang/english.txt"));
        let lines = text.lines().filter(|line| !line.starts_with('#'));
        lines.map(|line| line.split_once(':').unwrap().1.to_owned()).collect()
    }

    /// Requires a command to fail with these words, and to leave every file as it was.
    #[track_caller]
    fn refuses(&self, line: &str, status: i32, words: &[&str]) {
        let before = files(self.path());
        self.run(line).exits(status).says(words);
        assert!(files(self.path()) == before, "`{line}` changed files");
    }
}
