//! What a binding can reach, and the way from the VM to a binding.

use coupler_content::Form;
use coupler_script_api::{ApiVersion, ERR_CAPABILITY_MISSING, Method, Role, Type};
use coupler_squirrel_vm::{Args, Error, Host, Instance, Result, Value, Vm};
use coupler_world::{ScriptId, Text, World};

use super::convert::TextArg;
use super::registry::Slot;
use super::{Answer, Api, IMPORT, REQUIRE, Stop};
use crate::api::core::{list::List, text};
use crate::api::effort::MAX_TEXT_BYTES;
use crate::capabilities::MAX_CAPABILITIES;
use crate::script::{ScriptState, libraries};
use crate::shared::Shared;
use crate::{Level, LogLine, Sink};

/// The VM's view of the host while one script runs.
pub(crate) struct Env<'a> {
    pub world: &'a mut World,
    pub script: &'a mut ScriptState,
    pub shared: &'a mut Shared,
    pub api: &'a Api,
    pub sink: &'a mut dyn Sink,
}

impl Env<'_> {
    /// Writes to the script's log, which keeps only the first line of a message.
    pub fn log(&mut self, level: Level, text: &str) {
        self.script.figures.log_lines += 1;
        self.sink.log(LogLine {
            script: self.script.index,
            short_name: &self.script.log_name,
            tick: self.shared.tick,
            level,
            text: text[..text.floor_char_boundary(MAX_TEXT_BYTES)].split('\n').next().unwrap_or_default(),
        });
    }
}

impl Host for Env<'_> {
    fn call(&mut self, vm: &mut Vm, id: u32, args: Args) -> Result<Value> {
        self.script.check_modes()?;
        let Some(slot) = self.api.slot(id) else {
            return match id {
                REQUIRE => libraries::require(self, vm, args),
                IMPORT => libraries::import(self, vm, args),
                crate::testing::FIRST_TEST_METHOD.. => {
                    Err(Error::fatal("Test cannot be used in a valuator, a filter or a library"))
                }
                _ => Err(Error::fatal(format!("there is no native function {id}"))),
            };
        };
        let Env { world, script, shared, api, sink } = self;
        let mut cx = Ctx { world, script, vm, shared, api, sink: *sink, method: slot.method, args };
        let admitted =
            if slot.method.needs().is_some_and(|kind| !kind.is_family()) { cx.admit(None) } else { Ok(()) };
        let answer = admitted.and_then(|()| match &slot.run {
            Some(run) => run(&mut cx),
            None => Err(cx.unsupported(crate::api::why_unbound(slot.method))),
        });
        let steps = cx.world.take_effort();
        if steps > 0 {
            cx.vm.exert(steps)?;
        }
        match answer {
            Ok(mut value) => Ok(value.move_out()),
            Err(stop) => cx.fail(slot, stop),
        }
    }

    fn is_steady(&self, id: u32) -> bool {
        self.api.slot(id).is_some_and(|slot| slot.is_steady)
    }

    fn print(&mut self, text: &str) {
        self.log(Level::Info, text);
    }
}

/// One call of an API method.
pub(crate) struct Ctx<'a> {
    /// For reading. Changes go through [`Ctx::command`].
    pub world: &'a mut World,
    pub script: &'a mut ScriptState,
    pub vm: &'a mut Vm,
    pub shared: &'a mut Shared,
    pub method: &'static Method,
    pub(super) args: Args,
    api: &'a Api,
    sink: &'a mut dyn Sink,
}

