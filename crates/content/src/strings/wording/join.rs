//! Writes the strings of several scripts as one set of language files.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use super::super::file::MAX_LINE;
use super::super::plural::PluralRule;
use super::{ENGLISH, Phrase, Wording};

/// Every rule repeats after 100, so these stand for all counts.
const COUNTS: std::ops::Range<i64> = 0..200;

/// One script's part of joined files.
pub struct Section<'a> {
    /// A comment of one line, which stands above its strings.
    pub heading: String,
    pub wording: &'a Wording,
    /// What its strings are called there. No two in the files may be equal.
    pub names: &'a [String],
}

/// A language file.
pub struct Joined {
    pub language: String,
    pub text: String,
    /// Whether translations had plural rules that no one rule can serve, so that some counts get a wrong word.
    pub has_wrong_plurals: bool,
}

/// A string as one language shows it.
struct Shown<'a> {
    phrase: &'a Phrase,
    /// The rule that picks its words when its script runs alone.
    rule: PluralRule,
    is_translated: bool,
}

impl Wording {
    /// Its own files, without their mistakes. [`Wording::read`] makes the same of them again.
    pub fn files(&self) -> BTreeMap<String, String> {
        let file = |(language, translation): (&String, &super::Translation)| {
            let forms: Vec<_> = (0..translation.rule.forms()).collect();
            let lines = translation.phrases.iter();
            let lines = lines.map(|(&at, phrase)| line(&self.names[at], phrase, &forms, language != ENGLISH));
            (language.clone(), pragma(translation.rule) + &lines.collect::<String>())
        };
        self.languages.iter().map(file).collect()
    }

    /// A file for each language that any section has. They load in OpenTTD `oldest_game` and later.
    pub fn join(sections: &[Section], oldest_game: u8) -> Vec<Joined> {
        let languages = sections.iter().flat_map(|section| section.wording.languages.keys());
        let languages: BTreeSet<_> = languages.map(String::as_str).chain([ENGLISH]).collect();
        languages.into_iter().map(|language| join_language(sections, language, oldest_game)).collect()
    }

    /// Each string that the file of `language` must have, by its number.
    fn shown(&self, language: &str, oldest_game: u8) -> Vec<(usize, Shown<'_>)> {
        let Some(english) = self.languages.get(ENGLISH) else { return Vec::new() };
        let own = self.languages.get(language);
        let rule = own.unwrap_or(english).rule;
        let show = |(&number, original): (&usize, _)| {
            let translated = own.and_then(|own| own.phrases.get(&number));
            let phrase: &Phrase = translated.unwrap_or(original);
            // A code that the game does not know is fatal only in a string that is translated.
            let can_translate = phrase.since().max(original.since()) <= oldest_game;
            // English stands in by itself, except that its plural words would follow the file's rule.
            let is_needed = translated.is_some() || phrase.plurals().next().is_some();
            (language == ENGLISH || can_translate && is_needed)
                .then_some((number, Shown { phrase, rule, is_translated: translated.is_some() }))
        };
        english.phrases.iter().filter_map(show).collect()
    }
}

fn join_language(sections: &[Section], language: &str, oldest_game: u8) -> Joined {
    let shown: Vec<_> = sections.iter().map(|it| it.wording.shown(language, oldest_game)).collect();
    let mut needs = BTreeMap::new();
    for (_, it) in shown.iter().flatten().filter(|(_, it)| it.phrase.plurals().next().is_some()) {
        *needs.entry((it.rule, it.is_translated)).or_insert(0) += 1;
    }
    let cost = |rule, of_translations| -> u64 {
        let relevant = needs.iter().filter(|((_, is_translated), _)| *is_translated == of_translations);
        relevant.map(|((own, _), strings)| strings * Conversion::new(*own, rule).loss).sum()
    };
    let is_foreign = |rule| needs.keys().all(|(own, _)| *own != rule);
    let rule = PluralRule::all().min_by_key(|&it| (cost(it, true), cost(it, false), is_foreign(it)));
    let rule = rule.unwrap_or_default();

    let conversions: BTreeMap<_, _> =
        PluralRule::all().map(|own| (own, Conversion::new(own, rule))).collect();
    let mut text = pragma(rule);
    for (section, shown) in sections.iter().zip(&shown) {
        if language == ENGLISH || !shown.is_empty() {
            _ = writeln!(text, "# {}", section.heading);
        }
        for (number, Shown { phrase, rule, .. }) in shown {
            let settled = (phrase.since() > oldest_game).then(|| phrase.without_looking_ahead());
            let (phrase, forms) = (settled.as_ref().unwrap_or(phrase), &conversions[rule].forms);
            text += &line(&section.names[*number], phrase, forms, language != ENGLISH);
        }
    }
    Joined { language: language.to_owned(), text, has_wrong_plurals: cost(rule, true) > 0 }
}

fn pragma(rule: PluralRule) -> String {
    if rule == PluralRule::default() { String::new() } else { format!("##plural {}\n", rule.number()) }
}

/// The game would take the rest of a line that is too long for another line, and refuse that.
fn line(name: &str, phrase: &Phrase, forms: &[usize], is_translation: bool) -> String {
    // A line that starts with a space is a comment.
    let space = if name.is_empty() { "" } else { " " };
    let write = |phrase: &Phrase| format!("{name}{space}:{}\n", phrase.write(forms, is_translation));
    let whole = write(phrase);
    if whole.len() <= MAX_LINE {
        return whole;
    }
    write(&phrase.shortened(MAX_LINE.saturating_sub(write(&phrase.shortened(0)).len())))
}

/// How the words for one plural rule serve under another.
struct Conversion {
    /// For each form of the other rule, the word that is right most often.
    forms: Vec<usize>,
    /// How often it is wrong all the same.
    loss: u64,
}

impl Conversion {
    fn new(from: PluralRule, to: PluralRule) -> Conversion {
        let mut weights = vec![vec![0; from.forms()]; to.forms()];
        for count in COUNTS {
            // Small counts are the common ones, and 1 is the commonest.
            weights[to.form(count)][from.form(count)] +=
                if count == 1 { 10_000 } else { 1000 / (count as u64 + 2) };
        }
        let best = |row: &Vec<u64>| (0..row.len()).max_by_key(|&form| row[form]).unwrap_or_default();
        let forms: Vec<_> = weights.iter().map(best).collect();
        let loss = weights.iter().zip(&forms).map(|(row, &form)| row.iter().sum::<u64>() - row[form]).sum();
        Conversion { forms, loss }
    }
}
