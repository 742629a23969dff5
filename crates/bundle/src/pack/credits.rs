//! Who wrote what is in a bundle, and on which terms. The game shows `readme.txt` and `license.txt`.

use std::collections::BTreeSet;
use std::fmt::Write;

use coupler_content::{File, from_utf16};
use coupler_diagnostics::Diagnostic;

use super::licence::Licence;
use super::{Name, Script, Work};

const GENERATED_CODE: &str = include_str!("../../runtime/LICENSE.txt");
const LICENCE_FILES: [&str; 4] = ["licen", "copying", "copyright", "unlicense"];
const OTHER_FILES: [&str; 4] = ["readme", "authors", "credits", "notice"];

/// A member or a library, with the papers that go wherever its code does.
struct Credit<'a> {
    work: &'a Work,
    /// Where its papers are copied to.
    folder: String,
    licence: Licence,
    licence_files: Vec<File>,
    other_files: Vec<File>,
}

pub struct Credits<'a> {
    /// The members, then each library once.
    credits: Vec<Credit<'a>>,
    members: usize,
}

/// The files at the top of a work whose names start in one of these ways.
fn papers(work: &Work, starts: &[&str]) -> Vec<File> {
    let is_wanted = |path: &String| {
        let path = path.to_ascii_lowercase();
        let is_plain =
            path.len() <= 60 && path.bytes().all(|it| it.is_ascii_alphanumeric() || b"._-".contains(&it));
        let is_text = ![".nut", ".tar", ".png", ".jpg", ".pdf"].iter().any(|end| path.ends_with(end));
        is_plain && is_text && starts.iter().any(|start| path.starts_with(start))
    };
    let mut paths = work.package.list("");
    paths.dedup_by_key(|path| path.to_lowercase());
    paths.into_iter().filter(is_wanted).filter_map(|path| work.package.read(&path).ok()).collect()
}

fn text_of(bytes: &[u8]) -> String {
    from_utf16(bytes).unwrap_or_else(|| String::from_utf8_lossy(bytes).into_owned())
}

impl<'a> Credit<'a> {
    fn new(work: &'a Work, folder: String) -> Self {
        let (licence_files, other_files) = (papers(work, &LICENCE_FILES), papers(work, &OTHER_FILES));
        let text = |file: &File| text_of(&file.bytes);
        let code = ["main.nut", work.package.entry()].map(|path| work.package.read(path).ok());
        let notices: Vec<_> = code.iter().flatten().chain(&other_files).map(text).collect();
        let texts: Vec<_> = licence_files.iter().map(text).collect();
        let licence = Licence::identify(&texts, notices.iter().map(String::as_str));
        Credit { work, folder, licence, licence_files, other_files }
    }

    fn describe(&self, text: &mut String) {
        let Work { name, version, author, description, url, .. } = self.work;
        _ = writeln!(text, "\n{name}, version {version}, by {author}");
        for line in [description, url].into_iter().filter(|line| !line.is_empty()) {
            _ = writeln!(text, "    {line}");
        }
        _ = writeln!(text, "    Terms: {}", self.licence);
        for file in self.licence_files.iter().chain(&self.other_files) {
            _ = writeln!(text, "    See {}/{}", self.folder, file.path);
        }
    }
}

impl<'a> Credits<'a> {
    pub fn gather(scripts: &'a [Script], keys: &[String]) -> Self {
        let members = scripts.iter().zip(keys);
        let mut credits: Vec<_> =
            members.map(|(it, key)| Credit::new(&it.work, format!("credits/{key}"))).collect();
        let mut seen = BTreeSet::new();
        for (name, library) in scripts.iter().flat_map(|script| &script.libraries) {
            if seen.insert((name.to_lowercase(), library.version)) {
                credits.push(Credit::new(library, format!("credits/library-{}", seen.len())));
            }
        }
        Credits { credits, members: scripts.len() }
    }

    /// `former` names the scripts of which only strings are left.
    pub fn files(&self, name: &Name, former: &BTreeSet<&str>) -> Vec<(String, Vec<u8>)> {
        let mut files =
            vec![("readme.txt".into(), self.readme(name, former)), ("license.txt".into(), self.licences())];
        for Credit { folder, licence_files, other_files, .. } in &self.credits {
            let papers = licence_files.iter().chain(other_files);
            files.extend(papers.map(|file| (format!("{folder}/{}", file.path), file.bytes.clone())));
        }
        files
    }

    fn readme(&self, name: &Name, former: &BTreeSet<&str>) -> Vec<u8> {
        let mut text = format!(
            "{name}\n\nThis is a bundle: Game Scripts that Coupler has joined, so that they run together.\n\
             Their code was changed by machine for that. Before you report a fault to an author, see\n\
             whether the script has it alone too. coupler.toml is the recipe of this bundle.\n\n\
             Scripts, in load order\n"
        );
        let (members, libraries) = self.credits.split_at(self.members);
        members.iter().for_each(|credit| credit.describe(&mut text));
        if !libraries.is_empty() {
            text += "\nLibraries\n";
            libraries.iter().for_each(|credit| credit.describe(&mut text));
        }
        if !former.is_empty() {
            text += "\nFor the sake of saved games, the language files also keep the texts of\n\n";
            former.iter().for_each(|name| _ = writeln!(text, "{name}"));
        }
        text.into_bytes()
    }

    /// Each different licence file once, under the names of those that it covers.
    fn licences(&self) -> Vec<u8> {
        let mut text =
            String::from("Each script and library in this bundle stays under its own licence.\n\n");
        let mut distinct: Vec<(&[u8], Vec<&str>)> = Vec::new();
        for Credit { work, licence, licence_files, .. } in &self.credits {
            _ = writeln!(text, "{} by {}: {licence}", work.name, work.author);
            for file in licence_files {
                match distinct.iter_mut().find(|(bytes, _)| *bytes == file.bytes) {
                    Some((_, names)) => names.push(&work.name),
                    None => distinct.push((&file.bytes, vec![&work.name])),
                }
            }
        }
        distinct.push((GENERATED_CODE.as_bytes(), vec!["The code that Coupler added"]));
        for (bytes, names) in distinct {
            _ = write!(text, "\n==== {} ====\n\n{}\n", names.join(", "), text_of(bytes));
        }
        text.into_bytes()
    }

    /// What may keep the bundle from being passed on.
    pub fn warnings(&self) -> Vec<Diagnostic> {
        let listed = |wanted: fn(Licence) -> bool| {
            let found = self.credits.iter().filter(|credit| wanted(credit.licence));
            found.map(|it| format!("{} ({})", it.work.name, it.licence)).collect::<Vec<_>>().join(", ")
        };
        let (old, new) = (listed(|it| it == Licence::Gpl2), listed(|it| matches!(it, Licence::Newer(_))));
        let unclear = listed(|it| matches!(it, Licence::Missing | Licence::Unrecognised));
        let clash = format!("the licences of {old} and of {new} do not allow distributing them together");
        let doubt = format!("the bundle may need the authors' permission to be distributed: {unclear}");
        let found = [(!old.is_empty() && !new.is_empty(), clash), (!unclear.is_empty(), doubt)];
        let warn = |(_, message)| {
            Diagnostic::warning("licence", message)
                .help("play it yourself, and give others its coupler.toml instead")
        };
        found.into_iter().filter(|(applies, _)| *applies).map(warn).collect()
    }
}
