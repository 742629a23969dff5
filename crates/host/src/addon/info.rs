//! What an add-on says about itself, found by running its `info.nut` or `library.nut`.

use std::sync::Arc;

use coupler_content::{Kind, Package};
use coupler_diagnostics::{Diagnostic, Place, Source};
use coupler_script_api::{ApiVersion, Dialect, Role, ScriptSetting};
use coupler_squirrel_vm::{Args, Error, Host, Result, Value, Vm};

use super::settings::{self, FLAG_BOOLEAN, FLAG_DEVELOPER, FLAG_IN_GAME};
use super::{Files, SETUP_OPS, call_limited, required, run_file};
use crate::bind::printable;
use crate::capabilities::MAX_CAPABILITIES;
use crate::failure::explain;

/// What the game allows for a method that only returns a fact.
const GETTER_OPS: i64 = 1000;

/// How much text a description may hand over. It is copied out of the VM, where one string can stand for many.
const MAX_TEXT: usize = 4 << 20;

const REQUIRE: u32 = 0;
const CONSTRUCTOR: u32 = 1;
const ADD_SETTING: u32 = 2;
const ADD_LABELS: u32 = 3;
const REGISTER: u32 = 4;

/// A script's or a library's description.
#[derive(Clone, Debug)]
pub struct Info {
    pub package: Package,
    /// For a library, that of the scripts that can import it.
    pub role: Role,
    pub name: String,
    /// Four bytes that identify the add-on.
    pub short_name: String,
    pub author: String,
    pub description: String,
    pub date: String,
    /// Empty if it gives none.
    pub url: String,
    pub version: i32,
    /// The oldest version whose saved data this one accepts.
    pub oldest_loadable: i32,
    /// A library has none of its own: it runs under that of the script that imports it.
    pub api_version: ApiVersion,
    /// The name of the main class.
    pub class: String,
    /// A library's category, which is the first part of its name in `import`.
    pub category: String,
    pub settings: Vec<ScriptSetting>,
    /// The names and modes that `GetCapabilities` returned, if there is such a method.
    pub capabilities: Option<Vec<(String, String)>>,
    /// The `info.nut` or `library.nut`.
    pub source: Arc<Source>,
}

impl Info {
    /// Runs the package's `info.nut` or `library.nut` in a VM of its own.
    pub fn read(package: &Package, memory_limit: usize) -> std::result::Result<Info, Diagnostic> {
        // The game tells AIs from Game Scripts by their folders. Here the code has to tell.
        let source = Files::default().open_required(package, package.entry())?;
        let names_ai = ["AIInfo", "AILibrary", "RegisterAI"].iter().any(|name| source.text().contains(name));
        let [likely, other] = if names_ai { [Role::Ai, Role::GameScript] } else { Role::ALL };
        Self::read_as(likely, package, memory_limit)
            .or_else(|problem| Self::read_as(other, package, memory_limit).or(Err(problem)))
    }

    fn read_as(role: Role, package: &Package, memory_limit: usize) -> std::result::Result<Info, Diagnostic> {
        let mut files = Files::default();
        let source = files.open_required(package, package.entry())?;
        let mut vm = Vm::new(memory_limit);
        let (base, register) = install(&vm, role, package.kind());
        let mut reader =
            Reader { role, package, source: &source, files, base, settings: Vec::new(), info: None, text: 0 };
        let root = vm.root().into();
        let outcome = run_file(&mut vm, &mut reader, &source, &root);
        let heading = format!("cannot use {}", package.location());
        match (reader.info, outcome) {
            // As in the game, what goes wrong after registering does not undo it.
            (Some(info), _) => Ok(info),
            (None, Err(error)) => Err(explain(&mut vm, &reader.files, "bad-info", &heading, error)),
            (None, Ok(())) => {
                Err(Diagnostic::error("bad-info", format!("{heading}: it never calls {register}"))
                    .at(Place::new(&source, 0..0), ""))
            }
        }
    }

    pub fn dialect(&self) -> Dialect {
        Dialect { role: self.role, version: self.api_version }
    }

    /// Whether this version takes the data that `version` saved.
    pub fn can_load(&self, version: i32) -> bool {
        (self.oldest_loadable..=self.version).contains(&version)
    }

    /// A library's name in `import`.
    pub fn import_name(&self) -> String {
        format!("{}.{}", self.category, self.class)
    }

    /// The first mention of `text` in the describing file, or else that file's start.
    pub fn place_of(&self, text: &str) -> Place {
        Place::new(&self.source, self.source.text().find(text).map_or(0..0, |at| at..at + text.len()))
    }
}

