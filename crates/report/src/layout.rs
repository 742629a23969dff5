//! Columns and numbers for a terminal. The width is fixed, so output does not depend on the window.

use anstyle::Style;
pub use coupler_diagnostics::{counted, grouped};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

pub const WIDTH: usize = 110;
const GAP: &str = "  ";

pub fn size(bytes: u64) -> String {
    match bytes.div_ceil(1 << 10) {
        kibibytes @ ..10_240 => format!("{} KiB", grouped(kibibytes)),
        kibibytes => format!("{} MiB", grouped(kibibytes.div_ceil(1 << 10))),
    }
}

/// A script's text on one line, with nothing in it that a terminal would act on.
pub fn one_line(text: &str) -> String {
    let is_gap = |c: char| c.is_whitespace() || c.is_control();
    let tidy = |line: &str| line.split(is_gap).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
    text.lines().map(tidy).filter(|line| !line.is_empty()).collect::<Vec<_>>().join(" / ")
}

/// Cuts a line to `width` columns, and marks the cut.
pub fn fitted(line: &str, width: usize) -> String {
    if line.width() <= width {
        return line.to_owned();
    }
    let mut used = 0;
    let fits = |c: &char| {
        used += c.width().unwrap_or(0);
        used + 3 <= width
    };
    format!("{}...", line.chars().take_while(fits).collect::<String>().trim_end())
}

/// Items joined by commas, in lines that leave room for a count and a label before them.
pub fn wrapped(items: impl Iterator<Item = String>) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for item in items {
        match lines.last_mut() {
            Some(line) if line.width() + item.width() + 2 <= WIDTH - 36 => *line += &format!(", {item}"),
            Some(line) => {
                line.push(',');
                lines.push(item);
            }
            None => lines.push(item),
        }
    }
    lines
}

pub struct Cell {
    text: String,
    style: Style,
    is_number: bool,
}

pub fn cell(text: impl AsRef<str>) -> Cell {
    Cell { text: one_line(text.as_ref()), style: Style::new(), is_number: false }
}

impl Cell {
    pub fn styled(self, style: Style) -> Cell {
        Cell { style, ..self }
    }

    pub fn right(self) -> Cell {
        Cell { is_number: true, ..self }
    }
}

/// Aligns rows in columns. Only with `fit` is the last cell cut to the page, as a path must stay whole.
pub fn table(indent: &str, rows: &[Vec<Cell>], fit: bool) -> String {
    let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
    let widest =
        |column| rows.iter().filter_map(|row| row.get(column)).map(|cell: &Cell| cell.text.width()).max();
    let widths: Vec<usize> = (0..columns).filter_map(widest).collect();
    let before_last: usize = widths.iter().rev().skip(1).map(|width| width + GAP.len()).sum();
    let room = if fit { WIDTH.saturating_sub(indent.len() + before_last).max(20) } else { usize::MAX };

    let mut page = String::new();
    for row in rows {
        let mut line = indent.to_owned();
        for (column, cell) in row.iter().enumerate() {
            let padding = " ".repeat(widths[column] - cell.text.width());
            let text = fitted(&cell.text, if column + 1 == columns { room } else { usize::MAX });
            let text = if text.is_empty() { text } else { format!("{0}{text}{0:#}", cell.style) };
            line += &if cell.is_number { padding + &text } else { text + &padding };
            line += GAP;
        }
        page += line.trim_end();
        page.push('\n');
    }
    page
}
