//! `docs/api.md` is generated from `api_page.md`, the API table and the host's bindings.
//!
//! `BLESS=1 cargo test --test cli api_page` writes it again.

use std::collections::{BTreeMap, BTreeSet};

use coupler_script_api::{Class, Effect, Method, Role, table};

use crate::support::root;

fn quoted<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    names.into_iter().map(|name| format!("`{name}`")).collect::<Vec<_>>().join(", ")
}

/// Methods by class, as in "`GSTown`: SetName, SetText; `GSSign`: SetName".
fn by_class(methods: &[&Method]) -> String {
    let class = |methods: &[&Method]| {
        let names: Vec<_> = methods.iter().map(|method| method.name).collect();
        format!("`{}`: {}", methods[0].class, names.join(", "))
    };
    methods.chunk_by(|a, b| a.class == b.class).map(class).collect::<Vec<_>>().join("; ")
}

fn gaps(class: &Class, missing: &[&str]) -> String {
    let all = table().methods_of(class).len();
    format!("| `{}` | {} of {all} | {} |", class.name, all - missing.len(), missing.join(", "))
}

/// What only this kind of script has.
fn exclusive(role: Role, classes: &[&Class]) -> String {
    let (own, shared): (Vec<&Class>, _) = classes.iter().partition(|class| class.audience.only == Some(role));
    let shared = shared.into_iter().filter(|class| class.audience.only.is_none());
    let methods = shared.flat_map(|class| table().methods_of(class));
    let methods: Vec<_> = methods.filter(|method| method.audience.only == Some(role)).collect();
    let parts = [quoted(own.iter().map(|class| class.name)), by_class(&methods)];
    let who = if role == Role::Ai { "AIs" } else { "Game Scripts" };
    format!("| {who} | {} |", parts.join("; ").trim_end_matches("; "))
}

fn rules() -> String {
    let mut rules = BTreeMap::<_, Vec<_>>::new();
    for method in table().methods() {
        let rule = match method.effect {
            Effect::None => continue,
            Effect::Needs(kind) => format!("`{}{}`", kind.name, if kind.is_family() { "NAME" } else { "" }),
            Effect::Own => "none: it changes only the script's own things".to_owned(),
            Effect::Free => "none: it cannot conflict".to_owned(),
        };
        rules.entry(rule).or_default().push(method);
    }
    rules
        .iter()
        .map(|(rule, methods)| format!("| {rule} | {} |", by_class(methods)))
        .collect::<Vec<_>>()
        .join("\n")
}

fn page() -> String {
    let bound: BTreeSet<_> = coupler_host::supported_methods().iter().map(|method| method.id).collect();
    let missing = |class: &Class| -> Vec<_> {
        let methods = table().methods_of(class).iter();
        methods.filter(|method| !bound.contains(&method.id)).map(|it| it.name).collect()
    };
    let mut classes: Vec<_> = table().classes().iter().collect();
    classes.sort_by_key(|class| &class.name[2..]);
    let (complete, partial): (Vec<&Class>, Vec<_>) =
        classes.iter().partition(|class| missing(class).is_empty());
    let partial: Vec<_> = partial.into_iter().map(|class| gaps(class, &missing(class))).collect();
    let additions: Vec<_> = table().methods().iter().filter(|method| !method.audience.is_stock).collect();
    include_str!("api_page.md")
        .replace("{all}", &table().methods().len().to_string())
        .replace("{supported}", &bound.len().to_string())
        .replace("{complete}", &quoted(complete.iter().map(|class| class.name)))
        .replace("{gaps}", &partial.join("\n"))
        .replace("{exclusive}", &Role::ALL.map(|role| exclusive(role, &classes)).join("\n"))
        .replace("{additions}", &by_class(&additions))
        .replace("{rules}", &rules())
}

#[test]
fn the_page_is_current() {
    let (path, page) = (root().join("docs/api.md"), page());
    if std::env::var_os("BLESS").is_some() {
        std::fs::write(&path, &page).unwrap();
    }
    let committed = std::fs::read_to_string(path).unwrap();
    assert!(committed.lines().eq(page.lines()), "run `BLESS=1 cargo test --test cli api_page`");
}
