//! `GSEventController` and the event classes, all of which are bound from the API table.

use std::collections::VecDeque;
use std::rc::Rc;

use coupler_script_api::{ConstantValue, table};
use coupler_squirrel_vm::Payload;

use crate::bind::prelude::*;

/// An event as scripts see it: its class, and what that class's getters answer.
pub(crate) struct EventView {
    class: &'static str,
    answers: Vec<(&'static str, i64)>,
}

impl EventView {
    pub fn new(class: &'static str) -> Self {
        Self { class, answers: Vec::new() }
    }

    pub fn with(mut self, getter: &'static str, answer: impl Into<i64>) -> Self {
        self.answers.push((getter, answer.into()));
        self
    }

    /// The `ET_` constant whose name has the same letters as the class's.
    fn type_number(&self) -> Option<i64> {
        let name = self.class.strip_prefix("GSEvent")?;
        table().class("GSEvent")?.constants.iter().find_map(|constant| match constant.value {
            ConstantValue::Int(number) if constant.name[2..].replace('_', "").eq_ignore_ascii_case(name) => {
                Some(number)
            }
            _ => None,
        })
    }
}

/// The events that one script has not read yet.
pub(crate) type Inbox = VecDeque<Rc<EventView>>;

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
    let Some(view) = cx.shared.inbox(cx.script.index).and_then(Inbox::pop_front) else {
        return Ok(Value::Null);
    };
    let number = view.type_number().ok_or_else(|| cx.unsupported(&format!("{} has no type", view.class)))?;
    object(cx, "GSEvent", number, view)
}

fn convert(cx: &mut Ctx, event: Value) -> Answer<Value> {
    let state = if let Value::Instance(event) = event { event.payload::<EventObject>() } else { None };
    let state = state.ok_or_else(|| cx.throw("parameter 1 has an invalid type (expected a GSEvent)"))?;
    object(cx, cx.class_name(), state.type_number, Rc::clone(&state.view))
}

/// An event that was converted to the wrong class still answers the getters that both classes have. For
/// any other the game would read whatever lies in memory.
fn answer(cx: &mut Ctx, This(event): This<EventObject>) -> Answer<i64> {
    let found = event.view.answers.iter().find(|&&(getter, _)| getter == cx.method.name);
    let why = || format!("the event is a {}, which has no such value", event.view.class);
    found.map(|&(_, answer)| answer).ok_or_else(|| cx.unsupported(&why()))
}

pub(super) fn bind(b: &mut Bindings) {
    b.bind("GSEventController.IsEventWaiting", |cx: &mut Ctx| {
        cx.shared.inbox(cx.script.index).is_some_and(|inbox| !inbox.is_empty())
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
        if method.name == "Convert" {
            b.bind(&method.to_string(), convert);
        } else if method.returns == Some(coupler_script_api::Type::Int) {
            b.bind(&method.to_string(), answer);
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
            .filter(|&name| name.starts_with("GSEvent") && name != "GSEventController" && is_leaf(name));
        let mut numbers = std::collections::BTreeSet::new();
        for class in events {
            let number = EventView::new(class).type_number().unwrap_or_else(|| panic!("{class} has no type"));
            assert!(numbers.insert(number), "{class} shares its number");
        }
        assert_eq!(EventView::new("GSEventStoryPageButtonClick").type_number(), Some(30));
    }
}
