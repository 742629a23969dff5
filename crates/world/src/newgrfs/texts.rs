//! The words of NewGRFs, and those of the original game that they refer to by number.

use coupler_diagnostics::grouped;
use coupler_newgrf::{Argument, Arguments, Loaded, TextId};

use crate::Climate;
use crate::economy::{BaseData, Cargo, original_cargoes, original_type_name};

const UNDEFINED: &str = "(undefined string)";
const FIRST_OWN_TEXT: u16 = 0xC400;
const FIRST_INDUSTRY_NAME: u16 = 0x4802;
/// From here the original game has runs of texts for its cargoes: names, names of one, units, amounts.
const FIRST_CARGO_TEXT: u16 = 0x000E;
/// The order within each run, which begins with a text for no cargo.
const CARGO_ORDER: [&str; 32] = [
    "", "PASS", "COAL", "MAIL", "OIL_", "LVST", "GOOD", "GRAI", "WOOD", "IORE", "STEL", "VALU", "CORE",
    "MAIZ", "FRUT", "DIAM", "FOOD", "PAPR", "GOLD", "WATR", "WHEA", "RUBR", "SUGR", "TOYS", "SWET", "COLA",
    "CTCD", "BUBL", "TOFF", "BATT", "PLST", "FZDR",
];
/// These stand for the braces of a code until the text's own braces have been escaped.
const OPEN: char = '\u{1}';
const CLOSE: char = '\u{2}';

fn singular(cargo: Cargo) -> String {
    match cargo.label.as_str() {
        "BATT" => "Battery".to_owned(),
        "GOOD" | "VALU" | "CTCD" => cargo.name,
        _ => cargo.name.trim_end_matches('s').to_owned(),
    }
}

/// One of the original game's texts as a language string. The game makes an empty one of any that it lacks.
pub fn original(id: u16) -> String {
    let of_cargo = || {
        let (run, place) = id.checked_sub(FIRST_CARGO_TEXT).map(|at| (at / 32, usize::from(at % 32)))?;
        let climates = [Climate::Temperate, Climate::Arctic, Climate::Tropic, Climate::Toyland];
        let label = if (run, place) == (2, 0) { "LVST" } else { CARGO_ORDER[place] };
        let cargo = climates.into_iter().flat_map(original_cargoes).find(|cargo| cargo.label == label)?;
        match run {
            0 => Some(cargo.name),
            1 => Some(singular(cargo)),
            2 => Some(cargo.short_amount),
            3 => Some(cargo.amount),
            _ => None,
        }
    };
    let of_industry = || original_type_name(id.checked_sub(FIRST_INDUSTRY_NAME)?.into());
    of_industry().or_else(of_cargo).unwrap_or_default()
}

fn plain(loaded: &Loaded, text: TextId, stack: &[u32]) -> String {
    let mut show = |argument| match argument {
        Argument::Original(id) => original(id),
        Argument::Number(number) => {
            (if number < 0 { "-" } else { "" }).to_owned() + &grouped(number.unsigned_abs())
        }
        _ => argument.to_string(),
    };
    match loaded.render(text, Arguments::Stack(stack), &mut show) {
        Some(words) => words,
        None if text.id < FIRST_OWN_TEXT => original(text.id),
        None => UNDEFINED.to_owned(),
    }
}

/// A text that takes no arguments.
pub(super) fn name(loaded: &Loaded, text: TextId) -> String {
    plain(loaded, text, &[])
}

/// The parts of a station's name between which its town's goes.
pub(super) fn around_town(loaded: &Loaded, text: TextId) -> Option<Vec<String>> {
    // The text includes the town's name as if it were one of the game's, so any of their numbers finds the place.
    let name = loaded.render(text, Arguments::Stack(&[1]), &mut |_| OPEN.into())?;
    Some(name.split(OPEN).map(str::to_owned).collect())
}

/// A text for an amount of cargo, as the language string that scripts' texts are rendered with.
pub(super) fn wording(loaded: &Loaded, text: TextId) -> String {
    let mut show = |argument| {
        let code = match argument {
            Argument::Original(id) => return original(id).replace('{', "\u{1}").replace('}', "\u{2}"),
            Argument::Weight { is_short: false, .. } => "WEIGHT_LONG",
            Argument::Weight { is_short: true, .. } => "WEIGHT_SHORT",
            Argument::Volume { is_short: false, .. } => "VOLUME_LONG",
            Argument::Volume { is_short: true, .. } => "VOLUME_SHORT",
            Argument::Money(_) => "CURRENCY_LONG",
            Argument::Power(_) => "POWER",
            _ => "COMMA",
        };
        format!("{OPEN}0:{code}{CLOSE}")
    };
    let [Some(one), Some(many)] =
        [1, 2].map(|amount| loaded.render(text, Arguments::Amount(amount), &mut show))
    else {
        return name(loaded, text);
    };
    with_plural(&one, &many).replace('{', "{{}").replace('\n', "{}").replace(OPEN, "{").replace(CLOSE, "}")
}

/// Joins the wordings for one and for many into one that chooses, if they differ only in plain words.
fn with_plural(one: &str, many: &str) -> String {
    fn shared(a: impl Iterator<Item = char>, b: impl Iterator<Item = char>) -> usize {
        a.zip(b).take_while(|(a, b)| a == b).map(|(a, _)| a.len_utf8()).sum()
    }
    let start = shared(one.chars(), many.chars());
    let end = shared(one[start..].chars().rev(), many[start..].chars().rev());
    let [own_one, own_many] = [one, many].map(|it| &it[start..it.len() - end]);
    let is_inside_code = many[..start].rfind(OPEN) > many[..start].rfind(CLOSE);
    if one == many
        || is_inside_code
        || [own_one, own_many].concat().contains([OPEN, CLOSE, '{', '}', '"', '\n'])
    {
        return many.to_owned();
    }
    format!("{}{OPEN}P 0 \"{own_one}\" \"{own_many}\"{CLOSE}{}", &many[..start], &many[many.len() - end..])
}

impl BaseData {
    /// A NewGRF's text, with its arguments from registers 100 and up.
    pub fn grf_text(&self, grf: usize, id: u16, stack: &[u32]) -> String {
        self.newgrfs().map_or_else(String::new, |loaded| plain(loaded, TextId { grf, id }, stack))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn original_texts_are_found_by_their_numbers() {
        let texts = [0x0F, 0x2D, 0x2F, 0x4B, 0x50, 0x70, 0x4802, 0x4826, 0x4827, 0].map(original);
        let expected = [
            "Passengers",
            "Fizzy Drinks",
            "Passenger",
            "Battery",
            "{WEIGHT_LONG}",
            "{WEIGHT_LONG} of coal",
            "Coal Mine",
            "Sugar Mine",
            "",
            "",
        ];
        assert_eq!(texts, expected);
    }

    #[test]
    fn plurals_become_a_choice_unless_they_differ_in_a_code() {
        let joined = |one, many| with_plural(one, many).replace(OPEN, "{").replace(CLOSE, "}");
        assert_eq!(joined("a loaf of bread", "a loaves of bread"), r#"a loa{P 0 "f" "ves"} of bread"#);
        assert_eq!(joined("é", "éé"), r#"é{P 0 "" "é"}"#);
        assert_eq!(joined("one", "\u{1}COMMA\u{2}"), "{COMMA}");
    }
}
