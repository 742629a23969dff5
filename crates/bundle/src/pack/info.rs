//! The bundle's `info.nut`.

use std::collections::BTreeSet;
use std::fmt::Write;

use coupler_diagnostics::Diagnostic;
use coupler_script_api::{ApiVersion, ScriptSetting as Setting};

use super::{Name, Script};
use crate::link::{self, MAIN_CLASS, quote};

/// The game withholds a savegame's data from a script whose version is lower than the one that saved it. Members'
/// versions are kept with their data, so every build has this one, and any build loads any other's games.
pub const VERSION: i32 = 1;

/// What the game allows `GetSettings`, and more than it charges for a setting and for a label.
const SETTINGS_OPS: usize = 100_000;
const OPS_PER_SETTING: usize = 45;
const OPS_PER_LABEL: usize = 3;

pub fn write(
    name: &Name,
    scripts: &[Script],
    settings: &[Setting],
    api: ApiVersion,
) -> Result<Vec<u8>, Diagnostic> {
    let labels: usize = settings.iter().map(|setting| setting.labels.len()).sum();
    if settings.len() * OPS_PER_SETTING + labels * OPS_PER_LABEL > SETTINGS_OPS {
        let message =
            format!("{} settings with {labels} labels are more than the game reads", settings.len());
        return Err(Diagnostic::error("limit", message).help("bundle fewer scripts"));
    }
    let works = || scripts.iter().map(|script| &script.work);
    let mut seen = BTreeSet::new();
    let authors: Vec<_> = works().map(|work| work.author.as_str()).filter(|&it| seen.insert(it)).collect();
    let members: Vec<_> = works().map(|work| format!("{} (version {})", work.name, work.version)).collect();
    let facts = [
        ("GetName", quote(name.as_str())),
        ("GetShortName", quote(&name.short())),
        ("GetAuthor", quote(&authors.join(", "))),
        ("GetDescription", quote(&format!("{}. Bundled by Coupler.", members.join(", ")))),
        ("GetDate", quote(works().map(|work| work.date.as_str()).max().unwrap_or_default())),
        ("GetVersion", VERSION.to_string()),
        ("MinVersionToLoad", VERSION.to_string()),
        ("GetAPIVersion", quote(&api.to_string())),
        ("CreateInstance", quote(MAIN_CLASS)),
    ];
    let mut text = format!("// Written by `coupler bundle`.\nclass {MAIN_CLASS}Info extends GSInfo {{\n");
    for (method, value) in facts {
        _ = writeln!(text, "\tfunction {method}() {{ return {value}; }}");
    }
    text += "\n\tfunction GetSettings() {\n";
    settings.iter().for_each(|setting| declare(&mut text, setting));
    _ = writeln!(text, "\t}}\n}}\n\nRegisterGS({MAIN_CLASS}Info());");
    Ok(link::encode(&text))
}

/// Uses only the properties that OpenTTD 13 to 15 all take.
fn declare(text: &mut String, setting: &Setting) {
    let Setting { min, max, step, profiles: [easy, medium, hard, custom], deviation, .. } = setting;
    let name = quote(&setting.name);
    _ = write!(
        text,
        "\t\tAddSetting({{name = {name}, description = {},\n\t\t\t",
        quote(&setting.description)
    );
    if !setting.is_boolean {
        _ = write!(text, "min_value = {min}, max_value = {max}, step_size = {step}, ");
    }
    _ = write!(
        text,
        "easy_value = {easy}, medium_value = {medium}, hard_value = {hard}, custom_value = {custom}, "
    );
    if *deviation != 0 {
        _ = write!(text, "random_deviation = {deviation}, ");
    }
    let flags = [
        (setting.is_boolean, "CONFIG_BOOLEAN"),
        (setting.in_game, "CONFIG_INGAME"),
        (setting.for_developers, "CONFIG_DEVELOPER"),
    ];
    let flags: Vec<_> = flags.into_iter().filter(|(is_set, _)| *is_set).map(|(_, flag)| flag).collect();
    _ = writeln!(
        text,
        "flags = {}}});",
        if flags.is_empty() { "CONFIG_NONE".into() } else { flags.join(" | ") }
    );
    if !setting.labels.is_empty() {
        // OpenTTD 13 does not know `__1` for -1.
        let key = |value: i32| if value < 0 { format!("[\"_{value}\"]") } else { format!("_{value}") };
        let labels =
            setting.labels.iter().map(|(&value, label)| format!("{} = {}", key(value), quote(label)));
        _ = writeln!(text, "\t\tAddLabels({name}, {{{}}});", labels.collect::<Vec<_>>().join(", "));
    }
}
