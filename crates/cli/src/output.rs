//! Everything that is printed. Results go to stdout, and messages about a run to stderr.

use std::collections::VecDeque;
use std::io::{self, BufWriter, ErrorKind, IsTerminal, Stdout, Write};

use coupler_diagnostics::Diagnostic;
use coupler_host::{Level, LogLine, Sink};
use coupler_report::{self as report, Report};

use crate::args::Format;
use crate::progress::{Meter, Progress};
use crate::scene::Chronicle;

/// How much of the end of each script's log the results keep. `--format log` prints all of it.
const MAX_KEPT_LOG: usize = 16 << 20;

#[derive(Default)]
struct KeptLog {
    lines: VecDeque<report::LogLine>,
    bytes: usize,
}

impl KeptLog {
    fn push(&mut self, line: report::LogLine) {
        let size = |line: &report::LogLine| size_of_val(line) + line.text.len();
        while self.bytes + size(&line) > MAX_KEPT_LOG
            && let Some(oldest) = self.lines.pop_front()
        {
            self.bytes -= size(&oldest);
        }
        self.bytes += size(&line);
        self.lines.push_back(line);
    }
}

/// Prints what arises during a command, and gathers its report.
pub struct Output {
    pub report: Report,
    format: Format,
    stdout: BufWriter<Stdout>,
    is_watched: bool,
    /// Whether the run is for more than its log, and so goes on when nobody reads that.
    pub outlives_reader: bool,
    /// There is one if a page is to be written, which shows the logs whatever the format.
    pub chronicle: Option<Chronicle>,
    /// There is one while time passes. Dropping it clears the bar.
    pub progress: Option<(Progress, Meter)>,
    logs: Vec<KeptLog>,
    /// Whether a printed log line starts with its script's short name.
    names_scripts: bool,
}

impl Output {
    pub fn new(command: report::Command, format: Format) -> Output {
        let (stdout, is_watched) = (BufWriter::new(io::stdout()), io::stdout().is_terminal());
        Output {
            report: Report::new(command),
            format,
            stdout,
            is_watched,
            outlives_reader: false,
            chronicle: None,
            progress: None,
            logs: Vec::new(),
            names_scripts: false,
        }
    }

    pub fn expect_logs(&mut self, scripts: usize, names_scripts: bool) {
        self.names_scripts = names_scripts;
        self.logs.resize_with(scripts, KeptLog::default);
    }

    pub fn take_logs(&mut self) -> impl Iterator<Item = Vec<report::LogLine>> + use<> {
        std::mem::take(&mut self.logs).into_iter().map(|log| log.lines.into())
    }

    /// Prints the report in the chosen format.
    pub fn finish(mut self) -> io::Result<()> {
        let written = match self.format {
            Format::Text => anstream::stdout().write_all(self.report.summary().as_bytes()),
            Format::Json => self.report.write_json(&mut self.stdout),
            // The log has stdout to itself.
            Format::Log => {
                self.report.profile.iter().try_for_each(|it| write!(anstream::stderr(), "{}", it.summary()))
            }
        };
        // A reader that has seen enough, such as `head`, is no failure.
        written.and_then(|()| self.stdout.flush()).or_else(|error| match error.kind() {
            ErrorKind::BrokenPipe => Ok(()),
            _ => Err(error),
        })
    }

    /// Prints something without the progress bar in its way.
    fn past_progress<T>(&mut self, print: impl FnOnce(&mut Self) -> T) -> T {
        let Some(progress) = self.progress.take() else { return print(self) };
        let printed = progress.0.aside(|| print(self));
        self.progress = Some(progress);
        printed
    }

    fn print_log(&mut self, line: LogLine<'_>) -> io::Result<()> {
        for text in line.text.split('\n') {
            if self.names_scripts {
                write!(self.stdout, "[{}] ", line.short_name)?;
            }
            // A terminal would act on control characters. A file or a pipe gets the exact text.
            let is_unsafe = |c: char| self.is_watched && c.is_control() && c != '\t';
            writeln!(self.stdout, "{}", text.replace(is_unsafe, "?"))?;
        }
        if self.is_watched { self.stdout.flush() } else { Ok(()) }
    }
}

impl Sink for Output {
    fn log(&mut self, line: LogLine<'_>) {
        if self.format != Format::Log || self.chronicle.is_some() {
            let level = match line.level {
                Level::Info => "info",
                Level::Warning => "warning",
                Level::Error => "error",
            };
            self.logs[line.script].push(report::LogLine { tick: line.tick, level, text: line.text.into() });
        }
        if self.format != Format::Log {
            return;
        }
        // A run that is only for its log ends where the log cannot go on.
        let printed =
            if self.is_watched { self.past_progress(|it| it.print_log(line)) } else { self.print_log(line) };
        self.progress.take_if(|_| printed.is_err() && !self.outlives_reader);
        match printed {
            Ok(()) => {}
            Err(error) if error.kind() == ErrorKind::BrokenPipe && self.outlives_reader => {}
            Err(error) if error.kind() == ErrorKind::BrokenPipe => std::process::exit(0),
            Err(error) => std::process::exit(crate::refuse(&cannot_write(&error)).into()),
        }
    }

    fn month_began(&mut self, world: &coupler_world::World) {
        self.chronicle.iter_mut().for_each(|chronicle| chronicle.month_began(world));
    }

    fn time_passed(&mut self, world: &coupler_world::World, ticks: u64) {
        self.progress.iter_mut().for_each(|(progress, meter)| meter.show(progress, world, ticks));
    }

    fn diagnostic(&mut self, diagnostic: Diagnostic) {
        // Keeps the order of the two streams where they go to one file. `finish` reports a failure.
        let _ = self.stdout.flush();
        if self.format != Format::Json || diagnostic.is_error() {
            self.past_progress(|_| print_diagnostic(&diagnostic));
        }
        self.report.diagnostics.push(diagnostic);
    }
}

pub fn print_diagnostic(diagnostic: &Diagnostic) {
    // There is nowhere left to report a failure of stderr.
    let _ = writeln!(anstream::stderr(), "{}\n", diagnostic.render(true));
}

/// Prints a command's results. A reader that has seen enough is no failure.
pub fn print_text(text: &str) -> Result<(), Diagnostic> {
    match anstream::stdout().write_all(text.as_bytes()) {
        Err(cause) if cause.kind() != ErrorKind::BrokenPipe => Err(cannot_write(&cause)),
        _ => Ok(()),
    }
}

pub fn cannot_write(cause: &std::io::Error) -> Diagnostic {
    Diagnostic::error("unwritable-output", format!("cannot write the output: {cause}"))
}
