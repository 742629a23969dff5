//! The installed Game Scripts, AIs and libraries, and how a name picks one.

use std::cell::OnceCell;
use std::path::Path;
use std::sync::Arc;

use coupler_content::{Kind, Package, Search};
use coupler_diagnostics::{Diagnostic, Severity, suggest};
use coupler_script_api::Role;

use super::Info;
use crate::run_save::Member;
use crate::{Problem, Resumed};

/// A package, and what its describing file says or why it says nothing.
type Entry = (Package, Result<Arc<Info>, Diagnostic>);

/// Describing files are run only when something is looked up by name.
#[derive(Clone)]
pub(crate) struct Catalog {
    search: Search,
    memory_limit: usize,
    scripts: OnceCell<Vec<Entry>>,
    libraries: OnceCell<Vec<Entry>>,
}

/// A name without its case, spacing, punctuation and possessives.
fn loose(name: &str) -> String {
    name.to_lowercase().replace("'s", "").chars().filter(|c| c.is_alphanumeric()).collect()
}

/// How well `name` fits a script, if at all. Lower is better.
pub(crate) fn fit(name: &str, info: &Info) -> Option<usize> {
    let plain = loose(name);
    let ways = [
        info.name.eq_ignore_ascii_case(name),
        info.package.is_stored_as(name),
        info.short_name.eq_ignore_ascii_case(name),
        !plain.is_empty() && [&info.name, &info.name.replace('\'', "")].iter().any(|own| loose(own) == plain),
        !plain.is_empty() && loose(info.package.folder_name()) == plain,
    ];
    ways.iter().position(|&fits| fits)
}

/// The highest version. Among equals the first in search order wins, as in the game.
fn newest<'a>(candidates: impl Iterator<Item = &'a Info>) -> Option<&'a Info> {
    candidates.min_by_key(|info| std::cmp::Reverse(info.version))
}

/// The newest that takes the data of `version`, or else the newest.
fn successor<'a>(named: impl Iterator<Item = &'a Info> + Clone, version: Option<i32>) -> Option<&'a Info> {
    newest(named.clone().filter(|info| version.is_some_and(|it| info.can_load(it)))).or_else(|| newest(named))
}

/// What lies at a package's earlier location, which may be a folder within a tar.
fn packages_at(location: &Path) -> Vec<Package> {
    match location.ancestors().find(|outer| outer.is_file()) {
        Some(tar) => Search::only(vec![tar.to_owned()]).scripts().cloned().collect(),
        None => Package::open(location).into_iter().collect(),
    }
}

fn versions<'a>(infos: impl Iterator<Item = &'a Info>) -> String {
    let versions: std::collections::BTreeSet<_> = infos.map(|info| info.version).collect();
    versions.iter().map(i32::to_string).collect::<Vec<_>>().join(", ")
}

impl Catalog {
    pub fn new(search: Search, memory_limit: usize) -> Self {
        Self { search, memory_limit, scripts: OnceCell::new(), libraries: OnceCell::new() }
    }

    fn entries(&self, kind: Kind) -> &[Entry] {
        let read =
            |package: &Package| (package.clone(), Info::read(package, self.memory_limit).map(Arc::new));
        match kind {
            Kind::Script => self.scripts.get_or_init(|| self.search.scripts().map(read).collect()),
            Kind::Library => self.libraries.get_or_init(|| self.search.libraries().map(read).collect()),
        }
    }

    fn usable(&self, role: Role, kind: Kind) -> impl Iterator<Item = &Info> + Clone {
        self.shared(role, kind).map(Arc::as_ref)
    }

    fn shared(&self, role: Role, kind: Kind) -> impl Iterator<Item = &Arc<Info>> + Clone {
        self.entries(kind).iter().filter_map(move |(_, info)| info.as_ref().ok().filter(|it| it.role == role))
    }

    /// The script in a package that the user has named.
    pub fn describe(&self, package: &Package) -> Result<Info, Problem> {
        if package.kind() == Kind::Library {
            let message = format!("{} is a library, not a script", package.location());
            let help = "put it in a --content folder, and the scripts that import it will find it";
            return Err(Problem::input(Diagnostic::error("not-a-script", message).help(help)));
        }
        Info::read(package, self.memory_limit).map_err(Problem::add_on)
    }

    /// The script that `--script` or `--ai` names: a path, or a name that may end in `@VERSION`.
    pub fn script(&self, role: Role, wanted: &str) -> Result<Info, Problem> {
        let info = self.find(role, wanted)?;
        if info.role == role {
            return Ok(info);
        }
        let (is, option) = match info.role {
            Role::Ai => ("an AI, not a Game Script", "--ai"),
            Role::GameScript => ("a Game Script, not an AI", "--script"),
        };
        let error = Diagnostic::error("wrong-kind-of-script", format!("`{wanted}` is {is}"));
        Err(Problem::input(error.help(format!("select it with {option}"))))
    }

