//! The JSON that crosses the bridge, and paths into it.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

/// Tables and arrays within each other.
pub const MOST_LEVELS: usize = 16;
/// One entry or message, as JSON without spaces.
pub const MOST_BYTES: usize = 64 << 10;
/// On the board.
pub const MOST_ENTRIES: usize = 1024;
/// Bytes in a format's name.
pub const LONGEST_FORMAT: usize = 255;

/// JSON without null and fractions. Displays as JSON without spaces.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Data {
    Integer(i64),
    Boolean(bool),
    Text(String),
    Array(Vec<Data>),
    Table(BTreeMap<String, Data>),
}

impl Default for Data {
    fn default() -> Self {
        Self::Table(BTreeMap::new())
    }
}

/// Data that cannot be used, and the member at fault.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invalid {
    pub path: Path,
    /// Goes on from the member's name: "is missing".
    pub problem: String,
}

impl Invalid {
    pub fn new(problem: impl Into<String>) -> Self {
        Self { path: Path::default(), problem: problem.into() }
    }

    /// It passes [`MOST_LEVELS`].
    pub fn too_deep() -> Self {
        Self::new(format!("lies more than {MOST_LEVELS} levels deep"))
    }

    /// It passes [`MOST_BYTES`].
    pub fn too_large() -> Self {
        Self::new(format!("takes the data past {} KiB", MOST_BYTES >> 10))
    }

    /// The same fault, seen from the table or array that holds the member.
    pub fn within(mut self, key: Key) -> Self {
        self.path.0.insert(0, key);
        self
    }
}

impl fmt::Display for Invalid {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.path.0[..] {
            [] => write!(f, "the data {}", self.problem),
            _ => write!(f, "`{}` {}", self.path, self.problem),
        }
    }
}

impl Data {
    pub(super) fn kind(&self) -> &'static str {
        match self {
            Self::Integer(_) => "an integer",
            Self::Boolean(_) => "a boolean",
            Self::Text(_) => "a string",
            Self::Array(_) => "an array",
            Self::Table(_) => "a table",
        }
    }

    /// Whether it is a table within the limits.
    pub fn check(&self) -> Result<(), Invalid> {
        match self {
            Self::Table(_) => self.measure(MOST_LEVELS, &mut 0),
            _ => Err(Invalid::new(format!("is {}, not a table", self.kind()))),
        }
    }

    fn measure(&self, levels: usize, bytes: &mut usize) -> Result<(), Invalid> {
        *bytes += match self {
            Self::Integer(number) => {
                number.unsigned_abs().max(1).ilog10() as usize + 1 + usize::from(*number < 0)
            }
            Self::Boolean(flag) => 5 - usize::from(*flag),
            Self::Text(text) => quoted_length(text),
            Self::Array(_) | Self::Table(_) if levels == 0 => return Err(Invalid::too_deep()),
            // Brackets, and commas between the members.
            Self::Array(items) => 1 + items.len().max(1),
            Self::Table(members) => 1 + members.len().max(1),
        };
        match self {
            _ if *bytes > MOST_BYTES => Err(Invalid::too_large()),
            Self::Array(items) => items.iter().enumerate().try_for_each(|(index, item)| {
                item.measure(levels - 1, bytes).map_err(|fault| fault.within(Key::Index(index)))
            }),
            Self::Table(members) => members.iter().try_for_each(|(name, member)| {
                *bytes += quoted_length(name) + 1;
                member
                    .measure(levels - 1, bytes)
                    .map_err(|fault| fault.within(Key::Name(name.as_str().into())))
            }),
            _ => Ok(()),
        }
    }

    /// The member at a path, if it is there. An error if something on the way cannot hold members of that kind.
    pub(super) fn at(&self, path: &Path) -> Result<Option<&Self>, Invalid> {
        let mut here = self;
        for (depth, key) in path.0.iter().enumerate() {
            let next = match (here, key) {
                (Self::Table(members), Key::Name(name)) => members.get(&**name),
                (Self::Array(items), Key::Index(index)) => items.get(*index),
                _ => {
                    let wanted = if matches!(key, Key::Name(_)) { "a table" } else { "an array" };
                    let problem = format!("is {}, not {wanted}", here.kind());
                    return Err(Invalid { path: Path(path.0[..depth].to_vec()), problem });
                }
            };
            let Some(next) = next else { return Ok(None) };
            here = next;
        }
        Ok(Some(here))
    }

    /// A table with these members. Arrays are padded with zeros, as far as the limit on size allows.
    pub(super) fn with<'a>(members: impl Iterator<Item = (&'a Path, Self)>) -> Self {
        let (mut data, mut padding) = (Self::default(), 0);
        for (path, value) in members {
            padding +=
                path.0.iter().map(|key| if let Key::Index(index) = key { *index } else { 0 }).sum::<usize>();
            if padding <= MOST_BYTES {
                data.put(&path.0, value);
            }
        }
        data
    }

    fn put(&mut self, path: &[Key], value: Self) {
        match (path, &mut *self) {
            ([], _) => *self = value,
            ([Key::Name(name), rest @ ..], Self::Table(members)) => {
                members.entry(name.to_string()).or_default().put(rest, value)
            }
            ([Key::Index(index), rest @ ..], Self::Array(items)) => {
                items.resize(items.len().max(index + 1), Self::Integer(0));
                items[*index].put(rest, value);
            }
            ([key, ..], _) => {
                *self = if matches!(key, Key::Name(_)) { Self::default() } else { Self::Array(Vec::new()) };
                self.put(path, value);
            }
        }
    }

    pub fn to_json(&self) -> serde_json::Value {
        match self {
            Self::Integer(number) => (*number).into(),
            Self::Boolean(flag) => (*flag).into(),
            Self::Text(text) => text.as_str().into(),
            Self::Array(items) => items.iter().map(Self::to_json).collect(),
            Self::Table(members) => members.iter().map(|(name, member)| (name, member.to_json())).collect(),
        }
    }
}

