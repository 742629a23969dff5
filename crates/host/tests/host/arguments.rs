//! Every supported method, called with the integers at which arithmetic and indexing go wrong.

use coupler_host::{Length, State};
use coupler_script_api::{ApiVersion, Dialect, Method, Role, Type};

use crate::support::*;

const CALLS_PER_METHOD: usize = 40;

/// `Int()` draws from the edges of each width, and more often from the IDs that exist.
const HELPERS: &str = "
    seed <- 1;
    function Roll(sides) { ::seed = (::seed * 1103515245 + 12345) & 0x7FFFFFFF; return (::seed >> 8) % sides; }
    function Int() {
        if (Roll(2)) return Roll(3);
        if (Roll(4) == 0) return Roll(::GSMap.GetMapSize());
        local edge = 1 << [4, 6, 7, 8, 15, 16, 31, 32, 62, 63][Roll(10)];
        return [edge, edge - 1, -edge, -1][Roll(4)];
    }
    function List(type) { local list = type(); for (local i = Roll(5); i > 0; i--) list.AddItem(Int(), Int()); return list; }
    function Any() { return [Int(), null, \"\", \"economy.town_growth_rate\", 0.5, {}, ::GSText(Int(), Int()), List(::GSList)][Roll(8)]; }
    function Try(name, calls, call) {
        ::print(name);
        local async = ::GSAsyncMode(true);
        for (local i = 0; i < calls; i++) {
            local company = Roll(3) ? null : ::GSCompanyMode(Roll(3));
            try { call(); } catch (e) {}
        }
    }";

fn attempt(method: &Method) -> Option<String> {
    let argument = |kind| match kind {
        Type::Int => "Int()",
        Type::Bool => "Roll(2) == 0",
        Type::Array => "[Int(), Any()]",
        _ => "Any()",
    };
    let arguments: Vec<_> = match &method.params {
        Some(params) => params.iter().map(|param| argument(param.kind)).collect(),
        None => vec!["Any()"; 2],
    };
    let Method { class, name, .. } = method;
    let callee = match *class {
        // These would only put the script to sleep, or flood its log.
        "GSController" | "GSLog" => return None,
        // Its constructor is there to kill the script.
        "GSObject" => return None,
        _ if *name == "constructor" => class.to_string(),
        _ if method.is_static => method.to_string(),
        "GSList" | "GSTileList" => format!("List(GSTileList).{name}"),
        "GSText" => format!("GSText(0).{name}"),
        _ if class.starts_with("GSEvent") => format!("{class}.instance().{name}"),
        _ => format!("{class}().{name}"),
    };
    let call = format!("{callee}({})", arguments.join(", "));
    Some(format!("::Try(\"{}\", {CALLS_PER_METHOD}, function() {{ {call}; }});", method.id))
}

#[test]
fn no_argument_makes_the_host_panic() {
    let mut methods = coupler_host::supported_methods();
    methods
        .retain(|it| it.audience.includes(Dialect { role: Role::GameScript, version: ApiVersion::NEWEST }));
    let mut commands = 0;
    while !methods.is_empty() {
        let attempts: Vec<_> = methods.iter().filter_map(|method| attempt(method)).collect();
        let main = format!("{HELPERS}\nclass Main {{ function Start() {{ {} }} }}", attempts.join("\n"));
        let scripts = [package(
            "s",
            &[("info.nut", &info("S", "function GetAPIVersion() { return \"15\"; }")), ("main.nut", &main)],
        )];
        let mut run = Run::in_world(savegame("network_14"), &select(&scripts), &[], Length::Ticks(0));
        while run.states() == [State::Running] {
            run.session.run(Length::Ticks(500), &mut run.record);
        }
        commands += run.session.results()[0].commands();
        if run.states() == [State::Finished] {
            break;
        }
        // A case that Coupler does not model ends the script. A new one goes on with the next method.
        assert_has(&run.report(), &["is not supported"]);
        let last: u32 =
            run.record.lines.iter().rev().find_map(|line| line.split(' ').nth(2)?.parse().ok()).unwrap();
        methods.retain(|method| method.id > last);
    }
    assert!(commands > 100, "only {commands} commands got past their preconditions");
}
