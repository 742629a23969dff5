//! `coupler test`.

use std::ffi::OsStr;
use std::io::Write;
use std::num::NonZero;
use std::path::{Component, Path, PathBuf};

use clap::Args;
use coupler_content::{Config, Package, Search};
use coupler_diagnostics::{Diagnostic, counted, suggest};
use coupler_host::{Coverage, Fixture, Suite, TESTS_FOLDER, Test, Verdict};
use coupler_report::{self as report, TestCase, TestRun};

use crate::inputs::{self, Inputs};
use crate::out_file::{self, OutFile};
use crate::output::print_diagnostic;
use crate::{args, parallel};

const CONFIG: &str = "coupler.toml";

pub const EXAMPLES: &str = "\
A test is a function in DIR/tests/*.nut:

  function test_growth() {
      Test.RunDays(2);
      Test.Deliver({company = 0, cargo = \"PASS\", to_town = 0, amount = 150});
      Test.RunDays(2);
      Test.AssertEqual(GSTown.GetGrowthRate(0), 5);
  }

Examples:
  coupler test                                      the tests of this folder
  coupler test my-script growth                     those with `growth` in their names
  coupler test --junit junit.xml --lcov lcov.info

Exit status: 0 all passed, 1 a test failed or the scripts cannot start, 2 wrong usage or no test found.";

#[derive(Args)]
#[command(mut_arg("savegame", |arg| arg.long("savegame").value_name("FILE")))]
pub struct Options {
    /// A script's folder, one with a coupler.toml, or one file of their tests [default: the current folder]
    dir: Option<PathBuf>,
    /// Run only the tests with this in their names, which have the form FILE::FUNCTION
    filter: Option<String>,
    /// Write the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Write the coverage of the scripts' lines in lcov's format
    #[arg(long, value_name = "FILE")]
    lcov: Option<PathBuf>,
    /// Show the whole log of every test, not only the end of a failed one's
    #[arg(long)]
    show_output: bool,
    /// Name the tests, and run none
    #[arg(long, conflicts_with_all = ["junit", "lcov"])]
    list: bool,
    /// Run this many tests at a time [default: one for each processor]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZero<usize>>,
    /// Start every random stream from this number [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    selection: args::Selection,
}

impl Options {
    /// The add-on's folder, the filter, and the one file of tests that is named, if any. In a folder with tests, a
    /// lone word that is no folder is the filter.
    fn choice(&self) -> Result<(PathBuf, &str, Option<&OsStr>), Diagnostic> {
        let (here, filter) = (Path::new("."), self.filter.as_deref().unwrap_or_default());
        let given = self.dir.as_deref().unwrap_or(here);
        if given.is_dir() {
            given.read_dir().map_err(|cause| inputs::unreadable(given, cause))?;
            return Ok((add_on_folder(given), filter, None));
        }
        if let Some(dir) = given.parent().and_then(around_tests).filter(|_| given.is_file()) {
            return Ok((dir, filter, given.file_stem()));
        }
        match given.to_str().filter(|text| !text.contains(std::path::is_separator) && self.filter.is_none()) {
            Some(word) if !given.exists() && has_tests(here) => Ok((here.into(), word, None)),
            _ => Err(Diagnostic::error("unreadable-input", format!("{} is not a folder", given.display()))
                .help("name the folder that has the script or its coupler.toml, and the folder `tests`")),
        }
    }

    /// The folder's `coupler.toml`, and the folder's own script unless that file selects others.
    fn selection(&self, dir: &Path, suite: &Suite) -> Result<args::Selection, Diagnostic> {
        let mut selection = self.selection.clone();
        selection.config = selection.config.or(Some(dir.join(CONFIG)).filter(|path| path.exists()));
        let config = selection.config.as_deref().map(Config::read).transpose()?.unwrap_or_default();
        match suite.package().read("info.nut") {
            Ok(info) if config.scripts.is_empty() => {
                let is_ai = String::from_utf8_lossy(&info.bytes).contains("RegisterAI");
                let list = if is_ai { &mut selection.ai } else { &mut selection.script };
                if !is_ai || config.ais.is_empty() {
                    list.insert(0, dir.to_string_lossy().into_owned());
                }
            }
            Err(_) if selection.selects_nothing() => {
                let message =
                    format!("{} has no info.nut and no {CONFIG}, so there is nothing to test", dir.display());
                return Err(
                    Diagnostic::error("not-a-script", message).help("`coupler new DIR` starts a script")
                );
            }
            _ => {}
        }
        Ok(selection)
    }
}

fn has_tests(dir: &Path) -> bool {
    !Package::of_folder(dir).list(TESTS_FOLDER).is_empty()
}

/// The folder that holds this one, if this is an add-on's `tests`.
fn around_tests(dir: &Path) -> Option<PathBuf> {
    let around =
        dir.parent().filter(|_| dir.file_name().is_some_and(|it| it.eq_ignore_ascii_case(TESTS_FOLDER)))?;
    Some(if around.as_os_str().is_empty() { ".".into() } else { around.into() })
}

/// A folder without tests may be an add-on's `tests` itself, or the extra one that a zip file puts around a script.
fn add_on_folder(given: &Path) -> PathBuf {
    if has_tests(given) || given.join(CONFIG).exists() {
        return given.into();
    }
    let within = || Package::open(given).ok().map(|it| PathBuf::from(it.location())).filter(|it| it.is_dir());
    around_tests(given).or_else(within).unwrap_or_else(|| given.into())
}

/// A reader that has seen enough, such as `head`, changes neither the files nor the exit status.
fn print(text: &str) {
    let _ = anstream::stdout().write_all(text.as_bytes());
}

pub fn test(options: &Options) -> Result<Verdict, Diagnostic> {
    let (dir, filter, file) = options.choice()?;
    let suite = Suite::find(&dir);
    let in_file: Vec<_> =
        suite.tests.iter().filter(|test| file.is_none_or(|it| it == &*test.group)).collect();
    let chosen: Vec<_> = in_file.iter().copied().filter(|test| test.name().contains(filter)).collect();
    if chosen.is_empty() && suite.faults.is_empty() {
        let place = options.dir.clone().filter(|_| file.is_some()).unwrap_or(dir.join(TESTS_FOLDER));
        return Err(no_tests(&place, filter, &in_file));
    }
    if options.list {
        chosen.iter().for_each(|test| print(&(test.name() + "\n")));
        suite.faults.iter().for_each(print_diagnostic);
        return Ok(if suite.faults.is_empty() { Verdict::Fine } else { Verdict::AddOnFault });
    }

    let selected = options.selection(&dir, &suite)?;
    let Inputs { world, newgrfs, seed, content, mut checked, selection, read, .. } =
        inputs::load(&selected, None)?;
    let add_ons = || checked.packages().into_iter().chain([suite.package()]).collect();
    let wanted = [(&options.junit, out_file::JUNIT), (&options.lcov, out_file::LCOV)];
    let [junit, lcov] = OutFile::prepare_all(wanted, &read, add_ons)?;
    let mut run = TestRun {
        faults: suite.faults.clone(),
        filtered_out: suite.tests.len() - chosen.len(),
        ..TestRun::default()
    };
    let found = newgrfs.results(false).1.into_iter().chain(checked.diagnostics.drain(..));
    let (errors, notices): (Vec<_>, Vec<_>) = found.partition(Diagnostic::is_error);
    notices.iter().filter(|it| !["translation", "no-script"].contains(&it.code)).for_each(print_diagnostic);
    if !errors.is_empty() {
        errors.iter().for_each(print_diagnostic);
        // A file from an earlier run must not pass for this one's.
        run.faults.extend(errors);
        junit.map(|file| file.write(run.junit().as_bytes())).transpose()?;
        return Ok(checked.verdict.max(Verdict::AddOnFault));
    }

    let search = Search::new(content.iter().map(PathBuf::from).collect());
    let fixture = Fixture::new(selection, search, world, checked, options.seed.or(seed).unwrap_or(0))?;
    let mut coverage = lcov.as_ref().map(|_| fixture.blank_coverage());
    print(&format!("running {}\n", counted(chosen.len() as u64, "test", "tests")));
    let state = (fixture, coverage.clone());
    let work = |(fixture, coverage): &mut (Fixture, Option<Coverage>), test: &&Test| {
        fixture.run(&suite, test, coverage.as_mut())
    };
    let states = parallel::in_order(&chosen, options.jobs, &state, work, |test, outcome| {
        let keeps_output = options.show_output || junit.is_some() || !outcome.failure.is_empty();
        run.cases.push(TestCase {
            group: test.group.clone(),
            function: test.function.clone(),
            file: plain_path(test.place.source.name()),
            line: test.place.line(),
            failure: outcome.failure,
            output: if keeps_output { outcome.output } else { Vec::new() },
        });
        run.cases.last().inspect(|case| print(&case.status()));
    })?;
    if let Some(all) = &mut coverage {
        states.into_iter().filter_map(|(_, counted)| counted).for_each(|counted| all.merge(counted));
    }
    print(&run.summary(options.show_output));

    junit.map(|file| file.write(run.junit().as_bytes())).transpose()?;
    if let Some((file, coverage)) = lcov.zip(coverage) {
        let files = coverage.files().into_iter();
        let files = files.map(|it| report::Covered {
            file: plain_path(&it.file),
            functions: it.functions,
            lines: it.lines,
        });
        let files: Vec<_> = files.collect();
        print(&report::coverage_summary(&files));
        file.write(report::lcov(&files).as_bytes())?;
    }
    Ok(if run.has_passed() { Verdict::Fine } else { Verdict::AddOnFault })
}

/// A path without the `./` that other tools would not match with their own, and with `/` on Windows too.
fn plain_path(path: &str) -> String {
    let parts = Path::new(path).components().filter(|part| *part != Component::CurDir);
    parts.collect::<PathBuf>().to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

/// A run that tests nothing must not pass.
fn no_tests(place: &Path, filter: &str, tests: &[&Test]) -> Diagnostic {
    if tests.is_empty() {
        let message = format!("there is no test in {}", place.display());
        return Diagnostic::error("no-tests", message)
            .help("a test is a function named `test_...` in a .nut file there");
    }
    let names =
        tests.iter().flat_map(|it| [&it.function, it.function.trim_start_matches("test_"), &it.group]);
    let help = suggest(filter, names)
        .map_or("--list names the tests".to_owned(), |it| format!("did you mean `{it}`?"));
    Diagnostic::error("no-tests", format!("no test has `{filter}` in its name")).help(help)
}
