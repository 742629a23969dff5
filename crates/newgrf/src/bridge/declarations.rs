//! Reading the `JSON` node of Action 14.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use super::data::{Data, LONGEST_FORMAT, Path};
use super::formats::{BoardVariable, Input, InputField, Mask, Names, Output, OutputField, Type};
use super::template::Template;
use crate::{Content, Node};

pub(super) const LAST_INPUT_REGISTER: u16 = 0xFF;
pub(super) const LAST_OUTPUT_REGISTER: u16 = 0x10F;

/// All that one NewGRF declares.
#[derive(Clone, Debug, Default)]
pub struct Declarations {
    /// By the parameter of variable 76.
    pub board: BTreeMap<u32, BoardVariable>,
    /// By the name of the format.
    pub inputs: BTreeMap<String, Input>,
    /// By the callback's result.
    pub outputs: BTreeMap<u32, Output>,
    /// Each has disabled its declaration.
    pub faults: Vec<Fault>,
}

/// What is wrong with one declaration, which is disabled for it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub sprite: u32,
    /// The way to the node from `JSON`, such as `CBIN`, `0`, `PARA`, `1`, `MASK`.
    pub node: Vec<String>,
    pub problem: String,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "{}: {}",
            ["JSON".to_owned()].iter().chain(&self.node).cloned().collect::<Vec<_>>().join("/"),
            self.problem
        )
    }
}

impl Declarations {
    /// From the top nodes of a NewGRF's Action 14s. Of two declarations that clash, the first stands.
    pub fn read(roots: &[Node]) -> Self {
        let mut all = Self::default();
        let mut indices = BTreeSet::new();
        for root in roots.iter().filter(|root| root.id.0 == *b"JSON") {
            let root = At { node: root, path: Vec::new() };
            for section in root.branch().map_err(|fault| all.faults.push(fault)).unwrap_or_default() {
                let Some(name) =
                    ["VARI", "CBIN", "CBOU"].into_iter().find(|name| name.as_bytes() == section.id.0)
                else {
                    continue;
                };
                let section = root.down(section, name);
                for node in section.branch().map_err(|fault| all.faults.push(fault)).unwrap_or_default() {
                    let at = section.down(node, node.number());
                    let read = match name {
                        _ if !indices.insert((name, node.number())) => Err(at.fault("it is declared twice")),
                        "VARI" => all.add_variable(&at),
                        "CBIN" => all.add_input(&at),
                        _ => all.add_output(&at),
                    };
                    all.faults.extend(read.err());
                }
            }
        }
        all
    }

    pub fn is_empty(&self) -> bool {
        self.board.is_empty() && self.inputs.is_empty() && self.outputs.is_empty() && self.faults.is_empty()
    }

    /// Each format that it reads from the board, with an entry that has all that it reads.
    pub fn board_examples(&self) -> BTreeMap<&str, Data> {
        let example = |format| {
            Data::with(self.board.values().filter(|it| it.format == format).map(BoardVariable::example))
        };
        self.board.values().map(|variable| (&*variable.format, example(&*variable.format))).collect()
    }

    fn add_variable(&mut self, at: &At) -> Result<(), Fault> {
        if at.node.number() > 0xFF {
            return Err(at.fault("the index must be from 0 to 255, since it is the parameter of a variable"));
        }
        let variable = BoardVariable {
            format: at.format()?,
            path: at.required("PATH")?.json_path()?,
            default: at.required("DFLT")?.dword()?,
            names: at.names(Mask::WHOLE)?,
        };
        self.board.insert(at.node.number(), variable);
        Ok(())
    }

