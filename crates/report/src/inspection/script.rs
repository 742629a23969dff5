//! What a script, an AI or a library says of itself.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{facts, listing, values};
use crate::Script;

#[derive(Debug, Serialize)]
pub struct Package {
    /// `Game Script`, `AI`, `Game Script library` or `AI library`.
    pub kind: String,
    pub name: String,
    pub short_name: String,
    pub author: String,
    pub description: String,
    pub date: String,
    pub url: String,
    pub version: i32,
    /// The oldest version whose saved data it can load.
    pub min_version: i32,
    pub api_version: String,
    pub path: String,
    pub settings: Vec<Setting>,
    /// The libraries that it needs, and those that they need, as `category.name version`.
    pub imports: Vec<String>,
    pub languages: Vec<String>,
    /// The code that it loads.
    pub files: Vec<String>,
}

#[derive(Debug, Serialize)]
pub struct Setting {
    pub name: String,
    pub description: String,
    pub min: i32,
    pub max: i32,
    pub default: i32,
    pub value_names: BTreeMap<i32, String>,
}

impl Package {
    pub(super) fn summary(&self, checked: Option<&Script>) -> Vec<String> {
        let identity = [
            ("Kind", format!("{}, API {}", self.kind, self.api_version)),
            ("Path", self.path.clone()),
            (
                "Version",
                format!("{} of {}, for data saved by {} or later", self.version, self.date, self.min_version),
            ),
            ("Author", self.author.clone()),
            ("Description", self.description.clone()),
            ("Address", self.url.clone()),
            ("Imports", self.imports.join(", ")),
            ("Languages", self.languages.join(", ")),
            ("Files", self.files.join(", ")),
        ];
        let settings = self.settings.iter().map(|it| {
            let names = it.value_names.iter().map(|(&value, name)| (value.into(), name));
            let values = values(it.min.into(), it.max.into(), names);
            [it.name.clone(), it.default.to_string(), format!("{} ({values})", it.description)]
        });
        let capabilities = checked.into_iter().flat_map(|it| &it.capabilities).map(|(name, held)| {
            [name.clone(), held.mode.clone(), held.origin.clone(), held.method.clone().unwrap_or_default()]
        });
        let parts = [
            Some(facts(&format!("{} [{}]", self.name, self.short_name), identity)),
            listing("Settings", ["Key", "Default", "Meaning"], settings),
            listing("Capabilities", ["Name", "Mode", "Origin", "Needed by"], capabilities),
        ];
        parts.into_iter().flatten().collect()
    }
}
