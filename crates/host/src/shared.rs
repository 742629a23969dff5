//! What all the scripts of a run have in common.

use std::rc::Rc;

use coupler_content::Strings;
use coupler_world::{Text, World};

use crate::addon::Catalog;
use crate::api::core::events::Inbox;
use crate::capabilities::Capabilities;
use crate::{api, render};

pub(crate) struct Shared {
    pub catalog: Catalog,
    pub capabilities: Capabilities,
    /// Each script's language file. Texts outlive the scripts that wrote them.
    pub strings: Vec<Strings>,
    /// The language file that the savegame keeps for the texts in it.
    pub saved_strings: Strings,
    /// A script that has ended has no inbox.
    pub inboxes: Vec<Option<Inbox>>,
    /// The scripts' tick, which is 1 in their first turn and goes on during a pause.
    pub tick: u64,
    pub seed: u64,
}

impl Shared {
    pub fn inbox(&mut self, script: usize) -> Option<&mut Inbox> {
        self.inboxes.get_mut(script)?.as_mut()
    }

    /// Moves the world's new events to the scripts that they are for.
    pub fn deliver_events(&mut self, world: &mut World) {
        for event in world.take_events() {
            let view = Rc::new(api::view_event(&event));
            let recipient = event.recipient().map(|script| usize::from(script.0));
            for (script, inbox) in self.inboxes.iter_mut().enumerate() {
                if let Some(inbox) = inbox.as_mut().filter(|_| recipient.is_none_or(|only| only == script)) {
                    inbox.push_back(Rc::clone(&view));
                }
            }
        }
    }

    pub fn render(&self, world: &World, text: &Text) -> String {
        let strings = match text {
            Text::Raw(raw) => return raw.clone(),
            Text::Script { script, .. } => &self.strings[usize::from(script.0)],
            Text::Saved { .. } => &self.saved_strings,
        };
        render::render(world, strings, text)
    }
}
