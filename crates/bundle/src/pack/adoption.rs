//! Puts a bundle in the place of a savegame's script.
//!
//! The savegame only gets the bundle's name, its settings renamed, and a note in its data that says whose that
//! was. The runtime hands the data over when the game loads.

use std::collections::BTreeMap;

use coupler_diagnostics::{Diagnostic, Severity};
use coupler_savegame::{GameScript, Savegame, ScriptValue};

use super::numbering::Numbering;
use super::{Name, Script, info, settings};
use crate::link::{ADOPTION_KEY, SAVED_KEY};

/// The longest string that the game loads from a script's data.
const MAX_STRING: usize = 253;

/// A game in progress.
pub struct Game {
    /// What messages call its file.
    pub(super) shown: String,
    savegame: Savegame,
    script: GameScript,
    languages: BTreeMap<String, String>,
}

fn text(text: &str) -> ScriptValue {
    ScriptValue::Str(text[..text.floor_char_boundary(MAX_STRING)].into())
}

fn slot<'a>(table: Option<&'a ScriptValue>, key: &str) -> Option<&'a ScriptValue> {
    let Some(ScriptValue::Table(slots)) = table else { return None };
    slots.iter().find(|(own, _)| *own == text(key)).map(|(_, value)| value)
}

fn unreadable(shown: &str, error: coupler_savegame::Error) -> Diagnostic {
    Diagnostic::error(error.code(), format!("{shown} {error}")).help(error.help())
}

impl Game {
    pub fn read(shown: &str, bytes: &[u8]) -> Result<Game, Diagnostic> {
        let read = || {
            let savegame = Savegame::read(bytes)?;
            let (script, languages) = (savegame.game_script()?, savegame.script_languages()?);
            Ok(Game { shown: shown.to_owned(), savegame, script, languages })
        };
        read().map_err(|error| unreadable(shown, error))
    }

    /// The name of the script that it holds, which is empty if it has none.
    pub fn script(&self) -> &str {
        &self.script.name
    }

    /// Whether the game has run a bundle and saved its data.
    pub fn is_saved_by_bundle(&self) -> bool {
        slot(self.script.data.as_ref(), SAVED_KEY).is_some()
    }

    /// Whether it was given a bundle and has not been played since, so that it holds nothing of its own.
    pub fn is_unplayed_copy(&self) -> bool {
        self.adoption().is_some()
    }

    /// The note in a savegame that was given a bundle and has not been played since.
    fn adoption(&self) -> Option<&ScriptValue> {
        slot(self.script.data.as_ref(), ADOPTION_KEY)
    }

    fn holds_bundle(&self) -> bool {
        self.is_saved_by_bundle() || self.adoption().is_some() || Numbering::is_joined(&self.languages)
    }

    pub(super) fn numbering(&self) -> Numbering {
        match slot(self.adoption(), "name") {
            Some(ScriptValue::Str(name)) => {
                Numbering::of_savegame(&String::from_utf8_lossy(name), &self.languages)
            }
            _ => Numbering::of_savegame(&self.script.name, &self.languages),
        }
    }

    /// Whether its script is this member, outside any bundle.
    pub(super) fn runs(&self, script: &Script) -> bool {
        !self.holds_bundle() && script.work.name.eq_ignore_ascii_case(&self.script.name)
    }

    /// The values of settings, by the names that the savegame has for them.
    pub(super) fn settings(&self) -> BTreeMap<&str, i32> {
        let pairs = self.script.settings.split(',').filter_map(|pair| pair.split_once('='));
        pairs.filter_map(|(name, value)| Some((name, value.parse().ok()?))).collect()
    }

    /// Says what becomes of its script, if that is not simply to go on.
    pub(super) fn remark(&self, scripts: &[Script]) -> Option<Diagnostic> {
        let GameScript { name, version, data, .. } = &self.script;
        if name.is_empty() || self.holds_bundle() {
            return None;
        }
        let Some(heir) = scripts.iter().find(|script| self.runs(script)) else {
            let message =
                format!("{name}, the script of {}, is not in the bundle and will not run", self.shown);
            let remark = Diagnostic::new(Severity::Warning, "script-replaced", message);
            return Some(remark.help(format!("to keep it, add --script \"{name}\"")));
        };
        let message =
            format!("version {} of {name} does not accept the data of version {version}", heir.work.version);
        (data.is_some() && !(heir.oldest_loadable..=heir.work.version).contains(version)).then(|| {
            Diagnostic::warning("saved-data-dropped", message).note("it starts afresh, as it would alone")
        })
    }

    /// The savegame with the bundle as its script. Values that the user has chosen replace the saved ones.
    pub(super) fn with_bundle(
        &self,
        name: &Name,
        scripts: &[Script],
        keys: &[String],
    ) -> Result<Vec<u8>, Diagnostic> {
        let saved = self.settings();
        let mut values = BTreeMap::new();
        if self.holds_bundle() {
            values.extend(saved.iter().map(|(name, value)| (name.to_string(), *value)));
        }
        for (script, key) in scripts.iter().zip(keys) {
            let names = settings::names(key, &script.settings);
            for setting in &script.settings {
                let kept = saved.get(setting.name.as_str()).filter(|_| self.runs(script));
                values.extend(
                    script.chosen.get(&setting.name).or(kept).map(|&it| (names[&setting.name].clone(), it)),
                );
            }
        }
        let pairs: Vec<_> = values.iter().map(|(name, value)| format!("{name}={value}")).collect();
        let script = GameScript {
            name: name.to_string(),
            settings: pairs.join(","),
            version: info::VERSION,
            data: Some(self.noted_data()),
        };
        self.savegame.with_game_script(&script).map_err(|error| unreadable(&self.shown, error))
    }

    fn noted_data(&self) -> ScriptValue {
        let (mut slots, has_data) = match &self.script.data {
            Some(ScriptValue::Table(slots)) => (slots.clone(), true),
            _ => (Vec::new(), false),
        };
        if !self.is_saved_by_bundle() && self.adoption().is_none() {
            let note = vec![
                (text("name"), text(&self.script.name)),
                (text("version"), ScriptValue::Int(self.script.version.into())),
                (text("has_data"), ScriptValue::Bool(has_data)),
            ];
            slots.push((text(ADOPTION_KEY), ScriptValue::Table(note)));
        }
        ScriptValue::Table(slots)
    }
}