/// Defines the names that such a file sees. Returns its base class and the name of the registering function.
fn install(vm: &Vm, role: Role, kind: Kind) -> (coupler_squirrel_vm::Class, String) {
    let key = |name: &str| Value::from(vm.string(name));
    let base = vm.new_class(None);
    let (class, register) = match kind {
        Kind::Script => (role.spell("GSInfo"), format!("Register{}", role.prefix())),
        Kind::Library => (role.spell("GSLibrary"), "RegisterLibrary".to_owned()),
    };
    if kind == Kind::Script {
        for (name, id, arity, types) in [
            ("constructor", CONSTRUCTOR, 1, "x"),
            ("AddSetting", ADD_SETTING, 2, "xt"),
            ("AddLabels", ADD_LABELS, 3, "xst"),
        ] {
            base.add(key(name), vm.new_native(name, id, arity, types), false);
        }
        for (name, flag) in [
            ("CONFIG_NONE", 0),
            ("CONFIG_RANDOM", 0),
            ("CONFIG_BOOLEAN", FLAG_BOOLEAN),
            ("CONFIG_INGAME", FLAG_IN_GAME),
            ("CONFIG_DEVELOPER", FLAG_DEVELOPER),
        ] {
            base.add(key(name), Value::Int(flag), true);
            // Their names before API 1.2.
            if role == Role::Ai && flag != FLAG_DEVELOPER {
                base.add(key(&format!("AI{name}")), Value::Int(flag), true);
            }
        }
    }
    vm.root().insert(key(&class), base.clone().into());
    vm.root().insert(key(&register), vm.new_native(&register, REGISTER, 2, "tx"));
    vm.root().insert(key("require"), vm.new_native("require", REQUIRE, 2, ".s"));
    (base, register)
}

struct Reader<'a> {
    role: Role,
    package: &'a Package,
    source: &'a Arc<Source>,
    files: Files,
    base: coupler_squirrel_vm::Class,
    settings: Vec<ScriptSetting>,
    info: Option<Info>,
    /// How many bytes it has handed over.
    text: usize,
}

impl Host for Reader<'_> {
    fn call(&mut self, vm: &mut Vm, id: u32, args: Args) -> Result<Value> {
        if matches!(id, ADD_SETTING | ADD_LABELS) {
            vm.args(args).iter().try_for_each(|value| self.count(value))?;
        }
        match (id, vm.arg(args, 1).clone(), vm.arg(args, 2).clone()) {
            (REQUIRE, path, _) => {
                let source = required(vm, &mut self.files, &path)?;
                run_file(vm, self, &source, &vm.root().into())?;
            }
            (ADD_SETTING, Value::Table(table), _) => {
                self.settings.push(settings::declare(&table).map_err(|why| vm.error(why))?);
            }
            (ADD_LABELS, Value::Str(name), Value::Table(labels)) => {
                let name = printable(name.as_bytes());
                vm.exert(3 * self.settings.len())?;
                let setting = self.settings.iter_mut().rfind(|setting| setting.name == name);
                let setting =
                    setting.ok_or_else(|| vm.error(format!("there is no setting '{name}' to label")))?;
                settings::add_labels(setting, &labels).map_err(|why| vm.error(why))?;
            }
            (REGISTER, object, _) if self.info.is_none() => self.info = Some(self.register(vm, &object)?),
            _ => {}
        }
        Ok(Value::Null)
    }

    /// The game shows nobody what these files print.
    fn print(&mut self, _: &str) {}
}

impl Reader<'_> {
    /// Counts a string, or the slots of a table, towards [`MAX_TEXT`].
    fn count(&mut self, value: &Value) -> Result<()> {
        let length = |value: &Value| if let Value::Str(text) = value { text.as_bytes().len() } else { 0 };
        self.text += match value {
            Value::Table(table) => {
                table.entries().iter().map(|(key, value)| 1 + length(key) + length(value)).sum()
            }
            other => length(other),
        };
        if self.text > MAX_TEXT {
            return Err(Error::fatal(format!("its description is past the limit of {} MiB", MAX_TEXT >> 20)));
        }
        Ok(())
    }

    fn register(&mut self, vm: &mut Vm, object: &Value) -> Result<Info> {
        let (role, is_script) = (self.role, self.package.kind() == Kind::Script);
        if is_script && !matches!(object, Value::Instance(instance) if instance.class().extends(&self.base)) {
            let prefix = role.prefix();
            return Err(
                vm.error(format!("Register{prefix} takes an instance of a class that extends {prefix}Info"))
            );
        }
        let mut ask = Interview { reader: self, vm, object };
        let author = ask.text("GetAuthor")?;
        let name = ask.text("GetName")?;
        let short_name = ask.text("GetShortName")?;
        if short_name.len() != 4 {
            return Err(
                ask.complain("GetShortName", &format!("must return four characters, not \"{short_name}\""))
            );
        }
        let description = ask.text("GetDescription")?;
        let date = ask.text("GetDate")?;
        let version = ask.number("GetVersion")?;
        let class = ask.text("CreateInstance")?;
        let url = if ask.has("GetURL")? { ask.text("GetURL")? } else { String::new() };
        if ask.has("GetSettings")? {
            ask.call("GetSettings")?;
        }
        let (mut oldest_loadable, mut api_version) = (version, ApiVersion::BASE);
        let (mut category, mut capabilities) = (String::new(), None);
        if is_script {
            if ask.has("MinVersionToLoad")? {
                oldest_loadable = ask.number("MinVersionToLoad")?;
            }
            let flag = if role == Role::Ai { "UseAsRandomAI" } else { "IsDeveloperOnly" };
            if ask.has(flag)? && !matches!(ask.call(flag)?, Value::Bool(_)) {
                return Err(ask.complain(flag, "must return true or false"));
            }
            api_version = ask.api_version(role)?;
            let declares = role == Role::GameScript && ask.has("GetCapabilities")?;
            capabilities = declares.then(|| ask.capabilities()).transpose()?;
        } else {
            category = ask.text("GetCategory")?;
        }
        Ok(Info {
            package: self.package.clone(),
            role,
            name,
            short_name,
            author,
            description,
            date,
            url,
            version,
            oldest_loadable,
            api_version,
            class,
            category,
            settings: std::mem::take(&mut self.settings),
            capabilities,
            source: Arc::clone(self.source),
        })
    }
}

