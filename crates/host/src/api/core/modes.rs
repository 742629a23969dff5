//! Objects that change how commands run for as long as they live: the modes and `GSAccounting`.

use std::cell::Cell;
use std::rc::Rc;

use coupler_squirrel_vm::Payload;
use coupler_world::CompanyId;

use crate::bind::prelude::*;

/// On whose behalf a script acts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Actor {
    #[default]
    Deity,
    Company(CompanyId),
    /// In the mode of a company that did not exist.
    Nobody,
}

/// A switch, and the number of the mode object that set it.
#[derive(Clone, Copy, Default)]
struct Switch {
    on: bool,
    holder: u64,
}

/// A script's modes. Mode objects share it, since they end whenever their last reference goes.
#[derive(Default)]
pub(crate) struct Modes {
    test: Cell<Switch>,
    asynchronous: Cell<Switch>,
    objects_made: Cell<u64>,
    pub actor: Cell<Actor>,
    /// What commands have cost since the innermost `GSAccounting` began.
    pub costs: Cell<i64>,
    /// The class of a mode object that ended before a later one, which the game punishes with death.
    pub misnested: Cell<Option<&'static str>>,
}

impl Modes {
    /// An AI is its company for good. A Game Script starts as the deity.
    pub fn new(company: Option<CompanyId>) -> Self {
        Self { actor: Cell::new(company.map_or(Actor::Deity, Actor::Company)), ..Self::default() }
    }

    pub fn is_test(&self) -> bool {
        self.test.get().on
    }

    pub fn is_async(&self) -> bool {
        self.asynchronous.get().on
    }
}

struct SwitchScope {
    modes: Rc<Modes>,
    class: &'static str,
    switch: fn(&Modes) -> &Cell<Switch>,
    number: u64,
    outer: Switch,
}

impl Payload for SwitchScope {}

impl SwitchScope {
    fn new(cx: &Ctx, switch: fn(&Modes) -> &Cell<Switch>, on: bool) -> Self {
        let modes = Rc::clone(&cx.script.modes);
        let number = modes.objects_made.get() + 1;
        modes.objects_made.set(number);
        let outer = switch(&modes).replace(Switch { on, holder: number });
        Self { modes, class: cx.class_name(), switch, number, outer }
    }
}

impl Drop for SwitchScope {
    fn drop(&mut self) {
        let ended = (self.switch)(&self.modes).replace(self.outer);
        if ended.holder != self.number && self.modes.misnested.get().is_none() {
            self.modes.misnested.set(Some(self.class));
        }
    }
}

struct CompanyScope {
    modes: Rc<Modes>,
    outer: Actor,
}

impl Payload for CompanyScope {}

impl Drop for CompanyScope {
    fn drop(&mut self) {
        self.modes.actor.set(self.outer);
    }
}

struct Accounting {
    modes: Rc<Modes>,
    outer: i64,
}

impl Payload for Accounting {}

impl Drop for Accounting {
    fn drop(&mut self) {
        self.modes.costs.set(self.outer);
    }
}

pub(super) fn bind(b: &mut Bindings) {
    for (constructor, on) in [("GSTestMode.constructor", true), ("GSExecMode.constructor", false)] {
        b.bind(constructor, move |cx: &mut Ctx, Blank(this): Blank| {
            this.set_payload(SwitchScope::new(cx, |modes| &modes.test, on))
        });
    }
    b.bind("GSAsyncMode.constructor", |cx: &mut Ctx, Blank(this): Blank, Rest(args): Rest| {
        match args.first() {
            Some(&Value::Bool(on)) => {
                this.set_payload(SwitchScope::new(cx, |modes| &modes.asynchronous, on));
                Ok(())
            }
            Some(_) => Err(cx.throw("Argument must be a boolean")),
            None => Err(cx.throw("You need to pass a boolean to the constructor")),
        }
    });

    b.bind("GSCompanyMode.constructor", |cx: &mut Ctx, Blank(this): Blank, company: i64| {
        let company =
            u8::try_from(company).ok().map(CompanyId).filter(|&id| cx.world.companies().contains(id));
        let modes = Rc::clone(&cx.script.modes);
        let outer = modes.actor.replace(company.map_or(Actor::Nobody, Actor::Company));
        this.set_payload(CompanyScope { modes, outer });
    });
    b.bind("GSCompanyMode.IsValid", |cx: &mut Ctx| cx.require_company().is_ok());
    b.bind("GSCompanyMode.IsDeity", |cx: &mut Ctx| cx.is_deity());

    b.bind("GSAccounting.constructor", |cx: &mut Ctx, Blank(this): Blank| {
        let modes = Rc::clone(&cx.script.modes);
        this.set_payload(Accounting { outer: modes.costs.take(), modes });
    });
    b.bind("GSAccounting.GetCosts", |_: &mut Ctx, This(it): This<Accounting>| it.modes.costs.get());
    b.bind("GSAccounting.ResetCosts", |_: &mut Ctx, This(it): This<Accounting>| it.modes.costs.set(0));
}
