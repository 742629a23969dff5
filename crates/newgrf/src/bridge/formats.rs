//! Declarations in the form that they are used in: from data to registers, and back.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::data::{Data, Invalid, Path};
use super::template::Template;
use crate::callbacks::Registers;

/// Some bits of a register.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mask {
    pub register: u16,
    pub first_bit: u8,
    /// From 1 to 32 less `first_bit`.
    pub bits: u8,
}

impl Mask {
    pub(super) const WHOLE: Self = Self { register: 0, first_bit: 0, bits: 32 };

    fn ones(self) -> u32 {
        u32::MAX >> (32 - self.bits)
    }

    pub(super) fn place(self, value: u32) -> u32 {
        (value & self.ones()) << self.first_bit
    }

    /// What fits as either a signed or an unsigned number.
    fn range(self) -> RangeInclusive<i64> {
        -(1 << (self.bits - 1))..=self.ones().into()
    }

    /// The number that a dword of a declaration stands for, if it fits.
    pub(super) fn fit(self, dword: u32) -> Option<i64> {
        [dword.into(), (dword as i32).into()].into_iter().find(|number| self.range().contains(number))
    }
}

/// Strings that stand for numbers, one to one.
#[derive(Clone, Debug, Default)]
pub(super) struct Names {
    pub by_name: BTreeMap<String, i64>,
    /// By the bits of the number, cut to the mask's length.
    pub by_bits: BTreeMap<u32, String>,
}

impl Names {
    fn number(&self, data: &Data, mask: Mask) -> Result<i64, String> {
        let range = mask.range();
        match data {
            Data::Boolean(flag) => Ok((*flag).into()),
            Data::Integer(number) if range.contains(number) => Ok(*number),
            Data::Integer(number) => Err(format!(
                "is {number}, and its {} bits take {} to {}",
                mask.bits,
                range.start(),
                range.end()
            )),
            Data::Text(_) if self.by_name.is_empty() => {
                Err("is a string, not an integer or a boolean".to_owned())
            }
            Data::Text(name) => self.by_name.get(name).copied().ok_or_else(|| {
                let names: Vec<_> = self.by_bits.values().map(|name| format!("{name:?}")).collect();
                format!("is {name:?}, which is not one of {}", names.join(", "))
            }),
            _ => Err(format!("is {}, not a single value", data.kind())),
        }
    }

    /// The default if it has a name or nothing has, or else the first name.
    fn example(&self, default: Option<i64>) -> Data {
        let named = self.by_name.iter().find(|(_, number)| Some(**number) == default).map(|(name, _)| name);
        named
            .or(self.by_bits.values().next())
            .map_or(Data::Integer(default.unwrap_or(0)), |name| Data::Text(name.clone()))
    }
}

/// `VARI`: a member of an announcement, as variable 76 gives it.
#[derive(Clone, Debug)]
pub struct BoardVariable {
    pub format: String,
    pub path: Path,
    pub default: u32,
    pub(super) names: Names,
}

impl BoardVariable {
    /// The member of an entry, or the default if it is missing or does not fit.
    pub fn value(&self, entry: &Data) -> u32 {
        let number = entry
            .at(&self.path)
            .ok()
            .flatten()
            .and_then(|member| self.names.number(member, Mask::WHOLE).ok());
        number.map_or(self.default, |number| number as u32)
    }

    pub(super) fn example(&self) -> (&Path, Data) {
        (&self.path, self.names.example(Some((self.default as i32).into())))
    }
}

/// `CBIN`: how a query's or a trigger's data becomes registers.
#[derive(Clone, Debug)]
pub struct Input {
    /// What variable 10 holds.
    pub index: u32,
    pub(super) fields: Vec<InputField>,
    /// The values that a template spells out. Data that has such a member must agree.
    pub(super) fixed: Vec<(Path, Data)>,
}

#[derive(Clone, Debug)]
pub(super) struct InputField {
    pub paths: Vec<Path>,
    pub mask: Mask,
    pub default: Option<i64>,
    pub names: Names,
}

impl InputField {
    fn number(&self, data: &Data) -> Result<i64, Invalid> {
        let mut found: Option<(i64, &Path)> = None;
        for path in &self.paths {
            let invalid = |problem| Invalid { path: path.clone(), problem };
            match data.at(path)? {
                None if self.default.is_none() => return Err(invalid("is missing".to_owned())),
                None => {}
                Some(member) => {
                    let number = self.names.number(member, self.mask).map_err(invalid)?;
                    let (earlier, place) = *found.get_or_insert((number, path));
                    if earlier != number {
                        return Err(invalid(format!("must equal `{place}`")));
                    }
                }
            }
        }
        Ok(found.map(|found| found.0).or(self.default).unwrap_or(0))
    }
}

impl Input {
    /// The registers that the data fills, with their values. The others are 0.
    pub fn registers(&self, data: &Data) -> Result<Vec<(u16, u32)>, Invalid> {
        for (path, fixed) in &self.fixed {
            if data.at(path)?.is_some_and(|member| member != fixed) {
                return Err(Invalid { path: path.clone(), problem: format!("must be {fixed}") });
            }
        }
        let mut registers: Vec<(u16, u32)> = Vec::new();
        for field in &self.fields {
            let bits = field.mask.place(field.number(data)? as u32);
            match registers.iter_mut().find(|register| register.0 == field.mask.register) {
                Some(register) => register.1 |= bits,
                None => registers.push((field.mask.register, bits)),
            }
        }
        Ok(registers)
    }

