//! `coupler list`: the installed Game Scripts, and which of them go together.

use std::collections::BTreeSet;
use std::path::PathBuf;

use clap::Args;
use coupler_content::Search;
use coupler_diagnostics::Diagnostic;
use coupler_host::{Installed, Verdict};
use coupler_report::{Clash, Listed, Listing};
use coupler_script_api::Mode;
use coupler_world::World;

use crate::args::CheckFormat;
use crate::bundle::is_bundle;
use crate::inputs::require_folders;
use crate::output::{print_diagnostic, print_text};

pub const EXAMPLES: &str = "\
Examples:
  coupler list                                      the scripts that OpenTTD has downloaded
  coupler list --content ./scripts --format json";

#[derive(Args)]
pub struct Options {
    /// Look for scripts and libraries here, before the game's own folders
    #[arg(long, value_name = "DIR")]
    content: Vec<PathBuf>,
    /// A table, or the full results
    #[arg(long, value_enum, default_value = "text")]
    format: CheckFormat,
}

pub fn list(options: &Options) -> Result<Verdict, Diagnostic> {
    require_folders(&options.content)?;
    let search = Search::new(options.content.clone());
    let folders = search.folders().iter().map(|folder| folder.display().to_string()).collect();
    let (installed, diagnostics) = coupler_host::installed(search, &World::builtin());
    let scripts = installed.iter().map(|script| listed(script, &installed)).collect();
    let listing = Listing { folders, scripts, diagnostics };
    if options.format == CheckFormat::Json {
        print_text(&listing.to_json())?;
    } else {
        listing.diagnostics.iter().for_each(print_diagnostic);
        print_text(&listing.to_string())?;
    }
    Ok(Verdict::Fine)
}

fn listed(script: &Installed, all: &[Installed]) -> Listed {
    let info = &script.info;
    let can_join = |it: &Installed| !is_bundle(&it.info);
    let clash = |other: &Installed| {
        let capabilities: BTreeSet<_> = script.clashes(other).map(ToString::to_string).collect();
        (!capabilities.is_empty()).then(|| Clash { script: other.info.name.clone(), capabilities })
    };
    let others =
        all.iter().filter(|other| other.info.name != info.name && can_join(other) && can_join(script));
    let exclusive =
        script.capabilities.iter().filter(|(_, mode)| *mode == Mode::Exclusive && can_join(script));
    Listed {
        name: info.name.clone(),
        short_name: info.short_name.clone(),
        version: info.version,
        other_versions: script.other_versions.clone(),
        api_version: info.api_version.to_string(),
        author: info.author.clone(),
        description: info.description.clone(),
        path: info.package.location().to_owned(),
        is_bundle: is_bundle(info),
        exclusive: exclusive.map(|(capability, _)| capability.to_string()).collect(),
        conflicts: others.filter_map(clash).collect(),
        faults: script.faults.iter().map(|fault| fault.message.clone()).collect(),
    }
}
