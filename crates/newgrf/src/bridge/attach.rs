//! Adding declarations to a compiled NewGRF, as its first sprite after the count.

use coupler_diagnostics::Diagnostic;

use super::Manifest;
use super::numbers::FEATURE_TEST;
use crate::container::{PSEUDO, SIGNATURE};
use crate::{Content, GrfFile, Node};

const ACTION: u8 = 0x14;

impl Manifest {
    /// The file with these declarations, in place of any that were attached before.
    pub fn attach(&self, file: &GrfFile) -> Result<Vec<u8>, Diagnostic> {
        let refuse =
            |problem: String| Diagnostic::error("bad-bridge", format!("{}: {problem}", file.filename));
        let mut first = file.nodes.iter().filter(|node| node.sprite == 1).peekable();
        let replaces = first.peek().is_some_and(|node| node.id.0 == *b"JSON") && first.all(is_ours);
        let kept = || file.nodes.iter().filter(|node| !(replaces && node.sprite == 1));
        if let Some(own) = kept().find(|node| node.id.0 == *b"JSON") {
            let error = refuse(format!("it has declarations of its own in sprite {}", own.sprite));
            return Err(error.help("keep them in one place: in the NewGRF's source, or in the TOML file"));
        }

        let container = &file.container;
        let mut action = vec![ACTION];
        write(&self.nodes, &mut action);
        let width = if container.version() == 2 { 4 } else { 2 };
        let length = (action.len() as u64).to_le_bytes();
        if length[width..].iter().any(|&byte| byte != 0) {
            let error = refuse(format!(
                "the declarations take {} bytes, which no sprite of it can hold",
                action.len()
            ));
            return Err(
                error.help("a sprite has at most 65,535 bytes in container 1, so compile it for container 2")
            );
        }
        let sprite = [&length[..width], &[PSEUDO], &action].concat();

        // A parsed file has its count and an Action 8, and the count's four bytes end where sprite 1 starts.
        let offset = |number| container.offset(number).expect("the sprite is not past Action 8");
        let (start, end) = (offset(1), offset(1 + u32::from(replaces)));
        let mut bytes = [&container.bytes()[..start], &sprite, &container.bytes()[end..]].concat();
        add(&mut bytes[start - 4..start], u32::from(!replaces));
        if container.version() == 2 {
            add(&mut bytes[SIGNATURE.len()..][..4], sprite.len().wrapping_sub(end - start) as u32);
        }
        Ok(bytes)
    }
}

fn is_ours(node: &Node) -> bool {
    let name = node.child(b"NAME").map(|name| &name.content);
    let tests_bridge =
        matches!(name, Some(Content::Text { bytes, .. }) if bytes == FEATURE_TEST.0.as_bytes());
    node.id.0 == *b"JSON" || (node.id.0 == *b"FTST" && tests_bridge)
}

fn add(dword: &mut [u8], amount: u32) {
    let sum = u32::from_le_bytes((&*dword).try_into().expect("four bytes")).wrapping_add(amount);
    dword.copy_from_slice(&sum.to_le_bytes());
}

fn write(nodes: &[Node], to: &mut Vec<u8>) {
    for Node { id, content, .. } in nodes {
        match content {
            Content::Branch(children) => {
                to.extend([b"C", &id.0[..]].concat());
                write(children, to);
            }
            Content::Binary(bytes) => {
                to.extend([b"B", &id.0[..], &(bytes.len() as u16).to_le_bytes(), bytes].concat())
            }
            Content::Text { language, bytes } => {
                to.extend([b"T", &id.0[..], &[*language], bytes, &[0]].concat())
            }
        }
    }
    to.push(0);
}