/// Calls the methods of the object that is being registered.
struct Interview<'a, 'r> {
    reader: &'a mut Reader<'r>,
    vm: &'a mut Vm,
    object: &'a Value,
}

impl Interview<'_, '_> {
    /// An error that points at the method, where the describing file mentions it.
    fn complain(&self, method: &str, problem: &str) -> Error {
        let source = self.reader.source;
        let mut diagnostic = Diagnostic::error("bad-info", format!("{method}() {problem}"));
        if let Some(at) = source.text().find(method) {
            diagnostic = diagnostic.at(Place::new(source, at..at + method.len()), "");
        }
        super::fatal(diagnostic)
    }

    fn find(&mut self, method: &str) -> Result<Option<Value>> {
        let key = self.vm.string(method).into();
        self.vm.get(self.reader, self.object, &key)
    }

    fn has(&mut self, method: &str) -> Result<bool> {
        Ok(self.find(method)?.is_some())
    }

    fn call(&mut self, method: &str) -> Result<Value> {
        let function = self.find(method)?.ok_or_else(|| self.complain(method, "is missing"))?;
        let works = matches!(method, "CreateInstance" | "GetSettings" | "GetCapabilities");
        let budget = if works { SETUP_OPS } else { GETTER_OPS };
        let answer =
            call_limited(self.vm, self.reader, &format!("{method}()"), budget, &function, self.object, &[])?;
        self.reader.count(&answer).map(|()| answer)
    }

    fn text(&mut self, method: &str) -> Result<String> {
        match self.call(method)? {
            Value::Str(text) => Ok(printable(text.as_bytes())),
            other => Err(self.complain(method, &format!("must return a string, not {}", other.type_name()))),
        }
    }

    fn number(&mut self, method: &str) -> Result<i32> {
        match self.call(method)? {
            Value::Int(number) => Ok(number as i32),
            other => {
                Err(self.complain(method, &format!("must return an integer, not {}", other.type_name())))
            }
        }
    }

    fn api_version(&mut self, role: Role) -> Result<ApiVersion> {
        // The first AIs had no need to say.
        if role == Role::Ai && !self.has("GetAPIVersion")? {
            return Ok(ApiVersion::OLDEST);
        }
        let name = self.text("GetAPIVersion")?;
        role.versions().find(|version| version.to_string() == name).ok_or_else(|| {
            let known: Vec<_> = role.versions().map(|version| version.to_string()).collect();
            self.complain(
                "GetAPIVersion",
                &format!("returns \"{name}\", which is none of {}", known.join(", ")),
            )
        })
    }

    fn capabilities(&mut self) -> Result<Vec<(String, String)>> {
        let pair = |entry: (Value, Value)| match entry {
            (Value::Str(name), Value::Str(mode)) => {
                Some((printable(name.as_bytes()), printable(mode.as_bytes())))
            }
            _ => None,
        };
        let pairs: Option<Vec<_>> = match self.call("GetCapabilities")? {
            Value::Table(table) => table.entries().into_iter().map(pair).collect(),
            _ => None,
        };
        let problem = "must return a table such as { TownGrowth = \"exclusive\", Subsidies = \"shared\" }";
        let mut pairs = pairs.ok_or_else(|| self.complain("GetCapabilities", problem))?;
        if pairs.len() > MAX_CAPABILITIES {
            return Err(self.complain(
                "GetCapabilities",
                &format!("is past the limit of {MAX_CAPABILITIES} capabilities"),
            ));
        }
        pairs.sort();
        Ok(pairs)
    }
}
