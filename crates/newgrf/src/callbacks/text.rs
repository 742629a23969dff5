//! Chains as text. IDs of variables, registers and cargoes are hexadecimal, as in the NewGRF specification;
//! values are decimal unless marked `0x`.

use super::names::{object_name, variable_name};
use super::*;

impl Groups {
    /// The groups that one callback, or any, may enter, each before those that it leads to.
    pub fn text(&self, root: GroupId, callback: Option<u16>) -> String {
        let mut text = String::new();
        for id in self.reachable(root, callback) {
            text += &format!("{}\n", heading(&self[id]));
            self.body(&self[id]).iter().for_each(|line| text += &format!("  {line}\n"));
        }
        text
    }

    fn body(&self, group: &Group) -> Vec<String> {
        match &group.kind {
            Kind::Switch(switch) => {
                let steps = switch
                    .steps
                    .iter()
                    .enumerate()
                    .map(|(index, step)| self.step_text(group, &step, index == 0));
                let ranges = switch.ranges.iter().map(|range| {
                    format!("{} -> {}", span(range, |it| switch.number(it)), self.target_text(range.target))
                });
                let last = if switch.ranges.is_empty() {
                    "return value".to_owned()
                } else {
                    format!("otherwise -> {}", self.target_text(switch.default))
                };
                steps.chain(ranges).chain([last]).collect()
            }
            Kind::Random(random) => {
                let (mut lines, mut low) = (Vec::new(), 0);
                for run in random.targets.chunk_by(PartialEq::eq) {
                    let range = Range { low, high: low + run.len() as u32 - 1, target: run[0] };
                    lines.push(format!("{} -> {}", span(&range, number), self.target_text(range.target)));
                    low = range.high + 1;
                }
                lines
            }
            Kind::Real(real) => {
                let sides = [("loaded", &real.loaded), ("loading", &real.loading)];
                let lines = sides
                    .into_iter()
                    .flat_map(|(side, entries)| entries.iter().map(move |entry| (side, entry)));
                let line = |(side, entry): (&str, &Entry)| match *entry {
                    Entry::Value(value) => format!("{side}: result {}", number(value.into())),
                    Entry::Set { number, sprites } => {
                        format!("{side}: {}", image(Image::Set { number, sprites }))
                    }
                };
                lines.map(line).collect()
            }
            Kind::Layout(layout) => layout.sprites().map(layout_sprite).collect(),
            Kind::Production(production) => production_lines(production, |amount| match amount {
                Amount::Fixed(amount) => amount.to_string(),
                Amount::Register(register) => format!("register[{register:02X}]"),
            }),
        }
    }

    pub(crate) fn target_text(&self, target: Target) -> String {
        match target {
            Target::Nothing => "nothing".to_owned(),
            Target::Value(value) => format!("result {}", number(value.into())),
            Target::Group(id) => format!("sprite {}", self[id].sprite),
        }
    }

    pub(super) fn step_text(&self, group: &Group, step: &Step, is_first: bool) -> String {
        let Kind::Switch(Switch { scope, size, .. }) = group.kind else { return String::new() };
        let is_store = matches!(step.operator, Operator::StoreRegister | Operator::StorePersistent);
        let operand = match step.input {
            Input::Variable { variable: Variable::AllOnes, .. } if is_store => {
                format!("{:02X}", step.adjust(size, u32::MAX))
            }
            Input::Variable { variable: Variable::AllOnes, .. } => number(step.adjust(size, u32::MAX)),
            Input::Variable { variable, parameter } => adjusted(
                variable_text(group.feature, scope, variable, &format!("{parameter:02X}")),
                step,
                size,
            ),
            Input::Indirect(variable) => {
                adjusted(variable_text(group.feature, scope, variable, "value"), step, size)
            }
            Input::Procedure(target) => adjusted(format!("call({})", self.target_text(target)), step, size),
        };
        let assign = |sign: &str| format!("value {sign}= {operand}");
        let function = |name: &str| format!("value = {name}(value, {operand})");
        match step.operator {
            _ if is_first => assign(""),
            Operator::Replace => assign(""),
            Operator::Add => assign("+"),
            Operator::Subtract => assign("-"),
            Operator::Multiply => assign("*"),
            Operator::SignedDivide => assign("/"),
            Operator::SignedRemainder => assign("%"),
            Operator::And => assign("&"),
            Operator::Or => assign("|"),
            Operator::Xor => assign("^"),
            Operator::ShiftLeft => assign("<<"),
            Operator::SignedShiftRight => assign(">>"),
            Operator::ShiftRight => assign(">>>"),
            Operator::SignedMin => function("min"),
            Operator::SignedMax => function("max"),
            Operator::SignedCompare => function("compare"),
            Operator::Min => function("unsigned_min"),
            Operator::Max => function("unsigned_max"),
            Operator::Compare => function("unsigned_compare"),
            Operator::Divide => function("unsigned_divide"),
            Operator::Remainder => function("unsigned_remainder"),
            Operator::RotateRight => function("rotate_right"),
            Operator::StoreRegister => format!("register[{operand}] = value"),
            Operator::StorePersistent => format!("storage[{operand}] = value"),
        }
    }
}