    /// Finds a script of the other kind too, if there is none of this kind.
    fn find(&self, role: Role, wanted: &str) -> Result<Info, Problem> {
        let path = Path::new(wanted);
        let not_there = match path.exists().then(|| Package::open(path)) {
            Some(Ok(package)) => return self.describe(&package),
            Some(Err(problem)) => Some(problem),
            None => None,
        };
        self.by_name(role, wanted)
            .or_else(|| Role::ALL.into_iter().find_map(|other| self.by_name(other, wanted)?.ok().map(Ok)))
            .unwrap_or_else(|| Err(Problem::input(not_there.unwrap_or_else(|| self.unknown(role, wanted)))))
    }

    fn by_name(&self, role: Role, wanted: &str) -> Option<Result<Info, Problem>> {
        let versioned =
            wanted.rsplit_once('@').and_then(|(name, version)| Some((name, version.parse::<i32>().ok()?)));
        let (name, version) = versioned.map_or((wanted, None), |(name, version)| (name, Some(version)));
        let scripts = self.usable(role, Kind::Script);
        let Some(best) = scripts.clone().filter_map(|info| fit(name, info)).min() else {
            let is_meant =
                |package: &Package| package.is_stored_as(name) || loose(package.folder_name()) == loose(name);
            let (_, broken) =
                self.entries(Kind::Script).iter().find(|(package, it)| it.is_err() && is_meant(package))?;
            return broken.clone().err().map(|error| Err(Problem::add_on(error)));
        };
        let matches = scripts.filter(move |info| fit(name, info) == Some(best));
        let first = matches.clone().next()?;
        if matches.clone().any(|info| !info.name.eq_ignore_ascii_case(&first.name)) {
            let error =
                Diagnostic::error("ambiguous-script", format!("several scripts fit the name `{name}`"));
            let error = matches
                .fold(error, |error, it| error.note(format!("{} in {}", it.name, it.package.location())));
            return Some(Err(Problem::input(error.help("select one by its full name or its path"))));
        }
        let chosen =
            newest(matches.clone().filter(|info| version.is_none_or(|version| info.version == version)));
        Some(chosen.cloned().ok_or_else(|| {
            let error = Diagnostic::error("script-not-found", format!("cannot find {wanted}"));
            Problem::input(error.note(format!(
                "the installed versions of {} are {}",
                first.name,
                versions(matches)
            )))
        }))
    }

    fn unknown(&self, role: Role, wanted: &str) -> Diagnostic {
        let names =
            self.usable(role, Kind::Script).flat_map(|info| [info.name.as_str(), info.package.folder_name()]);
        let plain = loose(wanted);
        let has_part = |name: &&str| !plain.is_empty() && loose(name).contains(&plain);
        let is_library = |info: &Info| fit(wanted, info).is_some();
        let help = match suggest(wanted, names.clone()).or_else(|| names.clone().find(has_part)) {
            Some(close) => format!("did you mean `{close}`?"),
            None if self.usable(role, Kind::Library).any(is_library) => {
                "that is a library, which the scripts that import it find by themselves".into()
            }
            None => {
                let listing = if role == Role::Ai { "" } else { "take a name from `coupler list`, " };
                format!(
                    "{listing}give the path of its folder or tar file, or pass the folder that holds it with --content"
                )
            }
        };
        let kind = if role == Role::Ai { "AI" } else { "script" };
        let error = Diagnostic::error("script-not-found", format!("cannot find the {kind} `{wanted}`"));
        self.with_search_notes(error, Kind::Script).help(help)
    }

    /// The script that a savegame names: the newest that takes its data, or else the newest.
    pub fn saved_script(&self, name: &str, version: Option<i32>) -> Result<Info, Problem> {
        let named =
            self.usable(Role::GameScript, Kind::Script).filter(|info| info.name.eq_ignore_ascii_case(name));
        successor(named, version).cloned().ok_or_else(|| {
            let error =
                Diagnostic::error("script-not-found", format!("cannot find the savegame's script, {name}"));
            let help = "pass the folder that holds it with --content, or select other scripts with --script";
            Problem::input(self.with_search_notes(error, Kind::Script).help(help))
        })
    }

