//! The texts that scripts attach to a town or an industry.

use serde::{Deserialize, Serialize};

use crate::{ScriptId, Text};

/// One text for each script. The savegame's own has no script, and comes first.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Notes(Vec<(Option<ScriptId>, Text)>);

impl Notes {
    pub(super) fn from_saved(field: &str) -> Self {
        Self(Text::from_saved(field).map(|text| (None, text)).into_iter().collect())
    }

    /// The texts and their authors, in the order of the scripts' IDs.
    pub fn iter(&self) -> impl Iterator<Item = (Option<ScriptId>, &Text)> {
        self.0.iter().map(|(author, text)| (*author, text))
    }

    pub fn texts(&self) -> impl Iterator<Item = &Text> {
        self.0.iter().map(|(_, text)| text)
    }

    pub(super) fn set(&mut self, author: Option<ScriptId>, text: Option<Text>) {
        self.0.retain(|(other, _)| *other != author);
        if let Some(text) = text {
            self.0.insert(self.0.partition_point(|(other, _)| *other < author), (author, text));
        }
    }

    /// Makes the savegame's text a script's own, for it to replace or clear.
    pub(super) fn bequeath(&mut self, heir: ScriptId) {
        if let Some((None, _)) = self.0.first() {
            let (_, text) = self.0.remove(0);
            self.set(Some(heir), Some(text));
        }
    }
}
