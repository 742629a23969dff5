//! `coupler.toml`: the selection options of the command line, kept in a file.

use std::path::Path;
use std::sync::Arc;

use coupler_diagnostics::{Diagnostic, Place, Source, suggest};
use coupler_newgrf::IndustryProfile;
use coupler_newgrf::resources::GrmProfile;
use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};

use super::{Assignment, Config, Located};
use crate::newgrf::Choice;

const CODE: &str = "bad-config";
const KEYS: [&str; 16] = [
    "name",
    "scripts",
    "ais",
    "newgrfs",
    "grm",
    "industries",
    "params",
    "content",
    "share",
    "deny",
    "assume-defaults",
    "set",
    "seed",
    "flows",
    "estimate-flows",
    "deliveries",
];

pub(super) type Key<'a> = Spanned<DeString<'a>>;
pub(super) type Value<'a> = Spanned<DeValue<'a>>;

pub fn parse(source: &Arc<Source>, folder: &Path) -> Result<Config, Diagnostic> {
    let table = DeTable::parse(source.text()).map_err(|error| {
        let place = Place::new(source, error.span().unwrap_or(0..0));
        let has_backslash = source.text()[source.line_span(place.line()).range()].contains('\\');
        let error = Diagnostic::error(CODE, error.message()).at(place, "");
        if has_backslash {
            error.help("write a path with `/` between its folders, on Windows too")
        } else {
            error
        }
    })?;
    let reader = Reader { source };
    let mut config = Config { folder: folder.to_owned(), ..Config::default() };
    for (key, value) in table.get_ref() {
        match key.get_ref().as_ref() {
            "name" => config.name = Some(reader.string(value)?),
            "scripts" => config.scripts = reader.strings(value)?,
            "ais" => config.ais = reader.strings(value)?,
            "newgrfs" => {
                config.newgrfs = reader.strings(value)?.into_iter().map(choice).collect::<Result<_, _>>()?
            }
            "grm" => {
                let profiles = [("openttd", GrmProfile::OpenTtd), ("ttdpatch", GrmProfile::TtdPatch)];
                config.grm = Some(reader.either(value, profiles)?);
            }
            "industries" => {
                let profiles = [("openttd", IndustryProfile::OpenTtd), ("design", IndustryProfile::Design)];
                config.industries = Some(reader.either(value, profiles)?);
            }
            "share" => config.share = reader.strings(value)?,
            "deny" => config.deny = reader.strings(value)?,
            "content" => {
                let within =
                    |path: Located<String>| Located { value: folder.join(path.value), place: path.place };
                config.content = reader.strings(value)?.into_iter().map(within).collect();
            }
            "params" => config.params = reader.assignments(value)?,
            "set" => config.set = reader.assignments(value)?,
            "assume-defaults" => config.assume_defaults = reader.flag(value)?,
            "flows" => config.flows = Some(reader.flows(value)?),
            "deliveries" => config.deliveries = reader.deliveries(value)?,
            "estimate-flows" => config.estimate_flows = Some(reader.flag(value)?),
            "seed" => {
                let seed = integer(value).and_then(|seed| seed.try_into().ok());
                config.seed = Some(seed.ok_or_else(|| reader.expected("a whole number from 0 up", value))?);
            }
            _ => return Err(reader.unknown_key(key, &KEYS)),
        }
    }
    Ok(config)
}

fn choice(text: Located<String>) -> Result<Located<Choice>, Diagnostic> {
    Ok(Located { value: Choice::parse(&text.value).map_err(|error| text.blame(error))?, place: text.place })
}

pub(super) fn integer(value: &Value) -> Option<i128> {
    let integer = value.get_ref().as_integer()?;
    i128::from_str_radix(integer.as_str(), integer.radix()).ok()
}

pub(super) struct Reader<'a> {
    pub source: &'a Arc<Source>,
}

impl Reader<'_> {
    pub fn expected(&self, what: &str, value: &Value) -> Diagnostic {
        Diagnostic::error(CODE, format!("expected {what}")).at(Place::new(self.source, value.span()), "")
    }

    pub fn unknown_key(&self, key: &Key, keys: &[&str]) -> Diagnostic {
        let help = match suggest(key.get_ref(), keys.iter().copied()) {
            Some(known) => format!("did you mean `{known}`?"),
            None => format!("the keys are {}", keys.join(", ")),
        };
        let error = Diagnostic::error(CODE, format!("unknown key `{}`", key.get_ref()));
        error.at(Place::new(self.source, key.span()), "").help(help)
    }

    fn flag(&self, value: &Value) -> Result<bool, Diagnostic> {
        value.get_ref().as_bool().ok_or_else(|| self.expected("true or false", value))
    }

    fn either<T: Copy>(&self, value: &Value, choices: [(&str, T); 2]) -> Result<T, Diagnostic> {
        let chosen = choices.iter().find(|(name, _)| value.get_ref().as_str() == Some(name));
        let [(first, _), (second, _)] = choices;
        chosen
            .map(|choice| choice.1)
            .ok_or_else(|| self.expected(&format!("\"{first}\" or \"{second}\""), value))
    }

    fn strings(&self, list: &Value) -> Result<Vec<Located<String>>, Diagnostic> {
        let items =
            list.get_ref().as_array().ok_or_else(|| self.expected("a list, such as [\"a\", \"b\"]", list))?;
        items.iter().map(|item| self.string(item)).collect()
    }

    fn string(&self, item: &Value) -> Result<Located<String>, Diagnostic> {
        let text = item.get_ref().as_str().ok_or_else(|| self.expected("a string in quotes", item))?;
        Ok(Located { value: text.into(), place: Some(Place::new(self.source, item.span())) })
    }

    /// Every value in a table and the tables within it, in file order, under its keys joined by dots.
    fn assignments(&self, table: &Value) -> Result<Vec<Located<Assignment>>, Diagnostic> {
        let mut found = Vec::new();
        self.collect("", table, &mut found)?;
        found.sort_by_key(|assignment| assignment.place.as_ref().map(|place| place.span));
        Ok(found)
    }

    fn collect(
        &self,
        prefix: &str,
        table: &Value,
        found: &mut Vec<Located<Assignment>>,
    ) -> Result<(), Diagnostic> {
        let entries =
            table.get_ref().as_table().ok_or_else(|| self.expected("a table of settings", table))?;
        for (key, entry) in entries {
            let name = format!("{prefix}{}", key.get_ref());
            let value = match (entry.get_ref(), integer(entry)) {
                (_, Some(number)) => number.to_string(),
                (DeValue::Boolean(flag), _) => flag.to_string(),
                (DeValue::String(text), _) => text.to_string(),
                (DeValue::Table(_), _) => {
                    self.collect(&format!("{name}."), entry, found)?;
                    continue;
                }
                _ => return Err(self.expected("a whole number, true or false", entry)),
            };
            let place = Some(Place::new(self.source, key.span().start..entry.span().end));
            found.push(Located { value: Assignment { name, value }, place });
        }
        Ok(())
    }
}
