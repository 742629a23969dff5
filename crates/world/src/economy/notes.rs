//! The texts that scripts attach to a town or an industry.

use serde::{Deserialize, Serialize};

use crate::{ScriptId, Text};

/// One text for each script. The savegame's own has no script, and comes first.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Notes {
    texts: Vec<(Option<ScriptId>, Text)>,
    /// The script that has inherited the savegame's text, until it sets one.
    heir: Option<ScriptId>,
}

impl Notes {
    pub(super) fn from_saved(field: &str) -> Self {
        Self { texts: Text::from_saved(field).map(|text| (None, text)).into_iter().collect(), heir: None }
    }

    /// The texts and their authors, in the order of the scripts' IDs.
    pub fn iter(&self) -> impl Iterator<Item = (Option<ScriptId>, &Text)> {
        self.texts.iter().map(|(author, text)| (*author, text))
    }

    pub fn texts(&self) -> impl Iterator<Item = &Text> {
        self.texts.iter().map(|(_, text)| text)
    }

    /// Whether a script's text is the savegame's, which it has inherited and not replaced.
    pub fn is_as_saved(&self, script: ScriptId) -> bool {
        self.heir == Some(script)
    }

    pub(super) fn set(&mut self, author: Option<ScriptId>, text: Option<Text>) {
        self.heir.take_if(|heir| Some(*heir) == author);
        self.texts.retain(|(other, _)| *other != author);
        if let Some(text) = text {
            self.texts.insert(self.texts.partition_point(|(other, _)| *other < author), (author, text));
        }
    }

    /// Makes the savegame's text a script's own, for it to replace or clear.
    pub(super) fn bequeath(&mut self, heir: ScriptId) {
        if let Some((None, _)) = self.texts.first() {
            let (_, text) = self.texts.remove(0);
            self.set(Some(heir), Some(text));
            self.heir = Some(heir);
        }
    }
}
