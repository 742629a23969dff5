//! A bundle's name, by which savegames find it.

use coupler_content::is_device;
use coupler_diagnostics::Diagnostic;

/// It says nothing of the members, so that it still fits when they change.
const DEFAULT: &str = "Coupler Bundle";
const MAX_LENGTH: usize = 100;

/// A name that the game can keep in its configuration. As there, the case of ASCII letters does not count.
#[derive(Clone, Debug)]
pub struct Name(String);

impl Name {
    pub fn new(name: &str) -> Result<Name, Diagnostic> {
        let name = name.trim();
        let is_unfit =
            |c: char| c.is_control() || matches!(c, '"' | '=' | '\u{e000}'..='\u{f8ff}' | '\u{fff0}'..);
        let why = if name.is_empty() || name.len() > MAX_LENGTH {
            format!("a name has 1 to {MAX_LENGTH} bytes")
        } else if let Some(unfit) = name.chars().find(|&c| is_unfit(c)) {
            format!("the game cannot keep {unfit:?} in the name of a script")
        } else if name.starts_with(['#', ';']) {
            "the game's configuration would take it for a comment".to_owned()
        } else {
            return Ok(Name(name.to_owned()));
        };
        Err(Diagnostic::error("bad-name", format!("a bundle cannot be named {name:?}: {why}")))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The four characters that the game wants beside the name.
    pub fn short(&self) -> String {
        const DIGITS: &[u8; 32] = b"0123456789ABCDEFGHJKLMNPQRSTVWXZ";
        let bytes = self.0.to_ascii_lowercase().into_bytes();
        let hash =
            bytes.iter().fold(0x811C_9DC5_u32, |hash, &it| (hash ^ u32::from(it)).wrapping_mul(0x0100_0193));
        let digit = |shift: u32| char::from(DIGITS[(hash >> shift) as usize % DIGITS.len()]);
        ['C', digit(27), digit(22), digit(17)].into_iter().collect()
    }

    /// What its folder is called, on any platform.
    pub fn folder(&self) -> String {
        let plain: String =
            self.0.chars().filter(|&c| c.is_ascii_alphanumeric() || c == ' ').take(40).collect();
        let folder = plain.trim().replace(' ', "-").to_ascii_lowercase();
        if plain == self.0 && !is_device(&folder) {
            return folder;
        }
        format!("{folder}-{}", self.short().to_ascii_lowercase()).trim_start_matches('-').to_owned()
    }
}

impl Default for Name {
    fn default() -> Name {
        Name(DEFAULT.to_owned())
    }
}

impl PartialEq for Name {
    fn eq(&self, other: &Name) -> bool {
        self.0.eq_ignore_ascii_case(&other.0)
    }
}

impl std::fmt::Display for Name {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}
