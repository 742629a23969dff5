//! `GSList`, which every list class extends, and the shape methods of `GSTileList`.

mod saved;
mod sorted;
mod store;
mod tiles;

use std::cell::{Cell, Ref, RefCell};
use std::rc::Rc;

use coupler_squirrel_vm::{Error, Instance, Meter, Payload, Vm};

use self::store::{End, Order, Store};
use crate::bind::prelude::*;

/// The most operations that one `Valuate` or one list filter may take.
const MAX_CALLBACK_OPS: i64 = 1_000_000;
/// What `Valuate` charges for an item on top of the valuator's own operations.
const OPS_PER_VALUATION: i64 = 5;
const STEPS_PER_SORTED_ITEM: usize = 20;

pub(crate) struct List {
    store: RefCell<Store>,
    /// Counts attempts to change the list, so that `Valuate` notices those of its valuator.
    changes: Cell<u64>,
    meter: Meter,
}

impl Payload for List {}

impl List {
    /// Makes `instance` a list of these items and values.
    pub fn install(cx: &Ctx, instance: &Instance, entries: Vec<(i64, i64)>) {
        Self::install_store(cx.vm, instance, entries.into_iter().collect());
    }

    pub fn len(&self) -> usize {
        self.read().len()
    }

    /// In ascending order.
    pub fn items(&self) -> Vec<i64> {
        self.read().items().collect()
    }

    fn install_store(vm: &Vm, instance: &Instance, store: Store) {
        let meter = vm.meter();
        meter.set(store.bytes());
        instance.set_payload(List { store: RefCell::new(store), changes: Cell::new(0), meter });
    }

    fn read(&self) -> Ref<'_, Store> {
        self.store.borrow()
    }

    #[inline(always)]
    fn update<T>(&self, action: impl FnOnce(&mut Store) -> T) -> T {
        let mut store = self.store.borrow_mut();
        let result = action(&mut store);
        self.meter.set(store.bytes());
        result
    }

    #[inline(always)]
    fn change<T>(&self, action: impl FnOnce(&mut Store) -> T) -> T {
        self.changes.set(self.changes.get() + 1);
        self.update(action)
    }
}

/// A list given as an argument.
struct Other(Rc<List>);

impl FromArgs for Other {
    fn take(cx: &mut Ctx, position: &mut usize) -> Answer<Self> {
        let list = if let Value::Instance(list) = Value::take(cx, position)? { list.payload() } else { None };
        list.map(Other).ok_or_else(|| cx.wrong_class("GSList"))
    }
}

type It = This<List>;

pub(super) fn bind(b: &mut Bindings) {
    b.list("GSList", |_: &mut Ctx| Vec::<i64>::new());
    bind_items(b);
    bind_filters(b);
    bind_sets(b);
    bind_iteration(b);
    b.bind("GSList.Valuate", valuate);
    tiles::bind(b);
}

fn bind_items(b: &mut Bindings) {
    b.bind("GSList.AddItem", |_: &mut Ctx, This(list): It, item: i64, value: i64| {
        list.change(|store| store.add(item, value))
    });
    b.bind("GSList.RemoveItem", |_: &mut Ctx, This(list): It, item: i64| {
        list.change(|store| store.remove(item))
    });
    b.bind("GSList.SetValue", |_: &mut Ctx, This(list): It, item: i64, value: i64| {
        list.change(|store| store.set(item, value))
    });
    b.bind("GSList.Clear", |_: &mut Ctx, This(list): It| list.change(Store::clear));
    b.bind("GSList.HasItem", |_: &mut Ctx, This(list): It, item: i64| list.read().get(item).is_some());
    b.bind("GSList.GetValue", |_: &mut Ctx, This(list): It, item: i64| list.read().get(item).unwrap_or(0));
    b.bind("GSList.IsEmpty", |_: &mut Ctx, This(list): It| list.read().is_empty());
    b.bind("GSList.Count", |_: &mut Ctx, This(list): It| list.read().len());
    b.bind("GSList._get", |_: &mut Ctx, This(list): It, key: Value| {
        let value = if let Value::Int(item) = key { list.read().get(item) } else { None };
        value.ok_or(Stop::Vm(Error::Throw(Value::Null)))
    });
    b.bind("GSList._set", assign);
}

