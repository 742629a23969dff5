//! Reading Action 2.

use std::collections::BTreeSet;

use super::group::*;
use super::steps::StepsBuilder;
use super::{Constants, Groups, Layout, Operator, Scope, Size};
use crate::reader::{Overrun, Reader};

const FEATURES: u8 = 0x15;
const LAST_VEHICLE_FEATURE: u8 = 0x03;
const MOST_CARGOES: u8 = 16;

/// What the loader knows when it meets an Action 2.
pub trait Context {
    /// The NewGRF's version, from Action 8.
    fn version(&self) -> u8;
    fn has_sprite_sets(&self, feature: u8) -> bool;
    /// `None` for a set that is undefined or empty.
    fn sprite_set(&self, feature: u8, set: u16) -> Option<SpriteSet>;
    /// The game's cargo for an entry of the NewGRF's cargo table.
    fn cargo(&self, index: u8) -> Option<u8>;
}

/// A fault for which the game disables the NewGRF.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum GroupError {
    #[error("the Action 2 ends too soon")]
    Truncated,
    #[error("the sprite layout has flags {0:X}, which that sprite cannot have")]
    LayoutFlags(u16),
    #[error("the production callback has {count} {side}s, and the most is {MOST_CARGOES}")]
    TooManyCargoes { side: &'static str, count: u8 },
    #[error("the production callback names cargo {index:02X} as an {side} twice")]
    RepeatedCargo { side: &'static str, index: u8 },
}

impl From<Overrun> for GroupError {
    fn from(_: Overrun) -> Self {
        Self::Truncated
    }
}

/// Collects the groups of one NewGRF.
#[derive(Debug)]
pub struct GroupsBuilder {
    groups: Vec<Group>,
    /// What each of the NewGRF's IDs means at present. All features share them.
    named: [Option<GroupId>; 256],
    roots: BTreeSet<GroupId>,
    steps: StepsBuilder,
}

impl Default for GroupsBuilder {
    fn default() -> Self {
        Self {
            groups: Vec::new(),
            named: [None; 256],
            roots: BTreeSet::new(),
            steps: StepsBuilder::default(),
        }
    }
}

impl GroupsBuilder {
    /// Reads the bytes that follow the action's number.
    pub fn define(&mut self, sprite: u32, body: &[u8], context: &impl Context) -> Result<(), GroupError> {
        let reader = &mut Reader::new(body);
        let feature = reader.byte()?;
        if feature >= FEATURES {
            return Ok(());
        }
        let (id, form) = (reader.byte()?, reader.byte()?);
        let version = context.version();
        let kind = match (form, feature) {
            (0x81 | 0x82 | 0x85 | 0x86 | 0x89 | 0x8A, _) => {
                Some(Kind::Switch(self.switch(reader, form, version)?))
            }
            (0x80 | 0x83 | 0x84, _) => Some(Kind::Random(self.random(reader, form, feature, version)?)),
            (_, 0x00..=0x05 | 0x0B | 0x0D | 0x10 | 0x12 | 0x13) => {
                let loading = reader.byte()?;
                if !context.has_sprite_sets(feature) {
                    // The ID keeps its meaning here, whereas other useless groups undefine it.
                    return Ok(());
                }
                let mut entries =
                    |count| (0..count).map(|_| entry(reader, feature, context)).collect::<Result<_, _>>();
                Some(Kind::Real(Real { loaded: entries(form)?, loading: entries(loading)? }))
            }
            (_, 0x07 | 0x09 | 0x0F | 0x11 | 0x14) => {
                Some(Kind::Layout(Layout::read(reader, form, feature, context)?))
            }
            (0..=2, 0x0A) => Some(Kind::Production(production(reader, form, context)?)),
            _ => None,
        };
        self.named[usize::from(id)] =
            kind.as_ref().filter(|kind| !is_void(kind)).map(|_| GroupId(self.groups.len() as u32));
        self.groups.extend(kind.map(|kind| Group { sprite, feature, id, kind }));
        Ok(())
    }

    /// The group that an Action 3 names, at which a chain therefore starts.
    pub fn root(&mut self, id: u16) -> Option<GroupId> {
        self.lookup(id).inspect(|&root| _ = self.roots.insert(root))
    }

    /// The group that an ID stands for at this point of the file.
    fn lookup(&self, id: u16) -> Option<GroupId> {
        *self.named.get(usize::from(id))?
    }

    pub fn finish(mut self, constants: Constants) -> Groups {
        self.groups.shrink_to_fit();
        Groups { roots: self.roots.into_iter().collect(), ..Groups::new(self.groups, constants) }
    }

    fn target(&self, word: u16, version: u8) -> Target {
        match literal(word, version) {
            Some(value) => Target::Value(value),
            None => self.lookup(word).map_or(Target::Nothing, Target::Group),
        }
    }

    fn switch(&mut self, reader: &mut Reader, form: u8, version: u8) -> Result<Switch, Overrun> {
        let size = [Size::Byte, Size::Word, Size::Dword][usize::from(form >> 2 & 3)];
        self.steps.clear();
        let mut operator = Operator::Add;
        loop {
            let input = match reader.byte()? {
                0x7B => Input::Indirect(Variable::new(reader.byte()?)),
                0x7E => Input::Procedure(self.target(reader.byte()?.into(), version)),
                number => {
                    let variable = Variable::new(number);
                    Input::Variable {
                        variable,
                        parameter: if variable.has_parameter() { reader.byte()? } else { 0 },
                    }
                }
            };
            let flags = reader.byte()?;
            let mask = sized(reader, size)?;
            let mut scale = None;
            if flags & 0xC0 != 0 {
                // OpenTTD 15 reads a divisor of 0 as 1; earlier versions crash on it.
                let (add, divisor) = (sized(reader, size)?, sized(reader, size)?.max(1));
                scale =
                    (flags & 0xC0 != 0xC0).then_some(Scale { add, divisor, remainder: flags & 0x80 != 0 });
            }
            self.steps.push(Step { operator, input, shift: flags & 0x1F, mask, scale });
            if flags & 0x20 == 0 {
                break;
            }
            operator = Operator::new(reader.byte()?);
        }
        let (steps, count) = (self.steps.steps(), reader.byte()?);
        let mut ranges = Vec::with_capacity(count.into());
        for _ in 0..count {
            let target = self.target(reader.word()?, version);
            ranges.push(Range { target, low: sized(reader, size)?, high: sized(reader, size)? });
        }
        Ok(Switch {
            scope: scope(form),
            size,
            steps,
            ranges: ranges.into(),
            default: self.target(reader.word()?, version),
        })
    }

    fn random(&self, reader: &mut Reader, form: u8, feature: u8, version: u8) -> Result<Random, Overrun> {
        let relative = if form == 0x84 { Some(reader.byte()?) } else { None };
        let (triggers, first_bit, count) = (reader.byte()?, reader.byte()?, reader.byte()?);
        Ok(Random {
            scope: scope(form),
            relative: relative.filter(|_| feature <= LAST_VEHICLE_FEATURE),
            triggers: triggers & 0x7F,
            needs_all: triggers & 0x80 != 0,
            first_bit: first_bit % 32,
            targets: (0..count)
                .map(|_| Ok(self.target(reader.word()?, version)))
                .collect::<Result<_, _>>()?,
        })
    }
}

fn sized(reader: &mut Reader, size: Size) -> Result<u32, Overrun> {
    match size {
        Size::Byte => reader.byte().map(u32::from),
        Size::Word => reader.word().map(u32::from),
        Size::Dword => reader.dword(),
    }
}

fn scope(form: u8) -> Scope {
    if form & 2 == 0 { Scope::Own } else { Scope::Related }
}

/// The callback result that a word stands for. Before version 8, FF in the high byte marks one of 8 bits.
fn literal(word: u16, version: u8) -> Option<u16> {
    match word {
        0xFF00.. if version < 8 => Some(word & 0xFF),
        0x8000.. => Some(word & 0x7FFF),
        _ => None,
    }
}

fn entry(reader: &mut Reader, feature: u8, context: &impl Context) -> Result<Entry, Overrun> {
    let number = reader.word()?;
    Ok(match literal(number, context.version()) {
        Some(value) => Entry::Value(value),
        None => Entry::Set { number, sprites: context.sprite_set(feature, number) },
    })
}

/// A real group with no set, or with just one that is undefined, leaves its ID undefined.
fn is_void(kind: &Kind) -> bool {
    let Kind::Real(real) = kind else { return false };
    let first = real.entries().next();
    real.entries().all(|entry| Some(entry) == first && matches!(entry, Entry::Set { sprites: None, .. }))
}

fn production(reader: &mut Reader, version: u8, context: &impl Context) -> Result<Production, GroupError> {
    if version == 2 {
        let (inputs, outputs) =
            (named_terms(reader, "input", context)?, named_terms(reader, "output", context)?);
        return Ok(Production { version, inputs, outputs, again: Amount::Register(reader.byte()?) });
    }
    let mut terms = |count: u8, widen: fn(u16) -> i32| {
        let term = |slot| {
            let amount = if version == 0 {
                Amount::Fixed(widen(reader.word()?))
            } else {
                Amount::Register(reader.byte()?)
            };
            Ok(Term { cargo: Cargo::Slot(slot), amount })
        };
        (0..count).map(term).collect::<Result<Vec<_>, Overrun>>()
    };
    let (inputs, outputs) = (terms(3, |word| (word as i16).into())?, terms(2, i32::from)?);
    let again = reader.byte()?;
    let again = if version == 0 { Amount::Fixed(again.into()) } else { Amount::Register(again) };
    Ok(Production { version, inputs, outputs, again })
}

fn named_terms(
    reader: &mut Reader,
    side: &'static str,
    context: &impl Context,
) -> Result<Vec<Term>, GroupError> {
    let count = reader.byte()?;
    if count > MOST_CARGOES {
        return Err(GroupError::TooManyCargoes { side, count });
    }
    let (mut terms, mut seen) = (Vec::new(), Vec::new());
    for _ in 0..count {
        let index = reader.byte()?;
        let cargo = match context.cargo(index) {
            Some(slot) if seen.contains(&slot) => return Err(GroupError::RepeatedCargo { side, index }),
            Some(slot) => {
                seen.push(slot);
                Cargo::Game { slot, index }
            }
            None => Cargo::Absent { index },
        };
        terms.push(Term { cargo, amount: Amount::Register(reader.byte()?) });
    }
    Ok(terms)
}