    fn add_input(&mut self, at: &At) -> Result<(), Fault> {
        let format = at.format()?;
        if let Some(other) = self.inputs.get(&format) {
            return Err(at.required("FMT_")?.fault(format!("format {} has this name already", other.index)));
        }
        let parameters = at.parameters()?;
        let template = at.optional("TMPL")?.map(|template| template.template(&parameters)).transpose()?;
        let (mut paths, mut fixed) = (vec![Vec::new(); parameters.len()], Vec::new());
        if let Some(template) = &template {
            template.leaves(&mut Path::default(), &mut |path, leaf| match leaf {
                Template::Hole(index) => paths[*index].push(path.clone()),
                Template::Fixed(data) => fixed.push((path.clone(), data.clone())),
                _ => {}
            });
        }
        let mut taken = [0; LAST_INPUT_REGISTER as usize + 1];
        let mut fields = Vec::new();
        for (parameter, mut paths) in parameters.iter().zip(paths) {
            let mask = parameter.required("MASK")?.mask(LAST_INPUT_REGISTER)?;
            let taken = &mut taken[usize::from(mask.register)];
            if *taken & mask.place(u32::MAX) != 0 {
                return Err(parameter
                    .required("MASK")?
                    .fault("its bits overlap those of an earlier parameter"));
            }
            *taken |= mask.place(u32::MAX);
            let default = parameter
                .optional("DFLT")?
                .map(|default| default.fitting(default.dword()?, mask))
                .transpose()?;
            match parameter.optional("PATH")? {
                Some(path) if template.is_some() => {
                    return Err(path.fault("a format with a template has no paths"));
                }
                None if template.is_some() && paths.is_empty() && default.is_none() => {
                    return Err(parameter.fault("it is not in the template, and has no default"));
                }
                None if template.is_some() => {}
                _ => paths.push(parameter.required("PATH")?.json_path()?),
            }
            fields.push(InputField { paths, mask, default, names: parameter.names(mask)? });
        }
        self.inputs.insert(format, Input { index: at.node.number(), fields, fixed });
        Ok(())
    }

    fn add_output(&mut self, at: &At) -> Result<(), Fault> {
        if at.node.number() > 0x7FFF {
            return Err(at.fault("no callback can give this result, since results have 15 bits"));
        }
        let parameters = at.parameters()?;
        let template = at.required("TMPL")?.template(&parameters)?;
        let field = |parameter: &At| {
            let kind = match parameter.optional("TYPE")? {
                None => Type::Unsigned,
                Some(kind) => match kind.binary()? {
                    [0] => Type::Unsigned,
                    [1] => Type::Boolean,
                    [2] => Type::Signed,
                    [other] => {
                        return Err(kind.fault(format!(
                            "there is no type {other}: 0 is unsigned, 1 boolean and 2 signed"
                        )));
                    }
                },
            };
            let mask = parameter.required("MASK")?.mask(LAST_OUTPUT_REGISTER)?;
            Ok(OutputField { kind, mask, names: parameter.names(mask)? })
        };
        let fields = parameters.iter().map(field).collect::<Result<_, _>>()?;
        self.outputs.insert(at.node.number(), Output { template, fields });
        Ok(())
    }
}

/// A node, and the way to it.
struct At<'a> {
    node: &'a Node,
    path: Vec<String>,
}

impl<'a> At<'a> {
    fn fault(&self, problem: impl Into<String>) -> Fault {
        Fault { sprite: self.node.sprite, node: self.path.clone(), problem: problem.into() }
    }

    fn down(&self, node: &'a Node, name: impl ToString) -> Self {
        Self { node, path: self.path.iter().cloned().chain([name.to_string()]).collect() }
    }

