//! Builds the API's classes in a script's VM from the API table.

use coupler_content::Strings;
use coupler_script_api::{ConstantValue, Dialect, table};
use coupler_squirrel_vm::{Class, Value, Vm};
use rustc_hash::FxHashMap;

use crate::bind::{IMPORT, REQUIRE};

/// The API's classes by their names in the table, whatever the script has since done to its root table.
pub(crate) type Classes = FxHashMap<&'static str, Class>;

pub(crate) fn install(vm: &mut Vm, dialect: Dialect, strings: &Strings) -> Classes {
    vm.install_math();
    let root = vm.root();
    let key = |name: &str| Value::from(vm.string(name));
    root.insert(key("require"), vm.new_native("require", REQUIRE, 2, ".s"));
    root.insert(key("import"), vm.new_native("import", IMPORT, 4, ".ssi"));

    let mut classes = Classes::default();
    for row in table().classes().iter().filter(|row| row.audience.includes(dialect)) {
        let class = vm.new_class(row.parent_in(dialect).and_then(|parent| classes.get(parent)));
        for constant in row.constants.iter().filter(|constant| constant.audience.includes(dialect)) {
            let value = match constant.value {
                ConstantValue::Int(value) => Value::Int(value),
                ConstantValue::Bool(value) => Value::Bool(value),
            };
            class.add(key(constant.name), value, true);
        }
        for method in table().methods_of(row).iter().filter(|method| method.audience.includes(dialect)) {
            let native = vm.new_native(method.name, method.id, method.arity(), &method.type_mask());
            class.add(key(method.name), native, false);
        }
        if row.name == "GSText" {
            for (number, name) in (0..).zip(strings.names()) {
                class.add(key(name), Value::Int(number), true);
            }
        }
        root.insert(key(&dialect.role.spell(row.name)), class.clone().into());
        classes.insert(row.name, class);
    }
    classes
}
