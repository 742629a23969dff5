//! `GSAdmin`.

use coupler_world::boards::Command;
use serde_json::Value as Json;

use super::at_once;
use crate::bind::prelude::*;

/// The table itself is the first of these levels.
const MAX_LEVELS: usize = 25;
/// A few tables that hold each other twice can stand for more JSON than fits in memory.
const MAX_BYTES: usize = 1 << 20;

pub(super) fn bind(b: &mut Bindings) {
    b.bind("GSAdmin.Send", send);
}

/// The game answers 1 or 0, not true or false.
fn send(cx: &mut Ctx, Rest(arguments): Rest) -> Answer<i64> {
    let message = match &arguments[..] {
        [table @ Value::Table(_)] => table,
        [_] => return Err(cx.throw("ScriptAdmin::Send requires a table as first parameter. No data sent.")),
        _ => return Err(cx.throw("wrong number of parameters")),
    };
    let mut bytes_left = MAX_BYTES;
    let json = to_json(message, MAX_LEVELS, &mut bytes_left);
    cx.vm.exert(20 * (MAX_BYTES - bytes_left))?;
    match json.map(|json| json.to_string()) {
        Ok(json) => at_once(cx, Command::SendToAdmin(json)).map(|()| 1),
        Err(problem) => {
            cx.log(Level::Error, &format!("{problem}. No data sent."));
            Ok(0)
        }
    }
}

pub(crate) fn json_of(message: &Value) -> Result<String, &'static str> {
    to_json(message, MAX_LEVELS, &mut { MAX_BYTES }).map(|json| json.to_string())
}

fn to_json(value: &Value, levels: usize, bytes_left: &mut usize) -> Result<Json, &'static str> {
    const UNSUPPORTED: &str = "You tried to send an unsupported type";
    let levels = levels.checked_sub(1).ok_or("Send parameters can only be nested to 25 deep")?;
    // The commas are counted before a container is copied.
    let size = 2 + match value {
        Value::Str(text) => text.as_bytes().len(),
        Value::Array(array) => array.len(),
        Value::Table(table) => table.len(),
        _ => 0,
    };
    *bytes_left = bytes_left.checked_sub(size).ok_or("Send parameters can only take 1 MiB")?;
    let mut inner = |value: &Value| to_json(value, levels, bytes_left);
    Ok(match value {
        Value::Null => Json::Null,
        Value::Bool(flag) => (*flag).into(),
        Value::Int(number) => (*number).into(),
        Value::Str(text) => text.to_text().into(),
        Value::Array(array) => Json::Array(array.to_vec().iter().map(inner).collect::<Result<_, _>>()?),
        Value::Table(table) => {
            let entry = |(key, value): &(Value, Value)| match inner(key)? {
                Json::String(key) => Ok((key, inner(value)?)),
                Json::Number(key) => Ok((key.to_string(), inner(value)?)),
                _ => Err(UNSUPPORTED),
            };
            Json::Object(table.entries().iter().map(entry).collect::<Result<_, _>>()?)
        }
        _ => return Err(UNSUPPORTED),
    })
}
