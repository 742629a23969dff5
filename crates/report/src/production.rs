//! What industries made, a traced callback, and their parts of the summary.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::Serialize;

use crate::Site;
use crate::layout::{cell, counted, grouped, one_line, table};
use crate::text::BOLD;

/// How many industries the summary names for each cargo.
const EXAMPLES: usize = 2;

/// The industries at the end of a run. Totals are since the savegame, which may be before a run save.
#[derive(Debug, Serialize)]
pub struct Production {
    pub cargoes: Vec<CargoMade>,
    pub industries: Vec<Industry>,
    /// The types of NewGRFs.
    pub types: Vec<IndustryType>,
    pub town_storage: Vec<TownStorage>,
    /// Whether a NewGRF defines any type. Otherwise the summary of a run with scripts leaves production out.
    #[serde(skip)]
    pub is_from_newgrfs: bool,
}

#[derive(Debug, Serialize)]
pub struct CargoMade {
    /// The label.
    pub cargo: String,
    pub cargo_name: String,
    /// With that of industries that have closed.
    pub produced: u64,
}

#[derive(Debug, Serialize)]
pub struct Industry {
    pub id: u16,
    pub name: String,
    pub r#type: u8,
    pub type_name: String,
    pub x: u32,
    pub y: u32,
    pub built: String,
    /// 16 is normal, and 0 is about to close.
    pub level: u8,
    pub inputs: Vec<Stock>,
    pub outputs: Vec<Output>,
    /// What its NewGRF adds to its window.
    pub text: Option<String>,
    /// Persistent storage, up to the last register that is not 0.
    pub storage: Vec<i32>,
}

#[derive(Debug, Serialize)]
pub struct Stock {
    pub cargo: String,
    pub waiting: u16,
    /// What its NewGRF puts after the cargo's name.
    pub text: Option<String>,
}

#[derive(Debug, Serialize)]
pub struct Output {
    #[serde(flatten)]
    pub stock: Stock,
    pub last_month: u32,
    pub transported_last_month: u32,
    pub produced: u64,
}

/// A type as the funding window shows it.
#[derive(Debug, Serialize)]
pub struct IndustryType {
    pub id: u8,
    pub name: String,
    pub inputs: Vec<Listed>,
    pub outputs: Vec<Listed>,
    pub text: Option<String>,
}

#[derive(Debug, Serialize)]
pub struct Listed {
    pub cargo: String,
    pub text: Option<String>,
}

#[derive(Debug, Serialize)]
pub struct TownStorage {
    pub town: Site,
    pub grfid: String,
    pub storage: Vec<i32>,
}

/// One call of a callback, step by step.
#[derive(Debug, Serialize)]
pub struct Trace {
    pub newgrf: String,
    pub callback: u16,
    pub subject: String,
    pub date: String,
    /// Whether the run made no such call, so that one was made at its end, without any effect.
    pub staged: bool,
    pub lines: Vec<String>,
}

impl Production {
    pub(crate) fn summary(&self) -> Option<String> {
        let mut cargoes: Vec<_> = self.cargoes.iter().filter(|it| it.produced > 0).collect();
        cargoes.sort_by_key(|cargo| Reverse(cargo.produced));
        let total = cargoes.iter().fold(0u64, |sum, cargo| sum.saturating_add(cargo.produced));
        let (count, kinds) = (self.industries.len() as u64, cargoes.len() as u64);
        let made = match total {
            0 => "nothing".into(),
            _ => format!("{} of {}", counted(total, "unit", "units"), counted(kinds, "cargo", "cargoes")),
        };
        let heading =
            format!("{BOLD}Production{BOLD:#} of {}: {made}\n", counted(count, "industry", "industries"));
        let row = |cargo: &&CargoMade| {
            vec![
                cell(&cargo.cargo_name),
                cell(grouped(cargo.produced)).right(),
                cell(self.makers(&cargo.cargo)),
            ]
        };
        let rows: Vec<_> = cargoes.iter().map(row).collect();
        (total > 0 || self.is_from_newgrfs).then(|| heading + &table("  ", &rows, true) + &self.idle())
    }

    /// The industries that made the most of a cargo.
    fn makers(&self, label: &str) -> String {
        let made = |industry: &Industry| {
            industry.outputs.iter().find(|it| it.stock.cargo == label).map(|it| it.produced)
        };
        let mut makers: Vec<_> =
            self.industries.iter().filter_map(|it| Some((made(it).filter(|&n| n > 0)?, it))).collect();
        makers.sort_by_key(|&(amount, _)| Reverse(amount));
        let named =
            makers.iter().take(EXAMPLES).map(|(amount, it)| format!("{} {}", it.name, grouped(*amount)));
        let rest =
            (makers.len() > EXAMPLES).then(|| format!("{} more", grouped((makers.len() - EXAMPLES) as u64)));
        named.chain(rest).collect::<Vec<_>>().join(", ")
    }

    /// A line on the industries that have outputs and made nothing, as they do until cargo reaches them.
    fn idle(&self) -> String {
        let is_idle = |it: &&Industry| !it.outputs.is_empty() && it.outputs.iter().all(|it| it.produced == 0);
        let mut types = BTreeMap::<_, u64>::new();
        self.industries.iter().filter(is_idle).for_each(|it| *types.entry(&it.type_name).or_default() += 1);
        let count = grouped(types.values().sum());
        let names = types.keys().map(|name| name.as_str()).collect::<Vec<_>>().join(", ");
        if types.is_empty() {
            String::new()
        } else {
            table("  ", &[vec![cell(format!("{count} made nothing: {names}"))]], true)
        }
    }
}

impl Trace {
    pub fn summary(&self) -> String {
        let when = if self.staged { "asked at the end, as the run made no such call" } else { "on" };
        let date = if self.staged { "" } else { &self.date };
        let heading = one_line(&format!("{} of {}, {when} {date}", self.subject, self.newgrf));
        self.lines
            .iter()
            .fold(format!("{BOLD}Trace{BOLD:#} for {heading}\n"), |text, line| text + "  " + line + "\n")
    }
}
