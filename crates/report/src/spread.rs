//! How the results of one selection vary from seed to seed.

use serde::Serialize;

use crate::layout::{Cell, cell, grouped, one_line, table};
use crate::text::{BOLD, DIM, seat};
use crate::{Run, State};

/// How many seeds, or stretches of them, a line names.
const NAMED: usize = 10;

#[derive(Debug, Serialize)]
pub struct Spread {
    /// By ascending seed.
    pub runs: Vec<Run>,
    pub world: Vec<Figure>,
    pub production: Vec<Cargo>,
    pub scripts: Vec<Script>,
}

/// What industries made of one cargo.
#[derive(Debug, Serialize)]
pub struct Cargo {
    pub cargo: String,
    #[serde(flatten)]
    pub figure: Figure,
}

#[derive(Debug, Serialize)]
pub struct Script {
    pub name: String,
    pub company: Option<u8>,
    #[serde(flatten)]
    pub seeds: Fates,
    pub figures: Vec<Figure>,
}

/// The seeds on which a script ended in each state.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Fates {
    pub running: Vec<u64>,
    pub finished: Vec<u64>,
    pub dead: Vec<u64>,
}

impl Fates {
    pub fn worst(&self) -> State {
        match (self.dead.is_empty(), self.finished.is_empty()) {
            (false, _) => State::Dead,
            (true, false) => State::Finished,
            (true, true) => State::Running,
        }
    }
}

/// One number of each run.
#[derive(Debug, Serialize)]
pub struct Figure {
    pub name: String,
    pub least: i64,
    pub median: f64,
    pub mean: f64,
    /// The standard deviation of the sample.
    pub deviation: f64,
    pub most: i64,
    /// The lowest seeds that gave the least and the most.
    pub least_seed: u64,
    pub most_seed: u64,
    /// In the order of the runs.
    pub values: Vec<i64>,
}

impl Figure {
    /// There must be a value for each seed, and at least two.
    pub fn new(name: &str, seeds: &[u64], values: Vec<i64>) -> Self {
        let mut sorted: Vec<_> = values.iter().copied().zip(seeds.iter().copied()).collect();
        sorted.sort_unstable();
        let count = sorted.len();
        let (least, least_seed) = sorted[0];
        let (most, most_seed) = sorted[sorted.partition_point(|it| it.0 < sorted[count - 1].0)];
        let median = (sorted[(count - 1) / 2].0 as f64).midpoint(sorted[count / 2].0 as f64);
        let mean = values.iter().map(|&it| i128::from(it)).sum::<i128>() as f64 / count as f64;
        let squares: f64 = values.iter().map(|&it| it as f64 - mean).map(|off| off * off).sum();
        let deviation = (squares / (count - 1) as f64).sqrt();
        Self { name: name.into(), least, median, mean, deviation, most, least_seed, most_seed, values }
    }

    fn row(&self) -> Vec<Cell> {
        let number = |value: f64| {
            let digits = grouped(value.round().abs() as u64);
            cell(if value.round() < 0.0 { format!("-{digits}") } else { digits }).right()
        };
        let seeds = (self.least < self.most).then(|| format!("{}, {}", self.least_seed, self.most_seed));
        let deviation = match self.deviation {
            small @ ..9.95 if small > 0.0 => cell(format!("{small:.1}")).right(),
            other => number(other),
        };
        let figures = [self.least as f64, self.median, self.most as f64, self.mean].map(number);
        let last = [deviation, cell(seeds.unwrap_or_default()).styled(DIM)];
        [cell(&self.name)].into_iter().chain(figures).chain(last).collect()
    }
}

/// Ascending seeds as `--seeds` takes them: `3,8,20..29`.
fn listed(seeds: &[u64]) -> String {
    let mut stretches = seeds.chunk_by(|a, b| b - a == 1);
    let name = |stretch: &[u64]| match stretch {
        [first, .., last] => format!("{first}..{last}"),
        only => only[0].to_string(),
    };
    let named = stretches.by_ref().take(NAMED).map(name).collect::<Vec<_>>().join(",");
    match stretches.flatten().count() {
        0 => named,
        more => format!("{named} and {} more", grouped(more as u64)),
    }
}

/// `on 3 of 100 seeds (8,20..21)`
pub fn share(seeds: &[u64], all: usize) -> String {
    if seeds.len() == all {
        return "on every seed".into();
    }
    format!("on {} of {} seeds ({})", grouped(seeds.len() as u64), grouped(all as u64), listed(seeds))
}

/// The figures that are not 0 in every run, under their headings.
fn figures<'a>(title: String, figures: impl Iterator<Item = &'a Figure>) -> String {
    let numbers = ["Least", "Median", "Most", "Mean", "Deviation"].map(|name| cell(name).right());
    let header = [cell("")].into_iter().chain(numbers).chain([cell("Seeds of least, most")]);
    let rows = figures.filter(|it| (it.least, it.most) != (0, 0)).map(Figure::row);
    let rows: Vec<_> = [header.map(|cell| cell.styled(DIM)).collect()].into_iter().chain(rows).collect();
    title + &if rows.len() > 1 { table("  ", &rows, false) } else { String::new() }
}

impl Script {
    fn summary(&self, runs: usize) -> String {
        let Fates { running, finished, dead } = &self.seeds;
        let fates = [(dead, State::Dead), (finished, State::Finished), (running, State::Running)];
        let line = |(seeds, state): (&Vec<u64>, State)| {
            let (word, style) = state.shown();
            format!("  {style}{word}{style:#} {}\n", share(seeds, runs))
        };
        let lines: String = fates.into_iter().filter(|fate| !fate.0.is_empty()).map(line).collect();
        let seat = seat(self.company);
        figures(format!("{BOLD}{}{BOLD:#}{seat}\n{lines}", one_line(&self.name)), self.figures.iter())
    }
}

impl Spread {
    /// The line under the world's heading.
    pub(crate) fn period(&self, start: &str) -> String {
        let seeds: Vec<_> = self.runs.iter().map(|run| run.seed).collect();
        let end = self.runs.iter().map(|run| &run.end_date).max().map_or(start, String::as_str);
        format!("  {start} to {end}, {} runs, seeds {}\n", grouped(seeds.len() as u64), listed(&seeds))
    }

    pub(crate) fn summary(&self) -> Vec<String> {
        let mut parts = vec![figures(format!("{BOLD}The world{BOLD:#} at the end\n"), self.world.iter())];
        let mut made: Vec<_> = self.production.iter().map(|it| &it.figure).filter(|it| it.most > 0).collect();
        made.sort_by(|a, b| b.mean.total_cmp(&a.mean));
        if !made.is_empty() {
            parts.push(figures(format!("{BOLD}Production{BOLD:#} of industries\n"), made.into_iter()));
        }
        parts.extend(self.scripts.iter().map(|script| script.summary(self.runs.len())));
        parts
    }
}
