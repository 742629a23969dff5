//! What the file systems of Windows and macOS make of an output's path.

use std::path::{Path, PathBuf};

use coupler_content::is_device;

const MAX_NAME: usize = 255;

/// The form in which paths are compared that may not exist yet.
pub fn folded(path: &Path) -> PathBuf {
    let ignores_case = cfg!(any(windows, target_os = "macos"));
    if ignores_case { path.to_string_lossy().to_lowercase().into() } else { path.to_owned() }
}

/// On Windows the attribute does not protect a folder, and is set on one that has an icon of its own.
pub fn is_read_only(path: &Path) -> bool {
    path.metadata().is_ok_and(|it| it.permissions().readonly() && !(cfg!(windows) && it.is_dir()))
}

/// On Windows, refuses to make what it would refuse only at the end, or what other programs could not open.
pub fn check_names(path: &Path) -> Result<(), String> {
    let new = path.ancestors().take_while(|it| cfg!(windows) && !it.is_dir());
    new.filter_map(|it| fault_on_windows(&it.file_name()?.to_string_lossy())).next().map_or(Ok(()), Err)
}

fn fault_on_windows(name: &str) -> Option<String> {
    let stem = name.split('.').next().unwrap_or(name).trim_end();
    if let Some(unfit) = name.chars().find(|&c| c < ' ' || "<>:\"|?*".contains(c)) {
        Some(format!("Windows allows no {unfit:?} in a name"))
    } else if name.ends_with(['.', ' ']) {
        Some("Windows allows no dot or space at the end of a name".into())
    } else if name.encode_utf16().count() > MAX_NAME {
        Some(format!("Windows allows no name of more than {MAX_NAME} characters"))
    } else {
        is_device(&stem.to_ascii_lowercase()).then(|| format!("Windows keeps the name {stem} for a device"))
    }
}

#[cfg(test)]
mod tests {
    use super::fault_on_windows;

    #[test]
    fn tells_which_names_windows_cannot_hold() {
        for name in
            ["NUL", "con.html", "Com1 .a.b", "a?b", "main.nut:s", "a.", "a ", "a\tb", &"x".repeat(256)]
        {
            assert!(fault_on_windows(name).is_some(), "{name}");
        }
        for name in ["null", "console.html", "a.con", "com10", ".hidden", "a b", &"é".repeat(255)] {
            assert_eq!(fault_on_windows(name), None, "{name}");
        }
    }
}
