//! The values that pass between a script's `Save` and `Load`, under the game's limits.

use coupler_script_api::ApiVersion;
use coupler_squirrel_vm::{Error, Instance, Result, Value, Vm};
use coupler_world::ScriptValue;

use super::ScriptState;
use crate::api::core::list::List;
use crate::bind::printable;

/// The levels of saved data, counting the returned table and the values at the bottom.
pub(super) const MAX_DEPTH: usize = 25;
pub(super) const MAX_STRING_BYTES: usize = 253;
/// Tables may share their contents, so a small structure can stand for an endless one.
const MAX_VALUES: usize = 1 << 22;
/// The classes that API 15 can save, by their names in a savegame. Subclasses come first.
const LIST_CLASSES: [(&str, &str); 2] = [("TileList", "GSTileList"), ("List", "GSList")];

/// Copies what `Save()` returned out of the VM.
pub(super) fn capture(vm: &Vm, script: &ScriptState, data: &Value) -> Result<ScriptValue> {
    let mut walk = Capture { vm, script, path: Vec::new(), values: 1, bytes: 0 };
    walk.value(data).map_err(|problem| {
        let step = |key: &Value| match key {
            Value::Str(name) => {
                format!(".{}", printable(name.as_bytes().chunks(MAX_STRING_BYTES).next().unwrap_or_default()))
            }
            Value::Int(index) => format!("[{index}]"),
            other => format!("[{}]", other.type_name()),
        };
        Error::fatal(format!("Save(){} {problem}", walk.path.iter().map(step).collect::<String>()))
    })
}

struct Capture<'a> {
    vm: &'a Vm,
    script: &'a ScriptState,
    /// The keys that lead to the current value. A failure leaves them there.
    path: Vec<Value>,
    values: usize,
    /// Those of the strings.
    bytes: usize,
}

impl Capture<'_> {
    fn value(&mut self, value: &Value) -> std::result::Result<ScriptValue, String> {
        if self.path.len() >= MAX_DEPTH {
            return Err(format!("lies deeper than the {MAX_DEPTH} levels that the game saves"));
        }
        self.count_parts(value)?;
        Ok(match value {
            Value::Null => ScriptValue::Null,
            Value::Bool(value) => ScriptValue::Bool(*value),
            Value::Int(value) => ScriptValue::Int(*value),
            Value::Str(text) => {
                let bytes: Vec<_> = text
                    .as_bytes()
                    .iter()
                    .copied()
                    .take(MAX_STRING_BYTES + 1)
                    .take_while(|&byte| byte != 0)
                    .collect();
                if bytes.len() > MAX_STRING_BYTES {
                    return Err(format!(
                        "is longer than the {MAX_STRING_BYTES} bytes that the game saves of a string"
                    ));
                }
                ScriptValue::Str(bytes)
            }
            Value::Array(array) => {
                let items = (0..).zip(array.to_vec()).map(|(at, item)| self.child(Value::Int(at), &item));
                ScriptValue::Array(items.collect::<std::result::Result<_, _>>()?)
            }
            Value::Table(table) => {
                let slot = |(key, value): (Value, Value)| {
                    Ok((self.child(key.clone(), &key)?, self.child(key, &value)?))
                };
                ScriptValue::Table(
                    table.entries().into_iter().map(slot).collect::<std::result::Result<_, String>>()?,
                )
            }
            other => {
                let list = if let Value::Instance(instance) = other { self.list(instance) } else { None };
                list.ok_or_else(|| format!("is of type {}, which the game cannot save", other.type_name()))?
            }
        })
    }

    /// Makes sure that there is room for a value's parts before they are copied.
    fn count_parts(&mut self, value: &Value) -> std::result::Result<(), String> {
        match value {
            Value::Str(text) => self.bytes += text.as_bytes().len().min(MAX_STRING_BYTES),
            Value::Array(array) => self.values += array.len(),
            Value::Table(table) => self.values += 2 * table.len(),
            Value::Instance(list) => self.values += 2 * list.payload::<List>().map_or(0, |list| list.len()),
            _ => return Ok(()),
        }
        if self.values > MAX_VALUES {
            return Err(format!("is past the limit of {MAX_VALUES} saved values"));
        }
        let memory = self.values * size_of::<ScriptValue>() + self.bytes;
        self.vm.ensure_room(memory).map_err(|cause| format!("is {cause}"))
    }

    fn child(&mut self, key: Value, value: &Value) -> std::result::Result<ScriptValue, String> {
        self.path.push(key);
        let saved = self.value(value)?;
        self.path.pop();
        Ok(saved)
    }

    fn list(&mut self, instance: &Instance) -> Option<ScriptValue> {
        let list = instance.payload::<List>().filter(|_| self.script.info.api_version > ApiVersion::BASE)?;
        let is_of =
            |class| self.script.classes.get(class).is_some_and(|class| instance.class().extends(class));
        let &(class, _) = LIST_CLASSES.iter().find(|&&(_, class)| is_of(class))?;
        Some(ScriptValue::Instance { class: class.to_owned(), state: Box::new(list.save()) })
    }
}

/// Builds saved data in a VM, for `Load`.
pub(super) fn restore(vm: &Vm, script: &ScriptState, data: &ScriptValue) -> Result<Value> {
    let restore = |data| restore(vm, script, data);
    Ok(match data {
        ScriptValue::Null => Value::Null,
        ScriptValue::Bool(value) => Value::Bool(*value),
        ScriptValue::Int(value) => Value::Int(*value),
        ScriptValue::Str(bytes) => vm.string(printable(bytes)).into(),
        ScriptValue::Array(items) => vm.new_array(items.iter().map(restore).collect::<Result<_>>()?).into(),
        ScriptValue::Table(slots) => {
            let table = vm.new_table();
            for (key, value) in slots.iter().filter(|(key, _)| *key != ScriptValue::Null) {
                table.insert(restore(key)?, restore(value)?);
            }
            table.into()
        }
        ScriptValue::Instance { class: saved, state } => {
            let class = LIST_CLASSES
                .iter()
                .find(|(name, _)| name == saved)
                .and_then(|(_, class)| script.classes.get(class));
            let list = class.map(|class| class.instantiate()).filter(|list| List::restore(vm, list, state));
            list.ok_or_else(|| {
                let prefix = script.info.role.prefix();
                Error::fatal(format!("the saved data holds a {prefix}{saved} that cannot be restored"))
            })?
            .into()
        }
    })
}
