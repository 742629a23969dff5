//! `coupler inspect`: what one file holds. An `Err` is wrong usage or unreadable input.

mod industries;
mod newgrf;
mod pictures;
mod savegame;
mod script;

use std::path::{Path, PathBuf};

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use coupler_content::newgrf::{Choice, NewGrfSearch, SOURCE_EXTENSIONS, Stored};
use coupler_content::{Package, has_extension, in_save_folder, read_start};
use coupler_diagnostics::Diagnostic;
use coupler_host::{Sink, Verdict};
use coupler_newgrf::Climate;
use coupler_newgrf::resources::GrmProfile;
use coupler_newgrf::sprites::Zoom;

use crate::args::{CheckFormat, Selection};
use crate::inputs::{require_folders, unreadable};
use crate::newgrfs::options;
use crate::output::Output;

pub const EXAMPLES: &str = "\
Examples:
  coupler inspect firs.grf                                identity, parameters, cargoes and industries
  coupler inspect firs.grf --param economy=steeltown
  coupler inspect firs.grf --industry farm --callback 35  one chain as text
  coupler inspect firs.grf --industry farm --png farm.png its layouts at each stage of construction
  coupler inspect my.sav
  coupler inspect ./my-script --format json

Exit status: 0 all is well, 1 the add-on is disabled or cannot load, 2 wrong usage or unreadable input.";

const HEADING: &str = "NewGRFs";

#[derive(Args)]
pub struct Options {
    /// A NewGRF, a savegame, a run save or a script; an installed add-on may be given by name, and a game as NAME.sav
    file: String,
    /// A summary, or the full results
    #[arg(long, value_enum, default_value = "text")]
    pub format: CheckFormat,
    /// Look for add-ons and a base set here, before the game's own folders
    #[arg(long, value_name = "DIR")]
    content: Vec<PathBuf>,
    /// Show a NewGRF's texts in a language, such as german
    #[arg(long, value_name = "NAME")]
    language: Option<String>,
    /// Change one of the NewGRF's settings
    #[arg(long, value_name = "KEY=VALUE", help_heading = HEADING)]
    param: Vec<String>,
    /// Load it in this climate [default: temperate]
    #[arg(long, value_parser = options::climate(), help_heading = HEADING)]
    climate: Option<Climate>,
    /// Whose rules it follows when it claims IDs [default: openttd]
    #[arg(long, value_name = "RULES", value_parser = options::grm(), help_heading = HEADING)]
    grm: Option<GrmProfile>,
    /// Show one industry and its callbacks, by its name or its hexadecimal ID
    #[arg(long, value_name = "NAME_OR_ID", help_heading = HEADING)]
    industry: Option<String>,
    /// Show only this callback, of the industry and its tiles; 0 is production and graphics
    #[arg(long, value_name = "HEX", value_parser = hexadecimal, requires = "industry", help_heading = HEADING)]
    callback: Option<u16>,
    /// Draw the industry's layouts, one to a row, at the four stages of construction
    #[arg(long, value_name = "FILE", requires = "industry", help_heading = "Pictures")]
    png: Option<PathBuf>,
    /// Draw only this layout, counted from 1
    #[arg(long, value_name = "N", requires = "png", help_heading = "Pictures")]
    layout: Option<usize>,
    /// Draw at this many times the normal size [default: 1]
    #[arg(long, value_name = "N", value_parser = zoom(), requires = "png", help_heading = "Pictures")]
    zoom: Option<Zoom>,
    /// Take the game's own sprites from this file [default: an installed ogfx1_base.grf or trg1r.grf]
    #[arg(long, value_name = "FILE", requires = "png", help_heading = "Pictures")]
    base_set: Option<PathBuf>,
    /// Write every sprite as a PNG file into a new folder
    #[arg(long, value_name = "DIR", help_heading = "Pictures")]
    sprites: Option<PathBuf>,
}

