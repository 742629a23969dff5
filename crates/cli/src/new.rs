//! `coupler new`: a script to start from, which is in `template/`.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use coupler_diagnostics::Diagnostic;
use coupler_host::Verdict;
use coupler_script_api::table;

use crate::file_system::check_names;
use crate::staging::Staged;

macro_rules! template {
    ($($file:literal),*) => { [$(($file, include_str!(concat!("../template/", $file)))),*] };
}
const FILES: [(&str, &str); 4] = template!("info.nut", "main.nut", "lang/english.txt", "tests/growth.nut");

pub const EXAMPLES: &str = "\
Examples:
  coupler new town-bonus                            the script Town Bonus, in a new folder
  coupler new .                                     a script in this folder";

#[derive(Args)]
pub struct Options {
    /// The folder to make, whose name becomes the script's. It may exist if it has none of the script's files
    dir: PathBuf,
}

/// What the template's words stand for. They are made of ASCII letters and digits, and so are safe in code.
struct Names {
    title: String,
    class: String,
    short: String,
}

impl Names {
    /// `town-bonus` gives Town Bonus, `TownBonus` and `TOWB`.
    fn of(folder: &str) -> Self {
        let capitalised = |word: &str| word[..1].to_ascii_uppercase() + &word[1..];
        let words = folder.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        let mut words: Vec<_> = words.map(capitalised).collect();
        if words.is_empty() {
            words = vec!["My".into(), "Script".into()];
        }
        let joined = words.concat();
        let is_taken = joined == "PI" || joined.starts_with("GS") || table().class(&joined).is_some();
        let is_unfit = is_taken || joined.starts_with(|c: char| c.is_ascii_digit());
        let initials: String = words.iter().skip(1).take(3).map(|word| &word[..1]).collect();
        let start: String = words[0].chars().take(4 - initials.len()).collect();
        Self {
            title: words.join(" "),
            class: if is_unfit { format!("Script{joined}") } else { joined },
            short: format!("{:_<4}", (start + &initials).to_ascii_uppercase()),
        }
    }

    fn fill(&self, template: &str) -> String {
        let words = [("%TITLE%", &self.title), ("%CLASS%", &self.class), ("%SHORT%", &self.short)];
        words.iter().fold(template.to_owned(), |text, (word, value)| text.replace(word, value))
    }
}

pub fn new(Options { dir }: &Options) -> Result<Verdict, Diagnostic> {
    let refusal = |why: &dyn std::fmt::Display| {
        Diagnostic::error("unwritable-output", format!("cannot start a script in {}: {why}", dir.display()))
    };
    check_names(dir).map_err(|why| refusal(&why))?;
    // The game ignores letter case in a script's file names.
    let package = coupler_content::Package::of_folder(dir);
    let is_there = |file: &&str| package.read(file).is_ok() || dir.join(file).symlink_metadata().is_ok();
    if let Some(file) = FILES.map(|(file, _)| file).into_iter().find(is_there) {
        return Err(refusal(&format!("{file} is there already")).help("name a new folder"));
    }
    let whole = dir.canonicalize().or_else(|_| std::path::absolute(dir)).map_err(|cause| refusal(&cause))?;
    let names = Names::of(&whole.file_name().unwrap_or_default().to_string_lossy());
    let staged = FILES.map(|(file, template)| Staged::file(&dir.join(file), names.fill(template).as_bytes()));
    // It is a script only once `info.nut` is there.
    let commit = |staged: Vec<Staged>| staged.into_iter().rev().try_for_each(Staged::commit);
    staged.into_iter().collect::<io::Result<_>>().and_then(commit).map_err(|cause| refusal(&cause))?;
    let shown = crate::inputs::quoted(dir);
    let _ = writeln!(
        anstream::stdout(),
        "Started the script {} [{}] in {shown}\n\n  coupler test {shown}\n  coupler check --script {shown}\n  \
         coupler run --script {shown} --report report.html\n\n\
         To play it, put the folder into the `game` folder of OpenTTD 13 or later.",
        names.title,
        names.short
    );
    Ok(Verdict::Fine)
}
