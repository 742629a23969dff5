//! Scripts held in memory, and a sink that keeps everything.

use coupler_content::{Package, Search};
use coupler_diagnostics::Diagnostic;
use coupler_host::{Checked, Length, LogLine, Resumed, RunSave, Selection, Session, Sink, State, Verdict};
use coupler_world::World;

/// An `info.nut`. Methods in `extra` replace the usual ones.
pub fn info(name: &str, extra: &str) -> String {
    format!(
        "class Usual extends GSInfo {{
            function GetAuthor() {{ return \"a\"; }}
            function GetName() {{ return \"{name}\"; }}
            function GetShortName() {{ return \"{:_<4.4}\"; }}
            function GetDescription() {{ return \"d\"; }}
            function GetVersion() {{ return 1; }}
            function GetDate() {{ return \"2026-01-01\"; }}
            function CreateInstance() {{ return \"Main\"; }}
            function GetAPIVersion() {{ return \"14\"; }}
        }}
        class Info extends Usual {{ {extra} }}
        RegisterGS(Info());",
        name.to_uppercase()
    )
}

/// A `main.nut` whose `Start()` does this and then sleeps.
pub fn starting(body: &str) -> String {
    format!(
        "class Main extends GSController {{ function Start() {{\n{body}\nwhile (true) Sleep(100000); }} }}"
    )
}

pub fn package(location: &str, files: &[(&str, &str)]) -> Package {
    let files: Vec<_> = files.iter().map(|&(path, text)| (path, text.as_bytes())).collect();
    Package::from_memory(location, &files)
}

pub fn script(name: &str, main: &str) -> Package {
    package(name, &[("info.nut", &info(name, "")), ("main.nut", main)])
}

pub fn savegame(name: &str) -> World {
    let path = format!("{}/../../tests/saves/{name}.sav", env!("CARGO_MANIFEST_DIR"));
    World::load(&path, &std::fs::read(&path).unwrap()).unwrap()
}

pub fn select(packages: &[Package]) -> Selection {
    Selection { packages: packages.to_vec(), ..Selection::default() }
}

pub fn check(selection: &Selection, installed: &[Package]) -> Checked {
    coupler_host::check(selection, Search::of(installed.to_vec()), &World::builtin())
}

pub fn rendered(diagnostics: &[Diagnostic]) -> String {
    diagnostics.iter().map(|diagnostic| format!("{diagnostic}\n")).collect()
}

#[track_caller]
pub fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "{part:?} is not in:\n{text}");
    }
}

#[track_caller]
pub fn assert_refused(checked: &Checked, verdict: Verdict, parts: &[&str]) {
    let text = rendered(&checked.diagnostics);
    assert_eq!(checked.verdict, verdict, "{text}");
    assert_has(&text, parts);
}

#[derive(Default)]
pub struct Record {
    /// Each as `tick SHORT text`.
    pub lines: Vec<String>,
    pub diagnostics: Vec<Diagnostic>,
}

impl Sink for Record {
    fn log(&mut self, line: LogLine<'_>) {
        self.lines.push(format!("{} {} {}", line.tick, line.short_name.trim_end_matches('_'), line.text));
    }

    fn diagnostic(&mut self, diagnostic: Diagnostic) {
        self.diagnostics.push(diagnostic);
    }
}

pub struct Run {
    pub session: Session,
    pub record: Record,
    pub verdict: Verdict,
}

impl Run {
    #[track_caller]
    pub fn in_world(world: World, selection: &Selection, installed: &[Package], length: Length) -> Run {
        let checked = coupler_host::check(selection, Search::of(installed.to_vec()), &world);
        assert_eq!(checked.verdict, Verdict::Fine, "{}", rendered(&checked.diagnostics));
        let mut record = Record { lines: Vec::new(), diagnostics: checked.diagnostics.clone() };
        let mut session = checked.start(world, 1);
        let verdict = session.run(length, &mut record);
        Run { session, record, verdict }
    }

    #[track_caller]
    pub fn ticks(packages: &[Package], ticks: u64) -> Run {
        Run::in_world(World::builtin(), &select(packages), &[], Length::Ticks(ticks))
    }

    /// Goes on from the bytes of a save.
    #[track_caller]
    pub fn resuming(save: &RunSave, packages: &[Package], length: Length) -> Run {
        let RunSave { history, world } = RunSave::from_bytes("save", &save.to_bytes().unwrap()).unwrap();
        let resumed = Some(Resumed { history, ..Resumed::default() });
        Run::in_world(world, &Selection { resumed, ..select(packages) }, &[], length)
    }

    pub fn states(&self) -> Vec<State> {
        self.session.results().iter().map(|result| result.state).collect()
    }

    pub fn report(&self) -> String {
        rendered(&self.record.diagnostics)
    }
}
