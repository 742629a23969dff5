//! Which Rust function stands behind each method of the API table.

use coupler_script_api::{ConstantValue, Method, Type, table};
use coupler_squirrel_vm::Value;

use super::convert::{Blank, FromArgs, Function, IntoEntries, IntoValue, Rest};
use super::{Answer, Ctx};
use crate::api::core::list::{self, List};

/// The native IDs of the two global functions. Every other native has its method's ID.
pub(crate) const REQUIRE: u32 = u32::MAX;
pub(crate) const IMPORT: u32 = u32::MAX - 1;

/// What a script's main loop asks while it waits. None of these changes anything that another can see, and the world
/// stands still during a turn, so the VM may [skip](coupler_squirrel_vm::Host::is_steady) such a loop.
const STEADY: &[&str] = &[
    "GSCompany.ResolveCompanyID",
    "GSController.GetSetting",
    "GSController.GetTick",
    "GSDate.GetCurrentDate",
    "GSDate.GetDate",
    "GSDate.GetDayOfMonth",
    "GSDate.GetMonth",
    "GSDate.GetSystemTime",
    "GSDate.GetYear",
    "GSEventController.IsEventWaiting",
    "GSGame.IsMultiplayer",
    "GSGame.IsPaused",
    "GSGameSettings.GetValue",
    "GSGameSettings.IsValid",
    "GSIndustry.GetIndustryCount",
    "GSTown.GetPopulation",
    "GSTown.GetTownCount",
];

type Run = Box<dyn Fn(&mut Ctx) -> Answer<Value>>;

/// What a refused call returns: null, a boolean or an integer.
#[derive(Clone, Copy)]
pub(crate) struct Failure(Option<ConstantValue>);

impl From<()> for Failure {
    fn from((): ()) -> Self {
        Self(None)
    }
}

macro_rules! integer_failures {
    ($($int:ty),*) => {$(
        impl From<$int> for Failure {
            fn from(value: $int) -> Self {
                Self(Some(ConstantValue::Int(value.into())))
            }
        }
    )*};
}
integer_failures!(u8, u16, i32, i64);

impl Failure {
    fn usual(method: &Method) -> Self {
        Self(method.refused.or((method.returns == Some(Type::Bool)).then_some(ConstantValue::Bool(false))))
    }

    pub fn value(self) -> Value {
        match self.0 {
            None => Value::Null,
            Some(ConstantValue::Int(value)) => Value::Int(value),
            Some(ConstantValue::Bool(value)) => Value::Bool(value),
        }
    }
}

pub(crate) struct Slot {
    pub method: &'static Method,
    pub run: Option<Run>,
    pub failure: Failure,
    pub is_steady: bool,
}

/// Every method of the table, at the index of its ID, with its binding if it has one.
pub(crate) struct Api(Vec<Slot>);

impl Api {
    pub fn new() -> Self {
        let slot = |method| Slot { method, run: None, failure: Failure::usual(method), is_steady: false };
        let mut bindings = Bindings(table().methods().iter().map(slot).collect());
        crate::api::bind(&mut bindings);
        for name in STEADY {
            bindings.slot(name).is_steady = true;
        }
        Self(bindings.0)
    }

    #[inline]
    pub fn slot(&self, id: u32) -> Option<&Slot> {
        self.0.get(id as usize)
    }

    pub fn bound_methods(&self) -> impl Iterator<Item = &'static Method> {
        self.0.iter().filter(|slot| slot.run.is_some()).map(|slot| slot.method)
    }
}

/// Collects bindings. A name that the table lacks, or that is bound twice, is a programming error
/// that any test meets at once.
pub(crate) struct Bindings(Vec<Slot>);

impl Bindings {
    fn slot(&mut self, name: &str) -> &mut Slot {
        let method = table().method(name).unwrap_or_else(|| panic!("the API table has no {name}"));
        &mut self.0[method.id as usize]
    }

    fn add(&mut self, name: &str, run: Run) -> &mut Slot {
        let slot = self.slot(name);
        assert!(slot.run.replace(run).is_none(), "{name} is bound twice");
        slot
    }

    pub fn is_bound(&self, method: &Method) -> bool {
        self.0[method.id as usize].run.is_some()
    }

    /// Binds a method such as `GSTown.GetName`. When it is refused it returns the table's failure
    /// value, or else false or null.
    pub fn bind<A, F: Function<A, Output: IntoValue>>(&mut self, name: &str, function: F) {
        self.add(name, Box::new(move |cx| function.invoke(cx)?.into_value(cx)));
    }

    /// Binds a method that returns `failure` when it is refused.
    pub fn bind_or<A, F: Function<A, Output: IntoValue>>(
        &mut self,
        name: &str,
        failure: impl Into<Failure>,
        function: F,
    ) {
        self.add(name, Box::new(move |cx| function.invoke(cx)?.into_value(cx))).failure = failure.into();
    }

    /// Passes what a bound method returns through `change`.
    pub fn amend(&mut self, name: &str, change: impl Fn(&Ctx, Value) -> Value + 'static) {
        let run = self.unbind(name);
        self.add(name, Box::new(move |cx| run(cx).map(|answer| change(cx, answer))));
    }

    /// Has a bound method pay `steps` of the script's [effort](crate::api::effort) before it runs.
    pub fn weigh(&mut self, name: &str, steps: fn(&mut Ctx) -> usize) {
        let run = self.unbind(name);
        let pay_and_run = move |cx: &mut Ctx| {
            let steps = steps(cx);
            cx.vm.exert(steps)?;
            run(cx)
        };
        self.add(name, Box::new(pay_and_run));
    }

    fn unbind(&mut self, name: &str) -> Run {
        let run = table().method(name).and_then(|method| self.0[method.id as usize].run.take());
        run.unwrap_or_else(|| panic!("{name} is not bound"))
    }

    /// Binds the constructor of a list class. A refusal leaves the list empty.
    pub fn list<A, F: Function<A, Output: IntoEntries>>(&mut self, class: &str, contents: F) {
        self.add_list(class, move |cx| contents.invoke(cx)?.into_entries());
    }

    /// Binds the constructor of a list class that takes an optional filter function with its arguments.
    pub fn filtered_list<F: Function<(), Output: IntoEntries>>(&mut self, class: &str, contents: F) {
        self.add_list(class, move |cx| {
            let entries = contents.invoke(cx)?.into_entries()?;
            let Rest(args) = Rest::take(cx, &mut 1)?;
            list::filter(cx, entries, args)
        });
    }

    fn add_list(&mut self, class: &str, contents: impl Fn(&mut Ctx) -> Answer<Vec<(i64, i64)>> + 'static) {
        let construct = move |cx: &mut Ctx| {
            let Blank(this) = Blank::take(cx, &mut 0)?;
            match contents(cx) {
                Ok(entries) => List::install(cx, &this, entries),
                Err(stop) => {
                    List::install(cx, &this, Vec::new());
                    return Err(stop);
                }
            }
            Ok(Value::Null)
        };
        self.add(&format!("{class}.constructor"), Box::new(construct));
    }
}