fn hexadecimal(text: &str) -> Result<u16, std::num::ParseIntError> {
    u16::from_str_radix(text.trim_start_matches("0x"), 16)
}

fn zoom() -> impl TypedValueParser<Value = Zoom> {
    PossibleValuesParser::new(["1", "2", "4"]).map(|factor| match factor.as_str() {
        "4" => Zoom::In4,
        "2" => Zoom::In2,
        _ => Zoom::Normal,
    })
}

enum Subject {
    NewGrf(Stored, Option<Vec<u32>>),
    Savegame(PathBuf),
    Script,
}

impl Options {
    /// A selection of nothing but the folders to search.
    fn selection(&self) -> Selection {
        Selection { content: self.content.clone(), ..Selection::default() }
    }

    fn subject(&self) -> Result<Subject, Diagnostic> {
        let path = Path::new(&self.file);
        let newgrf = || {
            let choice = Choice::parse(&self.file)?;
            let stored = NewGrfSearch::new(self.content.clone()).find(&choice, Path::new(""))?;
            Ok(Subject::NewGrf(stored, choice.parameters))
        };
        if let Some(saved) = in_save_folder(path).filter(|_| has_extension(path, &["sav"])) {
            return Ok(Subject::Savegame(saved));
        }
        if !path.exists() {
            let is_file = has_extension(path, &["sav", "scn", "run"]);
            return newgrf().or_else(|error: Diagnostic| match error.code {
                "newgrf-not-found" if is_file => Ok(Subject::Savegame(path.into())),
                "newgrf-not-found" if !has_extension(path, &["grf"]) => Ok(Subject::Script),
                _ => Err(error),
            });
        }
        if path.is_dir() || has_extension(path, &["tar", "nut"]) {
            let holds_newgrfs = || Stored::at(path).is_some_and(|found| found.is_ok_and(|it| !it.is_empty()));
            let is_script = has_extension(path, &["nut"]) || Package::open(path).is_ok() || !holds_newgrfs();
            return if is_script { Ok(Subject::Script) } else { newgrf() };
        }
        if has_extension(path, &["grf"]) || has_extension(path, &SOURCE_EXTENSIONS) || !path.is_file() {
            return newgrf();
        }
        let start = read_start(path, 5).map_err(|cause| unreadable(path, cause))?;
        if matches!(start[..], [4, 0, 0xFF, ..] | [0, 0, b'G', b'R', b'F']) {
            newgrf()
        } else {
            Ok(Subject::Savegame(path.into()))
        }
    }

    fn refuse_newgrf_options(&self) -> Result<(), Diagnostic> {
        let given = [
            ("--param", !self.param.is_empty()),
            ("--climate", self.climate.is_some()),
            ("--grm", self.grm.is_some()),
            ("--industry", self.industry.is_some()),
            ("--sprites", self.sprites.is_some()),
        ];
        given.iter().find(|(_, is_given)| *is_given).map_or(Ok(()), |(name, _)| {
            Err(Diagnostic::error(
                "not-a-newgrf",
                format!("{name} is for NewGRFs, and {} is none", self.file),
            ))
        })
    }
}

pub fn inspect(options: &Options, output: &mut Output) -> Result<Verdict, Diagnostic> {
    require_folders(&options.content)?;
    let found = match options.subject()? {
        Subject::NewGrf(stored, parameters) => {
            newgrf::inspect(options, &stored, parameters, &mut output.report)?
        }
        Subject::Savegame(path) => options
            .refuse_newgrf_options()
            .and_then(|()| savegame::inspect(options, &path, &mut output.report))?,
        Subject::Script => {
            options.refuse_newgrf_options().and_then(|()| script::inspect(options, &mut output.report))?
        }
    };
    let verdict = if found.iter().any(Diagnostic::is_error) { Verdict::AddOnFault } else { Verdict::Fine };
    found.into_iter().for_each(|diagnostic| output.diagnostic(diagnostic));
    Ok(verdict)
}
