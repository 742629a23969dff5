//! Bundles as they run: the linker and its Squirrel runtime. Each test plays in Coupler, or in the real games
//! if `COUPLER_GAMES` names the folder that `tools/get-games` has filled.

mod faults;
mod format;
mod generated;
mod language;
mod names;
mod saving;
mod services;
mod stage;
mod turns;

pub use stage::{Play, Stage};

use crate::support::{Sandbox, info, main, root};

/// A game of OpenTTD 13 with a company, which every stage can load.
const WORLD: &str = "tests/saves/plain_13.sav";

/// Scripts for API 13, and the bundle of them.
struct Cast {
    sandbox: Sandbox,
    names: Vec<String>,
}

impl Cast {
    /// `alpha`, `beta` and so on, with these bodies of `Start()`, which begin on line 2.
    fn of(bodies: &[&str]) -> Cast {
        Cast::of_files(&bodies.iter().map(|body| main(body)).collect::<Vec<_>>())
    }

    fn of_files(mains: &[impl AsRef<str>]) -> Cast {
        let mut cast = Cast { sandbox: Sandbox::new(), names: Vec::new() };
        cast.sandbox.write("world.sav", std::fs::read(root().join(WORLD)).unwrap());
        for (index, code) in mains.iter().enumerate() {
            let name =
                ["alpha", "beta", "gamma"].get(index).map_or(format!("m{index:03}"), |name| name.to_string());
            cast.sandbox.write(&format!("{name}/main.nut"), code.as_ref());
            cast.describe(&name, "13", "");
            cast.names.push(name);
        }
        cast
    }

    fn describe(&self, name: &str, api: &str, methods: &str) -> &Cast {
        self.sandbox
            .write(&format!("{name}/info.nut"), info(name, methods).replace("\"14\"", &format!("\"{api}\"")));
        self
    }

    /// Bundles all of them into the folder `bundle`.
    #[track_caller]
    fn link(&self, options: &str) -> &Cast {
        let scripts: String = self.names.iter().map(|name| format!("--script {name} ")).collect();
        self.sandbox.run(&format!("bundle {scripts} {options} -o bundle")).exits(0);
        self
    }

    /// Links them, and plays the bundle on each stage.
    #[track_caller]
    fn on_each_stage(&self, ticks: u32, check: impl Fn(&Log, &Stage)) {
        self.link("--content .");
        for stage in Stage::from_release(13) {
            check(&Log(stage.play(&self.sandbox, &Play::new("bundle", ticks).from("world.sav"))), &stage);
        }
    }

    /// Requires these logs of the first members, on each stage.
    #[track_caller]
    fn expect(&self, expected: &[&[&str]]) {
        self.on_each_stage(400, |log, stage| log.expect(expected, stage));
    }
}

#[derive(Debug)]
struct Log(String);

impl Log {
    /// The lines of the member at this position.
    fn of(&self, index: usize) -> Vec<&str> {
        let prefix = ["[ALPH] ", "[BETA] ", "[GAMM] "]
            .get(index)
            .map_or(format!("[M{index:03}] "), |it| it.to_string());
        self.0.lines().filter_map(|line| line.strip_prefix(&prefix)).collect()
    }

    #[track_caller]
    fn expect(&self, expected: &[&[&str]], stage: &Stage) {
        let logs: Vec<_> = (0..expected.len()).map(|index| self.of(index)).collect();
        assert_eq!(logs, expected, "in {stage}:\n{}", self.0);
    }

    fn number(&self, index: usize) -> i64 {
        self.of(index)
            .last()
            .and_then(|line| line.parse().ok())
            .unwrap_or_else(|| panic!("no number in\n{}", self.0))
    }
}

/// A body that sleeps a tick at a time until tick `until`, and logs how late it was at worst.
fn watch(until: u32) -> String {
    format!(
        "Sleep(20); local worst = 0;
         while (GetTick() < {until}) {{ local due = GetTick() + 1; Sleep(1); worst = max(worst, GetTick() - due); }}
         print(worst);"
    )
}
