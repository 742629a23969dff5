mod attaching;
mod conversions;
mod faults;

use coupler_diagnostics::{Diagnostic, Source};

use super::template::Template;
use super::*;
use crate::{GrfFile, nfo};

const HEADER: &str = r#"* 08 08 "TEST" "Test" 00 00"#;

/// NFO for the nodes of an Action 14. An ID is a name of four letters, or a number.
fn id(id: &str) -> String {
    id.parse::<i64>().map_or(format!("\"{id}\""), |number| format!("\\d{}", number as u32))
}

fn c(name: &str, children: &[String]) -> String {
    format!("\"C\" {} {} 00", id(name), children.join(" "))
}

fn t(name: &str, text: &str) -> String {
    format!(
        "\"T\" {} 7F {} 00",
        id(name),
        text.bytes().map(|byte| format!("{byte:02X} ")).collect::<String>()
    )
}

fn b(name: &str, bytes: &[u8]) -> String {
    format!(
        "\"B\" {} \\w{} {}",
        id(name),
        bytes.len(),
        bytes.iter().map(|byte| format!("{byte:02X} ")).collect::<String>()
    )
}

fn mask(register: u16, first_bit: u8, bits: u8) -> String {
    b("MASK", &[register as u8, (register >> 8) as u8, first_bit, bits])
}

fn default(value: i32) -> String {
    b("DFLT", &value.to_le_bytes())
}

fn grf(nfo: &str) -> GrfFile {
    GrfFile::parse("test.grf", nfo::assemble(nfo).unwrap()).unwrap()
}

fn declare(section: &str, declarations: &[String]) -> Declarations {
    grf(&format!("* 14 {} 00 {HEADER}", c("JSON", &[c(section, declarations)]))).bridge
}

fn manifest(toml: &str) -> Result<Manifest, Vec<Diagnostic>> {
    Manifest::parse(&Source::new("bridge.toml", toml))
}

fn json(text: &str) -> Data {
    let output = Output {
        template: Template::parse(text).unwrap().fill(&mut Err::<Template<usize>, _>).unwrap(),
        fields: Vec::new(),
    };
    output.data(&[])
}
