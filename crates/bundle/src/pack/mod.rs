//! Makes a whole bundle: the linked code with its description, settings, strings, credits and lock file.

mod adoption;
mod credits;
mod info;
mod licence;
mod lock;
mod name;
mod numbering;
mod recipe;
mod script;
mod settings;
mod stock;
mod tree;

use std::collections::BTreeSet;

use coupler_content::Wording;
use coupler_diagnostics::{Diagnostic, Severity};
use coupler_script_api::{ApiVersion, Grants};

use crate::link;
pub use adoption::Game;
use credits::Credits;
pub use lock::{LOCK_FILE, Lock};
pub use name::Name;
use numbering::{Block, MAX_STRINGS};
pub use recipe::RECIPE_FILE;
pub use script::{Script, Work};
pub use tree::Tree;

/// The oldest release of OpenTTD that bundles are made for.
const OLDEST_GAME: u8 = 13;

/// What to bundle.
pub struct Request<'a> {
    /// In load order.
    pub scripts: Vec<Script>,
    /// Their capabilities, in the same order.
    pub grants: &'a Grants,
    /// The names of the capabilities that the user lets every script hold.
    pub shared: Vec<String>,
    pub assume_defaults: bool,
    /// A game in progress that is to get the bundle. The lock must [cover](Lock::cover) it.
    pub game: Option<&'a Game>,
}

pub struct Bundle {
    pub tree: Tree,
    pub lock: Lock,
    /// The oldest release of OpenTTD that runs every member.
    pub oldest_game: u8,
    /// The game of the request, with the bundle as its script.
    pub savegame: Option<Vec<u8>>,
}

impl Lock {
    /// The lock of a bundle that has never been built.
    pub fn new(name: Name) -> Lock {
        Lock { name, ..Lock::default() }
    }

    /// Keeps the numbers of a savegame's strings, or says why that would harm other games.
    pub fn cover(&mut self, game: &Game) -> Result<(), Diagnostic> {
        if self.numbering.absorb(&game.numbering()) {
            return Ok(());
        }
        let message = format!("the texts in {} do not fit the earlier build of {}", game.shown, self.name);
        Err(Diagnostic::error("lock-conflict", message)
            .note("both give their own meanings to the same string numbers")
            .help("give this game's bundle another --name, or pass --fresh if no saved game needs the earlier build"))
    }
}

/// Builds on what `lock` remembers. There is no bundle if any of the diagnostics is an error.
pub fn build(request: Request, lock: Lock, diagnostics: &mut Vec<Diagnostic>) -> Option<Bundle> {
    let bundle = assemble(request, lock, diagnostics).map_err(|error| diagnostics.push(error)).ok();
    bundle.filter(|_| !diagnostics.iter().any(Diagnostic::is_error))
}

fn assemble(mut request: Request, mut lock: Lock, found: &mut Vec<Diagnostic>) -> Result<Bundle, Diagnostic> {
    let keys: Vec<_> = request.scripts.iter().map(|it| lock.key(&it.work.name, &it.short_name)).collect();
    lock.members = request.scripts.iter().map(|script| script.work.name.clone()).collect();
    found.extend(request.scripts.iter().flat_map(stock::check));
    let placed = place_strings(&request.scripts, &mut lock, found)?;
    let members = request.scripts.iter_mut().zip(&keys).zip(&placed.members);
    let members: Vec<_> = members.map(|((script, key), block)| member(script, key, *block, &lock)).collect();
    let first_own_string = placed.own.map_or(0, |block| lock.numbering.first(block));
    let linked = link::link(&link::Plan { members: &members, grants: request.grants, first_own_string });
    found.extend(linked.diagnostics);
    let mut tree = Tree::default();
    linked.files.into_iter().try_for_each(|(path, bytes)| tree.add(path, bytes))?;

    let api = link::api_version(&members);
    for file in lock.numbering.files(&placed.in_use(), first_game_with(api)) {
        if file.has_wrong_plurals {
            let message = format!("some counts get a wrong word in {}", file.language);
            let why = "the scripts' translations have different plural rules, and a bundle has one for each language";
            found.push(Diagnostic::new(Severity::Note, "plural-rules", message).note(why));
        }
        tree.add(format!("lang/{}.txt", file.language), file.text.into_bytes())?;
    }

    found.extend(request.game.and_then(|game| game.remark(&request.scripts)));
    let too_long = settings::check_length(&lock.name, &settings::merge(&request.scripts, &keys));
    if let Some(game) = request.game.filter(|_| too_long.is_some()) {
        keep_as_defaults(game, &mut request.scripts);
    }
    found.extend(too_long);
    let merged = settings::merge(&request.scripts, &keys);
    tree.add("info.nut".into(), info::write(&lock.name, &request.scripts, &merged, api)?)?;
    tree.add(RECIPE_FILE.into(), recipe::write(&lock.name, &request))?;
    let savegame =
        request.game.map(|game| game.with_bundle(&lock.name, &request.scripts, &keys)).transpose()?;

    let credits = Credits::gather(&request.scripts, &keys);
    for (path, bytes) in credits.files(&lock.name, &former_members(&lock)) {
        tree.add(path, bytes)?;
    }
    found.extend(credits.warnings());

    lock.files = tree.files().map(|(path, _)| path.to_owned()).collect();
    tree.add(LOCK_FILE.into(), lock.to_bytes())?;
    let oldest_game = members.iter().map(|member| first_game_with(member.api_version)).max();
    Ok(Bundle { tree, lock, oldest_game: oldest_game.unwrap_or(OLDEST_GAME), savegame })
}

