//! Action 2 groups as a NewGRF wrote them.

use super::{BOARD_VARIABLE, Layout, Operator, Registers, Scope, Size, Steps};

/// A group's place among those of its NewGRF. A group refers only to earlier ones, so chains have no cycles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct GroupId(pub(super) u32);

impl GroupId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// Where a branch leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Target {
    /// An ID that was not defined at that point.
    Nothing,
    Value(u16),
    Group(GroupId),
}

/// One Action 2.
#[derive(Clone, Debug)]
pub struct Group {
    /// The number of the sprite that defines it.
    pub sprite: u32,
    pub feature: u8,
    /// The NewGRF's own ID for it, which later groups may take over.
    pub id: u8,
    pub kind: Kind,
}

/// The forms of Action 2.
#[derive(Clone, Debug)]
pub enum Kind {
    Real(Real),
    Switch(Switch),
    Random(Random),
    Layout(Layout),
    Production(Production),
}

/// The sprites of one set of an Action 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SpriteSet {
    pub first: u32,
    pub count: u32,
}

/// The graphics of a vehicle, station, cargo or the like, by load.
#[derive(Clone, Debug)]
pub struct Real {
    pub loaded: Vec<Entry>,
    pub loading: Vec<Entry>,
}

impl Real {
    pub(super) fn entries(&self) -> impl Iterator<Item = Entry> {
        self.loaded.iter().chain(&self.loading).copied()
    }
}

/// What a real group lists: a callback's result, or sprites.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    Value(u16),
    /// `sprites` is `None` if no Action 1 had defined the set.
    Set {
        number: u16,
        sprites: Option<SpriteSet>,
    },
}

/// A variational group: it computes a value and branches on it, or returns it if there are no ranges.
#[derive(Clone, Debug)]
pub struct Switch {
    pub scope: Scope,
    pub size: Size,
    pub steps: Steps,
    /// In the order of the file. Where they overlap, the first wins.
    pub ranges: Box<[Range]>,
    pub default: Target,
}

impl Switch {
    pub(super) fn branch(&self, value: u32) -> Target {
        self.range(value).map_or(self.default, |range| range.target)
    }

    pub(super) fn range(&self, value: u32) -> Option<&Range> {
        self.ranges.iter().find(|range| (range.low..=range.high).contains(&value))
    }

    /// Whether it branches on the number of the callback.
    pub(super) fn is_on_callback(&self) -> bool {
        self.steps.iter().next_back().is_some_and(|last| {
            matches!(last.input, Input::Variable { variable: Variable::Callback, .. })
                && (self.steps.len() == 1 || last.operator == Operator::Replace)
        })
    }

    /// Where the game goes when a variable is not available.
    pub fn escape(&self) -> Target {
        self.ranges.first().map_or(self.default, |range| range.target)
    }

    pub fn targets(&self) -> impl Iterator<Item = Target> {
        self.ranges.iter().map(|range| range.target).chain([self.default])
    }
}

/// A case of a switch. Both ends count.
#[derive(Clone, Copy, Debug)]
pub struct Range {
    pub low: u32,
    pub high: u32,
    pub target: Target,
}

/// One operation of a switch: read, adjust, and combine with the value so far.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub operator: Operator,
    pub input: Input,
    pub shift: u8,
    pub mask: u32,
    pub scale: Option<Scale>,
}

impl Step {
    /// The operand that a value read from the input becomes.
    pub(super) fn adjust(&self, size: Size, read: u32) -> u32 {
        let masked = (read >> self.shift) & self.mask;
        let Some(Scale { add, divisor, remainder }) = self.scale else { return masked };
        let sum = size.signed(masked).wrapping_add(size.signed(add));
        let divisor = size.signed(divisor);
        size.cut(if remainder { sum.wrapping_rem(divisor) } else { sum.wrapping_div(divisor) } as u32)
    }
}

/// An addition followed by a signed division.
#[derive(Clone, Copy, Debug)]
pub struct Scale {
    pub add: u32,
    /// Never 0.
    pub divisor: u32,
    pub remainder: bool,
}

