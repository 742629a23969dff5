//! The value of `--seeds`.

use std::collections::BTreeSet;

const MOST_SEEDS: usize = 100_000;

/// Seeds in ascending order, and at least two.
#[derive(Clone)]
pub struct Seeds(pub Vec<u64>);

impl std::str::FromStr for Seeds {
    type Err = String;

    /// Reads `1..100`, which includes both ends, or a list such as `3,8,20..29`.
    fn from_str(text: &str) -> Result<Self, String> {
        let mut seeds = BTreeSet::new();
        for part in text.split(',') {
            let number = |digits: &str| {
                digits.trim().parse::<u64>().map_err(|_| {
                    format!("`{part}` is neither a number nor a range; write 1..100, or 3,8,20..29")
                })
            };
            let (first, last) = part.split_once("..=").or(part.split_once("..")).unwrap_or((part, part));
            let (first, last) = (number(first)?, number(last)?);
            if first > last {
                return Err(format!("the range `{part}` is empty; write {last}..{first}"));
            }
            seeds.extend((first..=last).take(MOST_SEEDS + 1));
            if seeds.len() > MOST_SEEDS {
                return Err(format!("that is more than the limit of {MOST_SEEDS} seeds"));
            }
        }
        match Vec::from_iter(seeds) {
            seeds if seeds.len() == 1 => {
                Err(format!("that is one seed; write 1..{0}, or --seed {0}", seeds[0]))
            }
            seeds => Ok(Self(seeds)),
        }
    }
}
