//! When vehicles call at a station. A town with a train every few months is unserved and unfed in between.

use serde::{Deserialize, Serialize};

use crate::Date;

/// Calls at even intervals. The default is one every day.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Rhythm {
    /// The days without a call between two calls.
    gap: u16,
    /// The day of any one of them.
    anchor: Date,
}

impl Rhythm {
    pub fn new(calls_a_day: f64, last_call: Date) -> Self {
        Self { gap: (1.0 / calls_a_day - 1.0).round() as u16, anchor: last_call }
    }

    pub fn days_since_call(self, today: Date) -> u32 {
        (i64::from(today.0) - i64::from(self.anchor.0)).rem_euclid(i64::from(self.gap) + 1) as u32
    }

    /// Whether a vehicle has called in the days that end with today.
    pub fn has_called(self, today: Date, days: u8) -> bool {
        self.days_since_call(today) < days.max(1).into()
    }
}
