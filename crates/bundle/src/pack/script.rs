//! What a bundle is made from.

use std::collections::BTreeMap;

use coupler_content::Package;
use coupler_script_api::{ApiVersion, ScriptSetting};

use crate::link::File;

/// A Game Script that is to be a member.
pub struct Script {
    pub work: Work,
    pub short_name: String,
    /// The oldest version whose saved data this one accepts.
    pub oldest_loadable: i32,
    pub api_version: ApiVersion,
    pub settings: Vec<ScriptSetting>,
    /// The values that the user gave some of them.
    pub chosen: BTreeMap<String, i32>,
    /// The names of the capabilities that the user took from it.
    pub denied: Vec<String>,
    /// Each with its name in `import`.
    pub libraries: Vec<(String, Work)>,
}

/// A script or a library: its code, and whom to credit for it.
pub struct Work {
    pub package: Package,
    pub name: String,
    pub version: i32,
    pub author: String,
    pub description: String,
    pub date: String,
    /// Empty if it gives none.
    pub url: String,
    /// The name of the main class.
    pub class: String,
    /// Every file that it may load.
    pub files: Vec<File>,
}

impl Script {
    /// Itself, then its libraries.
    pub fn works(&self) -> impl Iterator<Item = &Work> {
        std::iter::once(&self.work).chain(self.libraries.iter().map(|(_, library)| library))
    }
}
