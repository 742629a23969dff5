//! The table against what the real game lists in the `root_table` cases.

use std::collections::{BTreeMap, BTreeSet};

use coupler_script_api::{
    ApiVersion, Audience, ConstantValue, Dialect, ERR_CAPABILITY_MISSING, Effect, Kind, Role, Type,
    error_category, table,
};

/// `Class` or `Class.member`, with the parent, the value or `()`.
type Listing = BTreeMap<String, String>;

fn game(case: &str, file: &str) -> Listing {
    let path = format!("{}/../../tests/cases/{case}/{file}", env!("CARGO_MANIFEST_DIR"));
    let mut listing = Listing::new();
    let mut class = String::new();
    for line in std::fs::read_to_string(path).unwrap().lines() {
        match line.split(' ').collect::<Vec<_>>()[..] {
            ["class", name, parent] => {
                class = name.to_owned();
                listing.insert(class.clone(), parent.to_owned());
            }
            ["has", ref members @ ..] => listing.extend(members.iter().map(|member| {
                let (name, value) = member.split_at(member.find(['=', '(']).unwrap());
                (format!("{class}.{name}"), value.to_owned())
            })),
            _ => assert_eq!(line, "done"),
        }
    }
    listing
}

fn ours(dialect: Dialect, has: impl Fn(Audience) -> bool) -> Listing {
    let has = |audience: Audience| audience.is_stock && has(audience);
    let spell = |name: &str| dialect.role.spell(name);
    let mut listing = Listing::new();
    for class in table().classes().iter().filter(|class| has(class.audience)) {
        listing.insert(spell(class.name), class.parent_in(dialect).map_or("-".to_owned(), spell));
        for constant in class.constants.iter().filter(|constant| has(constant.audience)) {
            let value = match constant.value {
                ConstantValue::Int(number) => format!("={number}"),
                ConstantValue::Bool(flag) => format!("={flag}"),
            };
            listing.insert(format!("{}.{}", spell(class.name), constant.name), value);
        }
        // Enumerating a class does not show its metamethods.
        let methods = table().methods_of(class).iter().filter(|method| !method.name.starts_with('_'));
        listing.extend(
            methods.filter(|method| has(method.audience)).map(|m| (dialect.role.spell(m), "()".to_owned())),
        );
    }
    listing
}

fn names(listing: Listing, keep: impl Fn(&str) -> bool) -> BTreeSet<String> {
    listing.into_keys().filter(|name| keep(name)).collect()
}

fn differences(left: &BTreeSet<String>, right: &BTreeSet<String>) -> Vec<String> {
    left.symmetric_difference(right).cloned().collect()
}

/// Each name with its parent or value, where `keep` wants the value.
fn entries(listing: Listing, keep: impl Fn(&str) -> bool) -> BTreeSet<String> {
    listing
        .into_iter()
        .map(|(name, value)| if keep(&name) { format!("{name} {value}") } else { name })
        .collect()
}

fn seen_by(role: Role, version: ApiVersion) -> Listing {
    let dialect = Dialect { role, version };
    ours(dialect, |audience| audience.includes(dialect))
}

#[test]
fn old_scripts_see_exactly_what_14_1_has() {
    for (role, case) in [(Role::GameScript, "api/root_table"), (Role::Ai, "ai/root_table")] {
        let ours = entries(seen_by(role, ApiVersion::OLDEST), |_| true);
        assert_eq!(differences(&ours, &entries(game(case, "expected.txt"), |_| true)), [""; 0]);
    }
}

#[test]
fn first_versions_agree_with_13_0() {
    let keep = |name: &str| !name.starts_with("GSWindow.");
    let (role, version) = (Role::GameScript, ApiVersion::release(13));
    let ours = ours(Dialect { role, version }, |it| it.has_role(role) && it.has_version(version));
    let removed_in_14 = ["GSError.ERR_PRECONDITION_TOO_MANY_PARAMETERS"];
    let theirs = game("api/root_table", "expected-13.txt");
    assert_eq!(differences(&names(ours, keep), &names(theirs, keep)), removed_in_14);
}

