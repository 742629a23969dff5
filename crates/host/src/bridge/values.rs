//! Between Squirrel's values and the bridge's data.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

use coupler_newgrf::bridge::{Build, Data, Invalid, Key, MOST_BYTES, MOST_LEVELS};
use coupler_squirrel_vm::{Value, Vm};

/// Converting costs a script an operation for each this many values or bytes, so its budget still bounds its time.
const SIZE_PER_OPERATION: usize = 64;

/// The exact limit on size is the world's to check. This stops as soon as it is sure to be passed.
pub(super) fn read(vm: &mut Vm, value: &Value) -> Result<Data, Invalid> {
    let mut reader = Reader { holders: Vec::new(), size: 0 };
    let data = match value {
        Value::Table(table) if table.is_empty() => Ok(Data::default()),
        _ => reader.value(value),
    };
    vm.charge((reader.size.min(MOST_BYTES) / SIZE_PER_OPERATION) as i64);
    data
}

pub(super) fn memory_of(data: &Data) -> usize {
    size_of::<Data>()
        + match data {
            Data::Text(text) => text.len(),
            Data::Array(items) => items.iter().map(memory_of).sum(),
            Data::Table(members) => {
                members.iter().map(|(name, it)| size_of_val(name) + name.len() + memory_of(it)).sum()
            }
            _ => 0,
        }
}

/// The memory of the entries that one script has put on the board.
#[derive(Default)]
pub(crate) struct Announced {
    by_address: BTreeMap<(String, Option<[u8; 4]>), usize>,
    pub bytes: usize,
}

impl Announced {
    pub(super) fn set(&mut self, format: &str, grfid: Option<[u8; 4]>, bytes: usize) {
        self.bytes =
            self.bytes + bytes - self.by_address.insert((format.to_owned(), grfid), bytes).unwrap_or(0);
    }
}

struct Reader {
    /// The tables and arrays that are being read.
    holders: Vec<Value>,
    /// No more than the JSON's length so far.
    size: usize,
}

impl Reader {
    fn grow(&mut self, size: usize) -> Result<(), Invalid> {
        self.size += size;
        if self.size > MOST_BYTES { Err(Invalid::too_large()) } else { Ok(()) }
    }

    fn text(&mut self, bytes: &[u8], what: &str) -> Result<String, Invalid> {
        self.grow(bytes.len())?;
        String::from_utf8(bytes.to_vec()).map_err(|_| Invalid::new(format!("{what} that is not UTF-8")))
    }

    fn within(
        &mut self,
        holder: &Value,
        length: usize,
        read: impl FnOnce(&mut Self) -> Result<Data, Invalid>,
    ) -> Result<Data, Invalid> {
        if self.holders.iter().any(|outer| outer.same(holder)) {
            return Err(Invalid::new("is a table or an array that holds itself"));
        }
        if self.holders.len() == MOST_LEVELS {
            return Err(Invalid::too_deep());
        }
        self.grow(length)?;
        self.holders.push(holder.clone());
        read(self).inspect(|_| drop(self.holders.pop()))
    }

    fn value(&mut self, value: &Value) -> Result<Data, Invalid> {
        self.grow(1)?;
        match value {
            Value::Int(number) => Ok(Data::Integer(*number)),
            Value::Bool(flag) => Ok(Data::Boolean(*flag)),
            Value::Str(text) => self.text(text.as_bytes(), "is a string").map(Data::Text),
            Value::Array(array) => self.within(value, array.len(), |reader| {
                let item =
                    |(index, item)| reader.value(item).map_err(|fault| fault.within(Key::Index(index)));
                array.to_vec().iter().enumerate().map(item).collect::<Result<_, _>>().map(Data::Array)
            }),
            Value::Table(table) => self.within(value, table.len(), |reader| {
                let member = |(key, member): &(Value, Value)| {
                    let Value::Str(key) = key else {
                        return Err(Invalid::new(format!(
                            "has a key of type {}, not a string",
                            key.type_name()
                        )));
                    };
                    let name = reader.text(key.as_bytes(), "has a key")?;
                    let member = reader
                        .value(member)
                        .map_err(|fault| fault.within(Key::Name(name.as_str().into())))?;
                    Ok((name, member))
                };
                table.entries().iter().map(member).collect::<Result<_, _>>().map(Data::Table)
            }),
            _ => Err(Invalid::new(format!("is of type {}, which cannot be sent", value.type_name()))),
        }
    }
}

/// The first keys of the tables that a script was last given. Scripts ask the same thing over and over, and making
/// and freeing these strings would take a third of a query's time.
#[derive(Default)]
pub(crate) struct LastKeys(RefCell<[Option<Value>; 16]>);

/// Builds values in a script's VM.
pub(super) struct Squirrel<'a> {
    vm: &'a Vm,
    size: Cell<usize>,
    last_keys: &'a LastKeys,
    keys_made: Cell<usize>,
}

impl Squirrel<'_> {
    pub fn make(vm: &mut Vm, last_keys: &LastKeys, build: impl FnOnce(&Squirrel) -> Value) -> Value {
        let builder = Squirrel { vm, size: Cell::new(0), last_keys, keys_made: Cell::new(0) };
        let value = build(&builder);
        let size = builder.size.get();
        vm.charge((size / SIZE_PER_OPERATION) as i64);
        value
    }

    fn key(&self, name: &str) -> Value {
        let mut keys = self.last_keys.0.borrow_mut();
        match keys.get_mut(self.keys_made.replace(self.keys_made.get() + 1)) {
            Some(Some(Value::Str(last))) if last.as_bytes() == name.as_bytes() => {
                self.size.update(|size| size + name.len());
                Value::Str(last.clone())
            }
            Some(last) => last.insert(self.text(name)).clone(),
            None => self.text(name),
        }
    }
}

impl Build for Squirrel<'_> {
    type Value = Value;

    fn integer(&self, number: i64) -> Value {
        Value::Int(number)
    }

    fn boolean(&self, flag: bool) -> Value {
        Value::Bool(flag)
    }

    fn text(&self, text: &str) -> Value {
        self.size.update(|size| size + text.len());
        self.vm.string(text).into()
    }

    fn array(&self, items: impl ExactSizeIterator<Item = Value>) -> Value {
        self.size.update(|size| size + items.len());
        self.vm.new_array(items.collect()).into()
    }

    fn table<'a>(&self, members: impl ExactSizeIterator<Item = (&'a str, Value)>) -> Value {
        self.size.update(|size| size + members.len());
        // A table that fills up is made anew.
        let table = self.vm.new_table_for(members.len() + 1);
        members.for_each(|(name, member)| table.insert(self.key(name), member));
        table.into()
    }
}
