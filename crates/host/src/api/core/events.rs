//! `GSEventController` and the event classes, all of which are bound from the API table.

use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;

use coupler_script_api::{ConstantValue, Dialect, Type, table};
use coupler_squirrel_vm::{Payload, Vm};
use serde_json::Value as Json;

use crate::bind::prelude::*;

/// Many scripts never read their events, and others can cause a hundred in a tick.
const MAX_WAITING: usize = 100_000;

/// An event as scripts see it: its class, and what that class's getters answer.
pub(crate) struct EventView {
    class: &'static str,
    answers: Vec<(&'static str, i64)>,
    /// No event has more than one getter that is not for a number.
    text: Option<(&'static str, String)>,
}

impl EventView {
    pub fn new(class: &'static str) -> Self {
        Self { class, answers: Vec::new(), text: None }
    }

    pub fn with(mut self, getter: &'static str, answer: impl Into<i64>) -> Self {
        self.answers.push((getter, answer.into()));
        self
    }

    pub fn with_text(self, getter: &'static str, text: &str) -> Self {
        Self { text: Some((getter, text.to_owned())), ..self }
    }

    /// A message from the admin port, which need not be valid JSON.
    pub fn of_admin_port(json: &str) -> Self {
        Self::new("GSEventAdminPort").with_text("GetObject", json)
    }

    /// The `ET_` constant whose name has the same letters as the class's.
    fn type_number(&self) -> Option<i64> {
        let name = self.class[2..].strip_prefix("Event")?;
        table().class("GSEvent")?.constants.iter().find_map(|constant| match constant.value {
            ConstantValue::Int(number) if constant.name[2..].replace('_', "").eq_ignore_ascii_case(name) => {
                Some(number)
            }
            _ => None,
        })
    }
}

/// The events that one script has not read yet.
pub(crate) struct Inbox {
    reader: Dialect,
    waiting: VecDeque<Rc<EventView>>,
    /// How many of the oldest have made room for newer ones since the script last read any.
    lost: u64,
}

impl Inbox {
    pub fn new(reader: Dialect) -> Self {
        Self { reader, waiting: VecDeque::new(), lost: 0 }
    }

    /// A script gets the events that it has a class for.
    pub fn offer(&mut self, event: &Rc<EventView>) {
        if table().class(event.class).is_some_and(|class| class.audience.includes(self.reader)) {
            if self.waiting.len() == MAX_WAITING {
                self.waiting.pop_front();
                self.lost += 1;
            }
            self.waiting.push_back(Rc::clone(event));
        }
    }
}

struct EventObject {
    type_number: i64,
    view: Rc<EventView>,
}

impl Payload for EventObject {}

fn object(cx: &Ctx, class: &str, type_number: i64, view: Rc<EventView>) -> Answer<Value> {
    let object = cx.new_object(class)?;
    object.set_payload(EventObject { type_number, view });
    Ok(object.into())
}

fn next_event(cx: &mut Ctx) -> Answer<Value> {
    let Some(inbox) = cx.shared.inbox(cx.script.index) else { return Ok(Value::Null) };
    let Some(view) = inbox.waiting.pop_front() else { return Ok(Value::Null) };
    let lost = std::mem::take(&mut inbox.lost);
    if lost > 0 {
        cx.log(
            Level::Warning,
            &format!("{lost} events were lost, past the limit of {MAX_WAITING} unread ones"),
        );
    }
    let number = view.type_number().ok_or_else(|| cx.unsupported(&format!("{} has no type", view.class)))?;
    object(cx, "GSEvent", number, view)
}

fn convert(cx: &mut Ctx, event: Value) -> Answer<Value> {
    let state = if let Value::Instance(event) = event { event.payload::<EventObject>() } else { None };
    let state = state.ok_or_else(|| cx.wrong_class("GSEvent"))?;
    object(cx, cx.class_name(), state.type_number, Rc::clone(&state.view))
}

/// An event that was converted to the wrong class still answers the getters that both classes have. For
/// any other the game would read whatever lies in memory.
fn answer(cx: &mut Ctx, This(event): This<EventObject>) -> Answer<i64> {
    let found = event.view.answers.iter().find(|&&(getter, _)| getter == cx.method.name);
    found.map(|&(_, answer)| answer).ok_or_else(|| no_such_value(cx, &event))
}

fn text(cx: &mut Ctx, This(event): This<EventObject>) -> Answer<String> {
    let found = event.view.text.as_ref().filter(|&&(getter, _)| getter == cx.method.name);
    found.map(|(_, text)| text.clone()).ok_or_else(|| no_such_value(cx, &event))
}

fn no_such_value(cx: &Ctx, event: &EventObject) -> Stop {
    cx.unsupported(&format!("the event is a {}, which has no such value", cx.spell(event.view.class)))
}

fn admin_message(cx: &mut Ctx, event: This<EventObject>) -> Answer<Value> {
    let message = match serde_json::from_str(&text(cx, event)?) {
        Ok(object @ Json::Object(_)) => {
            from_json(cx.vm, &object).ok_or("Received invalid JSON data from AdminPort.")
        }
        _ => Err("The root element in the JSON data from AdminPort has to be an object."),
    };
    Ok(message.inspect_err(|problem| cx.log(Level::Error, problem)).unwrap_or_default())
}

/// `None` if there is a fraction anywhere. Keys enter a table in sorted order, as in the game.
fn from_json(vm: &Vm, json: &Json) -> Option<Value> {
    Some(match json {
        Json::Null => Value::Null,
        Json::Bool(flag) => Value::Bool(*flag),
        Json::Number(number) => Value::Int(number.as_i64().or(number.as_u64().map(|it| it as i64))?),
        Json::String(text) => vm.string(text).into(),
        Json::Array(items) => {
            vm.new_array(items.iter().map(|item| from_json(vm, item)).collect::<Option<_>>()?).into()
        }
        Json::Object(slots) => {
            let table = vm.new_table();
            for (key, value) in slots.iter().collect::<BTreeMap<_, _>>() {
                table.insert(vm.string(key).into(), from_json(vm, value)?);
            }
            table.into()
        }
    })
}

pub(super) fn bind(b: &mut Bindings) {
    b.bind("GSEventController.IsEventWaiting", |cx: &mut Ctx| {
        cx.shared.inbox(cx.script.index).is_some_and(|inbox| !inbox.waiting.is_empty())
    });
    b.bind("GSEventController.GetNextEvent", next_event);
    b.bind("GSEvent.constructor", |_: &mut Ctx, Blank(this): Blank, type_number: i32| {
        this.set_payload(EventObject {
            type_number: type_number.into(),
            view: Rc::new(EventView::new("GSEvent")),
        })
    });
    b.bind("GSEvent.GetEventType", |_: &mut Ctx, This(event): This<EventObject>| event.type_number);

    let is_event = |class| table().lineage(class).skip(1).any(|parent| parent.name == "GSEvent");
    for method in
        table().classes().iter().filter(|&class| is_event(class)).flat_map(|class| table().methods_of(class))
    {
        match (method.name, method.returns) {
            ("Convert", _) => b.bind(&method.to_string(), convert),
            ("GetObject", _) => b.bind(&method.to_string(), admin_message),
            (_, Some(Type::Int)) => b.bind(&method.to_string(), answer),
            (_, Some(Type::String)) => b.bind(&method.to_string(), text),
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_event_class_has_its_own_type_number() {
        let is_leaf = |name| table().classes().iter().all(|class| class.parent != Some(name));
        let classes = table().classes().iter().map(|class| class.name);
        let events = classes
            .filter(|&name| name[2..].starts_with("Event") && name != "GSEventController" && is_leaf(name));
        let mut numbers = std::collections::BTreeSet::new();
        for class in events {
            let number = EventView::new(class).type_number().unwrap_or_else(|| panic!("{class} has no type"));
            assert!(numbers.insert(number), "{class} shares its number");
        }
        assert_eq!(EventView::new("GSEventStoryPageButtonClick").type_number(), Some(30));
    }
}
