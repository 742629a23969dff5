//! A list in saved data, as OpenTTD 15 writes it: the sorter, the direction and a table of the items.

use coupler_squirrel_vm::{Instance, Vm};
use coupler_world::ScriptValue::{self, Array, Bool, Int, Table};

use super::List;
use super::store::{Order, Store};

impl List {
    pub fn save(&self) -> ScriptValue {
        let store = self.read();
        let Order { by_value, ascending } = store.order();
        let entries = store.entries().map(|(item, value)| (Int(item), Int(value)));
        Array(vec![Int((!by_value).into()), Bool(ascending), Table(entries.collect())])
    }

    /// Makes `instance` the list that was saved. Returns false if the data is not a list's.
    pub fn restore(vm: &Vm, instance: &Instance, saved: &ScriptValue) -> bool {
        let Array(parts) = saved else { return false };
        let [Int(sorter), Bool(ascending), Table(entries)] = &parts[..] else { return false };
        let entry = |entry: &_| if let &(Int(item), Int(value)) = entry { Some((item, value)) } else { None };
        let Some(mut store) = entries.iter().map(entry).collect::<Option<Store>>() else { return false };
        store.sort(Order { by_value: *sorter == 0, ascending: *ascending });
        Self::install_store(vm, instance, store);
        true
    }
}
