//! `coupler bridge`, and the bridge's part in the results of other commands.

use std::path::{Path, PathBuf};

use clap::Subcommand;
use coupler_content::newgrf::Stored;
use coupler_diagnostics::Diagnostic;
use coupler_host::{Session, Verdict};
use coupler_newgrf::bridge::{Data, Declarations, Manifest, SCHEMA};
use coupler_newgrf::{GrfFile, GrfId};
use coupler_report::bridge as report;

use crate::inputs::unreadable;
use crate::out_file::{self, OutFile};
use crate::output::{print_diagnostic, print_text};

pub const EXAMPLES: &str = "\
Examples:
  coupler bridge attach set.grf bridge.toml -o set-bridge.grf
  coupler bridge schema > bridge.schema.json

Exit status: 0 the file is written, 1 a declaration is faulty, 2 wrong usage or unreadable input.";

#[derive(Subcommand)]
pub enum Command {
    /// Add the declarations of a TOML file to a compiled NewGRF, in place of any that were attached before
    #[command(after_help = EXAMPLES)]
    Attach {
        /// The compiled NewGRF, or a tar file that holds it
        #[arg(value_name = "SET.grf")]
        newgrf: PathBuf,
        /// The formats that scripts may send it
        #[arg(value_name = "BRIDGE.toml")]
        declarations: PathBuf,
        /// The NewGRF to write
        #[arg(short, long, value_name = "OUT.grf")]
        output: PathBuf,
    },
    /// Print the JSON Schema of that TOML file, for editors
    #[command(after_help = EXAMPLES)]
    Schema,
}

pub fn bridge(command: &Command) -> Result<Verdict, Diagnostic> {
    match command {
        Command::Attach { newgrf, declarations, output } => attach(newgrf, declarations, output),
        Command::Schema => print_text(SCHEMA).map(|()| Verdict::Fine),
    }
}

fn attach(newgrf: &Path, declarations: &Path, output: &Path) -> Result<Verdict, Diagnostic> {
    let found = Stored::at(newgrf).ok_or_else(|| unreadable(newgrf, "there is no such file"))??;
    let [stored] = &found[..] else {
        return Err(unreadable(newgrf, format!("it holds {} NewGRFs, and one is needed", found.len())));
    };
    let file =
        GrfFile::parse(&stored.location, stored.read()?).map_err(|it| it.diagnostic(&stored.location))?;
    let source = coupler_content::read_toml(declarations)?;
    let inputs = [stored.path.clone(), declarations.to_owned()];
    let [target] = OutFile::prepare_all([(&Some(output.to_owned()), out_file::NEWGRF)], &inputs, Vec::new)?;

    let manifest = Manifest::parse(&source);
    match manifest.and_then(|it| Ok((it.attach(&file).map_err(|error| vec![error])?, it.declarations))) {
        Ok((bytes, declared)) => {
            target.iter().try_for_each(|target| target.write(&bytes))?;
            let name = declarations.to_string_lossy();
            coupler_newgrf::bridge::check::reserved_registers(&name, &declared)
                .iter()
                .for_each(print_diagnostic);
            print_text(&format!("{}\nWrote {}.\n", report::formats(&formats(&declared)), output.display()))?;
            Ok(Verdict::Fine)
        }
        Err(errors) => {
            errors.iter().for_each(print_diagnostic);
            Ok(Verdict::AddOnFault)
        }
    }
}

/// What a NewGRF declares, with examples.
pub fn formats(declared: &Declarations) -> Vec<report::Format> {
    let row = |kind, format: Option<&str>, numbers, example: Data| report::Format {
        kind,
        format: format.map(str::to_owned),
        numbers,
        example: example.to_json(),
    };
    let board = declared.board_examples().into_iter().map(|(format, example)| {
        let readers = declared.board.iter().filter(|(_, variable)| variable.format == format);
        row("board", Some(format), readers.map(|(&index, _)| index).collect(), example)
    });
    let mut inputs: Vec<_> = declared.inputs.iter().collect();
    inputs.sort_by_key(|(_, input)| input.index);
    let inputs = inputs
        .into_iter()
        .map(|(format, input)| row("input", Some(format), vec![input.index], input.example()));
    let outputs =
        declared.outputs.iter().map(|(&result, output)| row("output", None, vec![result], output.example()));
    board.chain(inputs).chain(outputs).collect()
}

/// `None` if the run made no use of the bridge. `scripts` has the scripts' names in load order.
pub fn traffic(session: &Session, scripts: &[&str]) -> Option<report::Traffic> {
    let (world, routes) = (session.world(), session.traffic().routes());
    let parties = |route: &coupler_host::Route| report::Parties {
        script: scripts.get(route.script).copied().unwrap_or_default().to_owned(),
        newgrf: route.newgrf.and_then(|grf| world.base_data().grf(grf)).map(|grf| grf.name.clone()),
        channel: route.channel.name(),
        format: route.format.clone(),
    };
    let exchange = |it: coupler_host::Exchange| report::Exchange {
        date: it.date.to_string(),
        parties: parties(&routes[it.route]),
        target: it.target,
        request: it.request.as_ref().map(Data::to_json),
        answer: it.reply.iter().flatten().map(Data::to_json).next(),
        failure: it.reply.err(),
    };
    let board = world.announcements().iter().map(|entry| report::Announcement {
        format: entry.format.clone(),
        grfid: entry.grfid.map(|id| GrfId(id).to_string()),
        visible_to_ai: entry.visible_to_ai,
        data: entry.data.to_json(),
    });
    (!routes.is_empty() || board.len() > 0).then(|| report::Traffic {
        routes: routes
            .iter()
            .map(|it| report::Route { parties: parties(it), calls: it.calls, failures: it.failures })
            .collect(),
        exchanges: session.traffic().exchanges(world).into_iter().map(exchange).collect(),
        board: board.collect(),
    })
}
