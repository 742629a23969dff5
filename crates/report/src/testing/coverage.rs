//! The lines and functions that tests ran, in short and as lcov.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::inert;
use crate::layout::{counted, grouped};
use crate::profile::percent;

pub const LCOV_START: &str = "TN:\n";

pub struct Covered {
    pub file: String,
    /// Each function's line, name and calls.
    pub functions: Vec<(u32, String, u64)>,
    /// How often each line ran.
    pub lines: BTreeMap<u32, u64>,
}

fn hit(lines: &BTreeMap<u32, u64>) -> usize {
    lines.values().filter(|&&runs| runs > 0).count()
}

/// One line with the share of lines that ran.
pub fn coverage_summary(files: &[Covered]) -> String {
    let hit: usize = files.iter().map(|file| hit(&file.lines)).sum();
    let found: usize = files.iter().map(|file| file.lines.len()).sum();
    let share = if found > 0 { format!(" ({})", percent(hit as u64, found as u64)) } else { String::new() };
    format!("coverage: {} of {}{share}\n", grouped(hit as u64), counted(found as u64, "line", "lines"))
}

pub fn lcov(files: &[Covered]) -> String {
    let mut text = LCOV_START.to_owned();
    for Covered { file, functions, lines } in files {
        _ = writeln!(text, "SF:{}", inert(file));
        // The format tells functions apart by their names alone.
        let mut seen = BTreeMap::<_, usize>::new();
        let named = functions.iter().map(|(line, name, calls)| {
            let count = *seen.entry(name).and_modify(|count| *count += 1).or_insert(1);
            let name = if count == 1 { inert(name) } else { format!("{} #{count}", inert(name)) };
            (line, name.replace(',', " "), calls)
        });
        let named: Vec<_> = named.collect();
        named.iter().for_each(|(line, name, _)| _ = writeln!(text, "FN:{line},{name}"));
        named.iter().for_each(|(_, name, calls)| _ = writeln!(text, "FNDA:{calls},{name}"));
        _ = writeln!(text, "FNF:{}\nFNH:{}", named.len(), named.iter().filter(|it| *it.2 > 0).count());
        lines.iter().for_each(|(line, runs)| _ = writeln!(text, "DA:{line},{runs}"));
        _ = writeln!(text, "LF:{}\nLH:{}\nend_of_record", lines.len(), hit(lines));
    }
    text
}
