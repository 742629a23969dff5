//! Source places and coded diagnostics.

mod diagnostic;
mod numbers;
mod source;

pub use diagnostic::{Diagnostic, Label, Severity};
pub use numbers::{counted, grouped};
pub use source::{Place, Source, Span};

/// Comparing two names takes the product of their lengths.
const LONGEST_MISSPELLING: usize = 200;

/// The candidate that `name` is most likely a misspelling of, if any is close.
pub fn suggest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    if name.len() > LONGEST_MISSPELLING {
        return None;
    }
    let name = name.to_lowercase();
    let allowed = (name.chars().count() / 3).max(1);
    candidates
        .into_iter()
        .filter(|candidate| candidate.len().abs_diff(name.len()) <= allowed * 4)
        .map(|candidate| (strsim::damerau_levenshtein(&name, &candidate.to_lowercase()), candidate))
        .filter(|&(distance, _)| distance <= allowed)
        .min()
        .map(|(_, candidate)| candidate)
}

#[cfg(test)]
mod tests {
    #[test]
    fn suggests_only_close_names() {
        let names = ["TownGrowth", "TownName", "Subsidies"];
        assert_eq!(super::suggest("towngrwoth", names), Some("TownGrowth"));
        assert_eq!(super::suggest("Weather", names), None);
    }
}