/// `list[item] = value` adds or changes an item, and null removes it.
fn assign(cx: &mut Ctx, This(list): It, key: Value, value: Value) -> Answer<()> {
    let takes_booleans = cx.follows_15();
    match (key, value) {
        (Value::Int(item), Value::Int(value)) => list.change(|store| store.add_or_set(item, value)),
        (Value::Int(item), Value::Bool(value)) if takes_booleans => {
            list.change(|store| store.add_or_set(item, value.into()));
        }
        (Value::Int(item), Value::Null) => list.change(|store| store.remove(item)),
        _ => return Err(cx.throw("you can only assign integers to this list")),
    }
    Ok(())
}

/// The `Remove` and `Keep` pairs that select by value or by position.
fn bind_filters(b: &mut Bindings) {
    type Test = fn(i64, i64, i64) -> bool;
    let by_value: [(&str, Test); 4] = [
        ("AboveValue", |value, limit, _| value > limit),
        ("BelowValue", |value, limit, _| value < limit),
        ("BetweenValue", |value, low, high| low < value && value < high),
        ("Value", |value, wanted, _| value == wanted),
    ];
    for (name, test) in by_value {
        for (verb, keep) in [("Keep", true), ("Remove", false)] {
            b.bind(&format!("GSList.{verb}{name}"), move |_: &mut Ctx, This(list): It, a: i64, b: i64| {
                list.change(|store| store.retain(|_, value| test(value, a, b) == keep))
            });
        }
    }
    for (name, end, opposite) in [("Top", End::Top, End::Bottom), ("Bottom", End::Bottom, End::Top)] {
        b.bind(&format!("GSList.Remove{name}"), move |cx: &mut Ctx, This(list): It, count: i64| {
            list.change(|store| sorting(cx, store, |store| store.trim(end, count)))
        });
        b.bind(&format!("GSList.Keep{name}"), move |cx: &mut Ctx, This(list): It, count: i64| {
            let excess = (list.len() as i64).wrapping_sub(count);
            list.change(|store| sorting(cx, store, |store| store.trim(opposite, excess)))
        });
    }
}

/// The methods that take a second list, which may be the same one.
fn bind_sets(b: &mut Bindings) {
    b.bind("GSList.AddList", |_: &mut Ctx, This(list): It, Other(other): Other| {
        let changes_nothing =
            Rc::ptr_eq(&list, &other) || (other.read().is_empty() && !list.read().is_empty());
        if !changes_nothing {
            list.change(|store| store.add_all(&other.read()));
        }
    });
    b.bind("GSList.SwapList", |_: &mut Ctx, This(list): It, Other(other): Other| {
        if !Rc::ptr_eq(&list, &other) {
            list.change(|mine| other.change(|theirs| std::mem::swap(mine, theirs)));
        }
    });
    b.bind("GSList.RemoveList", |_: &mut Ctx, This(list): It, Other(other): Other| {
        if Rc::ptr_eq(&list, &other) {
            return list.change(Store::clear);
        }
        let other = other.read();
        list.change(|store| {
            if other.len() < store.len() {
                other.items().for_each(|item| store.remove(item));
            } else {
                store.retain(|item, _| other.get(item).is_none());
            }
        });
    });
    b.bind("GSList._cloned", |cx: &mut Ctx, Blank(this): Blank, Other(original): Other| {
        let mut copy: Store = original.read().entries().collect();
        copy.sort(original.read().order());
        List::install_store(cx.vm, &this, copy);
    });
    b.bind("GSList.KeepList", |_: &mut Ctx, This(list): It, Other(other): Other| {
        if !Rc::ptr_eq(&list, &other) {
            let other = other.read();
            list.change(|store| store.retain(|item, _| other.get(item).is_some()));
        }
    });
}

/// Pays if `action` has had to sort the items.
fn sorting<T>(cx: &Ctx, store: &mut Store, action: impl FnOnce(&mut Store) -> T) -> T {
    let (unsorted, result) = (store.unsorted(), action(store));
    if unsorted > 0 && store.unsorted() == 0 {
        cx.world.exert(STEPS_PER_SORTED_ITEM * unsorted);
    }
    result
}

