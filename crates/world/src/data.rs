//! Reads the tab-separated files of base data.

/// The cells of each line that is not a comment.
pub(crate) fn rows(file: &'static str) -> impl Iterator<Item = Vec<&'static str>> {
    file.lines().filter(|line| !line.starts_with('#')).map(|line| line.split('\t').collect())
}

/// A cell that holds a number. The files are compiled in, and tests read every row.
pub(crate) fn number<T: std::str::FromStr>(cell: &str) -> T {
    cell.parse().unwrap_or_else(|_| panic!("base data has `{cell}` in place of a number"))
}

/// The place among [`rows`] of the one whose first cell is `name`.
///
/// This runs at compile time, so that code can name a row without a lookup or a typing error.
pub(crate) const fn row_named(file: &str, name: &str) -> usize {
    let (file, name) = (file.as_bytes(), name.as_bytes());
    let (mut row, mut at) = (0, 0);
    while at < file.len() {
        let mut same = 0;
        while same < name.len() && file[at + same] == name[same] {
            same += 1;
        }
        if same == name.len() && file[at + same] == b'\t' {
            return row;
        }
        row += (file[at] != b'#') as usize;
        while file[at] != b'\n' {
            at += 1;
        }
        at += 1;
    }
    panic!("the base data has no row of this name")
}

/// A cell that holds a number, or `-` for none.
pub(crate) fn optional<T: std::str::FromStr>(cell: &str) -> Option<T> {
    (cell != "-").then(|| number(cell))
}
