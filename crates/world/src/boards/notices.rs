//! What scripts send out and cannot take back: news and messages to the admin port.

use std::collections::{BTreeMap, VecDeque};

use serde::{Deserialize, Serialize};

use super::Target;
use crate::{CompanyId, Date, ScriptId, Text};

/// How many notices of each script the world keeps.
const KEPT: usize = 100;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct News {
    /// One of the `NT_` constants.
    pub kind: u8,
    pub text: Text,
    /// `None` for news to every company.
    pub company: Option<CompanyId>,
    pub target: Target,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Sent<T> {
    count: u64,
    latest: VecDeque<(Date, T)>,
}

/// Each script's latest notices of one kind.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Notices<T>(BTreeMap<ScriptId, Sent<T>>);

impl<T> Default for Notices<T> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<T> Notices<T> {
    /// A script's latest notices with their dates, oldest first.
    pub fn of(&self, script: ScriptId) -> impl DoubleEndedIterator<Item = &(Date, T)> {
        self.0.get(&script).into_iter().flat_map(|sent| &sent.latest)
    }

    /// How many the script has sent in all.
    pub fn count(&self, script: ScriptId) -> u64 {
        self.0.get(&script).map_or(0, |sent| sent.count)
    }

    pub(super) fn add(&mut self, script: ScriptId, date: Date, notice: T) {
        let sent = self.0.entry(script).or_insert(Sent { count: 0, latest: VecDeque::new() });
        if sent.latest.len() == KEPT {
            sent.latest.pop_front();
        }
        sent.count = sent.count.saturating_add(1);
        sent.latest.push_back((date, notice));
    }
}
