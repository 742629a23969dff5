//! A NewGRF as an option or a configuration file names it, with its parameters.

use coupler_diagnostics::Diagnostic;

use crate::input::has_extension;

/// As many as the game keeps for one NewGRF.
const MAX_PARAMETERS: usize = 128;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Choice {
    /// A path, the name of a file, a GRFID or the NewGRF's own name.
    pub name: String,
    pub grfid: Option<[u8; 4]>,
    pub md5: Option<[u8; 16]>,
    /// `None` asks for the NewGRF's own defaults.
    pub parameters: Option<Vec<u32>>,
}

impl Choice {
    /// Reads `NAME` or `NAME=PARAMETERS`. An `=` that no numbers follow is part of the name.
    pub fn parse(text: &str) -> Result<Choice, Diagnostic> {
        match text.rsplit_once('=') {
            Some((name, list))
                if has_extension(name.trim_end(), &["grf", "tar"]) || parameters(list).is_ok() =>
            {
                Choice::with_parameters(name.trim_end(), list)
            }
            _ => Ok(Choice::named(text)),
        }
    }

    /// Reads the two sides of a line in `openttd.cfg`, where an empty list sets no parameter at all.
    pub(crate) fn with_parameters(name: &str, list: &str) -> Result<Choice, Diagnostic> {
        let mistake = |why| {
            Diagnostic::error("bad-parameter", format!("cannot read the parameters of `{name}`: {why}"))
                .help("write them in order, as whole numbers between spaces or commas")
        };
        Ok(Choice { parameters: Some(parameters(list).map_err(mistake)?), ..Choice::named(name) })
    }

    /// The game writes `GRFID|MD5|FILE`, and also reads `GRFID|FILE` and `FILE`.
    fn named(mut name: &str) -> Choice {
        let grfid = leading_hex(&mut name);
        let md5 = grfid.and_then(|_| leading_hex(&mut name));
        Choice { name: name.into(), grfid, md5, parameters: None }
    }
}

fn leading_hex<const N: usize>(text: &mut &str) -> Option<[u8; N]> {
    let (digits, rest) = text.split_once('|')?;
    hex(digits).inspect(|_| *text = rest)
}

/// Exactly `N` bytes, each as two hexadecimal digits.
pub(crate) fn hex<const N: usize>(text: &str) -> Option<[u8; N]> {
    let digits: Vec<u32> = text.chars().map(|digit| digit.to_digit(16)).collect::<Option<_>>()?;
    (digits.len() == 2 * N)
        .then(|| std::array::from_fn(|at| (digits[2 * at] << 4 | digits[2 * at + 1]) as u8))
}

fn parameters(list: &str) -> Result<Vec<u32>, String> {
    let words = list.split([' ', '\t', ',']).filter(|word| !word.is_empty());
    let read = |word| number(word).ok_or_else(|| format!("`{word}` is not a number of 32 bits"));
    let numbers: Vec<u32> = words.take(MAX_PARAMETERS + 1).map(read).collect::<Result<_, _>>()?;
    if numbers.len() > MAX_PARAMETERS {
        return Err(format!("there are more than {MAX_PARAMETERS}"));
    }
    Ok(numbers)
}

/// A number as the game reads it: hexadecimal after `0x`, and octal after any other leading zero.
/// A negative one is taken as its two's complement.
fn number(word: &str) -> Option<u32> {
    match word.to_lowercase().split_at_checked(1)? {
        ("-", _) => word.parse().ok().map(i32::cast_unsigned),
        ("0", "") => Some(0),
        ("0", rest) => match rest.strip_prefix('x') {
            Some(digits) => u32::from_str_radix(digits, 16).ok(),
            None => u32::from_str_radix(rest, 8).ok(),
        },
        _ => word.parse().ok(),
    }
}