fn first_game_with(api: ApiVersion) -> u8 {
    (OLDEST_GAME..).find(|&game| ApiVersion::release(game) >= api).unwrap_or(OLDEST_GAME)
}

/// The blocks that hold the present strings. One without strings has none.
struct Placed {
    members: Vec<Option<usize>>,
    own: Option<usize>,
}

impl Placed {
    fn in_use(&self) -> Vec<usize> {
        self.own.iter().chain(self.members.iter().flatten()).copied().collect()
    }
}

fn place_strings(
    scripts: &[Script],
    lock: &mut Lock,
    found: &mut Vec<Diagnostic>,
) -> Result<Placed, Diagnostic> {
    let mut members = Vec::new();
    for Script { work, .. } in scripts {
        let (wording, warnings) = Wording::load(&work.package);
        found.extend(warnings);
        members.push(lock.numbering.place(Block::new(Some(&work.name), wording)));
    }
    let own: String = link::own_strings().iter().map(|(name, text)| format!("{name} :{text}\n")).collect();
    let own = lock.numbering.place(Block::read(None, [(&"english".to_owned(), &own)]));
    let count = lock.numbering.len();
    if count > MAX_STRINGS {
        let message = format!("the bundle would have {count} strings, and the game takes {MAX_STRINGS}");
        return Err(Diagnostic::error("limit", message)
            .help("bundle fewer scripts, or drop old strings with --fresh"));
    }
    Ok(Placed { members, own })
}

/// Where the settings line is too long, only defaults are sure to outlast the game's next save.
fn keep_as_defaults(game: &Game, scripts: &mut [Script]) {
    let saved = game.settings();
    for Script { settings, chosen, .. } in scripts.iter_mut().filter(|script| game.runs(script)) {
        for setting in settings {
            if let Some(&value) = saved.get(setting.name.as_str()) {
                chosen.entry(setting.name.clone()).or_insert(value.min(setting.max).max(setting.min));
            }
        }
    }
}

/// The scripts that have left their strings behind.
fn former_members(lock: &Lock) -> BTreeSet<&str> {
    let owners = lock.numbering.blocks.iter().filter_map(|block| block.script.as_deref());
    let is_member = |name: &str| lock.members.iter().any(|member| member.trim().eq_ignore_ascii_case(name));
    owners.filter(|name| !name.is_empty() && !is_member(name)).collect()
}

/// Takes the code out of a script, for the linker.
fn member(script: &mut Script, key: &str, block: Option<usize>, lock: &Lock) -> link::Member {
    let library = |(name, work): &mut (String, Work)| link::Library {
        name: name.clone(),
        version: work.version,
        class: work.class.clone(),
        files: std::mem::take(&mut work.files),
    };
    let wording = block.map(|at| &lock.numbering.blocks[at].wording);
    let slots = wording.into_iter().flat_map(Wording::slots);
    link::Member {
        name: script.work.name.clone(),
        short_name: script.short_name.clone(),
        key: key.to_owned(),
        version: script.work.version,
        oldest_loadable: script.oldest_loadable,
        api_version: script.api_version,
        class: script.work.class.clone(),
        files: std::mem::take(&mut script.work.files),
        libraries: script.libraries.iter_mut().map(library).collect(),
        settings: settings::names(key, &script.settings).into_iter().collect(),
        strings: wording.map(|it| it.names().to_vec()).unwrap_or_default(),
        string_slots: slots
            .map(|it| it.map(|(width, is_text)| link::Slot { width, is_text }).collect())
            .collect(),
        first_string: block.map_or(0, |at| lock.numbering.first(at)),
    }
}
