//! The methods of `Test` that make a test fail.

use coupler_diagnostics::Diagnostic;
use coupler_squirrel_vm::{Result, Value};

use super::bench::{Method, fail, failure};
use super::values::{Difference, difference, show};
use crate::addon::fatal;

pub(super) const METHODS: &[Method] = &[
    ("Assert(condition, message?)", |_, _, args| {
        require(args[0].is_truthy(), || {
            failed("the condition does not hold", &args[1], &[("value", &args[0])])
        })
    }),
    ("AssertEqual(actual, expected, message?)", |_, _, args| {
        let Some(Difference { path, sides }) = difference(&args[0], &args[1])? else {
            return Ok(Value::Null);
        };
        let mut found =
            failed("the values differ", &args[2], &[("actual", &args[0]), ("expected", &args[1])]);
        if !path.is_empty() {
            let [actual, expected] = sides.map(|side| side.as_ref().map_or("nothing".to_owned(), show));
            found = found.note(format!("at {path} there is {actual}, and should be {expected}"));
        }
        Err(fatal(found))
    }),
    ("AssertNotEqual(actual, unwanted, message?)", |_, _, args| {
        let differ = difference(&args[0], &args[1])?.is_some();
        require(differ, || {
            failed("the values are equal", &args[2], &[("actual", &args[0]), ("unwanted", &args[1])])
        })
    }),
    ("AssertContains(whole, part, message?)", |_, _, args| {
        let holds = contains(&args[0], &args[1])?;
        require(holds, || {
            failed("the part is not there", &args[2], &[("whole", &args[0]), ("part", &args[1])])
        })
    }),
    ("Fail(message)", |_, _, args| Err(fatal(failed("the test gave up", &args[0], &[])))),
];

fn require(holds: bool, otherwise: impl FnOnce() -> Diagnostic) -> Result<Value> {
    if holds { Ok(Value::Null) } else { Err(fatal(otherwise())) }
}

/// `message` is the test's own, which takes the place of the `usual` one.
fn failed(usual: &str, message: &Value, values: &[(&str, &Value)]) -> Diagnostic {
    let found = failure(match message {
        Value::Null => usual.to_owned(),
        Value::Str(text) => text.to_text().into_owned(),
        other => show(other),
    });
    let width = values.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
    values.iter().fold(found, |found, (name, value)| found.note(format!("{name:>width$}: {}", show(value))))
}

/// A string contains its substrings. An array contains its items, and what the strings among them contain.
fn contains(whole: &Value, part: &Value) -> Result<bool> {
    let is_within = |whole: &Value| match (whole, part) {
        (Value::Str(whole), Value::Str(part)) => whole.to_text().contains(&*part.to_text()),
        _ => false,
    };
    match whole {
        Value::Str(_) => Ok(is_within(whole)),
        Value::Array(items) => {
            for item in items.to_vec() {
                if is_within(&item) || difference(&item, part)?.is_none() {
                    return Ok(true);
                }
            }
            Ok(false)
        }
        other => {
            Err(fail(format!("AssertContains looks in a string or an array, and is given {}", show(other))))
        }
    }
}
