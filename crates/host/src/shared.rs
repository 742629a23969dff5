//! What all the scripts of a run have in common.

use std::collections::BTreeMap;
use std::rc::Rc;

use coupler_content::{Form, Strings};
use coupler_script_api::Role;
use coupler_world::{ScriptId, Text, World};

use crate::addon::Catalog;
use crate::api::core::events::Inbox;
use crate::capabilities::Capabilities;
use crate::{History, Traffic, api, render};

pub(crate) struct Shared {
    pub catalog: Catalog,
    pub capabilities: Capabilities,
    /// Its `order` is also that of `strings` and `inboxes`.
    pub history: History,
    /// Each script's language file. Texts outlive the scripts that wrote them.
    pub strings: Vec<Strings>,
    /// The language files of absent scripts and of earlier versions, by script and edition.
    pub kept_strings: BTreeMap<(ScriptId, u32), Strings>,
    /// The language file that the savegame keeps for the texts in it.
    pub saved_strings: Strings,
    /// A script that has ended has no inbox.
    pub inboxes: Vec<Option<Inbox>>,
    pub traffic: Traffic,
    /// The scripts' tick, which is 1 in their first turn and goes on during a pause.
    pub tick: u64,
    /// The AIs' tick, which counts only the ticks in which they have a turn.
    pub ai_tick: u64,
}

impl Shared {
    /// A script's place in the load order, unless it is absent.
    pub fn index_of(&self, script: ScriptId) -> Option<usize> {
        self.history.order.iter().position(|&other| other == script)
    }

    /// The scripts' ticks, with those before the run was saved.
    pub fn ticks_in_all(&self) -> u64 {
        self.history.ticks.saturating_add(self.tick)
    }

    /// What `GetTick` answers, and `Sleep` counts in.
    pub fn tick_of(&self, role: Role) -> u64 {
        if role == Role::Ai { self.ai_tick } else { self.tick }
    }

    pub fn inbox(&mut self, script: usize) -> Option<&mut Inbox> {
        self.inboxes.get_mut(script)?.as_mut()
    }

    /// Moves the world's new events to the scripts that they are for.
    pub fn deliver_events(&mut self, world: &mut World) {
        for event in world.take_events() {
            let view = Rc::new(api::view_event(&event));
            let recipient = event.recipient();
            // A test's inbox follows those of the scripts.
            for (&script, inbox) in
                self.history.order.iter().chain(&[ScriptId::OBSERVER]).zip(&mut self.inboxes)
            {
                if let Some(inbox) = inbox.as_mut().filter(|_| recipient.is_none_or(|only| only == script)) {
                    inbox.offer(&view);
                }
            }
        }
    }

    pub fn render(&self, world: &World, text: &Text) -> String {
        self.render_as(Form::Plain, world, text)
    }

    pub fn render_as(&self, form: Form, world: &World, text: &Text) -> String {
        let strings = match text {
            Text::Raw(raw) => return raw.clone(),
            &Text::Script { script, edition, .. } => {
                self.kept_strings.get(&(script, edition)).or_else(|| self.strings.get(self.index_of(script)?))
            }
            Text::Saved { .. } => Some(&self.saved_strings),
        };
        render::render(world, strings.unwrap_or(&Strings::default()), form, text)
    }
}
