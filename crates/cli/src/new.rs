//! `coupler new`: a script to start from, which is in `template/`.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use coupler_diagnostics::Diagnostic;
use coupler_host::Verdict;
use coupler_script_api::table;

macro_rules! template {
    ($($file:literal),*) => { [$(($file, include_str!(concat!("../template/", $file)))),*] };
}
const FILES: [(&str, &str); 4] = template!("info.nut", "main.nut", "lang/english.txt", "tests/growth.nut");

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
    // The game ignores letter case in a script's file names.
    let package = coupler_content::Package::of_folder(dir);
    let is_there = |file: &&str| package.read(file).is_ok() || dir.join(file).symlink_metadata().is_ok();
    if let Some(file) = FILES.map(|(file, _)| file).into_iter().find(is_there) {
        return Err(refusal(&format!("{file} is there already")).help("name a new folder"));
    }
    let whole = dir.canonicalize().or_else(|_| std::path::absolute(dir)).map_err(|cause| refusal(&cause))?;
    let names = Names::of(&whole.file_name().unwrap_or_default().to_string_lossy());
    let mut made = Vec::new();
    if let Err(cause) = write_files(dir, &names, &mut made) {
        made.iter().rev().for_each(|path| _ = fs::remove_file(path).or_else(|_| fs::remove_dir(path)));
        return Err(refusal(&cause));
    }
    let shown = dir.display().to_string();
    let shown = if shown.contains(' ') { format!("\"{shown}\"") } else { shown };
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

/// `made` gets each new file and folder, so that a failure can be undone.
fn write_files(dir: &Path, names: &Names, made: &mut Vec<PathBuf>) -> io::Result<()> {
    for (file, template) in FILES {
        let path = dir.join(file);
        let missing = path.ancestors().skip(1).take_while(|it| !it.exists() && !it.as_os_str().is_empty());
        for folder in missing.collect::<Vec<_>>().into_iter().rev() {
            fs::create_dir_all(folder)?;
            made.push(folder.to_owned());
        }
        let mut file = fs::File::create_new(&path)?;
        made.push(path);
        file.write_all(names.fill(template).as_bytes())?;
    }
    Ok(())
}
