//! Tells a work's licence from its licence file and the notices in its code.

use std::fmt;

/// How much of a file is looked at. A licence names itself at its top, and mentions others further down.
const HEAD: usize = 1500;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Licence {
    Gpl2,
    Gpl2OrLater,
    /// One that cannot be combined with version 2 of the GPL, by its name.
    Newer(&'static str),
    /// One that can be combined with any GPL, by its name.
    Lenient(&'static str),
    Unrecognised,
    Missing,
}

/// The start of a text in lower case, with one space for each run of other characters than letters and digits.
fn words(text: &str) -> String {
    let head = text.chars().take(HEAD).collect::<String>().to_lowercase();
    head.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

fn named(words: &str) -> Option<Licence> {
    let has = |phrases: &[&str]| phrases.iter().any(|phrase| words.contains(phrase));
    // The first that a text mentions is its own.
    let family = ["affero general", "lesser general", "library general", "general public licen", "gpl"];
    let family = family.into_iter().filter_map(|name| Some((words.find(name)?, name))).min().map(|it| it.1);
    let third = has(&["version 3", "gpl 3", "gplv3", "gpl v3", "gpl3"]);
    let second = has(&["version 2", "gpl 2", "gplv2", "gpl v2", "gpl2"]);
    Some(match family {
        _ if has(&["apache license"]) => Licence::Newer("Apache-2.0"),
        Some("affero general") => Licence::Newer("AGPL-3.0"),
        Some("lesser general" | "library general") if third => Licence::Newer("LGPL-3.0"),
        Some("lesser general" | "library general") => Licence::Lenient("LGPL-2.1"),
        Some(_) if second && has(&["any later version", "or later"]) => Licence::Gpl2OrLater,
        Some(_) if third => Licence::Newer("GPL-3.0"),
        Some(_) if second => Licence::Gpl2,
        _ if has(&["permission is hereby granted free of charge", "mit license"]) => Licence::Lenient("MIT"),
        _ if has(&["redistribution and use in source and binary forms"]) => Licence::Lenient("BSD"),
        _ if has(&["cc0", "into the public domain"]) => Licence::Lenient("public domain"),
        _ => return None,
    })
}

impl Licence {
    /// `files` are its licence files and `notices` its main source files.
    pub fn identify<'a>(files: &[String], notices: impl Iterator<Item = &'a str>) -> Licence {
        let noticed = notices.map(words).find_map(|words| named(&words));
        match (files.iter().find_map(|text| named(&words(text))), noticed) {
            // The GPL leaves it to the notices whether later versions may be used.
            (Some(Licence::Gpl2), Some(Licence::Gpl2OrLater)) => Licence::Gpl2OrLater,
            (Some(licence), _) => licence,
            (None, _) if !files.is_empty() => Licence::Unrecognised,
            (None, noticed) => noticed.unwrap_or(Licence::Missing),
        }
    }
}

impl fmt::Display for Licence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Licence::Gpl2 => "GPL-2.0",
            Licence::Gpl2OrLater => "GPL-2.0-or-later",
            Licence::Newer(name) | Licence::Lenient(name) => name,
            Licence::Unrecognised => "its own licence",
            Licence::Missing => "no licence",
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_files_and_notices() {
        let gpl2 = include_str!("../../../../LICENSE");
        let later = "/* either version 2 of the GNU General Public\n * License, or any later\n * version. */";
        for (files, notice, expected) in [
            (vec![gpl2], "", "GPL-2.0"),
            (vec![gpl2], later, "GPL-2.0-or-later"),
            (vec!["GNU GENERAL PUBLIC LICENSE\r\n Version 3, 29 June 2007"], later, "GPL-3.0"),
            (vec!["GNU LESSER GENERAL PUBLIC LICENSE Version 2.1"], "", "LGPL-2.1"),
            (vec![include_str!("../../runtime/LICENSE.txt")], "", "MIT"),
            (vec!["Ask me first."], "", "its own licence"),
            (vec![], "// License: GPLv2", "GPL-2.0"),
            (vec![], "// Version 2 of my script", "no licence"),
        ] {
            let files: Vec<_> = files.into_iter().map(String::from).collect();
            assert_eq!(Licence::identify(&files, [notice].into_iter()).to_string(), expected);
        }
    }
}
