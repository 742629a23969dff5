//! The root table of a new script.

use super::{Entry, array, install};
use crate::{Value, Vm};

const BASE: &[Entry] = &[
    ("assert", 2, "", |vm, _, args| {
        if vm.arg(args, 1).is_truthy() { Ok(Value::Null) } else { Err(vm.error("assertion failed")) }
    }),
    ("print", 2, "", |vm, host, args| {
        let text = vm.to_str(host, &vm.arg(args, 1).clone())?;
        vm.exert(16 * text.as_bytes().len().saturating_sub(1024))?;
        host.print(&String::from_utf8_lossy(text.until_zero(0)));
        Ok(Value::Null)
    }),
    ("array", -2, ".n", array::create),
    ("type", 2, "", |vm, _, args| Ok(vm.string(vm.arg(args, 1).type_name()).into())),
];

/// In the game this only adds the stack traces of caught errors to the debug window.
const NOTIFY: &[Entry] = &[("notifyallexceptions", 2, ".b", |_, _, _| Ok(Value::Null))];

pub(crate) fn install_base(vm: &Vm) {
    let root = vm.root();
    install(vm.heap(), &root, BASE);
    let version = vm.string("Squirrel 2.2.5 stable - With custom OpenTTD modifications");
    root.insert(vm.string("_version_").into(), version.into());
    for (name, bytes) in [("_charsize_", 1), ("_intsize_", 8), ("_floatsize_", 4)] {
        root.insert(vm.string(name).into(), Value::Int(bytes));
    }
    install(vm.heap(), &root, NOTIFY);
}
