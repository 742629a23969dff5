//! The NewGRFs of a run or a check.

use anstyle::AnsiColor;
use serde::Serialize;

use crate::layout::{cell, table};
use crate::text::{BOLD, DIM};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum NewGrfStatus {
    #[default]
    Active,
    Disabled,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct NewGrf {
    /// Eight hexadecimal digits in the order of the file. All zeros for a file that has none.
    pub grfid: String,
    pub name: String,
    pub status: NewGrfStatus,
    /// Why it is disabled.
    pub reason: Option<String>,
    pub disabled_by: Vec<Culprit>,
    /// It is disabled, but what it had changed by then stays changed.
    pub partly_loaded: bool,
    pub path: String,
    /// Absent for a file that the game drops from its list.
    pub md5: Option<String>,
    pub version: u32,
    /// As it was given them.
    pub parameters: Vec<u32>,
}

/// A NewGRF that is the cause of another's being disabled.
#[derive(Clone, Debug, Serialize)]
pub struct Culprit {
    pub grfid: String,
    pub path: String,
    /// Its sprite that acted. Absent where its presence was enough.
    pub sprite: Option<u32>,
}

pub(crate) fn summary(newgrfs: &[NewGrf]) -> Option<String> {
    let header = ["NewGRF", "GRFID", "Status", "File"].map(|name| cell(name).styled(BOLD));
    let rows = newgrfs.iter().map(|grf| {
        let status = match grf.status {
            NewGrfStatus::Active => cell("active").styled(AnsiColor::Green.on_default()),
            NewGrfStatus::Disabled => cell("disabled").styled(AnsiColor::Red.on_default()),
        };
        vec![cell(&grf.name), cell(&grf.grfid), status, cell(&grf.path).styled(DIM)]
    });
    (!newgrfs.is_empty())
        .then(|| table("", &[header.into()].into_iter().chain(rows).collect::<Vec<_>>(), false))
}
