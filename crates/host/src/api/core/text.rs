//! `GSText`: a string of the script's language file, with parameters.

use std::cell::RefCell;
use std::rc::Rc;

use coupler_content as content;
use coupler_squirrel_vm::{Error, Meter, Payload};
use coupler_world::{Param, ScriptId, Text};

use crate::api::effort::{MAX_TEXT_BYTES, admit_text, take_in};
use crate::bind::prelude::*;
use crate::bind::printable;

/// The most parameters of one text before API 15.
const MAX_PARAMS: usize = 20;
/// The most parameters in one text with all that it nests.
const MAX_NESTED_PARAMS: usize = 400;
const STEPS_PER_PARAM: usize = 100;

struct TextObject {
    string: u32,
    /// Integers, strings and other texts.
    params: RefCell<Vec<Value>>,
    meter: Meter,
}

impl Payload for TextObject {
    fn trace(&self, visit: &mut dyn FnMut(&Value)) {
        self.params.borrow().iter().for_each(visit);
    }
}

fn as_text(value: &Value) -> Option<Rc<TextObject>> {
    if let Value::Instance(instance) = value { instance.payload() } else { None }
}

impl TextObject {
    /// Sets a parameter, counted from 1. Those skipped over are 0.
    fn set(&self, cx: &Ctx, number: i64, value: Value) -> Answer<()> {
        let most = if cx.follows_15() { MAX_NESTED_PARAMS } else { MAX_PARAMS };
        let fits = matches!(value, Value::Int(_) | Value::Str(_)) || as_text(&value).is_some();
        let number = usize::try_from(number).ok().filter(|number| fits && (1..=most).contains(number));
        let number = number.ok_or_else(|| cx.throw("Invalid parameter"))?;
        let mut params = self.params.borrow_mut();
        if params.len() < number {
            params.resize(number, Value::Int(0));
        }
        params[number - 1] = value;
        self.meter.set(size_of::<Self>() + params.capacity() * size_of::<Value>());
        Ok(())
    }

    fn add(&self, cx: &Ctx, value: Value) -> Answer<()> {
        let count = self.params.borrow().len();
        self.set(cx, count as i64 + 1, value)
    }
}

fn construct(cx: &mut Ctx, Blank(this): Blank, Rest(args): Rest) -> Answer<()> {
    let mut args = args.into_iter();
    let first =
        args.next().ok_or_else(|| cx.throw("You need to pass at least a StringID to the constructor"))?;
    let string = first.to_int().ok_or_else(|| cx.throw("First argument must be a valid StringID"))?;
    let text = TextObject { string: string as u32, params: RefCell::default(), meter: cx.vm.meter() };
    args.try_for_each(|param| text.add(cx, param))?;
    this.set_payload(text);
    Ok(())
}

/// `text[2] = value` and `text.param_2 = value`.
fn assign(cx: &mut Ctx, This(text): This<TextObject>, key: Value, value: Value) -> Answer<()> {
    let number = match key {
        Value::Int(number) => Some((number as i32).into()),
        Value::Str(name) => {
            take_in(cx.vm, &name)?.strip_prefix("param_").and_then(|number| number.parse().ok())
        }
        _ => None,
    };
    text.set(cx, number.unwrap_or(0), value)
}

pub(super) fn bind(b: &mut Bindings) {
    b.bind("GSText.constructor", construct);
    b.bind("GSText._set", assign);
    b.bind("GSText.SetParam", |cx: &mut Ctx, This(text): This<TextObject>, number: Value, value: Value| {
        text.set(cx, if let Value::Int(number) = number { number } else { 0 }, value)
    });
    b.bind("GSText.AddParam", |cx: &mut Ctx, This(text): This<TextObject>, value: Value| {
        text.add(cx, value).map(|()| cx.this().clone())
    });
}

/// Copies a text out of the VM, since the script may go on to change it.
#[derive(Default)]
struct Snapshot {
    enclosing: Vec<Rc<TextObject>>,
    params_taken: usize,
    bytes_taken: usize,
}

impl Snapshot {
    /// Fails with the string at fault and what is wrong with it.
    fn take(&mut self, text: Rc<TextObject>) -> Result<content::Text, (u32, &'static str)> {
        if self.enclosing.iter().any(|outer| Rc::ptr_eq(outer, &text)) {
            return Err((text.string, "Circular reference detected"));
        }
        self.params_taken += text.params.borrow().len();
        if self.params_taken > MAX_NESTED_PARAMS {
            return Err((text.string, "Too many parameters"));
        }
        self.enclosing.push(Rc::clone(&text));
        let param = |value: &Value| match (value, as_text(value)) {
            (_, Some(nested)) => self.take(nested).map(content::Param::Text),
            (Value::Str(raw), _) => {
                // One string can stand for every parameter. Past the limit they are only counted.
                self.bytes_taken += raw.as_bytes().len();
                let bytes = if self.bytes_taken > MAX_TEXT_BYTES { &[] } else { raw.as_bytes() };
                Ok(content::Param::Raw(printable(bytes)))
            }
            _ => Ok(content::Param::Int(value.to_int().unwrap_or(0))),
        };
        let params = text.params.borrow().iter().map(param).collect::<Result<_, _>>()?;
        self.enclosing.pop();
        Ok(content::Text { string: text.string, params })
    }
}

fn owned_by(script: ScriptId, edition: u32, text: content::Text) -> Text {
    let param = |param| match param {
        content::Param::Int(number) => Param::Int(number),
        content::Param::Raw(raw) => Param::Raw(raw),
        content::Param::Text(nested) => Param::Text(owned_by(script, edition, nested)),
    };
    let params = text.params.into_iter().map(param).collect();
    Text::Script { script, edition, string: text.string, params }
}

/// The text that an argument stands for. Anything but a string or a `GSText` is no text.
pub(crate) fn from_argument(cx: &mut Ctx, argument: &Value) -> Answer<Option<Text>> {
    if let Value::Str(raw) = argument {
        return Ok(Some(take_in(cx.vm, raw)?).filter(|raw| !raw.is_empty()).map(Text::Raw));
    }
    let Some(object) = as_text(argument) else { return Ok(None) };
    let strings = &cx.shared.strings[cx.script.index];
    let mut snapshot = Snapshot::default();
    let text = snapshot
        .take(object)
        .map_err(|(string, problem)| Error::fatal(format!("{}: {problem}", strings.name(string))))?;
    admit_text(cx.vm, snapshot.bytes_taken)?;
    cx.vm.exert(STEPS_PER_PARAM * snapshot.params_taken)?;
    for complaint in strings.check(&text).map_err(Error::fatal)? {
        cx.log(if complaint.is_error { Level::Error } else { Level::Warning }, &complaint.message);
    }
    Ok(Some(owned_by(cx.id(), cx.script.edition, text)))
}
