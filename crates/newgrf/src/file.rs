//! One NewGRF as the game finds it, before any loading.

use std::sync::OnceLock;

use crate::bridge::Declarations;
use crate::reader::Reader;
use crate::sprite_sets::sprites_after;
use crate::text::ANY_LANGUAGE;
use crate::{Container, Damage, GrfId, Info, Language, Node, Reason};

/// A NewGRF as the game's scan sees it: checked and identified, but not loaded.
#[derive(Debug)]
pub struct GrfFile {
    /// What messages call the file.
    pub filename: String,
    pub container: Container,
    pub id: GrfId,
    /// The version of the format, from Action 8. The game takes 2 to 8.
    pub format: u8,
    pub info: Info,
    /// The nodes of every Action 14 before Action 8, which are those that the game reads.
    pub nodes: Vec<Node>,
    /// What those nodes declare for the bridge to scripts.
    pub bridge: Declarations,
    /// The sprite number of Action 8.
    pub header: u32,
    md5: OnceLock<[u8; 16]>,
}

impl GrfFile {
    /// Checks the whole structure, and reads the identity.
    pub fn parse(filename: impl Into<String>, bytes: Vec<u8>) -> Result<Self, Damage> {
        // Both containers start with a sprite that counts the others.
        let starts_well = |start: &[u8]| bytes.iter().zip(start).all(|(found, wanted)| found == wanted);
        let not_a_newgrf =
            || Damage::new(Some(0), 0, "this is no NewGRF: it does not start with a sprite count");
        if !starts_well(&[4, 0, 0xFF]) && !starts_well(&[0, 0]) {
            return Err(not_a_newgrf());
        }
        let container = Container::parse(bytes)?;
        if container.pseudo(0).is_none_or(|count| count.len() != 4) {
            return Err(not_a_newgrf());
        }
        let damage = |sprite, problem: String| {
            let offset = container.offset(sprite).unwrap_or(container.bytes().len());
            Damage::new(Some(sprite), offset, problem)
        };
        let mut nodes = Vec::new();
        let (header, mut reader) =
            find_header(&container, &mut nodes).map_err(|(at, reason)| damage(at, reason.to_string()))?;
        let [format, id @ ..] =
            reader.array::<5>().map_err(|_| damage(header, Reason::Overrun.to_string()))?;
        if id == [0; 4] {
            return Err(damage(header, "the GRFID is zero, which the game takes for no NewGRF".into()));
        }
        let mut info = Info::read(&nodes);
        info.name.set(ANY_LANGUAGE, reader.text());
        if !reader.is_empty() {
            info.description.set(ANY_LANGUAGE, reader.text());
        }
        let (filename, md5) = (filename.into(), OnceLock::new());
        let bridge = Declarations::read(&nodes);
        Ok(Self { filename, container, id: GrfId(id), format, info, nodes, bridge, header, md5 })
    }

    /// The same NewGRF in far less memory, for uses that neither draw it nor write it out.
    pub fn without_images(mut self) -> Self {
        self.container.drop_images();
        self
    }

    /// Gives it its checksum, where that is known from an earlier reading.
    pub fn with_md5(self, md5: [u8; 16]) -> Self {
        Self { md5: md5.into(), ..self }
    }

    /// The checksum by which savegames and the content service know this very file.
    pub fn md5(&self) -> [u8; 16] {
        *self.md5.get_or_init(|| self.container.md5())
    }

    /// Its own name, or the file's if it has none.
    pub fn name(&self, language: Language) -> String {
        self.info.name.get(language).filter(|name| !name.is_empty()).unwrap_or_else(|| self.filename.clone())
    }
}

/// The number and the body of the first Action 8. No skip applies on the way there.
fn find_header<'a>(
    container: &'a Container,
    nodes: &mut Vec<Node>,
) -> Result<(u32, Reader<'a>), (u32, Reason)> {
    let mut number = 1;
    while number < container.sprite_count() {
        let at = |reason| (number, reason);
        let (&action, body) =
            container.pseudo(number).and_then(<[u8]>::split_first).ok_or(at(Reason::UnexpectedImage))?;
        match action {
            0x08 => return Ok((number, Reader::new(body))),
            0x14 => Node::read_all(Reader::new(body), number, nodes).map_err(at)?,
            _ => number = number.saturating_add(sprites_after(action, Reader::new(body)).map_err(at)?),
        }
        number = number.saturating_add(1);
    }
    Err((container.sprite_count(), Reason::NoHeader))
}