    /// A script of a run save, chosen like a savegame's. The copy where it was wins among equals.
    pub fn resumed_script(&self, member: &Member, resumed: &Resumed) -> Result<Info, Problem> {
        let Member { name, location, .. } = member;
        let (role, option) =
            if member.company.is_some() { (Role::Ai, "--ai") } else { (Role::GameScript, "--script") };
        let is_named = |info: &&Info| info.role == role && info.name.eq_ignore_ascii_case(name);
        let built_in = resumed.built_in.iter().filter(|package| package.location() == location).cloned();
        let on_disk = resumed.origins.iter().flat_map(|origin| packages_at(&origin.join(location)));
        let mut broken = None;
        let in_place = on_disk.chain(built_in).find_map(|package| match self.describe(&package) {
            Ok(info) => is_named(&&info).then_some(info),
            Err(problem) => {
                broken.get_or_insert(problem);
                None
            }
        });
        if in_place.is_none()
            && let Some(problem) = broken
        {
            return Err(problem);
        }
        let named = in_place.iter().chain(self.usable(role, Kind::Script).filter(is_named));
        let version = member.data.as_ref().map_or(member.version, |data| data.version);
        successor(named, Some(version)).cloned().ok_or_else(|| {
            let error = Diagnostic::error("script-not-found", format!("cannot find the run's script {name}"))
                .note(format!("version {} was in {location}", member.version));
            let help =
                format!("pass the folder that holds it with --content, or select the scripts with {option}");
            Problem::input(self.with_search_notes(error, Kind::Script).help(help))
        })
    }

    /// Every script and library that the search finds.
    pub fn packages(&self) -> impl Iterator<Item = &Package> {
        self.search.scripts().chain(self.search.libraries())
    }

    /// Every version of every Game Script that the search finds.
    pub fn game_scripts(&self) -> impl Iterator<Item = &Info> {
        self.usable(Role::GameScript, Kind::Script)
    }

    /// Warnings about the folders and scripts that the search cannot read.
    pub fn passed_over(&self) -> Vec<Diagnostic> {
        let broken = self.entries(Kind::Script).iter().filter_map(|(_, info)| info.as_ref().err());
        let warn = |found: &Diagnostic| Diagnostic { severity: Severity::Warning, ..found.clone() };
        self.search.problems().iter().chain(broken).map(warn).collect()
    }

    /// The library that `import` means. Only the exact version will do.
    pub fn library(&self, role: Role, name: &str, version: i32) -> Option<Arc<Info>> {
        self.libraries_named(role, name).find(|info| info.version == version).cloned()
    }

    fn libraries_named(&self, role: Role, name: &str) -> impl Iterator<Item = &Arc<Info>> {
        let is_meant = move |info: &&Arc<Info>| {
            info.category.len() + 1 + info.class.len() == name.len()
                && info.import_name().eq_ignore_ascii_case(name)
        };
        self.shared(role, Kind::Library).filter(is_meant)
    }

    pub fn missing_library(&self, role: Role, name: &str, version: i32) -> Diagnostic {
        let mut error = Diagnostic::error(
            "missing-library",
            format!("cannot find version {version} of the library {name}"),
        );
        let others = versions(self.libraries_named(role, name).map(Arc::as_ref));
        let names: Vec<_> = self.usable(role, Kind::Library).map(Info::import_name).collect();
        if !others.is_empty() {
            error = error
                .note(format!("an import takes only its exact version, and the installed ones are {others}"));
        } else if let Some(other) = Role::ALL.into_iter().find_map(|it| self.libraries_named(it, name).next())
        {
            let (own, others) = (role.prefix(), other.role.prefix());
            error = error.note(format!(
                "{} extends {others}Library, and this script needs the edition that extends {own}Library",
                other.package.location()
            ));
        } else if let Some(close) = suggest(name, names.iter().map(String::as_str)) {
            error = error.note(format!("there is a library named {close}"));
        }
        self.with_search_notes(error, Kind::Library)
            .help("download it in OpenTTD, or pass the folder that holds it with --content")
    }

    /// Says where the search went, and what it had to pass over.
    fn with_search_notes(&self, error: Diagnostic, kind: Kind) -> Diagnostic {
        let folders: Vec<_> =
            self.search.folders().iter().map(|folder| folder.display().to_string()).collect();
        let searched = if folders.is_empty() {
            "there is no --content folder and no OpenTTD folder to search".to_owned()
        } else {
            format!("searched {}", folders.join(", "))
        };
        let broken = self.entries(kind).iter().filter_map(|(_, info)| info.as_ref().err());
        let passed_over = self.search.problems().iter().chain(broken).take(5);
        passed_over.fold(error.note(searched), |error, problem| error.note(&problem.message))
    }
}
