//! A test's values: comparing them, showing them, and making them.

use coupler_squirrel_vm::{Result, Value, Vm};
use serde_json::Value as Json;

use super::bench::fail;

/// Tables may hold themselves, or each other many times over.
const MAX_DEPTH: usize = 100;
const MAX_COMPARED: usize = 10_000_000;
const MAX_SHOWN: usize = 2000;

/// Where two values first differ, such as `[2].text`, with what each has there. A missing slot has nothing.
pub(super) struct Difference {
    pub path: String,
    pub sides: [Option<Value>; 2],
}

/// Compares arrays and tables by their contents, and all else as `==` does.
pub(super) fn difference(left: &Value, right: &Value) -> Result<Option<Difference>> {
    compare([Some(left.clone()), Some(right.clone())], 0, &mut 0)
}

fn length(value: &Value) -> usize {
    match value {
        Value::Array(array) => array.len(),
        Value::Table(table) => table.len(),
        _ => 0,
    }
}

fn compare(sides: [Option<Value>; 2], depth: usize, compared: &mut usize) -> Result<Option<Difference>> {
    if matches!(&sides, [Some(left), Some(right)] if left.equals(right)) {
        return Ok(None);
    }
    // Parts count before they are copied.
    *compared += sides.iter().flatten().map(length).max().unwrap_or(0);
    if depth > MAX_DEPTH || *compared > MAX_COMPARED {
        return Err(fail(format!("cannot compare more than {MAX_DEPTH} levels or {MAX_COMPARED} values")));
    }
    let parts: Vec<(Value, [Option<Value>; 2])> = match &sides {
        [Some(Value::Array(left)), Some(Value::Array(right))] => (0..left.len().max(right.len()))
            .map(|at| (Value::Int(at as i64), [left.get(at), right.get(at)]))
            .collect(),
        [Some(Value::Table(left)), Some(Value::Table(right))] => {
            let extra = right.entries().into_iter().filter(|(key, _)| left.get(key).is_none());
            let keys = left.entries().into_iter().chain(extra).map(|(key, _)| key);
            keys.map(|key| (key.clone(), [left.get(&key), right.get(&key)])).collect()
        }
        _ => return Ok(Some(Difference { path: String::new(), sides })),
    };
    for (key, sides) in parts {
        if let Some(mut found) = compare(sides, depth + 1, compared)? {
            let step = if let Value::Str(name) = &key {
                format!(".{}", name.to_text())
            } else {
                format!("[{key:?}]")
            };
            found.path.insert_str(0, &step);
            return Ok(Some(found));
        }
    }
    Ok(None)
}

/// A value as Squirrel would write it, cut short if it is long.
pub(super) fn show(value: &Value) -> String {
    let mut text = String::new();
    write(value, &mut text);
    if let Some((end, _)) = text.char_indices().nth(MAX_SHOWN) {
        text.replace_range(end.., "...");
    }
    text
}

fn write(value: &Value, text: &mut String) {
    let (brackets, items): (_, Vec<_>) = match value {
        Value::Array(array) => (
            ["[", "]"],
            (0..MAX_SHOWN).map_while(|at| array.get(at)).map(|item| (String::new(), item)).collect(),
        ),
        Value::Table(table) => {
            let mut slots = table.entries();
            slots.sort_by_cached_key(|(key, _)| (key.to_int(), format!("{key:?}")));
            let label = |key| match key {
                Value::Str(name) => format!("{} = ", name.to_text().escape_debug()),
                key => format!("[{key:?}] = "),
            };
            (["{", "}"], slots.into_iter().take(MAX_SHOWN).map(|(key, value)| (label(key), value)).collect())
        }
        other => return text.push_str(&format!("{other:?}")),
    };
    text.push_str(brackets[0]);
    for (at, (label, item)) in items.iter().enumerate() {
        if text.chars().nth(MAX_SHOWN).is_some() {
            break;
        }
        text.push_str(if at == 0 { "" } else { ", " });
        text.push_str(label);
        write(item, text);
    }
    text.push_str(brackets[1]);
}

pub(super) fn from_json(vm: &Vm, json: &Json) -> Value {
    match json {
        Json::Null => Value::Null,
        Json::Bool(flag) => Value::Bool(*flag),
        Json::Number(number) => {
            number.as_i64().map_or(Value::Float(number.as_f64().unwrap_or(0.0) as f32), Value::Int)
        }
        Json::String(text) => vm.string(text).into(),
        Json::Array(items) => vm.new_array(items.iter().map(|item| from_json(vm, item)).collect()).into(),
        Json::Object(slots) => {
            let table = vm.new_table();
            slots.iter().for_each(|(key, value)| table.insert(vm.string(key).into(), from_json(vm, value)));
            table.into()
        }
    }
}
