//! `english.txt`, a form feed and a translation: loaded, rendered, and rewritten as for a bundle.

use coupler_content::{Cargo, Named, Names, Package, Param, Section, Strings, Text, Wording};

use super::{fixtures, show};

const FORM_FEED: u8 = 0x0C;

struct Anything;

impl Names for Anything {
    fn name(&self, _: Named, id: i64) -> Option<String> {
        (id >= 0).then(|| "Näme".into())
    }

    fn is_human(&self, company: i64) -> bool {
        company == 0
    }

    fn setting(&self, _: &str) -> Option<i64> {
        None
    }

    fn cargo(&self, id: i64) -> Option<Cargo> {
        let (long, short) = ("{WEIGHT_LONG} of coal".into(), "{WEIGHT_LONG}".into());
        (id >= 0).then(|| Cargo { name: "Coal".into(), long, short })
    }
}

pub fn seeds() -> Vec<Vec<u8>> {
    let english = ["tests", "crates/cli/demo"].map(|folder| fixtures::files(folder, "lang/english.txt"));
    let translated = |file: &Vec<u8>| [file, &[FORM_FEED][..], b"##plural 7\n", file].concat();
    english.concat().iter().flat_map(|file| [file.clone(), translated(file)]).collect()
}

fn package<'a>(files: impl IntoIterator<Item = (&'a str, &'a [u8])>) -> Package {
    let files: Vec<_> = files.into_iter().map(|(name, bytes)| (format!("lang/{name}.txt"), bytes)).collect();
    Package::from_memory("input", &files.iter().map(|(path, bytes)| (&**path, *bytes)).collect::<Vec<_>>())
}

pub fn run(input: &[u8]) -> bool {
    let package = package(["english", "polish"].into_iter().zip(input.split(|&byte| byte == FORM_FEED)));
    rewrite(&package);
    let (mut strings, warnings) = Strings::load(&package);
    show(warnings);
    render(&strings);
    strings.select("polish");
    strings.allow_many_params();
    render(&strings);
    !strings.is_refused()
}

fn render(strings: &Strings) {
    let count = strings.names().count() as u32;
    for string in 0..count {
        let numbers = |number| vec![Param::Int(number); 6];
        let nested = Param::Text(Text { string: (string + 1) % count, params: numbers(2) });
        let mixed = vec![nested.clone(), Param::Raw("é".into()), nested];
        for params in [Vec::new(), numbers(1), numbers(i64::MIN), numbers(i64::MAX), mixed] {
            let text = Text { string, params };
            drop((strings.check(&text), strings.render(&text, &Anything)));
        }
    }
}

/// However faulty a script's files are, those of its bundle must load, with the same number of strings.
fn rewrite(original: &Package) {
    let (wording, warnings) = Wording::load(original);
    show(warnings);
    let names: Vec<_> = (0..wording.names().len()).map(|number| format!("STR_{number}")).collect();
    let joined = Wording::join(&[Section { heading: "input".into(), wording: &wording, names: &names }], 13);
    let (strings, warnings) =
        Strings::load(&package(joined.iter().map(|it| (&*it.language, it.text.as_bytes()))));
    assert!(!strings.is_refused() && strings.names().eq(&names), "{warnings:#?}");
}