    pub fn masks(&self) -> impl Iterator<Item = Mask> {
        self.fields.iter().map(|field| field.mask)
    }

    /// Data that it accepts.
    pub fn example(&self) -> Data {
        let fields = self
            .fields
            .iter()
            .flat_map(|field| field.paths.iter().map(|path| (path, field.names.example(field.default))));
        Data::with(self.fixed.iter().map(|(path, fixed)| (path, fixed.clone())).chain(fields))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Type {
    #[default]
    Unsigned,
    Boolean,
    Signed,
}

/// `CBOU`: how registers become the answer to a query.
#[derive(Clone, Debug)]
pub struct Output {
    /// Its holes index `fields`.
    pub(super) template: Template<usize>,
    pub(super) fields: Vec<OutputField>,
}

#[derive(Clone, Debug)]
pub(super) struct OutputField {
    pub kind: Type,
    pub mask: Mask,
    pub names: Names,
}

/// Makes an answer in its reader's own terms, so that it need not pass through [`Data`].
pub trait Build {
    type Value;
    fn integer(&self, number: i64) -> Self::Value;
    fn boolean(&self, flag: bool) -> Self::Value;
    fn text(&self, text: &str) -> Self::Value;
    fn array(&self, items: impl ExactSizeIterator<Item = Self::Value>) -> Self::Value;
    fn table<'a>(&self, members: impl ExactSizeIterator<Item = (&'a str, Self::Value)>) -> Self::Value;
}

impl Data {
    pub fn build<B: Build>(&self, builder: &B) -> B::Value {
        match self {
            Self::Integer(number) => builder.integer(*number),
            Self::Boolean(flag) => builder.boolean(*flag),
            Self::Text(text) => builder.text(text),
            Self::Array(items) => builder.array(items.iter().map(|item| item.build(builder))),
            Self::Table(members) => {
                builder.table(members.iter().map(|(name, member)| (&**name, member.build(builder))))
            }
        }
    }
}

struct AsData;

impl Build for AsData {
    type Value = Data;

    fn integer(&self, number: i64) -> Data {
        Data::Integer(number)
    }

    fn boolean(&self, flag: bool) -> Data {
        Data::Boolean(flag)
    }

    fn text(&self, text: &str) -> Data {
        Data::Text(text.to_owned())
    }

    fn array(&self, items: impl ExactSizeIterator<Item = Data>) -> Data {
        Data::Array(items.collect())
    }

    fn table<'a>(&self, members: impl ExactSizeIterator<Item = (&'a str, Data)>) -> Data {
        Data::Table(members.map(|(name, member)| (name.to_owned(), member)).collect())
    }
}

impl Output {
    pub fn masks(&self) -> impl Iterator<Item = Mask> {
        self.fields.iter().map(|field| field.mask)
    }

    /// The bits of each field, which are all that an answer depends on.
    pub fn read(&self, registers: &Registers) -> Vec<u32> {
        self.masks().map(|mask| registers.get(mask.register.into()) >> mask.first_bit & mask.ones()).collect()
    }

    /// The answer, from what [`read`](Self::read) gave.
    pub fn build<B: Build>(&self, fields: &[u32], builder: &B) -> B::Value {
        self.part(&self.template, fields, builder)
    }

    /// The answer, given the bits of each field.
    pub fn data(&self, fields: &[u32]) -> Data {
        self.build(fields, &AsData)
    }

    pub fn example(&self) -> Data {
        let first_named = |field: &OutputField| field.names.by_bits.keys().next().copied().unwrap_or(0);
        self.data(&self.fields.iter().map(first_named).collect::<Vec<_>>())
    }

    /// Most parts are holes, which are filled without a call.
    #[inline(always)]
    fn part<B: Build>(&self, template: &Template<usize>, fields: &[u32], builder: &B) -> B::Value {
        match template {
            Template::Hole(index) => self.fields[*index].build(fields[*index], builder),
            Template::Fixed(data) => data.build(builder),
            Template::Array(items) => self.array(items, fields, builder),
            Template::Table(members) => self.table(members, fields, builder),
        }
    }

    #[inline(never)]
    fn array<B: Build>(&self, items: &[Template<usize>], fields: &[u32], builder: &B) -> B::Value {
        builder.array(items.iter().map(|item| self.part(item, fields, builder)))
    }

    #[inline(never)]
    fn table<B: Build>(
        &self,
        members: &[(String, Template<usize>)],
        fields: &[u32],
        builder: &B,
    ) -> B::Value {
        builder.table(members.iter().map(|(name, member)| (&**name, self.part(member, fields, builder))))
    }
}

impl OutputField {
    #[inline(always)]
    fn build<B: Build>(&self, bits: u32, builder: &B) -> B::Value {
        let spare = 32 - self.mask.bits;
        match (self.kind, self.names.by_bits.get(&bits)) {
            (Type::Boolean, _) => builder.boolean(bits != 0),
            (_, Some(name)) => builder.text(name),
            (Type::Unsigned, None) => builder.integer(bits.into()),
            (Type::Signed, None) => builder.integer(((bits << spare) as i32 >> spare).into()),
        }
    }
}
