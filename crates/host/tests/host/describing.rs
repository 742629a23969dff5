//! `info.nut`, and the values of settings.

use coupler_host::{Checked, Selection, Verdict};

use crate::support::*;

fn check_info(info: &str) -> Checked {
    check(&select(&[package("s", &[("info.nut", info), ("main.nut", &starting(""))])]), &[])
}

#[test]
fn a_broken_description_is_the_add_ons_fault_and_says_where() {
    let setting = |rest: &str| {
        format!("function GetSettings() {{ AddSetting({{ name = \"n\", description = \"d\", {rest} }}); }}")
    };
    for (extra, complaint) in [
        ("function GetVersion() { return \"1\"; }", "GetVersion() must return an integer, not string"),
        ("function GetShortName() { return \"ABC\"; }", "four characters"),
        ("function GetAPIVersion() { return \"1.1\"; }", "none of 1.2, 1.3"),
        ("function GetName() { while (true) {} }", "GetName() took more than the 1000 operations"),
        ("function GetName() { return GSTown.GetName(0); }", "the index 'GSTown' does not exist"),
        ("function GetCapabilities() { return [\"TownGrowth\"]; }", "must return a table"),
        ("function GetName() { return; ", "s/info.nut:"),
        (&setting("flags = 0, default_value = 1, min_value = 0"), "lacks the property 'max_value'"),
        (&setting("flags = CONFIG_BOOLEAN, easy_value = 1"), "lacks the property 'default_value'"),
        (
            &setting("flags = CONFIG_BOOLEAN, default_value = true"),
            "default_value must be a number, not bool",
        ),
        (&setting("colour = 1"), "unknown setting property 'colour'"),
        ("function GetSettings() { AddLabels(\"n\", {}); }", "no setting 'n' to label"),
    ] {
        assert_refused(&check_info(&info("S", extra)), Verdict::AddOnFault, &[complaint, "s/info.nut:"]);
    }
    assert_refused(&check_info(""), Verdict::AddOnFault, &["never calls RegisterGS"]);
    assert_refused(&check_info("RegisterGS(GSInfo());"), Verdict::AddOnFault, &["GetAuthor() is missing"]);
}

#[test]
fn only_the_description_that_exhausts_its_memory_is_rejected() {
    let greedy = package("greedy", &[("info.nut", "array(1 << 30);"), ("main.nut", "")]);
    let checked = check(&select(&[greedy, script("Modest", &starting(""))]), &[]);
    assert_refused(&checked, Verdict::AddOnFault, &["cannot use greedy", "memory"]);
    assert_eq!(checked.results()[0].info.name, "Modest");
}

#[test]
fn a_description_may_require_files() {
    let info =
        format!("require(\"version.nut\");\n{}", info("S", "function GetVersion() { return VERSION; }"));
    let files = [("info.nut", info.as_str()), ("version.nut", "VERSION <- 12;"), ("main.nut", "")];
    assert_eq!(check(&select(&[package("s", &files)]), &[]).results()[0].info.version, 12);
}

fn with_params(params: &[&str], saved_params: &[&str]) -> Checked {
    let settings = "function GetSettings() {
        AddSetting({ name = \"pace\", description = \"d\", min_value = -1, max_value = 9, default_value = 3, flags = 0 });
        AddLabels(\"pace\", { __1 = \"Backwards\", _9 = \"Fast\" });
        AddSetting({ name = \"a.b\", description = \"d\", default_value = 0, flags = CONFIG_BOOLEAN });
    }";
    let first = package("folder", &[("info.nut", &info("Town 2.0", settings)), ("main.nut", "")]);
    let strings = |texts: &[&str]| texts.iter().map(|&text| text.to_owned()).collect();
    let selection = Selection {
        params: strings(params),
        saved_params: strings(saved_params),
        ..select(&[first, script("Other", "")])
    };
    check(&selection, &[])
}

fn values(checked: &Checked) -> Vec<i32> {
    assert_eq!(checked.verdict, Verdict::Fine, "{}", rendered(&checked.diagnostics));
    checked.results()[0].settings.iter().map(|&(_, value)| value).collect()
}

#[test]
fn parameters_name_their_script_in_any_way_and_take_labels() {
    assert_eq!(values(&with_params(&[], &[])), [3, 0]);
    assert_eq!(values(&with_params(&["Town 2.0.pace=5", "town.a.b=true"], &[])), [5, 1]);
    assert_eq!(values(&with_params(&["folder.pace=backwards"], &[])), [-1, 0]);
    assert_eq!(values(&with_params(&["TOWN.pace=4"], &["TOWN.pace=8", "TOWN.a.b=7", "Gone.x=1"])), [4, 1]);
}

#[test]
fn a_parameter_out_of_range_is_clamped_with_a_warning() {
    let checked = with_params(&["TOWN.pace=99999999999"], &[]);
    assert_eq!(values(&checked), [9, 0]);
    assert_has(&rendered(&checked.diagnostics), &["warning", "from -1 to 9", "became 9"]);
}

#[test]
fn a_wrong_parameter_is_the_users_fault() {
    for (param, complaint) in [
        ("TOWN.pcae=1", "did you mean `pace`?"),
        ("TOWN.pace=slow", "`slow` is not a whole number"),
        ("TOWN.pace", "has no value"),
        ("pace=1", "names none of the selected scripts"),
        ("Othre.x=1", "did you mean `Other`?"),
        ("Other.x=1", "it has no settings"),
    ] {
        assert_refused(&with_params(&[param], &[]), Verdict::BadInput, &[param, complaint]);
    }
}
