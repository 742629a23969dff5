//! The results of `coupler test`: for a terminal, as JUnit XML, and as lcov.

use std::collections::BTreeMap;
use std::fmt::Write;

use anstyle::AnsiColor;
use coupler_diagnostics::Diagnostic;

use crate::layout::{counted, grouped};
use crate::text::BOLD;

/// How much of a failed test's output a terminal gets. JUnit has all of it.
const SHOWN_LINES: usize = 20;
pub const JUNIT_START: &str = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites ";
pub const LCOV_START: &str = "TN:\n";

pub struct TestCase {
    /// The name of its file, without the folder and `.nut`.
    pub group: String,
    pub function: String,
    pub file: String,
    pub line: u32,
    /// Empty if it passed.
    pub failure: Vec<Diagnostic>,
    pub output: Vec<String>,
}

/// A run of tests.
#[derive(Default)]
pub struct TestRun {
    pub cases: Vec<TestCase>,
    /// Why some tests could not be run.
    pub faults: Vec<Diagnostic>,
    pub filtered_out: usize,
}

pub struct Covered {
    pub file: String,
    /// Each function's line, name and calls.
    pub functions: Vec<(u32, String, u64)>,
    /// How often each line ran.
    pub lines: BTreeMap<u32, u64>,
}

/// Text that a terminal shows and does not act on.
fn inert(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\t', "?")
}

impl TestCase {
    fn name(&self) -> String {
        inert(&format!("{}::{}", self.group, self.function))
    }

    /// Its line in the list of tests, with ANSI styles.
    pub fn status(&self) -> String {
        let (colour, word) =
            if self.failure.is_empty() { (AnsiColor::Green, "ok") } else { (AnsiColor::Red, "FAILED") };
        format!("test {} ... {1}{word}{1:#}\n", self.name(), colour.on_default())
    }

    fn details(&self, shows_all_output: bool) -> String {
        let mut text = format!("\n{BOLD}---- {} ----{BOLD:#}\n", self.name());
        self.failure.iter().for_each(|diagnostic| text += &(diagnostic.render(true) + "\n"));
        let hidden = if shows_all_output { 0 } else { self.output.len().saturating_sub(SHOWN_LINES) };
        if !self.output.is_empty() {
            let rest = if hidden > 0 {
                format!(" (--show-output has {} more)", grouped(hidden as u64))
            } else {
                String::new()
            };
            text += &format!("log{rest}:\n");
        }
        self.output[hidden..].iter().for_each(|line| text += &format!("  {}\n", inert(line)));
        text
    }
}

impl TestRun {
    fn failed(&self) -> impl Iterator<Item = &TestCase> {
        self.cases.iter().filter(|case| !case.failure.is_empty())
    }

    pub fn has_passed(&self) -> bool {
        self.faults.is_empty() && self.failed().next().is_none()
    }

    /// What follows the list of tests, with ANSI styles.
    pub fn summary(&self, shows_all_output: bool) -> String {
        let is_shown =
            |case: &&TestCase| !case.failure.is_empty() || shows_all_output && !case.output.is_empty();
        let mut text: String =
            self.cases.iter().filter(is_shown).map(|it| it.details(shows_all_output)).collect();
        self.faults.iter().for_each(|fault| text += &format!("\n{}\n", fault.render(true)));
        let failed = self.failed().count();
        if failed > 0 {
            text += "\nfailures:\n";
            text.extend(self.failed().map(|case| format!("    {}\n", case.name())));
        }
        let (colour, word) =
            if self.has_passed() { (AnsiColor::Green, "ok") } else { (AnsiColor::Red, "FAILED") };
        let (style, passed) = (colour.on_default(), self.cases.len() - failed);
        text += &format!(
            "\ntest result: {style}{word}{style:#}. {passed} passed; {failed} failed; {} filtered out",
            self.filtered_out
        );
        if !self.faults.is_empty() {
            text += &format!("; {} in the test files", counted(self.faults.len() as u64, "error", "errors"));
        }
        text + "\n"
    }

    /// A suite for each file. There are no times, so that the same run gives the same bytes.
    pub fn junit(&self) -> String {
        let (tests, failures, errors) =
            (self.cases.len() + self.faults.len(), self.failed().count(), self.faults.len());
        let mut xml = format!(
            "{JUNIT_START}name=\"coupler\" tests=\"{tests}\" failures=\"{failures}\" errors=\"{errors}\">\n"
        );
        for cases in self.cases.chunk_by(|a, b| a.file == b.file) {
            let (name, failures) =
                (escaped(&cases[0].group), cases.iter().filter(|it| !it.failure.is_empty()).count());
            xml += &format!(
                "  <testsuite name=\"{name}\" tests=\"{}\" failures=\"{failures}\" errors=\"0\">\n",
                cases.len()
            );
            for case in cases {
                let (function, file, line) = (escaped(&case.function), escaped(&case.file), case.line);
                xml += &format!(
                    "    <testcase name=\"{function}\" classname=\"{name}\" file=\"{file}\" line=\"{line}\">\n"
                );
                xml += &problem("failure", &case.failure);
                if !case.output.is_empty() {
                    xml += &format!("      <system-out>{}</system-out>\n", escaped(&case.output.join("\n")));
                }
                xml += "    </testcase>\n";
            }
            xml += "  </testsuite>\n";
        }
        if errors > 0 {
            xml += &format!(
                "  <testsuite name=\"test files\" tests=\"{errors}\" failures=\"0\" errors=\"{errors}\">\n"
            );
            for fault in &self.faults {
                let name =
                    fault.labels.first().map_or(fault.code.to_owned(), |label| label.place.to_string());
                xml += &format!("    <testcase name=\"{}\" classname=\"test files\">\n", escaped(&name));
                xml += &(problem("error", std::slice::from_ref(fault)) + "    </testcase>\n");
            }
            xml += "  </testsuite>\n";
        }
        xml + "</testsuites>\n"
    }
}

fn problem(element: &str, diagnostics: &[Diagnostic]) -> String {
    let Some(first) = diagnostics.first() else { return String::new() };
    let all: Vec<_> = diagnostics.iter().map(Diagnostic::to_string).collect();
    let (message, text) = (escaped(&first.message), escaped(&all.join("\n")));
    format!("      <{element} message=\"{message}\" type=\"{}\">{text}</{element}>\n", first.code)
}

/// Text for an attribute or an element. XML has no way to write most control characters.
fn escaped(text: &str) -> String {
    let mut xml = String::new();
    for c in text.chars() {
        match c {
            '&' => xml += "&amp;",
            '<' => xml += "&lt;",
            '>' => xml += "&gt;",
            '"' => xml += "&quot;",
            '\n' | '\t' => xml.push(c),
            '\0'..' ' | '\u{fffe}' | '\u{ffff}' => xml.push('?'),
            _ => xml.push(c),
        }
    }
    xml
}

fn hit(lines: &BTreeMap<u32, u64>) -> usize {
    lines.values().filter(|&&runs| runs > 0).count()
}

/// One line with the share of lines that ran.
pub fn coverage_summary(files: &[Covered]) -> String {
    let hit: usize = files.iter().map(|file| hit(&file.lines)).sum();
    let found: usize = files.iter().map(|file| file.lines.len()).sum();
    let share =
        (hit * 1000).checked_div(found).map(|it| format!(" ({}.{}%)", it / 10, it % 10)).unwrap_or_default();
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
