//! Action 14: a tree of facts that the game reads without loading the file.

use std::collections::BTreeMap;

use crate::reader::Reader;
use crate::{Label, Reason, Translations};

/// The game's own nodes are five deep.
pub(crate) const MAX_DEPTH: usize = 64;
/// A NewGRF has this many parameters.
pub(crate) const PARAMETERS: usize = 0x80;

/// A node of Action 14.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Node {
    pub id: Label,
    /// The Action 14 that holds it.
    pub sprite: u32,
    pub content: Content,
}

/// The nodes `C`, `B` and `T`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Content {
    Branch(Vec<Node>),
    Binary(Vec<u8>),
    /// As stored, with its string codes.
    Text {
        language: u8,
        bytes: Vec<u8>,
    },
}

impl Node {
    /// The ID of a node that is one of a list.
    pub fn number(&self) -> u32 {
        u32::from_le_bytes(self.id.0)
    }

    pub fn children(&self) -> &[Node] {
        match &self.content {
            Content::Branch(children) => children,
            _ => &[],
        }
    }

    /// The last child with this ID.
    pub fn child(&self, id: &[u8; 4]) -> Option<&Node> {
        self.children().iter().rfind(|child| child.id.0 == *id)
    }

    /// The value of a binary node of exactly `N` bytes.
    pub fn binary<const N: usize>(&self) -> Option<[u8; N]> {
        match &self.content {
            Content::Binary(bytes) => bytes.as_slice().try_into().ok(),
            _ => None,
        }
    }

    /// Adds the nodes of an Action 14 to `nodes`. After an error, they hold all that came before it.
    pub(crate) fn read_all(mut reader: Reader<'_>, sprite: u32, nodes: &mut Vec<Node>) -> Result<(), Reason> {
        Self::read_level(&mut reader, sprite, nodes, 0).map(drop)
    }

    /// False at a node of an unknown kind, where the game stops reading without complaint.
    fn read_level(
        reader: &mut Reader<'_>,
        sprite: u32,
        nodes: &mut Vec<Node>,
        depth: usize,
    ) -> Result<bool, Reason> {
        if depth > MAX_DEPTH {
            return Err(Reason::TreeTooDeep);
        }
        loop {
            let kind = reader.byte()?;
            if kind == 0 {
                return Ok(true);
            }
            let id = reader.label()?;
            let mut outcome = Ok(true);
            let content = match kind {
                b'C' => {
                    let mut children = Vec::new();
                    outcome = Self::read_level(reader, sprite, &mut children, depth + 1);
                    Content::Branch(children)
                }
                b'B' => {
                    let length = reader.word()?;
                    Content::Binary(reader.take(length.into())?.to_vec())
                }
                b'T' => Content::Text { language: reader.byte()?, bytes: reader.text().to_vec() },
                _ => return Ok(false),
            };
            nodes.push(Node { id, sprite, content });
            if !outcome? {
                return Ok(false);
            }
        }
    }
}

/// The colours of a NewGRF's 8 bpp sprites.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Palette {
    Dos,
    Windows,
}

/// A setting that a NewGRF offers, which is kept in some bits of one parameter.
#[derive(Clone, Debug)]
pub struct Parameter {
    pub name: Translations,
    pub description: Translations,
    /// It is on or off.
    pub is_switch: bool,
    pub least: u32,
    pub greatest: u32,
    pub default: u32,
    /// The parameter that holds it.
    pub number: u8,
    pub first_bit: u8,
    pub bits: u8,
    pub value_names: BTreeMap<u32, Translations>,
}

impl Parameter {
    fn new(number: u8) -> Self {
        Self {
            name: Translations::default(),
            description: Translations::default(),
            is_switch: false,
            least: 0,
            greatest: u32::MAX,
            default: 0,
            number,
            first_bit: 0,
            bits: 32,
            value_names: BTreeMap::new(),
        }
    }

    /// The bits that it takes up, and the lowest of them.
    fn field(&self) -> (u32, u8) {
        if self.bits == 32 {
            (u32::MAX, 0)
        } else {
            (((1 << self.bits) - 1) << self.first_bit, self.first_bit)
        }
    }

    /// This setting's value among a NewGRF's parameters.
    pub fn get(&self, parameters: &[u32]) -> u32 {
        let (mask, shift) = self.field();
        (parameters.get(usize::from(self.number)).unwrap_or(&0) & mask) >> shift
    }

