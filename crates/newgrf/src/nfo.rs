//! Assembles a NewGRF from text, so that tests and examples can be read. The game loads what it makes.
//!
//! ```
//! let bytes = coupler_newgrf::nfo::assemble(r#"
//!     * 08 08 "TEST" "A name" 00 "A description" 00   // each * starts an action
//!     * 00 0A 02 01 00                                // which may go on for several lines
//!         08 00  20 \d100
//!     * 01 09 01 02
//!     image 64 31 C6                                  // width, height and colour of a real sprite
//!     image 64 31 B8
//! "#).unwrap();
//! assert!(coupler_newgrf::GrfFile::parse("test.grf", bytes).is_ok());
//! ```
//!
//! Bytes are pairs of hexadecimal digits, quoted text, or grfcodec's `\b`, `\w`, `\d` and `\b*` (an extended
//! byte) before a decimal number or `x` and a hexadecimal one. The sprite count is added.

use crate::container::{PSEUDO, REFERENCE, SIGNATURE};

/// The first line that cannot be assembled.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {problem}")]
pub struct NfoError {
    pub line: usize,
    pub problem: String,
}

enum Item {
    Action(Vec<u8>),
    Image { width: u8, height: u8, colour: u8 },
}

/// In container 2.
pub fn assemble(source: &str) -> Result<Vec<u8>, NfoError> {
    let (mut sprites, mut section) = (Vec::new(), Vec::new());
    let put = |to: &mut Vec<u8>, length: usize, info: u8, body: &[u8]| {
        to.extend((length as u32).to_le_bytes().into_iter().chain([info]).chain(body.iter().copied()));
    };
    for (number, item) in (0u32..).zip(parse(source, u32::MAX as usize)?) {
        match item {
            Item::Action(bytes) => put(&mut sprites, bytes.len(), PSEUDO, &bytes),
            Item::Image { width, height, colour } => {
                put(&mut sprites, 4, REFERENCE, &number.to_le_bytes());
                // Palette colours at normal zoom, without offsets.
                let image =
                    [&[0, height, 0, width, 0, 0, 0, 0, 0], &pixels(width, height, colour)[..]].concat();
                section.extend(number.to_le_bytes());
                put(&mut section, image.len() + 1, 0x04, &image);
            }
        }
    }
    let offset = (sprites.len() as u32 + 5).to_le_bytes();
    Ok([SIGNATURE, &offset, &[0], &sprites, &[0; 4], &section, &[0; 4]].concat())
}

/// As [`assemble`], in the older container.
pub fn assemble_container_1(source: &str) -> Result<Vec<u8>, NfoError> {
    let mut file = Vec::new();
    for item in parse(source, u16::MAX.into())? {
        let (length, body) = match item {
            Item::Action(bytes) => (bytes.len(), [&[PSEUDO], &bytes[..]].concat()),
            Item::Image { width, height, colour } => (
                8 + usize::from(width) * usize::from(height),
                [&[0x01, height, width, 0, 0, 0, 0, 0], &pixels(width, height, colour)[..]].concat(),
            ),
        };
        file.extend((length as u16).to_le_bytes().into_iter().chain(body));
    }
    // The end, and a checksum that nothing reads.
    file.extend([0; 6]);
    Ok(file)
}

/// One colour, as runs of literal bytes.
fn pixels(width: u8, height: u8, colour: u8) -> Vec<u8> {
    let plain = vec![colour; usize::from(width) * usize::from(height)];
    plain.chunks(0x7F).flat_map(|run| [&[run.len() as u8], run].concat()).collect()
}

fn parse(source: &str, longest: usize) -> Result<Vec<Item>, NfoError> {
    let (mut items, mut lines) = (Vec::new(), Vec::new());
    for (line, text) in (1..).zip(source.lines()) {
        parse_line(text, &mut items).map_err(|problem| NfoError { line, problem })?;
        lines.resize(items.len(), line);
    }
    let is_misfit = |item: &Item| matches!(item, Item::Action(it) if it.is_empty() || it.len() > longest);
    if let Some(misfit) = items.iter().position(is_misfit) {
        return Err(NfoError { line: lines[misfit], problem: format!("an action has 1 to {longest} bytes") });
    }
    items.insert(0, Item::Action((items.len() as u32).to_le_bytes().into()));
    Ok(items)
}

fn parse_line(mut rest: &str, items: &mut Vec<Item>) -> Result<(), String> {
    loop {
        rest = rest.trim_start();
        if rest.is_empty() || rest.starts_with("//") {
            return Ok(());
        }
        let bytes = if let Some(quoted) = rest.strip_prefix('"') {
            let (text, after) = quoted.split_once('"').ok_or("the text has no closing quote")?;
            rest = after;
            text.as_bytes().to_vec()
        } else {
            match word(&mut rest) {
                "*" => {
                    items.push(Item::Action(Vec::new()));
                    continue;
                }
                "image" => {
                    let mut next = |radix| u8::from_str_radix(word(&mut rest), radix).ok();
                    let (Some(width @ 1..), Some(height @ 1..), Some(colour)) =
                        (next(10), next(10), next(16))
                    else {
                        return Err("an image needs a width and a height from 1 to 255, and a colour".into());
                    };
                    items.push(Item::Image { width, height, colour });
                    continue;
                }
                token => number(token).ok_or_else(|| format!("`{token}` is no byte, or too large"))?,
            }
        };
        let Some(Item::Action(action)) = items.last_mut() else {
            return Err("an action starts with *".into());
        };
        action.extend(bytes);
    }
}

fn word<'a>(rest: &mut &'a str) -> &'a str {
    let text = rest.trim_start();
    let (word, after) = text.split_at(text.find(char::is_whitespace).unwrap_or(text.len()));
    *rest = after;
    word
}

fn number(token: &str) -> Option<Vec<u8>> {
    let escapes: [(&str, &[u8], usize); 4] =
        [("\\b*", &[0xFF], 2), ("\\b", &[], 1), ("\\w", &[], 2), ("\\d", &[], 4)];
    let Some((escape, lead, size)) = escapes.into_iter().find(|(escape, ..)| token.starts_with(escape))
    else {
        return u8::from_str_radix(token, 16).ok().filter(|_| token.len() == 2).map(|byte| vec![byte]);
    };
    let digits = &token[escape.len()..];
    let value =
        digits.strip_prefix('x').map_or_else(|| digits.parse(), |it| i64::from_str_radix(it, 16)).ok()?;
    let limit = 1 << (8 * size);
    (-limit / 2..limit).contains(&value).then(|| [lead, &value.to_le_bytes()[..size]].concat())
}
