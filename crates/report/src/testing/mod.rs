//! The results of `coupler test`, and how a terminal shows them.

pub(crate) mod coverage;
pub(crate) mod junit;

use anstyle::AnsiColor;
use coupler_diagnostics::Diagnostic;

use crate::layout::{counted, grouped};
use crate::text::BOLD;

/// How much of a failed test's output a terminal gets. JUnit has all of it.
const SHOWN_LINES: usize = 20;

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
}
