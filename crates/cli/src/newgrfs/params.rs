//! `--param NEWGRF.KEY=VALUE`: one setting of a NewGRF, by the name that it gives it.

use std::ops::RangeInclusive;

use coupler_diagnostics::{Diagnostic, suggest};
use coupler_newgrf::{GrfFile, Language, Parameter, Selected, Translations};

use super::NewGrfs;

/// A name as it is easy to type: `Primary production (%)` is `primary_production`.
fn typed(name: &str) -> String {
    let words = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("_").to_lowercase()
}

/// Keys are English whatever the user's language, so that a command line means the same everywhere.
pub fn key(name: &Translations) -> String {
    typed(&name.get(Language::default()).unwrap_or_default())
}

/// The values that the setting allows and its bits can hold.
pub fn range(parameter: &Parameter) -> RangeInclusive<u32> {
    let fits = if parameter.is_switch { 1 } else { parameter.get(&[u32::MAX; 0x80]) };
    parameter.least..=parameter.greatest.min(fits)
}

/// The one that is called `wanted`, or else the only one whose name starts so.
fn pick<T: Copy>(named: &[(String, T)], wanted: &str) -> Option<T> {
    let wanted = typed(wanted);
    let mut starting = named.iter().filter(|(name, _)| !wanted.is_empty() && name.starts_with(&wanted));
    let exact = starting.clone().find(|(name, _)| *name == wanted);
    exact.or_else(|| starting.next().filter(|_| starting.next().is_none())).map(|found| found.1)
}

/// What follows the NewGRF's name and a dot, if `assignment` starts with its file name or its GRFID.
fn addressed_to<'a>(file: &GrfFile, assignment: &'a str) -> Option<(&'a str, &'a str)> {
    let name = file.filename.rsplit(['/', '\\']).next()?;
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    [name, stem, &file.id.to_string()].into_iter().find_map(|owner| {
        let (start, rest) = assignment.split_at_checked(owner.len())?;
        Some((start, rest.strip_prefix('.').filter(|_| start.eq_ignore_ascii_case(owner))?))
    })
}

impl NewGrfs {
    /// Takes from `assignments` those that are for a NewGRF. One of the `scripts` keeps a name that both have.
    pub fn take_params(
        &mut self,
        assignments: &mut Vec<String>,
        scripts: &[String],
    ) -> Result<(), Diagnostic> {
        let is_script = |owner: &str| {
            scripts.iter().any(|it| {
                it.rsplit(std::path::is_separator)
                    .find(|it| !it.is_empty())
                    .is_some_and(|it| it.eq_ignore_ascii_case(owner))
            })
        };
        for assignment in std::mem::take(assignments) {
            let owner = self.selection.iter_mut().find_map(|selected| {
                let (_, setting) =
                    addressed_to(&selected.file, &assignment).filter(|(owner, _)| !is_script(owner))?;
                Some((selected, setting))
            });
            match owner {
                Some((selected, setting)) => set(selected, setting, &assignment)?,
                None => assignments.push(assignment),
            }
        }
        Ok(())
    }
}

/// Applies `KEY=VALUE`, where a key that is a number means that whole parameter. Messages quote `given`.
pub fn set(selected: &mut Selected, setting: &str, given: &str) -> Result<(), Diagnostic> {
    let file = selected.file.clone();
    let mistake = |code, what: String| Diagnostic::error(code, format!("`{given}`: {what}"));
    let (name, value) =
        setting.split_once('=').ok_or_else(|| mistake("bad-parameter", "write KEY=VALUE".into()))?;
    let (name, value) = (name.trim(), value.trim());
    let values = selected.parameters.get_or_insert_with(|| file.info.default_parameters());
    if let Ok(number @ ..0x80) = name.parse::<usize>() {
        values.resize(values.len().max(number + 1), 0);
        values[number] =
            value.parse().map_err(|_| mistake("bad-parameter", "give a whole number of 32 bits".into()))?;
        return Ok(());
    }
    let known: Vec<_> = file.info.parameters.values().map(|it| (key(&it.name), it)).collect();
    let Some(parameter) = pick(&known, name) else {
        let error = mistake("unknown-parameter", format!("{} has no such setting", file.filename));
        return Err(error.help(match suggest(name, known.iter().map(|(name, _)| name.as_str())) {
            Some(close) => format!("did you mean `{close}`?"),
            None => format!("`coupler inspect {}` lists its settings", file.filename),
        }));
    };
    let choices = choices(parameter);
    let chosen = value.parse().ok().or_else(|| pick(&choices, value));
    let chosen = chosen.filter(|value| range(parameter).contains(value)).ok_or_else(|| {
        let numbers = [format!("a number from {} to {}", parameter.least, range(parameter).end())];
        let allowed: Vec<_> = numbers.into_iter().chain(choices.into_iter().map(|(name, _)| name)).collect();
        mistake("bad-parameter", format!("that is no value of {}", key(&parameter.name)))
            .help(format!("give {}", allowed.join(", or ")))
    })?;
    parameter.set(values, chosen);
    Ok(())
}

fn choices(parameter: &Parameter) -> Vec<(String, u32)> {
    let switch = [("false", 0), ("true", 1)].into_iter().filter(|_| parameter.is_switch);
    let named = parameter.value_names.iter().map(|(&value, name)| (key(name), value));
    switch.map(|(name, value)| (name.to_owned(), value)).chain(named).collect()
}
