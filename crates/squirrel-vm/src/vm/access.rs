//! Reading, writing, making and deleting slots, with delegates and metamethods.
//!
//! A name is sought in the object, then along its delegates, then among the built-in methods and through
//! `_get`. If the object is the running function's `this`, the root table comes last.

use std::slice::from_ref;

use super::operators::describe;
use super::{Host, Vm};
use crate::value::Meta;
use crate::{Array, Error, Result, Table, Value};

/// A slot that is found without running any code. This is what `in` tests.
pub(super) fn find_raw(object: &Value, key: &Value) -> Option<Value> {
    match object {
        Value::Table(table) => table.lineage().find_map(|table| table.get(key)),
        Value::Instance(instance) => instance.get(key),
        Value::Class(class) => class.get(key),
        Value::Array(array) => array.at(key.to_int()?),
        Value::Str(text) => text.at(key.to_int()?).map(Value::Int),
        _ => None,
    }
}

impl Vm {
    /// `object[key]`, without the root table.
    pub fn get(&mut self, host: &mut dyn Host, object: &Value, key: &Value) -> Result<Option<Value>> {
        if let Some(value) = find_raw(object, key) {
            return Ok(Some(value));
        }
        let builtin = |vm: &Self| vm.methods.of(object).and_then(|methods| methods.get(key));
        Ok(match object {
            Value::Class(_) => None,
            Value::Instance(_) => {
                self.metamethod(host, object, Meta::Get, from_ref(key))?.or_else(|| builtin(self))
            }
            Value::Table(table) => match builtin(self) {
                None => self.ask_delegates(host, table, Meta::Get, from_ref(key))?,
                method => method,
            },
            _ => builtin(self),
        })
    }

    /// Tries a metamethod for each table of a lineage, from the far end, until one succeeds.
    fn ask_delegates(
        &mut self,
        host: &mut dyn Host,
        table: &Table,
        meta: Meta,
        args: &[Value],
    ) -> Result<Option<Value>> {
        let name = &self.meta_names[meta as usize];
        let has_method =
            |table: &Table| table.delegate().is_some_and(|delegate| delegate.get_named(name).is_some());
        for table in table.lineage().filter(has_method).collect::<Vec<_>>().into_iter().rev() {
            if let Some(value) = self.metamethod(host, &table.into(), meta, args)? {
                return Ok(Some(value));
            }
        }
        Ok(None)
    }

    fn is_this(&self, object: &Value) -> bool {
        self.stack[self.index_of(0)].same(object)
    }

    fn get_or_global(&mut self, host: &mut dyn Host, object: &Value, key: &Value) -> Result<Option<Value>> {
        let is_item = matches!(object, Value::Array(_)) && key.to_int().is_some();
        Ok(self
            .get(host, object, key)?
            .or_else(|| self.root.get(key).filter(|_| !is_item && self.is_this(object))))
    }

    #[cold]
    pub(super) fn missing(&self, key: &Value) -> Error {
        self.error([b"the index '", &*describe(key), b"' does not exist"].concat())
    }

    pub(super) fn read_slot(&mut self, host: &mut dyn Host, object: &Value, key: &Value) -> Result<Value> {
        self.get_or_global(host, object, key)?.ok_or_else(|| self.missing(key))
    }

    /// The function of `object.key(...)`, and its `this`. A method called through its class gets the caller's.
    pub(super) fn find_method(
        &mut self,
        host: &mut dyn Host,
        object: Value,
        key: &Value,
    ) -> Result<(Value, Value)> {
        match (self.get_or_global(host, &object, key)?, &object) {
            (Some(function), Value::Class(_)) => Ok((function, self.register(0))),
            (Some(function), _) => Ok((function, object)),
            (None, Value::Class(_)) => {
                let builtin = self.methods.of(&object).and_then(|methods| methods.get(key));
                Ok((builtin.ok_or_else(|| self.missing(key))?, object))
            }
            (None, _) => Err(self.missing(key)),
        }
    }

