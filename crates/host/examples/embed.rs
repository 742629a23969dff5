//! Runs Game Scripts from Rust: a year in the built-in world, with their logs and what they leave in it.
//!
//!     cargo run -p coupler-host --example embed -- crates/cli/demo/growth-plan crates/cli/demo/town-census

use std::process::ExitCode;

use coupler_content::Search;
use coupler_diagnostics::Diagnostic;
use coupler_host::{Length, LogLine, Selection, Sink, Verdict};
use coupler_world::World;

/// The host prints nothing. It hands logs, deaths and notices to a sink.
struct Terminal;

impl Sink for Terminal {
    fn log(&mut self, line: LogLine<'_>) {
        println!("[{}] {}", line.short_name, line.text);
    }

    fn diagnostic(&mut self, diagnostic: Diagnostic) {
        eprintln!("{}", diagnostic.render(false));
    }
}

fn play(scripts: Vec<String>) -> Verdict {
    let world = World::builtin();
    let selection = Selection { scripts, is_new_game: true, ..Selection::default() };
    let mut checked = coupler_host::check(&selection, Search::new(Vec::new()), &world);
    checked.diagnostics.drain(..).for_each(|found| Terminal.diagnostic(found));
    let (at_start, seed) = (checked.verdict, 0);
    if !checked.can_start() {
        return at_start;
    }

    let mut session = checked.start(world, seed);
    let verdict = session.run(Length::Years(1), &mut Terminal);
    for script in session.results() {
        println!("{} spent {} operations", script.info.name, script.operations);
        script.work.iter().for_each(|work| println!("  {}: {}", work.kind, work.entries.len()));
    }
    let people: u32 = session.world().economy().towns().values().map(|town| town.population).sum();
    println!("{people} people live in the towns");
    verdict.max(at_start)
}

fn main() -> std::io::Result<ExitCode> {
    let scripts = std::env::args().skip(1).collect();
    let game = std::thread::Builder::new().stack_size(coupler_host::STACK_SIZE).spawn(|| play(scripts))?;
    Ok(if matches!(game.join(), Ok(Verdict::Fine)) { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