/// What a step of a switch reads.
#[derive(Clone, Copy, Debug)]
pub enum Input {
    Variable {
        variable: Variable,
        parameter: u8,
    },
    /// Variable 7B: the value so far is the parameter.
    Indirect(Variable),
    Procedure(Target),
}

/// A variable, told apart by who answers it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variable {
    Callback,
    Var10,
    Var18,
    AllOnes,
    /// The value of the switch that ended last.
    LastValue,
    /// Random bits and waiting triggers.
    Random,
    Board,
    Storage,
    Register,
    Parameter,
    Global(u8),
    /// A variable of the industry, tile or town.
    Object(u8),
}

impl Variable {
    #[inline]
    pub fn new(number: u8) -> Self {
        match number {
            0x0C => Self::Callback,
            0x10 => Self::Var10,
            0x18 => Self::Var18,
            0x1A => Self::AllOnes,
            0x1C => Self::LastValue,
            0x5F => Self::Random,
            BOARD_VARIABLE => Self::Board,
            0x7C => Self::Storage,
            0x7D => Self::Register,
            0x7F => Self::Parameter,
            ..0x40 => Self::Global(number),
            _ => Self::Object(number),
        }
    }

    #[inline]
    pub fn number(self) -> u8 {
        match self {
            Self::Callback => 0x0C,
            Self::Var10 => 0x10,
            Self::Var18 => 0x18,
            Self::AllOnes => 0x1A,
            Self::LastValue => 0x1C,
            Self::Random => 0x5F,
            Self::Board => BOARD_VARIABLE,
            Self::Storage => 0x7C,
            Self::Register => 0x7D,
            Self::Parameter => 0x7F,
            Self::Global(number) | Self::Object(number) => number,
        }
    }

    /// Variables 60 to 7F have a parameter, and some of them take more from registers 100 to 10F.
    pub fn has_parameter(self) -> bool {
        (0x60..0x80).contains(&self.number())
    }
}

/// A choice by random bits.
#[derive(Clone, Debug)]
pub struct Random {
    pub scope: Scope,
    /// For vehicles, which one of the consist supplies the bits.
    pub relative: Option<u8>,
    pub triggers: u8,
    /// Whether every trigger must be waiting, or any one.
    pub needs_all: bool,
    /// Below 32.
    pub first_bit: u8,
    pub targets: Vec<Target>,
}

impl Random {
    pub(super) fn mask(&self) -> u32 {
        (self.targets.len().saturating_sub(1) as u32) << self.first_bit
    }

    pub(super) fn choice(&self, bits: u32) -> usize {
        ((bits & self.mask()) >> self.first_bit) as usize
    }
}

/// What a production callback takes and makes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Production {
    pub version: u8,
    pub inputs: Vec<Term>,
    pub outputs: Vec<Term>,
    pub again: Amount,
}

impl Production {
    /// Those that it reads.
    pub fn registers(&self) -> impl Iterator<Item = u8> {
        let amounts = self.inputs.iter().chain(&self.outputs).map(|term| term.amount).chain([self.again]);
        amounts.filter_map(|amount| match amount {
            Amount::Register(register) => Some(register),
            Amount::Fixed(_) => None,
        })
    }
}

/// One cargo that a production result takes or adds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Term {
    pub cargo: Cargo,
    pub amount: Amount,
}

/// How a production result names a cargo.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cargo {
    /// The industry's n-th input or output, in versions 0 and 1.
    Slot(u8),
    /// Entry `index` of the NewGRF's cargo table, which is the game's cargo `slot`.
    Game { slot: u8, index: u8 },
    /// An entry of the cargo table that the game does not have.
    Absent { index: u8 },
}

/// Version 0 has fixed amounts, and later ones name registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Amount {
    Fixed(i32),
    Register(u8),
}

impl Amount {
    #[inline]
    pub fn get(self, registers: &Registers) -> i32 {
        match self {
            Self::Fixed(amount) => amount,
            Self::Register(register) => registers.get(register.into()) as i32,
        }
    }
}
