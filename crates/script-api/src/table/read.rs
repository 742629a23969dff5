//! Reads the `.api` files, whose format `data/README.md` describes.

use super::{Class, Constant, ConstantValue, Effect, Method, Param, Table, Type};
use crate::{ApiVersion, Audience, Kind, Role};

/// Parents come before their children, so `core.api` with `GSList` is first.
const FILES: [&str; 7] = [
    include_str!("../../data/core.api"),
    include_str!("../../data/events.api"),
    include_str!("../../data/boards.api"),
    include_str!("../../data/economy.api"),
    include_str!("../../data/map.api"),
    include_str!("../../data/transport.api"),
    include_str!("../../data/window.api"),
];

pub(super) fn built_in() -> Table {
    let mut table = Table::default();
    for line in FILES.iter().flat_map(|file| file.lines()).map(str::trim) {
        if !line.is_empty() && !line.starts_with('#') && add_line(&mut table, line).is_none() {
            panic!("the built-in API table has a malformed line: {line}");
        }
    }
    table
}

struct Tags {
    audience: Audience,
    effect: Effect,
    fails: Option<&'static str>,
}

fn add_line(table: &mut Table, line: &'static str) -> Option<()> {
    let mut parts = line.split('|').map(str::trim);
    let (keyword, rest) = parts.next()?.split_once(' ')?;
    let audience = if keyword == "class" { Audience::ALL } else { table.classes.last()?.audience };
    let mut tags = Tags { audience, effect: Effect::None, fails: None };
    for tag in parts {
        match tag.split_once(' ')? {
            ("since", version) => tags.audience.first = ApiVersion::parse(version)?,
            ("until", version) => tags.audience.last = ApiVersion::parse(version)?,
            ("only", "Coupler") => tags.audience.is_stock = false,
            ("only", prefix) => tags.audience.only = Some(Role::with_prefix(prefix)?),
            ("needs", capability) => tags.effect = Effect::Needs(Kind::named(capability)?),
            ("changes", "own") => tags.effect = Effect::Own,
            ("changes", "freely") => tags.effect = Effect::Free,
            ("fails", constant) => tags.fails = Some(constant),
            _ => return None,
        }
    }
    match keyword {
        "class" => add_class(table, rest, tags.audience),
        "const" | "error" => add_constants(table, rest, keyword == "error", tags.audience),
        "static" | "method" => add_method(table, rest, keyword == "static", &tags),
        _ => None,
    }
}

fn add_class(table: &mut Table, text: &'static str, audience: Audience) -> Option<()> {
    let (name, parent) = match text.split_once(" extends ") {
        Some((name, parent)) => (name, Some(table.class(parent)?.name)),
        None => (text, None),
    };
    let methods = table.methods.len()..table.methods.len();
    table.class_index.insert(name, table.classes.len());
    table.classes.push(Class { name, parent, audience, constants: Vec::new(), methods });
    Some(())
}

fn add_constants(table: &mut Table, text: &'static str, are_errors: bool, audience: Audience) -> Option<()> {
    for pair in text.split(' ') {
        let (name, value) = pair.split_once('=')?;
        if are_errors {
            table.error_names.insert(value.parse().ok()?, name);
        }
        let value = match value.parse() {
            Ok(flag) => ConstantValue::Bool(flag),
            Err(_) => ConstantValue::Int(value.parse().ok()?),
        };
        table.classes.last_mut()?.constants.push(Constant { name, value, audience });
    }
    Some(())
}

fn add_method(table: &mut Table, text: &'static str, is_static: bool, tags: &Tags) -> Option<()> {
    let class = table.classes.last_mut()?;
    let (name, rest) = text.split_once('(')?;
    let (params, result) = rest.split_once(')')?;
    let params = match params {
        "..." => None,
        list => Some(list.split_terminator(", ").map(param).collect::<Option<_>>()?),
    };
    let returns = if result.is_empty() { None } else { Some(kind(result.strip_prefix(" -> ")?)?) };
    let refused = match tags.fails {
        Some(name) => Some(class.constants.iter().find(|constant| constant.name == name)?.value),
        None => (returns == Some(Type::Bool)).then_some(ConstantValue::Bool(false)),
    };
    class.methods.end += 1;
    table.methods.push(Method {
        id: table.methods.len() as u32,
        class: class.name,
        name,
        is_static,
        params,
        returns,
        audience: tags.audience,
        effect: tags.effect,
        refused,
    });
    Some(())
}

fn param(text: &'static str) -> Option<Param> {
    let (name, type_name) = text.split_once(": ")?;
    Some(Param { name, kind: kind(type_name)? })
}

fn kind(name: &'static str) -> Option<Type> {
    Some(match name {
        "int" => Type::Int,
        "bool" => Type::Bool,
        "array" => Type::Array,
        "str" => Type::Str,
        "string" => Type::String,
        "text" => Type::Text,
        "any" => Type::Any,
        class if class.get(..2).and_then(Role::with_prefix).is_some() => Type::Instance(class),
        _ => return None,
    })
}
