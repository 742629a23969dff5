//! The members' settings as the bundle's.

use std::collections::{BTreeMap, BTreeSet};

use coupler_diagnostics::Diagnostic;
use coupler_script_api::ScriptSetting as Setting;

use super::{Name, Script};

/// The game reads this much of a line of `openttd.cfg`, and OpenTTD 13 saves this much of a script's settings.
const MAX_LINE: usize = 1023;

/// The names in the bundle of a member's settings, by their own. They depend on nothing but the key and the
/// member's own names, so they stay as other members come and go.
pub fn names(key: &str, settings: &[Setting]) -> BTreeMap<String, String> {
    let is_unfit = |c: char| !c.is_ascii_alphanumeric() && !matches!(c, '_' | '.' | '-');
    let own: BTreeSet<_> = settings.iter().map(|setting| setting.name.as_str()).collect();
    let mut names = BTreeMap::new();
    let mut taken = BTreeSet::new();
    for &name in &own {
        let mut plain = name.replace(is_unfit, "_");
        while plain != name && own.contains(plain.as_str()) || !taken.insert(plain.clone()) {
            plain.push('_');
        }
        names.insert(name.to_owned(), format!("{key}_{plain}"));
    }
    names
}

/// The bundle's settings: each member's in turn, under its name if there are several.
pub fn merge(scripts: &[Script], keys: &[String]) -> Vec<Setting> {
    let mut merged = Vec::new();
    for (script, key) in scripts.iter().zip(keys) {
        let names = names(key, &script.settings);
        for setting in &script.settings {
            let chosen = script.chosen.get(&setting.name);
            let mut setting = Setting { name: names[&setting.name].clone(), ..setting.clone() };
            if scripts.len() > 1 {
                setting.description = format!("{}: {}", script.work.name, setting.description);
            }
            if let Some(&value) = chosen {
                (setting.default, setting.profiles, setting.deviation) = (value, [value; 4], 0);
            }
            merged.push(setting);
        }
    }
    merged
}

/// Warns if the game may not be able to write down every setting.
pub fn check_length(bundle: &Name, merged: &[Setting]) -> Option<Diagnostic> {
    let values: BTreeMap<_, _> = merged.iter().map(|it| (&it.name, it.default)).collect();
    let pairs = values.iter().map(|(name, value)| format!("{name}={value}"));
    let length = format!("\"{bundle}\" = {}", pairs.collect::<Vec<_>>().join(",")).len();
    let message = format!(
        "the {} settings take {length} bytes, and the game's settings line holds {MAX_LINE}",
        values.len()
    );
    (length > MAX_LINE).then(|| {
        Diagnostic::warning("settings-line", message)
            .note("values that are changed in the game may go back to their defaults when it is restarted")
            .note("OpenTTD 13 may also lose them from a savegame")
            .help("choose values with --param, which makes them the defaults")
    })
}
