//! The plural rules that a language file selects with `##plural N`.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct PluralRule(usize);

/// How many words a `{P}` needs under each rule.
const FORMS: [usize; 15] = [2, 1, 2, 3, 5, 3, 3, 3, 4, 2, 3, 2, 4, 4, 3];

impl PluralRule {
    /// Reads what follows the `##` of a line.
    pub fn from_pragma(pragma: &str) -> Result<PluralRule, &'static str> {
        let number = pragma.strip_prefix("plural ").ok_or("##plural is the only pragma for scripts")?;
        let digits = number.trim_start().split(|c: char| !c.is_ascii_digit()).next().unwrap_or_default();
        PluralRule::all().nth(digits.parse().unwrap_or(0)).ok_or("plural rules go from 0 to 14")
    }

    pub fn all() -> impl Iterator<Item = PluralRule> {
        (0..FORMS.len()).map(PluralRule)
    }

    pub fn number(self) -> usize {
        self.0
    }

    pub fn forms(self) -> usize {
        FORMS[self.0]
    }

    /// Which word goes with a count. Counts that no line below claims take the rule's last word.
    pub fn form(self, count: i64) -> usize {
        let count = count.unsigned_abs();
        let is_teen = count % 100 / 10 == 1;
        let last_digit = if is_teen { None } else { Some(count % 10) };
        match (self.0, count, count % 100, last_digit) {
            (0 | 4 | 7 | 10 | 12 | 14, 1, ..) | (2, 0..=1, ..) | (13, 1 | 11, ..) | (8, _, 1, _) => 0,
            (3 | 5 | 6 | 9, .., Some(1)) => 0,
            // Korean particles follow the sound of the last digit.
            (11, ..) => usize::from(matches!(count % 10, 2 | 4 | 5 | 9)),
            (3, 1.., ..) | (4, 2, ..) | (10, 2..=4, ..) | (13, 2 | 12, ..) | (12 | 14, 0, ..) => 1,
            (5, .., Some(2..)) | (6 | 7, .., Some(2..=4)) => 1,
            (8, _, 2, _) | (12, _, 2..=10, _) | (14, _, 1..=19, _) => 1,
            (4, 0..=6, ..) | (13, 3..=19, ..) | (8, _, 3..=4, _) | (12, _, 11..=19, _) => 2,
            (4, 7..=10, ..) => 3,
            _ => self.forms() - 1,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn picks_the_forms_of_real_languages() {
        let counts = [0, 1, 2, 5, 11, 12, 21, 22, 101, -1];
        for (rule, expected) in [
            (0, "1011111110"),  // English
            (1, "0000000000"),  // Japanese
            (2, "0011111110"),  // French
            (3, "2011110100"),  // Latvian
            (4, "2012444440"),  // Irish
            (6, "2012220100"),  // Russian
            (7, "2012222120"),  // Polish
            (8, "3013333300"),  // Slovenian
            (13, "3012013330"), // Scottish Gaelic
            (14, "1011112210"), // Romanian
        ] {
            let forms: String =
                counts.iter().map(|&count| PluralRule(rule).form(count).to_string()).collect();
            assert_eq!(forms, expected, "rule {rule}");
        }
    }
}