pub(super) fn heading(group: &Group) -> String {
    let what = match &group.kind {
        Kind::Real(_) => "sprite sets".to_owned(),
        Kind::Layout(_) => "sprite layout".to_owned(),
        Kind::Production(production) => format!("production, version {}", production.version),
        Kind::Switch(switch) => {
            let size = match switch.size {
                Size::Byte => ", in bytes",
                Size::Word => ", in words",
                Size::Dword => "",
            };
            format!("switch on {}{size}", object_name(group.feature, switch.scope))
        }
        Kind::Random(random) => {
            let object = match random.relative {
                Some(place) => format!("vehicle {place:02X} of the consist"),
                None => object_name(group.feature, random.scope).to_owned(),
            };
            let triggers = match (random.triggers, random.needs_all) {
                (0, false) => String::new(),
                (triggers, all) => {
                    format!(", drawn again on {} of triggers 0x{triggers:X}", if all { "all" } else { "any" })
                }
            };
            format!("random bits 0x{:X} of {object}{triggers}", random.mask())
        }
    };
    format!("sprite {}: {what}", group.sprite)
}

/// Small values, negative ones included, read best in decimal, and others are mostly bits.
pub(super) fn number(value: u32) -> String {
    match value as i32 {
        small @ -9999..=9999 => small.to_string(),
        _ => format!("0x{value:X}"),
    }
}

impl Switch {
    /// One of its values. Callbacks are known by their hexadecimal numbers.
    pub(super) fn number(&self, value: u32) -> String {
        if self.is_on_callback() { format!("0x{value:X}") } else { number(value) }
    }
}

pub(super) fn span(range: &Range, number: impl Fn(u32) -> String) -> String {
    if range.low == range.high {
        number(range.low)
    } else {
        format!("{}..{}", number(range.low), number(range.high))
    }
}

fn variable_text(feature: u8, scope: Scope, variable: Variable, parameter: &str) -> String {
    let id = variable.number();
    let name = variable_name(feature, scope, id).map(|name| format!(" \"{name}\"")).unwrap_or_default();
    match variable {
        Variable::Register => format!("register[{parameter}]"),
        Variable::Storage => format!("storage[{parameter}]"),
        Variable::Parameter => format!("parameter[{parameter}]"),
        _ if variable.has_parameter() => format!("var {id:02X}[{parameter}]{name}"),
        _ => format!("var {id:02X}{name}"),
    }
}

fn adjusted(mut text: String, step: &Step, size: Size) -> String {
    if step.shift != 0 {
        text += &format!(" >> {}", step.shift);
    }
    if step.mask != size.cut(u32::MAX) {
        text += &format!(" & 0x{:X}", step.mask);
    }
    let Some(Scale { add, divisor, remainder }) = step.scale else { return text };
    format!(
        "(({text}) + {}) {} {}",
        size.signed(add),
        if remainder { '%' } else { '/' },
        size.signed(divisor)
    )
}

fn image(image: Image) -> String {
    match image {
        Image::Base(number) => format!("base sprite {number}"),
        Image::Set { number, sprites: Some(sprites) } => format!("set {number} of {} sprites", sprites.count),
        Image::Set { number, sprites: None } => format!("set {number}, which is undefined"),
    }
}

fn layout_sprite(sprite: &LayoutSprite) -> String {
    let mut text = match sprite.place {
        Placement::Ground => "ground".to_owned(),
        Placement::Box { offset, extent } => format!("building of {extent:?} at {offset:?}"),
        Placement::Child { offset } => format!("child at {offset:?}"),
    };
    text += &format!(": {}", image(sprite.image));
    if sprite.palette != Image::Base(0) {
        text += &format!(", recoloured by {}", image(sprite.palette));
    }
    if !sprite.registers.is_empty() {
        text += &format!(", with registers {:02X?}", sprite.registers);
    }
    text
}

pub(super) fn production_lines(production: &Production, amount: impl Fn(Amount) -> String) -> Vec<String> {
    let term = |verb: &str, side: &str, term: &Term| {
        let cargo = match term.cargo {
            Cargo::Slot(slot) => format!("{side} {}", slot + 1),
            Cargo::Game { index, .. } => format!("cargo {index:02X}"),
            Cargo::Absent { index } => format!("cargo {index:02X}, which the game lacks"),
        };
        format!("{verb} {} of {cargo}", amount(term.amount))
    };
    let inputs = production.inputs.iter().map(|input| term("take", "input", input));
    let outputs = production.outputs.iter().map(|output| term("make", "output", output));
    inputs.chain(outputs).chain([format!("again: {}", amount(production.again))]).collect()
}
