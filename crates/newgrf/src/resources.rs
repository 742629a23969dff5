//! Resource management: NewGRFs claim vehicle IDs, sprites and cargo slots, and learn who has them.

use std::fmt;
use std::ops::Range;

use crate::definitions::original_cargoes;
use crate::variables::SpriteBases;
use crate::{Environment, Origin, feature};

/// Sprites of a layout have 14 bits, so reserved ones must end below this.
pub const SPRITE_LIMIT: u32 = 16384;
/// The original engines of each kind, which are the IDs that can be claimed.
const VEHICLES: [usize; 4] = [116, 88, 11, 41];
/// In TTDPatch, cargo IDs from here stand for the bits of refit masks.
const FIRST_CARGO_BIT: usize = 0x20;

/// Whose rules resource management follows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum GrmProfile {
    #[default]
    OpenTtd,
    TtdPatch,
}

/// The operations of resource management, in the order of their numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operation {
    Reserve,
    Find,
    Check,
    Mark,
    NoFailFind,
    NoFailCheck,
    GetOwner,
    Unknown(u8),
}

impl Operation {
    pub(crate) fn from_number(number: u8) -> Self {
        use Operation::*;
        let known = [Reserve, Find, Check, Mark, NoFailFind, NoFailCheck, GetOwner];
        known.get(usize::from(number)).copied().unwrap_or(Unknown(number))
    }

    /// It takes what it finds.
    pub fn claims(self) -> bool {
        matches!(self, Self::Reserve | Self::Mark)
    }

    /// It answers a shortage with -1, and leaves the NewGRF active.
    pub fn never_fails(self) -> bool {
        matches!(self, Self::NoFailFind | Self::NoFailCheck)
    }
}

impl fmt::Display for Operation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Reserve => "reserve",
            Self::Find => "find",
            Self::Check => "check",
            Self::Mark => "mark",
            Self::NoFailFind => "no-fail find",
            Self::NoFailCheck => "no-fail check",
            Self::GetOwner => "get owner",
            Self::Unknown(number) => return write!(f, "operation {number:02X}"),
        })
    }
}

/// What one ID of a feature is called.
pub fn resource_name(feature: u8) -> &'static str {
    match feature {
        feature::TRAINS => "train ID",
        feature::ROAD_VEHICLES => "road vehicle ID",
        feature::SHIPS => "ship ID",
        feature::AIRCRAFT => "aircraft ID",
        feature::GLOBAL => "sprite",
        feature::CARGOES => "cargo ID",
        _ => "unknown resource",
    }
}

/// What a NewGRF asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Question {
    pub operation: Operation,
    /// 08 stands for sprites.
    pub feature: u8,
    pub count: u16,
    /// What the target parameter held: the ID to check, mark or ask about.
    pub given: u32,
}

/// What comes of a [`Question`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    Value(u32),
    /// The target keeps its value.
    Unchanged,
    Unavailable(Shortage),
}

/// One operation as it was decided.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Request {
    pub sprite: u32,
    pub question: Question,
    pub answer: Answer,
}

impl Request {
    /// What the NewGRF gets in its target. `None` if it is disabled instead.
    pub fn result(&self) -> Option<u32> {
        match self.answer {
            Answer::Value(value) => Some(value),
            Answer::Unchanged => Some(self.question.given),
            Answer::Unavailable(_) => self.question.operation.never_fails().then_some(u32::MAX),
        }
    }
}

/// A run of IDs that a NewGRF holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Claim {
    pub origin: Origin,
    pub feature: u8,
    pub first: u32,
    pub count: u16,
}

/// Who has an ID.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holder {
    Grf(Origin),
    /// One of the climate's own cargoes.
    Climate,
}

/// Displays so that the owner's name can follow after "by".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shortage {
    pub feature: u8,
    pub count: u16,
    /// Where the block had to start. `None` if any would have done.
    pub first: Option<u32>,
    /// An ID that is in the way, and who has it.
    pub obstacle: Option<(u32, Holder)>,
}

impl Shortage {
    /// The claim that is in the way, if it is a NewGRF's.
    pub fn owner(&self) -> Option<Origin> {
        match self.obstacle? {
            (_, Holder::Grf(origin)) => Some(origin),
            (_, Holder::Climate) => None,
        }
    }
}

impl fmt::Display for Shortage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, count) = (resource_name(self.feature), self.count);
        let number =
            |id: u32| if self.feature == feature::GLOBAL { id.to_string() } else { format!("{id:02X}") };
        match (self.first, self.obstacle) {
            (Some(first), None) if count == 1 => write!(f, "{name} {} is out of range", number(first))?,
            (Some(first), None) => write!(f, "{count} {name}s from {} are out of range", number(first))?,
            (Some(_), Some(_)) => {}
            (None, _) if count == 1 => write!(f, "no {name} is free")?,
            (None, _) => write!(f, "no {count} {name}s in a row are free")?,
        }
        if self.feature == feature::GLOBAL {
            write!(f, " below {SPRITE_LIMIT}")?;
        }
        let Some((id, holder)) = self.obstacle else { return Ok(()) };
        let lead = if self.first.is_none() { ": " } else { "" };
        let by = if holder == Holder::Climate { " by the climate" } else { "" };
        write!(f, "{lead}{name} {} is taken{by}", number(id))
    }
}

/// Who holds what, for one whole load.
#[derive(Debug)]
pub(crate) struct Tables {
    profile: GrmProfile,
    has_engine_pool: bool,
    vehicles: [Vec<Option<Holder>>; 4],
    cargoes: Vec<Option<Holder>>,
    /// The number of the next sprite to be loaded or, in OpenTTD, reserved.
    pub cursor: u32,
    /// TTDPatch reserves from a block of its own.
    reserved_until: u32,
    pub claims: Vec<Claim>,
}

