//! A script's own settings: how `info.nut` declares them, and the values that they take.

use std::collections::{BTreeMap, BTreeSet};

use coupler_diagnostics::{Diagnostic, suggest};
use coupler_script_api::ScriptSetting as Setting;
use coupler_squirrel_vm::{Table, Value};

use crate::bind::printable;

pub(super) const FLAG_BOOLEAN: i64 = 2;
pub(super) const FLAG_IN_GAME: i64 = 4;
pub(super) const FLAG_DEVELOPER: i64 = 8;

fn narrow(value: i64) -> i32 {
    value.clamp(i32::MIN.into(), i32::MAX.into()) as i32
}

fn text(value: &Value, what: &str) -> Result<String, String> {
    match value {
        Value::Str(text) => Ok(printable(text.as_bytes())),
        other => Err(format!("{what} must be a string, not {}", other.type_name())),
    }
}

/// Reads the argument of `AddSetting`.
pub(super) fn declare(table: &Table) -> Result<Setting, String> {
    let mut texts = BTreeMap::new();
    let mut numbers = BTreeMap::new();
    for (key, value) in table.entries() {
        let key = text(&key, "the name of a setting property")?;
        match key.as_str() {
            "name" | "description" => _ = texts.insert(key.clone(), text(&value, &key)?),
            "min_value" | "max_value" | "medium_value" | "default_value" | "step_size" | "flags" => {
                let number = value.to_int();
                let number = number.ok_or(format!("{key} must be a number, not {}", value.type_name()))?;
                numbers.insert(key, narrow(number));
            }
            // Left from when the game had difficulty levels.
            "easy_value" | "hard_value" | "custom_value" | "random_deviation" => {
                numbers.extend(value.to_int().map(|number| (key, narrow(number))));
            }
            _ => return Err(format!("unknown setting property '{key}'")),
        }
    }
    let lacks = |key: &str| format!("the setting lacks the property '{key}'");
    let number = |key: &str| numbers.get(key).copied().ok_or_else(|| lacks(key));
    let mut text = |key: &str| texts.remove(key).ok_or_else(|| lacks(key));

    let flags = i64::from(number("flags")?);
    let is_boolean = flags & FLAG_BOOLEAN != 0;
    // OpenTTD 15 is the most lenient about these, and what any version takes is taken here.
    let bound = |key, usual| if is_boolean { Ok(number(key).unwrap_or(usual)) } else { number(key) };
    let (min, max) = (bound("min_value", 0)?, bound("max_value", 1)?);
    let default = number("default_value").or_else(|missing| number("medium_value").or(Err(missing)))?;
    let profile =
        |key| if number("default_value").is_ok() { default } else { number(key).unwrap_or(default) };
    Ok(Setting {
        // These two separate settings in a savegame.
        name: text("name")?.replace(['=', ','], "_"),
        description: text("description")?,
        min,
        max,
        step: number("step_size").unwrap_or(1),
        default,
        profiles: ["easy_value", "medium_value", "hard_value", "custom_value"].map(profile),
        deviation: number("random_deviation").unwrap_or(0),
        is_boolean,
        for_developers: flags & FLAG_DEVELOPER != 0,
        in_game: flags & FLAG_IN_GAME != 0,
        labels: BTreeMap::new(),
    })
}

/// Reads the table of `AddLabels`, in which `_5` stands for 5 and `__5` for -5.
pub(super) fn add_labels(setting: &mut Setting, table: &Table) -> Result<(), String> {
    if !setting.labels.is_empty() {
        return Err(format!("the setting '{}' has labels already", setting.name));
    }
    for (key, label) in table.entries() {
        let key = text(&key, "the key of a label")?.chars().skip(1).collect::<String>();
        let (sign, digits) = key.strip_prefix('_').map_or((1, key.as_str()), |digits| (-1, digits));
        setting.labels.insert(narrow(sign * leading_integer(digits)), text(&label, "a label")?);
    }
    Ok(())
}

