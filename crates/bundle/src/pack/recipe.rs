//! The `coupler.toml` in a bundle, from which others can build it out of their own downloads.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{Name, Request};

pub const RECIPE_FILE: &str = "coupler.toml";
const HEADER: &str = "\
# The recipe of this bundle. With these scripts installed, this makes it again:
#     coupler bundle --config coupler.toml --install
";

#[derive(Serialize)]
#[serde(rename_all = "kebab-case")]
struct Recipe<'a> {
    name: &'a str,
    scripts: Vec<String>,
    #[serde(skip_serializing_if = "<[String]>::is_empty")]
    share: &'a [String],
    #[serde(skip_serializing_if = "Vec::is_empty")]
    deny: Vec<String>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    assume_defaults: bool,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    params: BTreeMap<&'a str, &'a BTreeMap<String, i32>>,
}

pub fn write(name: &Name, request: &Request) -> Vec<u8> {
    let mut recipe = Recipe {
        name: name.as_str(),
        scripts: Vec::new(),
        share: &request.shared,
        deny: Vec::new(),
        assume_defaults: request.assume_defaults,
        params: BTreeMap::new(),
    };
    for script in &request.scripts {
        let name = script.work.name.as_str();
        recipe.scripts.push(format!("{name}@{}", script.work.version));
        recipe.deny.extend(script.denied.iter().map(|capability| format!("{name}:{capability}")));
        if !script.chosen.is_empty() {
            recipe.params.insert(name, &script.chosen);
        }
    }
    let text = toml::to_string_pretty(&recipe).expect("strings, numbers and lists are valid TOML");
    format!("{HEADER}{text}").into_bytes()
}
