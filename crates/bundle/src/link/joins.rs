//! The strings with which the runtime joins the texts of a town or an industry. `runtime/texts.nut` picks them.

/// `{STRING1}` to `{STRING7}` exist.
const MOST_DECLARED: u32 = 7;
/// A string has 32 positions.
const MOST_STEPPED: u32 = 30;

/// As names and texts. They are the same in every bundle and every language.
pub fn own_strings() -> Vec<(String, String)> {
    let code = |count: u32| if count == 0 { "{STRING}".to_owned() } else { format!("{{STRING{count}}}") };
    let exact = (0..=MOST_DECLARED).flat_map(|first| {
        (0..=MOST_DECLARED).map(move |rest| {
            (format!("JOIN_{first}_{rest}"), format!("{}{{}}{{BLACK}}{}", code(first), code(rest)))
        })
    });
    let stepping = (0..=MOST_STEPPED).map(|count| {
        (format!("JOIN_PAST_{count}"), format!("{{0:STRING}}{{}}{{BLACK}}{{{}:STRING}}", count + 1))
    });
    let all = [("RAW".to_owned(), "{RAW_STRING}".to_owned())].into_iter().chain(exact).chain(stepping);
    all.map(|(name, text)| (format!("COUPLER_{name}"), text)).collect()
}

/// Where each run of [`own_strings`] starts, as a Squirrel table.
pub fn numbers(first: u32) -> String {
    let (exact, stepping) = (first + 1, first + 1 + (MOST_DECLARED + 1).pow(2));
    format!(
        "{{ raw = {first}, exact = {exact}, stepping = {stepping}, stepping_count = {} }}",
        MOST_STEPPED + 1
    )
}