impl Tables {
    pub fn new(environment: &Environment) -> Self {
        let mut cargoes = vec![None; 0x80];
        if environment.grm == GrmProfile::TtdPatch {
            cargoes.truncate(2 * FIRST_CARGO_BIT);
            for (slot, _, bit) in original_cargoes(environment.climate) {
                cargoes[slot] = Some(Holder::Climate);
                cargoes[FIRST_CARGO_BIT + usize::from(bit)] = Some(Holder::Climate);
            }
        }
        let cursor = SpriteBases::of(environment.version).free;
        Self {
            profile: environment.grm,
            has_engine_pool: environment.settings.dynamic_engines != 0,
            vehicles: VEHICLES.map(|count| vec![None; count]),
            cargoes,
            cursor,
            reserved_until: cursor,
            claims: Vec::new(),
        }
    }

    /// Carries out an operation. `grfid` gives the number of the NewGRF at a place in the order.
    pub fn answer(&mut self, question: Question, origin: Origin, grfid: impl Fn(usize) -> u32) -> Answer {
        use Operation::*;
        let Question { operation, feature, count, given } = question;
        let is_game = self.profile == GrmProfile::OpenTtd;
        let table = match feature {
            _ if !is_game && matches!(operation, Unknown(_)) => return Answer::Unchanged,
            feature::GLOBAL => return self.sprites(question, origin, grfid),
            feature::CARGOES => &mut self.cargoes,
            feature::TRAINS..=feature::AIRCRAFT if is_game && self.has_engine_pool => {
                return Answer::Value(if matches!(operation, Check | Mark) { given } else { 0 });
            }
            feature::TRAINS..=feature::AIRCRAFT => &mut self.vehicles[usize::from(feature)],
            _ => return Answer::Unchanged,
        };
        if operation == GetOwner {
            return Answer::Value(match table.get(given as usize) {
                Some(Some(Holder::Grf(owner))) => grfid(owner.grf),
                _ => 0,
            });
        }
        let is_placed = matches!(operation, Check | Mark) || (operation == NoFailCheck && !is_game);
        let first = is_placed.then_some(given);
        let block =
            if is_game && count == 0 { empty_block(table, first) } else { block(table, first, count) };
        let Some(block) = block else {
            return Answer::Unavailable(Shortage {
                feature,
                count,
                first,
                obstacle: obstacle(table, first, count),
            });
        };
        if operation.claims() && count > 0 {
            table[block.clone()].fill(Some(Holder::Grf(origin)));
            self.claims.push(Claim { origin, feature, first: block.start as u32, count });
        }
        if is_placed && !is_game { Answer::Unchanged } else { Answer::Value(block.start as u32) }
    }

    fn sprites(&mut self, question: Question, origin: Origin, grfid: impl Fn(usize) -> u32) -> Answer {
        use Operation::*;
        let Question { operation, feature, count, given } = question;
        let mut claims = self.claims.iter().rev().filter(|claim| claim.feature == feature);
        let next = match (self.profile, operation) {
            (GrmProfile::OpenTtd, Reserve) => &mut self.cursor,
            (GrmProfile::OpenTtd, Find) => return Answer::Value(self.cursor),
            (GrmProfile::TtdPatch, Reserve | Find | NoFailFind) => &mut self.reserved_until,
            (GrmProfile::TtdPatch, GetOwner) => {
                let claim = claims.find(|it| (it.first..it.first + u32::from(it.count)).contains(&given));
                return Answer::Value(claim.map_or(0, |claim| grfid(claim.origin.grf)));
            }
            _ => return Answer::Unchanged,
        };
        let first = *next;
        if first.saturating_add(count.into()) >= SPRITE_LIMIT {
            let obstacle = claims.max_by_key(|it| it.count).map(|it| (it.first, Holder::Grf(it.origin)));
            return Answer::Unavailable(Shortage { feature, count, first: None, obstacle });
        }
        if operation == Reserve && count > 0 {
            *next += u32::from(count);
            self.claims.push(Claim { origin, feature, first, count });
        }
        Answer::Value(first)
    }
}

/// The free block at `first`, or the lowest one.
fn block(table: &[Option<Holder>], first: Option<u32>, count: u16) -> Option<Range<usize>> {
    let free = |start: usize| {
        let block = start..start.checked_add(count.into())?;
        table.get(block.clone())?.iter().all(Option::is_none).then_some(block)
    };
    first.map_or_else(|| (0..table.len()).find_map(free), |first| free(first as usize))
}

/// OpenTTD finds a block of no IDs only where it has just met one that is not free.
fn empty_block(table: &[Option<Holder>], first: Option<u32>) -> Option<Range<usize>> {
    let start = match first {
        Some(first) => table.get(first as usize).is_none_or(Option::is_some).then_some(first as usize)?,
        None => table.iter().position(Option::is_some)? + 1,
    };
    Some(start..start)
}

/// The first held ID of a block. Where any block would have done, a NewGRF is named before the climate.
fn obstacle(table: &[Option<Holder>], first: Option<u32>, count: u16) -> Option<(u32, Holder)> {
    let mut held = (0..).zip(table).filter_map(|(id, holder)| Some((id, (*holder)?)));
    match first {
        Some(first) => held.find(|&(id, _)| id >= first && id - first < count.into()),
        None => held.min_by_key(|&(_, holder)| holder == Holder::Climate),
    }
}
