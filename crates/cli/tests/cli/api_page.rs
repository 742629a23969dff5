//! `docs/api.md` is generated from the API table and the host's bindings.
//!
//! `BLESS=1 cargo test --test cli api_page` writes it again.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use coupler_script_api::{Class, Effect, Method, table};

use crate::support::root;

const LIMITS: &str = "\
## Limits of supported methods

| Methods | Limit |
|---|---|
| `GSWindow` | There is no screen. Only the main window, the toolbar, the status bar and a script's own questions are open. |
| `GSGoal.QuestionClient`, `GSViewport.ScrollClientTo` | They fail, as in any game without a network. |
| Goals, pages, leagues, questions, news | A script that keeps more than 64 MiB of text in them is ended. The latest 100 news items of each script are kept. |
| `GSAdmin.Send` | A message may take 1 MiB. |
| `GSCargoMonitor` | Vehicles do not move, so a counter has only what the savegame held. |
| `GSSubsidy` | Subsidies come from the savegame and from scripts, and expire. None is offered at random or awarded. |
";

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

fn page() -> Result<String, std::fmt::Error> {
    let bound: BTreeSet<_> = coupler_host::supported_methods().iter().map(|method| method.id).collect();
    let missing = |class: &Class| -> Vec<_> {
        table()
            .methods_of(class)
            .iter()
            .filter(|method| !bound.contains(&method.id))
            .map(|it| it.name)
            .collect()
    };
    let mut classes: Vec<_> = table().classes().iter().collect();
    classes.sort_by_key(|class| class.name);
    let (complete, partial): (Vec<_>, Vec<_>) =
        classes.into_iter().partition(|class| missing(class).is_empty());

    let mut page = format!(
        "# Script API coverage\n\n\
         Coupler has the classes and constants of OpenTTD 14.1, and for scripts that declare API 15 also what 15.1\n\
         adds. Constants keep 14.1's values. Of the {} methods, constructors and metamethods, {} are supported.\n\
         Calling any other ends the script with an error that names it.\n\n\
         The signatures are in [`crates/script-api/data`](../crates/script-api/data). This page is generated from\n\
         them by `BLESS=1 cargo test --test cli api_page`.\n\n\
         ## Complete classes\n\n{}\n\n\
         ## Classes with gaps\n\n| Class | Supported | Not supported |\n|---|---|---|\n",
        table().methods().len(),
        bound.len(),
        quoted(complete.iter().map(|class| class.name)),
    );
    for class in partial {
        let (missing, all) = (missing(class), table().methods_of(class).len());
        writeln!(page, "| `{}` | {} of {all} | {} |", class.name, all - missing.len(), missing.join(", "))?;
    }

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
    writeln!(page, "\n{LIMITS}\n## Methods that change the game\n")?;
    writeln!(page, "| [Capability](capabilities.md) | Methods |\n|---|---|")?;
    rules.iter().try_for_each(|(rule, methods)| writeln!(page, "| {rule} | {} |", by_class(methods)))?;
    Ok(page)
}

#[test]
fn the_page_is_current() {
    let (path, page) = (root().join("docs/api.md"), page().unwrap());
    if std::env::var_os("BLESS").is_some() {
        std::fs::write(&path, &page).unwrap();
    }
    let committed = std::fs::read_to_string(path).unwrap();
    assert!(committed.lines().eq(page.lines()), "run `BLESS=1 cargo test --test cli api_page`");
}