fn quoted_length(text: &str) -> usize {
    let length = |byte| match byte {
        b'"' | b'\\' | b'\x08' | b'\x0C' | b'\n' | b'\r' | b'\t' => 2,
        ..b' ' => 6,
        _ => 1,
    };
    2 + text.bytes().map(length).sum::<usize>()
}

impl fmt::Display for Data {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.to_json().fmt(f)
    }
}

/// One step of a path: into a table, or into an array.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Key {
    /// Shared, since a template can have thousands of paths through one long name.
    Name(Arc<str>),
    Index(usize),
}

/// Written as in `Foo.Bar[2].Doh`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Path(pub Vec<Key>);

impl Path {
    pub(super) fn parse(text: &str) -> Result<Self, String> {
        /// Higher indices lie past the end of any array that is within the limit.
        const MOST_ITEMS: usize = MOST_BYTES / 2;
        let malformed = || format!("`{text}` is not a path such as `Foo.Bar[2].Doh`");
        let mut keys = Vec::new();
        for part in text.split('.') {
            let mut pieces = part.split('[');
            let name =
                pieces.next().filter(|name| !name.is_empty() && !name.contains(']')).ok_or_else(malformed)?;
            keys.push(Key::Name(name.into()));
            for piece in pieces {
                let digits =
                    piece.strip_suffix(']').filter(|digits| digits.bytes().all(|byte| byte.is_ascii_digit()));
                let index = digits.and_then(|digits| digits.parse().ok()).ok_or_else(malformed)?;
                if index >= MOST_ITEMS {
                    return Err(format!("no array can have an item {index}"));
                }
                keys.push(Key::Index(index));
            }
        }
        if keys.len() > MOST_LEVELS {
            return Err(format!("the path is more than {MOST_LEVELS} levels deep"));
        }
        Ok(Self(keys))
    }
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().enumerate().try_for_each(|(depth, key)| match key {
            Key::Name(name) if depth == 0 => f.write_str(name),
            Key::Name(name) => write!(f, ".{name}"),
            Key::Index(index) => write!(f, "[{index}]"),
        })
    }
}
