use coupler_diagnostics::{Diagnostic, Source};
use coupler_script_api::{ApiVersion, Applicant, Capability, Declaration, Grants, Policy, Refusal, table};

use crate::{Settings, inferred};

fn capability(name: &str) -> Capability {
    Capability::parse(name, &Settings).unwrap()
}

fn script(name: &str, code: &str) -> Applicant {
    Applicant {
        name: name.to_owned(),
        short_name: name.to_uppercase(),
        api: ApiVersion::BASE,
        declaration: None,
        inference: inferred(code, ""),
        acquired: Vec::new(),
        imports: Vec::new(),
    }
}

fn declaring(name: &str, capability: &str, mode: &str) -> Applicant {
    let info = Source::new(
        "info.nut",
        format!("function GetCapabilities() {{\nreturn {{\n[\"{capability}\"] = \"{mode}\" }}; }}"),
    );
    Applicant {
        declaration: Some(Declaration::new(&[(capability.into(), mode.into())], &info)),
        ..script(name, "")
    }
}

fn settle(scripts: &[Applicant], policy: &Policy) -> (Grants, Vec<Diagnostic>) {
    Grants::settle(scripts, policy, &Settings)
}

fn messages(scripts: &[Applicant], policy: &Policy) -> Vec<String> {
    settle(scripts, policy).1.into_iter().map(|diagnostic| diagnostic.message).collect()
}

fn request(grants: &mut Grants, script: usize, name: &str) -> Result<(), Refusal> {
    grants.request(script, &capability(name), table().method("GSTown.ExpandTown").unwrap(), || None)
}

#[test]
fn a_conflict_needs_one_exclusive_holder() {
    for (first, second, conflicts) in
        [("shared", "shared", 0), ("shared", "exclusive", 1), ("exclusive", "exclusive", 1)]
    {
        let scripts = [declaring("a", "TownGrowth", first), declaring("b", "TownGrowth", second)];
        assert_eq!(messages(&scripts, &Policy::default()).len(), conflicts, "{first} and {second}");
    }
}

#[test]
fn one_message_covers_all_holders() {
    let scripts = ["a", "b", "c c"].map(|name| script(name, "GSTown.ExpandTown(0, 1);"));
    let (_, diagnostics) = settle(&scripts, &Policy::default());
    let [conflict] = &diagnostics[..] else { panic!("{diagnostics:?}") };
    assert_eq!(
        (conflict.message.as_str(), conflict.labels.len()),
        ("a, b and c c conflict over TownGrowth", 3)
    );
    assert!(conflict.help.as_ref().unwrap().ends_with("`--deny B:TownGrowth` or `--deny 'C C:TownGrowth'`"));
}

#[test]
fn unknown_names_get_a_suggestion() {
    for (name, meant) in [
        ("TownGrowht", "TownGrowth"),
        ("towngrowth", "TownGrowth"),
        ("Setting/economy.inflaton", "Setting/economy.inflation"),
        ("Settings/inflation", "Setting/economy.inflation"),
        ("economy.inflation", "Setting/economy.inflation"),
        ("NewGrfBoard/x", "NewGRFBoard/x"),
    ] {
        let help = Capability::parse(name, &Settings).unwrap_err().help.unwrap();
        assert_eq!(*help, format!("did you mean `{meant}`?"));
    }
    for name in ["", "Weather", "Setting/", "NewGRFBoard/", "Setting/nothing"] {
        assert!(
            Capability::parse(name, &Settings).unwrap_err().help.unwrap().contains("AdminPort, "),
            "{name}"
        );
    }
}

#[test]
fn a_bad_declaration_is_located() {
    for (name, mode, code) in
        [("TownGrowht", "shared", "unknown-capability"), ("TownGrowth", "Shared", "unknown-capability-mode")]
    {
        let (_, diagnostics) = settle(&[declaring("a", name, mode)], &Policy::default());
        assert_eq!(
            (diagnostics[0].code, diagnostics[0].labels[0].place.to_string()),
            (code, "info.nut:3".into())
        );
    }
}

#[test]
fn a_setting_is_exclusive_under_any_spelling_and_declaration() {
    let scripts = [
        declaring("a", "Setting/inflation", "shared"),
        declaring("b", "Setting/economy.inflation", "exclusive"),
    ];
    let expected =
        ["Setting/inflation is always exclusive", "a and b conflict over Setting/economy.inflation"];
    assert_eq!(messages(&scripts, &Policy::default()), expected);
}

#[test]
fn every_setting_can_be_held_with_exceptions() {
    let scripts =
        [declaring("a", "Setting/*", "exclusive"), declaring("b", "Setting/inflation", "exclusive")];
    assert_eq!(messages(&scripts, &Policy::default()), ["a and b conflict over Setting/economy.inflation"]);
    let policy = Policy { deny: vec![(0, capability("Setting/inflation"))], ..Policy::default() };
    let (mut grants, diagnostics) = settle(&scripts, &policy);
    assert!(diagnostics.is_empty());
    assert_eq!(request(&mut grants, 0, "Setting/max_loan"), Ok(()));
    assert_eq!(request(&mut grants, 0, "Setting/inflation"), Err(Refusal::Denied));
    assert_eq!(request(&mut grants, 1, "Setting/max_loan"), Err(Refusal::Undeclared));
}

#[test]
fn late_grants_go_to_the_first_that_asks() {
    let scripts = [script("a", ""), script("b", ""), declaring("c", "TownName", "exclusive")];
    let (mut grants, _) = settle(&scripts, &Policy::default());
    assert_eq!(request(&mut grants, 1, "TownGrowth"), Ok(()));
    assert_eq!(request(&mut grants, 0, "TownGrowth"), Err(Refusal::HeldBy("b".into())));
    assert_eq!(request(&mut grants, 0, "TownName"), Err(Refusal::HeldBy("c".into())));
    assert_eq!([0, 1].map(|script| request(&mut grants, script, "Subsidies")), [Ok(()), Ok(())]);

    let (mut grants, _) =
        settle(&scripts, &Policy { share: vec![capability("TownGrowth")], ..Policy::default() });
    assert_eq!([0, 1].map(|script| request(&mut grants, script, "TownGrowth")), [Ok(()), Ok(())]);
    assert_eq!(request(&mut grants, 2, "TownGrowth"), Err(Refusal::Undeclared));
}

#[test]
fn the_blanket_default_follows_the_api_version() {
    let policy = Policy { assume_defaults: true, ..Policy::default() };
    for (name, since) in [
        ("TownName", 4),
        ("TownFounding", 4),
        ("EngineAvailability", 10),
        ("IndustryProduction", 11),
        ("IndustryServicing", 11),
    ] {
        let answer = |release| {
            let (mut grants, _) =
                settle(&[Applicant { api: ApiVersion::release(release), ..script("a", "") }], &policy);
            request(&mut grants, 0, name)
        };
        assert_eq!([answer(since - 1), answer(since)], [Err(Refusal::TooOld), Ok(())], "{name}");
    }
}