impl Ctx<'_> {
    /// The VM together with the host that it needs to run script code.
    #[inline]
    pub fn split(&mut self) -> (&mut Vm, Env<'_>) {
        let Ctx { world, script, vm, shared, api, sink, .. } = self;
        (vm, Env { world, script, shared, api, sink: *sink })
    }

    pub fn id(&self) -> ScriptId {
        self.script.id()
    }

    #[inline]
    pub fn this(&self) -> &Value {
        self.vm.arg(self.args, 0)
    }

    /// The class that declares the method being called.
    pub fn class_name(&self) -> &'static str {
        self.method.class
    }

    pub fn is_a(&self, instance: &Instance, class: &str) -> bool {
        self.script.classes.get(class).is_some_and(|class| instance.class().extends(class))
    }

    /// An instance of an API class whose constructor has not run.
    pub fn new_object(&self, class: &str) -> Answer<Instance> {
        let found = self.script.classes.get(class).map(|class| class.instantiate());
        found.ok_or_else(|| {
            self.unsupported(&format!("the script's API version has no {}", self.spell(class)))
        })
    }

    /// A `GSList` of these items and values, for a method that returns one.
    pub fn new_list(&self, entries: Vec<(i64, i64)>) -> Answer<Value> {
        let list = self.new_object("GSList")?;
        List::install(self, &list, entries);
        Ok(list.into())
    }

    pub fn log(&mut self, level: Level, text: &str) {
        self.split().1.log(level, text);
    }

    /// An exception that the script may catch.
    pub fn throw(&self, message: &str) -> Stop {
        Stop::Vm(self.vm.error(message))
    }

    /// The exception for a first argument that is not of this class.
    pub fn wrong_class(&self, class: &str) -> Stop {
        self.throw(&format!("parameter 1 has an invalid type (expected a {})", self.spell(class)))
    }

    /// Whether the script declares API 15, and so gets OpenTTD 15.1's behaviour where that is not 14.1's.
    pub fn follows_15(&self) -> bool {
        self.script.info.api_version > ApiVersion::BASE
    }

    /// What this script calls a class of the table.
    pub fn spell(&self, class: &str) -> String {
        self.script.info.role.spell(class)
    }

    /// The method being called, as this script would write it.
    pub fn method_name(&self) -> String {
        match (self.spell(self.method.class), self.method.name) {
            (class, "constructor") => format!("{class}()"),
            (class, name) => format!("{class}.{name}"),
        }
    }

    /// Ends the script with an error that names the method. No `catch` may turn it into a wrong answer.
    pub fn unsupported(&self, why: &str) -> Stop {
        Stop::Vm(Error::fatal(format!("{} is not supported: {why}", self.method_name())))
    }

    /// Ends the script likewise if a NewGRF decides the answer in a way that Coupler cannot follow.
    pub fn answered<T>(&self, answer: coupler_world::newgrfs::Answer<T>) -> Answer<T> {
        answer.map_err(|why| self.unsupported(&format!("Coupler does not model {why}")))
    }

    /// Refuses the call with `ERR_PRECONDITION_FAILED` unless the condition holds.
    pub fn require(&self, condition: bool) -> Answer<()> {
        if condition { Ok(()) } else { Err(Stop::PRECONDITION) }
    }

    /// The text of an argument, or `None` for null and the empty string. Each use of a `GSText` logs
    /// the mismatches between its parameters and its string.
    pub fn text(&mut self, argument: &TextArg) -> Answer<Option<Text>> {
        text::from_argument(self, &argument.0)
    }

    /// The text of an argument that must have one. From API 15 an empty string counts as one.
    pub fn required_text(&mut self, argument: &TextArg) -> Answer<Text> {
        let may_be_empty = self.follows_15() && matches!(argument.0, Value::Str(_));
        self.text(argument)?.or(may_be_empty.then(|| Text::Raw(String::new()))).ok_or(Stop::PRECONDITION)
    }

    /// A text as it stands in a name, which is refused if it has more than `most` characters.
    pub fn render_name(&self, text: &Text, most: usize) -> Answer<String> {
        let name = self.shared.render_as(Form::Name, self.world, text);
        if name.chars().count() > most { Err(Stop::STRING_TOO_LONG) } else { Ok(name) }
    }

    /// What the script gets from a call that has stopped.
    #[cold]
    fn fail(&mut self, slot: &Slot, stop: Stop) -> Result<Value> {
        // A refused command that would give a list gives an empty one, so that a loop over it is harmless.
        let gives_list = slot.method.changes_state() && slot.method.returns == Some(Type::Instance("GSList"));
        let empty = gives_list.then(|| self.new_list(Vec::new()).ok()).flatten();
        match stop {
            Stop::Vm(error) => return Err(error),
            Stop::Refused(error) => self.script.last_error = error,
            Stop::Declined => {}
        }
        // Reading a cargo monitor resets it, but nobody would call that a command.
        if slot.method.changes_state() && !slot.method.name.starts_with("Get") {
            self.script.figures.calls(slot.method).failed += 1;
        }
        Ok(empty.unwrap_or_else(|| slot.failure.value()))
    }

    /// Refuses a call that the script has no capability for. An AI needs none: it can do what a player can.
    ///
    /// A binding that needs one of a family calls this itself, with the very name that it goes on to use: an
    /// argument's `_tostring` may give another each time.
    #[inline(never)]
    pub fn admit(&mut self, member: Option<&str>) -> Answer<()> {
        if self.script.info.role == Role::Ai || self.id() == ScriptId::OBSERVER {
            return Ok(());
        }
        let vm = &*self.vm;
        let capabilities = &mut self.shared.capabilities;
        match capabilities.admit(self.script.index, self.method, member, || vm.caller()) {
            Ok(())
                if member.is_some() && capabilities.grants().count(self.script.index) > MAX_CAPABILITIES =>
            {
                Err(Error::fatal(format!("past the limit of {MAX_CAPABILITIES} capabilities")).into())
            }
            Ok(()) => Ok(()),
            Err(refused) => {
                refused.warning.inspect(|warning| self.log(Level::Warning, warning));
                Err(Stop::Refused(ERR_CAPABILITY_MISSING))
            }
        }
    }
}