    fn branch(&self) -> Result<&'a [Node], Fault> {
        match &self.node.content {
            Content::Branch(children) => Ok(children),
            _ => Err(self.fault("it must be a C node")),
        }
    }

    fn optional(&self, id: &str) -> Result<Option<Self>, Fault> {
        let mut found = self
            .branch()?
            .iter()
            .filter(|child| child.id.0 == id.as_bytes())
            .map(|child| self.down(child, id));
        let first = found.next();
        found.next().map_or(Ok(first), |second| Err(second.fault("it is there twice")))
    }

    fn required(&self, id: &str) -> Result<Self, Fault> {
        self.optional(id)?.ok_or_else(|| self.fault(format!("it has no {id}")))
    }

    /// The numbered children of a branch that may be absent.
    fn list(&self, id: &str) -> Result<Vec<Self>, Fault> {
        let Some(list) = self.optional(id)? else { return Ok(Vec::new()) };
        let mut numbers = BTreeSet::new();
        let item = |node: &'a Node| match list.down(node, node.number() as i32) {
            item if numbers.insert(node.number()) => Ok(item),
            item => Err(item.fault("it is there twice")),
        };
        list.branch()?.iter().map(item).collect()
    }

    fn parameters(&self) -> Result<Vec<Self>, Fault> {
        self.list("PARA")
    }

    fn text(&self) -> Result<&'a str, Fault> {
        let Content::Text { bytes, .. } = &self.node.content else {
            return Err(self.fault("it must be a T node"));
        };
        str::from_utf8(bytes).map_err(|_| self.fault("its text is not UTF-8"))
    }

    fn binary<const N: usize>(&self) -> Result<[u8; N], Fault> {
        self.node.binary().ok_or_else(|| self.fault(format!("it must be a B node of length {N}")))
    }

    fn dword(&self) -> Result<u32, Fault> {
        self.binary().map(u32::from_le_bytes)
    }

    fn format(&self) -> Result<String, Fault> {
        let at = self.required("FMT_")?;
        match at.text()? {
            name if (1..=LONGEST_FORMAT).contains(&name.len()) => Ok(name.to_owned()),
            _ => Err(at.fault(format!("a format's name has 1 to {LONGEST_FORMAT} bytes"))),
        }
    }

    fn json_path(&self) -> Result<Path, Fault> {
        Path::parse(self.text()?).map_err(|problem| self.fault(problem))
    }

    /// A template whose holes index `parameters`.
    fn template(&self, parameters: &[Self]) -> Result<Template<usize>, Fault> {
        let places: BTreeMap<u32, usize> =
            parameters.iter().map(|parameter| parameter.node.number()).zip(0..).collect();
        let place = |hole: String| match hole.parse().ok().and_then(|id| places.get(&id)) {
            Some(&index) => Ok(Template::Hole(index)),
            None => Err(format!("the template has `<{hole}>`, which is no parameter")),
        };
        Template::parse(self.text()?)
            .and_then(|template| template.fill(&mut { place }))
            .map_err(|problem| self.fault(problem))
    }

    fn mask(&self, last_register: u16) -> Result<Mask, Fault> {
        let [low, high, first_bit, bits] = self.binary()?;
        let register = u16::from_le_bytes([low, high]);
        if register > last_register {
            return Err(self.fault(format!("register 0x{register:X} is past the last, 0x{last_register:X}")));
        }
        if bits == 0 || first_bit.saturating_add(bits) > 32 {
            return Err(
                self.fault(format!("{bits} bits from bit {first_bit} are not 1 to 32 bits of one register"))
            );
        }
        Ok(Mask { register, first_bit, bits })
    }

    fn fitting(&self, dword: u32, mask: Mask) -> Result<i64, Fault> {
        mask.fit(dword)
            .ok_or_else(|| self.fault(format!("{} does not fit in {} bits", dword as i32, mask.bits)))
    }

    fn names(&self, mask: Mask) -> Result<Names, Fault> {
        let mut names = Names::default();
        for value in self.list("VALU")? {
            let (name, number) = (value.text()?, value.fitting(value.node.number(), mask)?);
            if names.by_name.insert(name.to_owned(), number).is_some() {
                return Err(value.fault(format!("{name:?} is the name of another value")));
            }
            if let Some(other) =
                names.by_bits.insert(mask.place(number as u32) >> mask.first_bit, name.to_owned())
            {
                return Err(value.fault(format!("in {} bits it is the same value as {other:?}", mask.bits)));
            }
        }
        Ok(names)
    }
}