fn clamp(setting: &Setting, value: i64) -> i32 {
    narrow(value).min(setting.max).max(setting.min)
}

/// A number, a switch position or one of the setting's labels.
fn parse(setting: &Setting, value: &str) -> Option<i64> {
    let label = setting.labels.iter().find(|(_, label)| label.eq_ignore_ascii_case(value));
    let switch = match value.to_ascii_lowercase().as_str() {
        "true" | "on" | "yes" => Some(1),
        "false" | "off" | "no" => Some(0),
        _ => None,
    };
    value.parse().ok().or(label.map(|(&number, _)| number.into())).or(switch)
}

/// The integer that `text` starts with, or 0.
fn leading_integer(text: &str) -> i64 {
    let digits = text.char_indices().take_while(|&(at, c)| c.is_ascii_digit() || (at == 0 && c == '-'));
    text[..digits.count()].parse::<i32>().map_or(0, i64::from)
}

/// The values of one script's settings.
#[derive(Clone, Debug)]
pub(crate) struct Values {
    values: Vec<(Setting, i32)>,
    /// The place of the first setting of each name.
    places: BTreeMap<String, usize>,
    /// The names of those that the user has set.
    chosen: BTreeSet<String>,
}

impl Values {
    /// A default outside its own range is clamped only if the setting is fixed for the game.
    pub fn defaults(settings: &[Setting]) -> Self {
        let initial = |it: &Setting| if it.in_game { it.default } else { clamp(it, it.default.into()) };
        let values = settings.iter().map(|setting| (setting.clone(), initial(setting))).collect();
        let mut places = BTreeMap::new();
        for (at, setting) in settings.iter().enumerate() {
            places.entry(setting.name.clone()).or_insert(at);
        }
        Self { values, places, chosen: BTreeSet::new() }
    }

    pub fn get(&self, name: &str) -> Option<i32> {
        self.places.get(name).map(|&at| self.values[at].1)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, i32)> {
        self.values.iter().map(|(setting, value)| (setting.name.as_str(), *value))
    }

    /// The values that the user has set.
    pub fn chosen(&self) -> impl Iterator<Item = (&str, i32)> {
        self.iter().filter(|(name, _)| self.chosen.contains(*name))
    }

    /// Takes over a value from a savegame. A setting that the script no longer has is dropped.
    pub fn restore(&mut self, name: &str, saved: i64) {
        if let Some((setting, value)) = self.places.get(name).map(|&at| &mut self.values[at]) {
            *value = clamp(setting, saved);
        }
    }

    /// Takes over a value from the user. The answer is a warning if it had to be clamped.
    pub fn set(&mut self, script: &str, name: &str, text: &str) -> Result<Option<Diagnostic>, Diagnostic> {
        let Some(&at) = self.places.get(name) else {
            let names: Vec<_> = self.iter().map(|(name, _)| name).collect();
            let help = match suggest(name, names.iter().copied()) {
                Some(close) => format!("did you mean `{close}`?"),
                None if names.is_empty() => "it has no settings".to_owned(),
                None => format!("its settings are {}", names.join(", ")),
            };
            return Err(Diagnostic::error("unknown-parameter", format!("{script} has no setting `{name}`"))
                .help(help));
        };
        let (setting, value) = &mut self.values[at];
        let range = format!("{script}'s setting `{name}` goes from {} to {}", setting.min, setting.max);
        let Some(wanted) = parse(setting, text) else {
            return Err(
                Diagnostic::error("bad-parameter", format!("`{text}` is not a whole number")).note(range)
            );
        };
        *value = clamp(setting, wanted);
        self.chosen.insert(name.to_owned());
        let warning =
            || Diagnostic::warning("parameter-clamped", format!("{range}, so {wanted} became {value}"));
        Ok((i64::from(*value) != wanted).then(warning))
    }
}