fn begin(cx: &Ctx, store: &mut Store) -> i64 {
    store.drops_last = cx.follows_15();
    sorting(cx, store, Store::begin)
}

fn bind_iteration(b: &mut Bindings) {
    b.bind("GSList.Sort", |_: &mut Ctx, This(list): It, sorter: i32, ascending: bool| {
        list.change(|store| {
            if let 0 | 1 = sorter {
                store.sort(Order { by_value: sorter == 0, ascending });
            }
        })
    });
    b.bind("GSList.Begin", |cx: &mut Ctx, This(list): It| list.update(|store| begin(cx, store)));
    b.bind("GSList.Next", |_: &mut Ctx, This(list): It| list.update(Store::step));
    b.bind("GSList.IsEnd", |_: &mut Ctx, This(list): It| list.read().is_end());
    b.bind("GSList._nexti", |cx: &mut Ctx, This(list): It, previous: Value| {
        list.update(|store| match previous {
            Value::Null => (!store.is_empty()).then(|| begin(cx, store)),
            _ => Some(store.step()).filter(|_| !store.is_end()),
        })
    });
}

/// A function that is called with each item and the script's further arguments.
struct Callback {
    function: Value,
    this: Value,
    args: Vec<Value>,
}

impl Callback {
    /// Takes the function from the front of `args`, where each item then takes its place.
    fn new(cx: &Ctx, mut args: Vec<Value>) -> Answer<Self> {
        match args.first_mut().map(std::mem::take) {
            Some(function @ (Value::Closure(_) | Value::Native(_))) => {
                Ok(Self { function, this: cx.vm.root().into(), args })
            }
            Some(_) => Err(cx.throw("parameter 1 has an invalid type (expected function)")),
            None => Err(cx.throw("You need to give at least a Valuator as parameter to ScriptList::Valuate")),
        }
    }

    #[inline(always)]
    fn call(&self, cx: &mut Ctx, item: i64) -> Result<Value, Error> {
        let args = self
            .args
            .iter()
            .enumerate()
            .map(|(at, arg)| if at == 0 { Value::Int(item) } else { arg.clone() });
        let (vm, mut env) = cx.split();
        vm.call_for_item(&mut env, &self.function, &self.this, args)
    }
}

fn with_ops_limit<T>(cx: &mut Ctx, label: &'static str, work: impl FnOnce(&mut Ctx) -> T) -> T {
    let outer = cx.vm.limit_ops(MAX_CALLBACK_OPS, label);
    let result = work(cx);
    cx.vm.restore_ops_limit(outer);
    result
}

fn valuate(cx: &mut Ctx, This(list): It, Rest(args): Rest) -> Answer<()> {
    list.change(Store::expect_new_values);
    let valuator = Callback::new(cx, args)?;
    let items: Vec<i64> = list.read().items().collect();
    let changes = list.changes.get();
    with_ops_limit(cx, "valuator function", |cx| {
        for item in items {
            let value = match valuator.call(cx, item)? {
                Value::Int(value) => value,
                Value::Bool(value) => value.into(),
                _ => return Err(cx.throw("return value of valuator is not valid (not integer/bool)")),
            };
            if list.changes.get() != changes {
                return Err(cx.throw("modifying valuated list outside of valuator function"));
            }
            list.store.borrow_mut().set(item, value);
            cx.vm.charge(OPS_PER_VALUATION);
        }
        Ok(())
    })
}

/// The entries that pass the filter function in `args`, if there is one.
pub(crate) fn filter(cx: &mut Ctx, entries: Vec<(i64, i64)>, args: Vec<Value>) -> Answer<Vec<(i64, i64)>> {
    if args.is_empty() {
        return Ok(entries);
    }
    let filter = Callback::new(cx, args)?;
    with_ops_limit(cx, "list filter function", |cx| {
        let mut kept = Vec::new();
        for entry in entries {
            match filter.call(cx, entry.0) {
                Ok(Value::Bool(true)) => kept.push(entry),
                Ok(Value::Bool(false)) => {}
                Ok(_) => return Err(cx.throw("return value of filter is not valid (not bool)")),
                Err(Error::Throw(_)) => return Err(cx.throw("failed to run filter")),
                Err(error) => return Err(error.into()),
            }
        }
        Ok(kept)
    })
}
