//! `bridge.toml`: declarations as an author writes them, turned into the nodes of an Action 14.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use coupler_diagnostics::{Diagnostic, Place, Source};
use serde::Deserialize;
use toml::Spanned;

use super::Declarations;
use super::data::{Data, Key, Path};
use super::formats::Type;
use super::numbers::FEATURE_TEST;
use super::template::Template;
use crate::{Content, Label, Node};

/// The JSON Schema of the file, for editors.
pub const SCHEMA: &str = include_str!("../../bridge.schema.json");

const CODE: &str = "bad-bridge";
/// The lower bits of variable 9D tell the platform.
const FEATURE_BITS: Range<u8> = 4..32;
/// One for each bit of each register.
const MOST_FIELDS: usize = 32 * crate::callbacks::REGISTERS;

type Values = BTreeMap<String, i64>;
type Fields<Field> = BTreeMap<String, Spanned<Field>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct File {
    feature_bit: Option<Spanned<u8>>,
    #[serde(default)]
    board: Vec<Spanned<Board>>,
    #[serde(default)]
    input: Vec<Spanned<Input>>,
    #[serde(default)]
    output: Vec<Spanned<Output>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Board {
    index: u8,
    format: String,
    path: String,
    default: toml::Value,
    #[serde(default)]
    values: Values,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Input {
    index: u32,
    format: String,
    template: Option<Spanned<String>>,
    #[serde(default)]
    fields: Fields<InputField>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct InputField {
    register: u16,
    #[serde(default)]
    first_bit: u8,
    bits: Option<u8>,
    default: Option<toml::Value>,
    #[serde(default)]
    values: Values,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Output {
    result: u16,
    template: Option<Spanned<String>>,
    #[serde(default)]
    fields: Fields<OutputField>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct OutputField {
    register: u16,
    #[serde(default)]
    first_bit: u8,
    bits: Option<u8>,
    #[serde(default, rename = "type")]
    kind: Type,
    #[serde(default)]
    values: Values,
}

/// Declarations without faults, ready to be attached.
#[derive(Debug)]
pub struct Manifest {
    pub(super) nodes: Vec<Node>,
    pub declarations: Declarations,
}

impl Manifest {
    /// Reads the TOML. Each fault is located in it.
    pub fn parse(source: &Arc<Source>) -> Result<Self, Vec<Diagnostic>> {
        let error =
            |(span, problem): Problem| Diagnostic::error(CODE, problem).at(Place::new(source, span), "");
        let file: File = toml::from_str(source.text())
            .map_err(|fault| vec![error((fault.span().unwrap_or(0..0), fault.message().to_owned()))])?;
        let mut writer = Writer::default();
        let nodes = writer.file(&file).map_err(|problem| vec![error(problem)])?;
        let declarations = Declarations::read(&nodes);
        let located = |fault: &super::Fault| {
            let span = writer.spans.get(fault.sprite as usize).cloned().unwrap_or(0..0);
            error((span, fault.problem.clone()))
                .note(format!("in the Action 14 this is JSON/{}", fault.node.join("/")))
        };
        match declarations.faults.iter().map(located).collect::<Vec<_>>() {
            faults if faults.is_empty() => Ok(Self { nodes, declarations }),
            faults => Err(faults),
        }
    }
}

type Problem = (Range<usize>, String);

/// In place of a sprite's number, each node has the index of the span that it comes from.
#[derive(Default)]
struct Writer {
    spans: Vec<Range<usize>>,
}

/// Makes the nodes of one span.
struct Pen {
    index: u32,
    span: Range<usize>,
}

impl Writer {
    fn pen(&mut self, span: Range<usize>) -> Pen {
        self.spans.push(span.clone());
        Pen { index: self.spans.len() as u32 - 1, span }
    }

    fn file(&mut self, file: &File) -> Result<Vec<Node>, Problem> {
        let pen = self.pen(0..0);
        let sections = [
            (b"VARI", file.board.iter().map(|it| self.board(it)).collect::<Result<Vec<_>, _>>()?),
            (b"CBIN", file.input.iter().map(|it| self.input(it)).collect::<Result<_, _>>()?),
            (b"CBOU", file.output.iter().map(|it| self.output(it)).collect::<Result<_, _>>()?),
        ];
        let mut nodes =
            vec![pen.branch(*b"JSON", sections.into_iter().filter_map(|(id, nodes)| pen.list(*id, nodes)))];
        if let Some(bit) = &file.feature_bit {
            if !FEATURE_BITS.contains(bit.get_ref()) {
                return Err((bit.span(), "the feature test can set bits 4 to 31 of variable 9D".to_owned()));
            }
            let (name, version) = FEATURE_TEST;
            let test = [
                pen.text(*b"NAME", name)?,
                pen.binary(*b"MINV", &version.to_le_bytes()),
                pen.binary(*b"SETP", &[*bit.get_ref()]),
            ];
            nodes.push(pen.branch(*b"FTST", test));
        }
        Ok(nodes)
    }

    fn board(&mut self, board: &Spanned<Board>) -> Result<Node, Problem> {
        let (pen, Board { index, format, path, default, values }) = (self.pen(board.span()), board.get_ref());
        let nodes = [pen.text(*b"FMT_", format)?, pen.text(*b"PATH", path)?, pen.default(default, values)?];
        Ok(pen.branch(u32::from(*index).to_le_bytes(), nodes.into_iter().chain(pen.values(values)?)))
    }

    fn input(&mut self, input: &Spanned<Input>) -> Result<Node, Problem> {
        let (pen, Input { index, format, template, fields }) = (self.pen(input.span()), input.get_ref());
        let mut parameters = Vec::new();
        for (id, (name, field)) in (1u32..).zip(in_order(fields)) {
            let (pen, field) = (self.pen(field.span()), field.get_ref());
            let mut nodes = vec![pen.mask(field.register, field.first_bit, field.bits)];
            nodes.extend(template.is_none().then(|| pen.text(*b"PATH", name)).transpose()?);
            nodes.extend(
                field.default.as_ref().map(|default| pen.default(default, &field.values)).transpose()?,
            );
            nodes.extend(pen.values(&field.values)?);
            parameters.push(pen.branch(id.to_le_bytes(), nodes));
        }
        let mut nodes = vec![pen.text(*b"FMT_", format)?];
        nodes.extend(template.as_ref().map(|template| self.template(template, fields)).transpose()?);
        nodes.extend(pen.list(*b"PARA", parameters));
        Ok(pen.branch(index.to_le_bytes(), nodes))
    }

    fn output(&mut self, output: &Spanned<Output>) -> Result<Node, Problem> {
        let (pen, Output { result, template, fields }) = (self.pen(output.span()), output.get_ref());
        if fields.len() > MOST_FIELDS {
            return Err(pen.problem(format!("it has more than the limit of {MOST_FIELDS} fields")));
        }
        let (mut parameters, mut shape) = (Vec::new(), Template::Table(Vec::new()));
        for (id, (name, field)) in (1u32..).zip(in_order(fields)) {
            let (pen, field) = (self.pen(field.span()), field.get_ref());
            if template.is_none() {
                let path = Path::parse(name).map_err(|problem| pen.problem(problem))?;
                graft(&mut shape, &path.0, id).ok_or_else(|| {
                    pen.problem(format!(
                        "`{name}` clashes with an earlier field, or skips an item of an array"
                    ))
                })?;
            }
            let nodes = [
                pen.binary(*b"TYPE", &[field.kind as u8]),
                pen.mask(field.register, field.first_bit, field.bits),
            ];
            parameters
                .push(pen.branch(id.to_le_bytes(), nodes.into_iter().chain(pen.values(&field.values)?)));
        }
        let template = match template {
            Some(template) => self.template(template, fields)?,
            None => pen.text(*b"TMPL", &shape.to_string())?,
        };
        Ok(pen.branch(
            u32::from(*result).to_le_bytes(),
            [template].into_iter().chain(pen.list(*b"PARA", parameters)),
        ))
    }

    /// Numbers the holes, which the file names by their fields.
    fn template<Field>(&mut self, text: &Spanned<String>, fields: &Fields<Field>) -> Result<Node, Problem> {
        let pen = self.pen(text.span());
        let ids: BTreeMap<_, u32> = in_order(fields).into_iter().map(|field| field.0).zip(1..).collect();
        let mut number = |hole: String| match ids.get(&hole) {
            Some(&id) => Ok(Template::Hole(id)),
            None => Err(format!("the template has `<{hole}>`, which is not among the fields")),
        };
        let template = Template::parse(text.get_ref()).and_then(|template| template.fill(&mut number));
        pen.text(*b"TMPL", &template.map_err(|problem| pen.problem(problem))?.to_string())
    }
}

fn in_order<Field>(fields: &Fields<Field>) -> Vec<(&String, &Spanned<Field>)> {
    let mut fields: Vec<_> = fields.iter().collect();
    fields.sort_by_key(|field| field.1.span().start);
    fields
}

/// Adds a hole to a template. `None` if its place is taken, or is not the next of its array.
fn graft(template: &mut Template<u32>, path: &[Key], id: u32) -> Option<()> {
    let (key, rest) = path.split_first()?;
    let fresh = match rest.first() {
        None => Template::Hole(id),
        Some(Key::Name(_)) => Template::Table(Vec::new()),
        Some(Key::Index(_)) => Template::Array(Vec::new()),
    };
    let member = match (template, key) {
        (Template::Table(members), Key::Name(name)) => {
            let place = members.iter().position(|member| member.0 == **name).unwrap_or(members.len());
            members.extend((place == members.len()).then(|| (name.to_string(), fresh)));
            &mut members[place].1
        }
        (Template::Array(items), Key::Index(index)) => {
            items.extend((*index == items.len()).then_some(fresh));
            items.get_mut(*index)?
        }
        _ => return None,
    };
    if *member == Template::Hole(id) { Some(()) } else { graft(member, rest, id) }
}

impl Pen {
    fn problem(&self, problem: String) -> Problem {
        (self.span.clone(), problem)
    }

    fn node(&self, id: [u8; 4], content: Content) -> Node {
        Node { id: Label(id), sprite: self.index, content }
    }

    fn branch(&self, id: [u8; 4], children: impl IntoIterator<Item = Node>) -> Node {
        self.node(id, Content::Branch(children.into_iter().collect()))
    }

    fn list(&self, id: [u8; 4], children: Vec<Node>) -> Option<Node> {
        (!children.is_empty()).then(|| self.branch(id, children))
    }

    fn binary(&self, id: [u8; 4], bytes: &[u8]) -> Node {
        self.node(id, Content::Binary(bytes.to_vec()))
    }

    fn text(&self, id: [u8; 4], text: &str) -> Result<Node, Problem> {
        if text.contains('\0') {
            return Err(self
                .problem(format!("{} holds a zero byte, which would end it", Data::Text(text.to_owned()))));
        }
        Ok(self.node(id, Content::Text { language: crate::text::ANY_LANGUAGE, bytes: text.into() }))
    }

    fn mask(&self, register: u16, first_bit: u8, bits: Option<u8>) -> Node {
        let [low, high] = register.to_le_bytes();
        self.binary(*b"MASK", &[low, high, first_bit, bits.unwrap_or(32u8.saturating_sub(first_bit))])
    }

    fn dword(&self, number: i64) -> Result<[u8; 4], Problem> {
        let fits = (i32::MIN.into()..=u32::MAX.into()).contains(&number);
        fits.then_some((number as u32).to_le_bytes())
            .ok_or_else(|| self.problem(format!("{number} does not fit in 32 bits")))
    }

    fn default(&self, default: &toml::Value, values: &Values) -> Result<Node, Problem> {
        let named = || values.get(default.as_str()?).copied();
        let number = default.as_integer().or(default.as_bool().map(i64::from)).or_else(named);
        let wrong =
            || self.problem("`default` must be an integer, a boolean or a name from `values`".to_owned());
        Ok(self.binary(*b"DFLT", &self.dword(number.ok_or_else(wrong)?)?))
    }

    fn values(&self, values: &Values) -> Result<Option<Node>, Problem> {
        let nodes = values.iter().map(|(name, &number)| self.text(self.dword(number)?, name));
        Ok(self.list(*b"VALU", nodes.collect::<Result<_, _>>()?))
    }
}