    /// Changes only this setting's bits, and lengthens the list if it must.
    pub fn set(&self, parameters: &mut Vec<u32>, value: u32) {
        let (number, (mask, shift)) = (usize::from(self.number), self.field());
        parameters.resize(parameters.len().max(number + 1), 0);
        parameters[number] = parameters[number] & !mask | (value << shift) & mask;
    }

    fn read(&mut self, node: &Node) {
        match (&node.id.0, &node.content) {
            (b"NAME", Content::Text { language, bytes }) => self.name.set(*language, bytes),
            (b"DESC", Content::Text { language, bytes }) => self.description.set(*language, bytes),
            (b"TYPE", _) => {
                if let Some([kind @ 0..=1]) = node.binary() {
                    self.is_switch = kind == 1;
                }
            }
            (b"LIMI", _) => {
                let limits = node.binary().map(u64::from_le_bytes).map(|it| (it as u32, (it >> 32) as u32));
                if let Some(limits) = limits.filter(|(least, greatest)| !self.is_switch && least <= greatest)
                {
                    (self.least, self.greatest) = limits;
                }
            }
            (b"MASK", Content::Binary(bytes)) => {
                if let [number @ 0..0x80, ref rest @ ..] = bytes[..]
                    && rest.len() <= 2
                {
                    self.number = number;
                    self.first_bit = rest.first().map_or(self.first_bit, |&bit| bit.min(31));
                    self.bits = rest.get(1).map_or(self.bits, |&bits| bits.min(32 - self.first_bit));
                }
            }
            (b"DFLT", _) => self.default = node.binary().map_or(self.default, u32::from_le_bytes),
            (b"VALU", Content::Branch(values)) => {
                for value in values.iter().filter(|value| value.number() <= self.greatest) {
                    if let Content::Text { language, bytes } = &value.content {
                        self.value_names.entry(value.number()).or_default().set(*language, bytes);
                    }
                }
            }
            _ => {}
        }
    }
}

/// What the game's list of NewGRFs shows.
#[derive(Clone, Debug, Default)]
pub struct Info {
    pub name: Translations,
    pub description: Translations,
    pub url: Translations,
    pub version: u32,
    /// The oldest version whose savegames this one can load.
    pub min_version: u32,
    /// `None` if it does not say, or suits both.
    pub palette: Option<Palette>,
    /// In the order in which the game shows them.
    pub parameters: BTreeMap<u8, Parameter>,
    has_defaults: bool,
}

impl Info {
    pub(crate) fn read(roots: &[Node]) -> Self {
        let mut info = Self::default();
        let mut count = PARAMETERS as u32;
        for node in roots.iter().filter(|root| root.id.0 == *b"INFO").flat_map(Node::children) {
            match (&node.id.0, &node.content) {
                (b"NAME", Content::Text { language, bytes }) => info.name.set(*language, bytes),
                (b"DESC", Content::Text { language, bytes }) => info.description.set(*language, bytes),
                (b"URL_", Content::Text { language, bytes }) => info.url.set(*language, bytes),
                (b"NPAR", _) => count = node.binary().map_or(count, |[it]| it.min(PARAMETERS as u8).into()),
                (b"PALS", _) => match node.binary() {
                    Some([b'D']) => info.palette = Some(Palette::Dos),
                    Some([b'W']) => info.palette = Some(Palette::Windows),
                    Some([b'A' | b'*']) => info.palette = None,
                    _ => {}
                },
                (b"VRSN", _) => {
                    if let Some(version) = node.binary().map(u32::from_le_bytes) {
                        (info.version, info.min_version) = (version, version);
                    }
                }
                (b"MINV", _) => {
                    if let Some(version) = node.binary().map(u32::from_le_bytes) {
                        info.min_version = version.min(info.version);
                    }
                }
                (b"PARA", Content::Branch(settings)) => {
                    settings.iter().filter(|it| it.number() < count).for_each(|it| info.read_parameter(it));
                }
                _ => {}
            }
        }
        info
    }

    fn read_parameter(&mut self, node: &Node) {
        let (Content::Branch(facts), number) = (&node.content, node.id.0[0]) else { return };
        let parameter = self.parameters.entry(number).or_insert_with(|| Parameter::new(number));
        facts.iter().for_each(|fact| parameter.read(fact));
        self.has_defaults |= node.child(b"DFLT").is_some();
    }

    /// The parameters that a NewGRF has when a player adds it to the list. One that openttd.cfg names
    /// without parameters has none.
    pub fn default_parameters(&self) -> Vec<u32> {
        let mut values = Vec::new();
        if self.has_defaults {
            self.parameters.values().for_each(|parameter| parameter.set(&mut values, parameter.default));
        }
        values
    }
}