#[test]
fn an_ai_of_13_0_lacks_only_what_14_1_added() {
    let ours = names(seen_by(Role::Ai, ApiVersion::release(13)), |_| true);
    let changed_in_14 = [
        "AIAirport.GetAirportNumHelipads",
        "AIError.ERR_PRECONDITION_TOO_MANY_PARAMETERS",
        "AITileList_StationCoverage",
        "AITileList_StationCoverage.constructor",
        "AITown.ROAD_LAYOUT_RANDOM",
        "AIVehicle.IsPrimaryVehicle",
    ];
    assert_eq!(differences(&ours, &names(game("ai/root_table", "expected-13.txt"), |_| true)), changed_in_14);
}

#[test]
fn api_15_is_what_15_1_has_except_for_the_numbers_of_windows() {
    let keep = |name: &str| !name.starts_with("GSWindow.");
    let ours = entries(seen_by(Role::GameScript, ApiVersion::NEWEST), keep);
    // The case declares API 13, so 15.1's compatibility layer has been at work.
    let by_that_layer = |entry: &String| {
        let added =
            ["GSBridge.GetBridgeID", "GSStation.SetName", "GSText.SCRIPT_TEXT_MAX_", "GSWaypoint.SetName"];
        !ours.contains(entry)
            && (entry.contains(".constructor") || added.iter().any(|it| entry.starts_with(it)))
    };
    let mut theirs = entries(game("api/root_table", "expected-15.txt"), keep);
    theirs.retain(|entry| !by_that_layer(entry));
    assert_eq!(differences(&ours, &theirs), [""; 0]);

    let ours = entries(seen_by(Role::Ai, ApiVersion::NEWEST), |_| true);
    assert_eq!(differences(&ours, &entries(game("ai/root_table_15", "expected.txt"), |_| true)), [""; 0]);
}

#[test]
fn every_method_that_changes_the_game_has_a_rule() {
    const VERBS: &str = "Append Build Change Clone Close Convert Copy Create Delete Demolish Disable Enable Expand \
        Found Highlight Insert Level Lower Move New Open Pause Perform Plant Prospect Question Raise Refit Remove \
        Reset Reverse Scroll Sell Send Set Share Show Skip Start Stop Unpause Unshare Update";
    let script_state =
        ["GSController.SetCommandDelay", "GSRail.SetCurrentRailType", "GSRoad.SetCurrentRoadType"];
    for method in table().methods().iter().filter(|method| method.is_static && method.name != "Convert") {
        let acts = VERBS.split_whitespace().any(|verb| method.name.starts_with(verb));
        if acts && !script_state.contains(&method.to_string().as_str()) {
            assert!(method.changes_state(), "{method} has no capability, and is neither own nor free");
        }
    }
    assert_eq!(table().methods().iter().filter(|method| method.changes_state()).count(), 171);
}

#[test]
fn a_refused_call_has_a_result_of_the_right_type() {
    for method in table().methods().iter().filter(|method| method.needs().is_some()) {
        let is_list = method.returns == Some(Type::Instance("GSList"));
        assert_eq!(method.refused.is_some() || is_list, method.returns.is_some(), "{method}");
    }
    let refused = |name| table().method(name).unwrap().refused;
    assert_eq!(refused("GSGroup.CreateGroup"), Some(ConstantValue::Int(65535)));
    assert_eq!(refused("GSTown.FoundTown"), Some(ConstantValue::Bool(false)));
}

#[test]
fn every_capability_has_a_method() {
    let is_used = |kind| table().methods().iter().any(|method| method.effect == Effect::Needs(kind));
    let unused: Vec<_> = Kind::all().iter().filter(|&kind| !is_used(kind)).map(|kind| kind.name).collect();
    assert_eq!(unused, [""; 0]);
}

#[test]
fn signatures_give_the_masks_that_the_game_checks() {
    for (name, arity, mask) in [
        ("GSGoal.New", 5, ".i.ii"),
        ("GSList.AddList", 2, "xx"),
        ("GSList.Valuate", 0, ""),
        ("GSController.Print", 3, ".bs"),
        ("GSStoryPageList.constructor", 2, "xi"),
    ] {
        let method = table().method(name).unwrap();
        assert_eq!((method.arity(), method.type_mask().as_str()), (arity, mask), "{name}");
    }
}

#[test]
fn errors_have_names_and_categories() {
    assert_eq!(table().error_name(ERR_CAPABILITY_MISSING), Some("ERR_CAPABILITY_MISSING"));
    assert_eq!(table().error_name(1793), Some("ERR_SIGN_TOO_MANY_SIGNS"));
    assert_eq!(table().constant("GSError.ERR_CAT_SIGN"), Some(error_category(1793).into()));
}
