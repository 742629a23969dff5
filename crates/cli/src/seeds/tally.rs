//! Gathers the runs of all seeds into the report's plain data.

use std::collections::BTreeMap;

use coupler_diagnostics::Diagnostic;
use coupler_host::{State, Verdict};
use coupler_report as report;
use coupler_report::spread::{self, Fates, Figure, Spread};
use coupler_world::World;

use super::trial::{Deed, Ending, Measure};

/// What makes diagnostics of several runs the same: the code, the message before any tick, and the place.
type Kind = (&'static str, String, Option<(String, u32)>);

fn kind(diagnostic: &Diagnostic) -> Kind {
    let subject = diagnostic.message.split(" in tick ").next().unwrap_or_default();
    let place = diagnostic.labels.first().map(|it| (it.place.source.name().to_owned(), it.place.line()));
    (diagnostic.code, subject.to_owned(), place)
}

pub struct Tally {
    pub verdict: Verdict,
    runs: Vec<report::Run>,
    /// By script.
    fates: Vec<Fates>,
    /// By run, up to the last that had the figure. It is 0 where a run had none.
    figures: BTreeMap<Measure, Vec<i64>>,
    /// The first of each kind, with the seeds that had that kind.
    diagnostics: Vec<(Diagnostic, Vec<u64>)>,
    places: BTreeMap<Kind, usize>,
}

impl Tally {
    pub fn new(scripts: usize) -> Self {
        let (runs, figures, diagnostics, places) = Default::default();
        let fates = vec![Fates::default(); scripts];
        Self { verdict: Verdict::Fine, runs, fates, figures, diagnostics, places }
    }

    /// Takes the run of the next higher seed.
    pub fn add(&mut self, ending: Ending) {
        let seed = ending.run.seed;
        self.verdict = self.verdict.max(ending.verdict);
        for (fates, state) in self.fates.iter_mut().zip(ending.states) {
            match state {
                State::Running => fates.running.push(seed),
                State::Finished => fates.finished.push(seed),
                State::Dead => fates.dead.push(seed),
            }
        }
        for (measure, value) in ending.figures {
            let values = self.figures.entry(measure).or_default();
            values.resize(self.runs.len(), 0);
            values.push(value);
        }
        for diagnostic in ending.diagnostics {
            let place = *self.places.entry(kind(&diagnostic)).or_insert_with(|| {
                self.diagnostics.push((diagnostic, Vec::new()));
                self.diagnostics.len() - 1
            });
            let seeds = &mut self.diagnostics[place].1;
            seeds.extend((seeds.last() != Some(&seed)).then_some(seed));
        }
        self.runs.push(ending.run);
    }

    /// Also gives each script the worst state that it reached.
    pub fn conclude(self, world: &World, scripts: &mut [report::Script]) -> (Spread, Vec<Diagnostic>) {
        let seeds: Vec<_> = self.runs.iter().map(|run| run.seed).collect();
        let of_script = |(script, seeds): (&mut report::Script, Fates)| {
            script.state = seeds.worst();
            spread::Script { name: script.name.clone(), company: script.company, seeds, figures: Vec::new() }
        };
        let scripts = scripts.iter_mut().zip(self.fates).map(of_script).collect();
        let mut spread = Spread { runs: self.runs, world: Vec::new(), production: Vec::new(), scripts };
        for (measure, mut values) in self.figures {
            values.resize(seeds.len(), 0);
            let figure = |name: &str| Figure::new(name, &seeds, values);
            match measure {
                Measure::Population => spread.world.push(figure("population")),
                Measure::LargestTown => spread.world.push(figure("largest town")),
                Measure::Towns => spread.world.push(figure("towns")),
                Measure::Industries => spread.world.push(figure("industries")),
                Measure::CompanyValue(id) => spread.world.push(figure(&format!("value of company {id}"))),
                Measure::Produced(id) => spread.production.extend(
                    (world.base_data().cargo(id))
                        .map(|it| spread::Cargo { cargo: it.label.clone(), figure: figure(&it.name) }),
                ),
                Measure::Script(place, deed) => spread.scripts[place].figures.push(figure(name(deed))),
            }
        }
        let noted = |(diagnostic, met): (Diagnostic, Vec<u64>)| {
            diagnostic.note(format!(
                "{}; `--seed {}` repeats this one",
                spread::share(&met, seeds.len()),
                met[0]
            ))
        };
        (spread, self.diagnostics.into_iter().map(noted).collect())
    }
}

fn name(deed: Deed) -> &'static str {
    match deed {
        Deed::Operations => "operations",
        Deed::Commands => "commands",
        Deed::FailedCommands => "failed commands",
        Deed::PeakMemory => "bytes of memory",
        Deed::Work(kind) => kind,
    }
}
