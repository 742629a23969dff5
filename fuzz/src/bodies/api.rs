//! Calls of the API, one for each few bytes. Nearly every input is a script that runs, with odd arguments.

use std::sync::LazyLock;

use coupler_content::Package;
use coupler_host::{Length, RunSave};
use coupler_script_api::{ApiVersion, Dialect, Method, Role, Type};
use coupler_world::{Setting, World};

use super::{fixtures, play, script};

/// Two bytes choose the method, one the modes, and two each argument.
const CALL: usize = 20;
const MOST_CALLS: usize = 64;
const VERSIONS: [&str; 3] = ["1.9", "14", "15"];

/// A call can use what the ones before it gave: `numbers` has the latest, and `objects` one of each class.
const PRELUDE: &str = "
    numbers <- [0, 1, 2, 3]; objects <- { GSList = GSTownList(), GSText = GSText(0, 1, 2) };
    function Try(name, call) {
        try {
            local result = call();
            if (typeof result == \"integer\") { ::numbers.insert(0, result); ::numbers.pop(); }
            if (typeof result == \"instance\") ::objects[result instanceof GSList ? \"GSList\" : name] <- result;
        } catch (error) {}
    }\n";

const MODES: [&str; 6] = [
    "",
    "local company = GSCompanyMode(0);",
    "local company = GSCompanyMode(0), test = GSTestMode();",
    "local company = GSCompanyMode(1);",
    "local test = GSTestMode();",
    "local async = GSAsyncMode(true);",
];

const VALUES: [&str; 10] = [
    "null",
    "\"\"",
    "\"name\"",
    "\"é\\n{NUM}\"",
    "::objects.GSText",
    "::objects.GSList",
    "[1, [2]]",
    "{ a = 1.5 }",
    "GSTown.GetPopulation",
    "function(...) { ::objects.GSList.Clear(); return vargc; }",
];

static METHODS: LazyLock<Vec<&Method>> = LazyLock::new(|| {
    let dialect = Dialect { role: Role::GameScript, version: ApiVersion::BASE };
    // Modes are for `MODES`, and the controller would put the script to sleep.
    let is_wanted = |it: &&Method| !it.class.ends_with("Mode") && it.class != "GSController";
    let methods = coupler_host::supported_methods().into_iter();
    methods.filter(|it| it.audience.includes(dialect)).filter(is_wanted).collect()
});

fn pick<T: Copy>(choices: &[T], byte: u8) -> T {
    choices[usize::from(byte) % choices.len()]
}

fn integer([kind, value]: [u8; 2]) -> String {
    let near = i32::from(value >> 5) * 64 + i32::from(value >> 2 & 7) - 260;
    match kind % 8 {
        0..3 => (value % 4).to_string(),
        3 => value.to_string(),
        4 => format!("::numbers[{}]", value % 4),
        5 => format!(
            "{}.GetLocation({}) + {near}",
            pick(&["GSTown", "GSIndustry", "GSStation"], kind),
            value % 4
        ),
        6 => (u32::from(kind >> 4) << 8 | u32::from(value)).to_string(),
        _ => format!("({} << {}) + {}", pick(&[1, -1], kind >> 3), value % 64, i32::from(value >> 6) - 2),
    }
}

fn argument(name: &str, kind: Type, bytes @ [first, second]: [u8; 2]) -> String {
    match kind {
        _ if name == "setting" => {
            let index = usize::from(u16::from_be_bytes(bytes)) % Setting::all().count();
            format!("\"{}\"", Setting::all().nth(index).unwrap().name())
        }
        Type::Int => integer(bytes),
        Type::Any if first % 2 == 0 => integer([first / 2, second]),
        Type::Bool => (second % 2 == 1).to_string(),
        Type::Instance(class) => format!("::objects.{class}"),
        _ => pick(&VALUES, second).into(),
    }
}

fn statement(&[high, low, mode, ref rest @ ..]: &[u8; CALL]) -> String {
    let method = METHODS[usize::from(u16::from_be_bytes([high, low])) % METHODS.len()];
    let (class, name) = (method.class, method.name);
    let params: Vec<_> = match &method.params {
        Some(params) => params.iter().map(|param| (param.name, param.kind)).collect(),
        None => vec![("", Type::Any); usize::from(mode >> 6)],
    };
    let arguments = params.iter().zip(rest.as_chunks().0.iter().cycle());
    let arguments: Vec<_> = arguments.map(|(&(name, kind), &bytes)| argument(name, kind, bytes)).collect();
    let callee = match name {
        "constructor" => class.to_owned(),
        _ if method.is_static => method.to_string(),
        _ => format!("::objects.{}.{name}", if class.contains("List") { "GSList" } else { class }),
    };
    let (mode, arguments) = (pick(&MODES, mode & 0x3F), arguments.join(", "));
    format!(
        "::Try(\"{class}\", function() {{ {mode} local result = {callee}({arguments}); return result; }});\n"
    )
}

/// Every method once, as the deity and as a company.
pub fn seeds() -> Vec<Vec<u8>> {
    let call = |index: u16, mode: u8| [&index.to_be_bytes()[..], &[mode], &[2; CALL - 3]].concat();
    let calls: Vec<_> =
        (0..METHODS.len() as u16).flat_map(|index| [call(index, 0), call(index, 1)]).collect();
    calls.chunks(MOST_CALLS / 2).zip(0..).map(|(calls, head)| [vec![head], calls.concat()].concat()).collect()
}

fn busy_world() -> World {
    thread_local! {
        static WORLD: World = World::load("world", &fixtures::files("tests/saves", "network_14.sav")[0]).unwrap();
    }
    WORLD.with(World::clone)
}

/// The first byte chooses the API version, and whether the world goes on past the end of a month.
pub fn run(input: &[u8]) -> bool {
    let Some((&head, calls)) = input.split_first() else { return false };
    let calls: String = calls.as_chunks().0.iter().take(MOST_CALLS).map(statement).collect();
    let main =
        format!("{PRELUDE}class Main extends GSController {{ function Start() {{\n{calls}Sleep(9999); }} }}");
    let info = script::INFO.replace("\"14\"", &format!("\"{}\"", pick(&VERSIONS, head)));
    let files = [("info.nut", &*info), ("main.nut", &main), ("lang/english.txt", script::ENGLISH)];
    let package = Package::from_memory("input", &files.map(|(name, text)| (name, text.as_bytes())));
    let world = busy_world();
    let checked = play::check(&world, vec![package], None);
    assert!(checked.can_start(), "{main}\n{:#?}", checked.diagnostics);
    let length = Length::Days(if head % 4 == 0 { 32 } else { 1 });
    // Whatever a script has done, what the run saves must open.
    let saved = play::play(world, checked, length).unwrap().to_bytes().unwrap();
    RunSave::from_bytes("saved", &saved).map(drop).unwrap_or_else(|error| panic!("{main}\n{error}"));
    true
}
