//! The `coupler` command: arguments, printing and the exit status.

mod args;
mod bridge;
mod bundle;
mod commands;
mod demo;
mod flows;
mod industries;
mod inputs;
mod inspect;
mod list;
mod new;
mod newgrfs;
mod out_file;
mod output;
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
use coupler_host::{Sink, Verdict};
use coupler_report as report;

use args::{Cli, Command};
use output::{Output, print_diagnostic};

/// Valuators, comparators and nested source code recurse on the native stack, up to their own limits.
/// Only the pages that are used take memory.
const STACK_SIZE: usize = 256 << 20;

fn main() -> ExitCode {
    let command = Cli::parse().command;
    let worker = std::thread::Builder::new().stack_size(STACK_SIZE).spawn(move || execute(command));
    ExitCode::from(match worker {
        Ok(worker) => worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
        Err(cause) => refuse(&Diagnostic::error("limit", format!("cannot start a thread: {cause}"))),
    })
}

fn execute(command: Command) -> u8 {
    match command {
        Command::Run(options) => conclude(Output::new(report::Command::Run, options.format), |output| {
            commands::run(&options, output)
        }),
        Command::Check(options) => {
            conclude(Output::new(report::Command::Check, options.format.into()), |output| {
                commands::check(&options, output)
            })
        }
        Command::Bundle(options) => bundle::bundle(&options).map_or_else(|error| refuse(&error), status),
        Command::Test(options) => testing::test(&options).map_or_else(|error| refuse(&error), status),
        Command::New(options) => new::new(&options).map_or_else(|error| refuse(&error), status),
        Command::Inspect(options) => {
            conclude(Output::new(report::Command::Inspect, options.format.into()), |output| {
                inspect::inspect(&options, output)
            })
        }
        Command::Bridge(command) => bridge::bridge(&command).map_or_else(|error| refuse(&error), status),
        Command::List(options) => list::list(&options).map_or_else(|error| refuse(&error), status),
    }
}

/// Does a command's work and prints its report, which in JSON also carries a refusal.
fn conclude(mut output: Output, work: impl FnOnce(&mut Output) -> Result<Verdict, Diagnostic>) -> u8 {
    let verdict = work(&mut output).unwrap_or_else(|error| {
        output.diagnostic(error);
        Verdict::BadInput
    });
    output.finish().map_or_else(|cause| cannot_write(&cause), |()| status(verdict))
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

fn cannot_write(cause: &std::io::Error) -> u8 {
    refuse(&Diagnostic::error("unwritable-output", format!("cannot write the output: {cause}")))
}