    /// Tells whether there was a slot to change.
    pub(super) fn set_slot(
        &mut self,
        host: &mut dyn Host,
        object: &Value,
        key: &Value,
        value: &Value,
    ) -> Result<bool> {
        let args = || [key.clone(), value.clone()];
        let is_set = match object {
            Value::Table(table) => {
                table.lineage().any(|table| table.set(key, value))
                    || self.ask_delegates(host, table, Meta::Set, &args())?.is_some()
            }
            Value::Instance(instance) => {
                instance.set(key, value) || self.metamethod(host, object, Meta::Set, &args())?.is_some()
            }
            Value::Array(array) => return Ok(key.to_int().is_some_and(|index| array.set(index, value))),
            _ => return Ok(false),
        };
        Ok(is_set || self.is_this(object) && self.root.set(key, value))
    }

    pub(super) fn new_slot(
        &mut self,
        host: &mut dyn Host,
        object: &Value,
        key: Value,
        value: Value,
        is_static: bool,
    ) -> Result<()> {
        let refusal = match object {
            _ if key.is_null() => "null cannot be used as index".into(),
            Value::Table(table) => {
                let may_hook = table.has_delegate() && !table.contains(&key);
                if !may_hook
                    || self.metamethod(host, object, Meta::NewSlot, &[key.clone(), value.clone()])?.is_none()
                {
                    table.insert(key, value);
                }
                return Ok(());
            }
            Value::Instance(_) => match self.metamethod(host, object, Meta::NewSlot, &[key, value])? {
                Some(_) => return Ok(()),
                None => "class instances do not support the new slot operator".into(),
            },
            Value::Class(class) => match class.add(key, value, is_static) {
                true => return Ok(()),
                false => "trying to modify a class that has already been instantiated".into(),
            },
            _ => format!("indexing {} with {}", object.type_name(), key.type_name()),
        };
        Err(self.error(refusal))
    }

    pub(super) fn delete_slot(&mut self, host: &mut dyn Host, object: &Value, key: Value) -> Result<Value> {
        if let Some(value) = self.metamethod(host, object, Meta::DelSlot, from_ref(&key))? {
            return Ok(value);
        }
        match object {
            Value::Table(table) => table.remove(&key).ok_or_else(|| self.missing(&key)),
            Value::Instance(_) => Err(self.error("cannot delete a slot from instance")),
            _ => Err(self.error(format!("attempt to delete a slot from a {}", object.type_name()))),
        }
    }

    pub(super) fn parent(&self, object: &Value) -> Result<Value> {
        match object {
            Value::Table(table) => Ok(table.delegate().map_or(Value::Null, Value::from)),
            Value::Class(class) => Ok(class.base().map_or(Value::Null, Value::from)),
            _ => Err(self.error(format!("the {} type doesn't have a parent slot", object.type_name()))),
        }
    }

    pub(super) fn delegate(&self, table: &Value, parent: Value) -> Result<()> {
        let Value::Table(table) = table else {
            return Err(self.error(format!("delegating a '{}'", table.type_name())));
        };
        let parent = match parent {
            Value::Table(parent) => Some(parent),
            Value::Null => None,
            _ => return Err(self.error(format!("using '{}' as delegate", parent.type_name()))),
        };
        if table.set_delegate(parent) { Ok(()) } else { Err(self.error("delegate cycle detected")) }
    }

    pub(super) fn duplicate(&mut self, host: &mut dyn Host, original: &Value) -> Result<Value> {
        let copy = match original {
            Value::Table(table) => table.duplicate().into(),
            Value::Instance(instance) => instance.duplicate().into(),
            Value::Array(array) => Array::new(&self.heap, array.items().clone()).into(),
            _ => return Err(self.error(format!("cloning a {}", original.type_name()))),
        };
        self.metamethod(host, &copy, Meta::Cloned, from_ref(original))?;
        Ok(copy)
    }
}
