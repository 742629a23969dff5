//! Where a run spent its operations and its NewGRFs' time.

use serde::Serialize;

use crate::layout::{Cell, cell, counted, grouped, one_line, table};
use crate::text::BOLD;

/// How many functions, lines and callbacks the summary shows. JSON has all of them.
pub(crate) const SHOWN: usize = 10;

#[derive(Debug, Default, Serialize)]
pub struct Profile {
    pub scripts: Vec<ScriptProfile>,
    /// The costliest first.
    pub callbacks: Vec<CallbackCost>,
}

#[derive(Debug, Serialize)]
pub struct ScriptProfile {
    pub name: String,
    pub operations: u64,
    /// Those that ran, the costliest first, as are the lines.
    pub functions: Vec<FunctionCost>,
    pub lines: Vec<LineCost>,
    /// Each after its caller.
    #[serde(skip)]
    pub stacks: Vec<Stack>,
}

#[derive(Debug, Serialize)]
pub struct FunctionCost {
    pub name: String,
    pub file: String,
    pub line: u32,
    pub calls: u64,
    /// Without the script's functions that it called.
    pub operations: u64,
    pub total_operations: u64,
}

#[derive(Debug, Serialize)]
pub struct LineCost {
    pub file: String,
    pub line: u32,
    pub runs: u64,
    pub operations: u64,
    pub text: String,
}

#[derive(Debug)]
pub struct Stack {
    pub caller: Option<usize>,
    pub function: String,
    pub operations: u64,
}

#[derive(Debug, Serialize)]
pub struct CallbackCost {
    pub newgrf: String,
    /// The type of industry or tile that was asked.
    pub subject: String,
    pub callback: u16,
    pub name: String,
    pub calls: u64,
    /// By the wall clock, and so only if it was asked for.
    pub nanoseconds: Option<u64>,
}

pub(crate) fn percent(part: u64, whole: u64) -> String {
    let tenths = (u128::from(part) * 1000).checked_div(whole.into()).unwrap_or(0);
    format!("{}.{}%", tenths / 10, tenths % 10)
}

/// The file's own name with the line, as the folders are the same all the way down a table.
pub(crate) fn short_place(file: &str, line: u32) -> String {
    format!("{}:{line}", file.rsplit(['/', '\\']).next().unwrap_or_default())
}

impl CallbackCost {
    pub(crate) fn title(&self) -> String {
        match self.callback {
            0 => self.name.clone(),
            number => format!("{number:02X} {}", self.name),
        }
    }

    /// Microseconds in all, and nanoseconds for each call.
    pub(crate) fn times(&self) -> [String; 2] {
        self.nanoseconds.map(|all| [all / 1000, all / self.calls.max(1)].map(grouped)).unwrap_or_default()
    }
}

fn row<const NUMBERS: usize, const TEXTS: usize>(
    numbers: [&str; NUMBERS],
    texts: [&str; TEXTS],
) -> Vec<Cell> {
    numbers.into_iter().map(|it| cell(it).right()).chain(texts.into_iter().map(cell)).collect()
}

fn headed(header: Vec<Cell>, rows: impl Iterator<Item = Vec<Cell>>) -> String {
    let header = header.into_iter().map(|cell| cell.styled(BOLD)).collect();
    table("  ", &std::iter::once(header).chain(rows.take(SHOWN)).collect::<Vec<_>>(), true)
}

impl Profile {
    /// The costliest parts, with ANSI styles.
    pub fn summary(&self) -> String {
        let mut parts: Vec<_> = self.scripts.iter().map(ScriptProfile::summary).collect();
        if !self.callbacks.is_empty() {
            let calls = counted(self.callbacks.iter().map(|it| it.calls).sum(), "call", "calls");
            let time: u64 = self.callbacks.iter().filter_map(|it| it.nanoseconds).sum();
            let rows = self.callbacks.iter().map(|it| {
                let ([all, each], share) = (it.times(), percent(it.nanoseconds.unwrap_or(0), time));
                row([&all, &share, &grouped(it.calls), &each], [&it.title(), &it.subject, &it.newgrf])
            });
            let header = row(["µs", "Share", "Calls", "ns each"], ["Callback", "Of", "NewGRF"]);
            let heading = format!(
                "{BOLD}Profile of the NewGRFs' callbacks{BOLD:#}: {calls} in {} µs\n",
                grouped(time / 1000)
            );
            parts.push(heading + &headed(header, rows));
        }
        parts.join("\n")
    }

    /// A line for each stack, as flame graph tools read them: `script;outer;inner operations`.
    pub fn folded(&self) -> String {
        let frame = |name: &str| one_line(name).replace(';', ",");
        let mut lines = Vec::new();
        for script in &self.scripts {
            for stack in script.stacks.iter().filter(|stack| stack.operations > 0) {
                let outwards = std::iter::successors(Some(stack), |it| script.stacks.get(it.caller?));
                let mut frames: Vec<_> =
                    outwards.map(|it| &it.function).chain([&script.name]).map(|it| frame(it)).collect();
                frames.reverse();
                lines.push(format!("{} {}\n", frames.join(";"), stack.operations));
            }
        }
        lines.sort();
        lines.concat()
    }
}

impl ScriptProfile {
    fn summary(&self) -> String {
        let functions = self.functions.iter().map(|it| {
            let [own, total, calls] = [it.operations, it.total_operations, it.calls].map(grouped);
            row(
                [&own, &percent(it.operations, self.operations), &total, &calls],
                [&it.name, &short_place(&it.file, it.line)],
            )
        });
        let lines = self.lines.iter().map(|it| {
            let share = percent(it.operations, self.operations);
            row(
                [&grouped(it.operations), &share, &grouped(it.runs)],
                [&short_place(&it.file, it.line), &it.text],
            )
        });
        format!(
            "{BOLD}Profile of {}{BOLD:#}: {}\n{}\n{}",
            one_line(&self.name),
            counted(self.operations, "operation", "operations"),
            headed(row(["Operations", "Share", "With callees", "Calls"], ["Function", "Place"]), functions),
            headed(row(["Operations", "Share", "Runs"], ["Line", "Code"]), lines),
        )
    }
}
