//! The `coupler` command: arguments, printing and the exit status.

mod args;
mod bridge;
mod bundle;
mod commands;
mod completions;
mod demo;
mod file_system;
mod flows;
mod industries;
mod inputs;
mod inspect;
mod list;
mod new;
mod newgrfs;
mod out_file;
mod output;
mod parallel;
mod profile;
mod progress;
mod results;
mod saved;
mod scene;
mod seeds;
mod signals;
mod staging;
mod testing;

use std::process::ExitCode;

use clap::Parser;
use coupler_diagnostics::Diagnostic;
use coupler_host::{STACK_SIZE, Sink, Verdict};
use coupler_report as report;

use args::{Cli, Command};
use output::{Output, print_diagnostic};

fn main() -> ExitCode {
    let command = Cli::parse().command;
    let worker = std::thread::Builder::new().stack_size(STACK_SIZE).spawn(move || execute(command));
    ExitCode::from(match worker {
        Ok(worker) => worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
        Err(cause) => refuse(&Diagnostic::error("limit", format!("cannot start a thread: {cause}"))),
    })
}

fn execute(command: Command) -> u8 {
    let outcome = match command {
        Command::Run(options) => conclude(Output::new(report::Command::Run, options.format), |output| {
            commands::run(&options, output)
        }),
        Command::Check(options) => {
            conclude(Output::new(report::Command::Check, options.format.into()), |output| {
                commands::check(&options, output)
            })
        }
        Command::Inspect(options) => {
            conclude(Output::new(report::Command::Inspect, options.format.into()), |output| {
                inspect::inspect(&options, output)
            })
        }
        Command::Bundle(options) => bundle::bundle(&options),
        Command::Test(options) => testing::test(&options),
        Command::New(options) => new::new(&options),
        Command::Bridge(command) => bridge::bridge(&command),
        Command::List(options) => list::list(&options),
        Command::Completions { shell } => completions::completions(shell),
    };
    outcome.map_or_else(|error| refuse(&error), status)
}

/// Does a command's work and prints its report, which in JSON also carries a refusal.
fn conclude(
    mut output: Output,
    work: impl FnOnce(&mut Output) -> Result<Verdict, Diagnostic>,
) -> Result<Verdict, Diagnostic> {
    let verdict = work(&mut output).unwrap_or_else(|error| {
        output.diagnostic(error);
        Verdict::BadInput
    });
    output.finish().map(|()| verdict).map_err(|cause| output::cannot_write(&cause))
}

fn status(verdict: Verdict) -> u8 {
    match verdict {
        Verdict::Fine => 0,
        Verdict::AddOnFault => 1,
        Verdict::BadInput => 2,
    }
}

fn refuse(error: &Diagnostic) -> u8 {
    print_diagnostic(error);
    status(Verdict::BadInput)
}
