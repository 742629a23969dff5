//! `require` and `import` in a running script.

use std::sync::Arc;

use coupler_diagnostics::Source;
use coupler_squirrel_vm::{Args, Class, Error, Result, Value, Vm};

use crate::addon::{Info, STEPS_PER_FILE, fatal, required, run_file};
use crate::api::effort::take_in;
use crate::bind::Env;

pub(crate) fn require(env: &mut Env, vm: &mut Vm, args: Args) -> Result<Value> {
    let source = required(vm, &mut env.script.files, vm.arg(args, 1))?;
    run_aside(env, vm, &source, &vm.root().into())?;
    Ok(Value::Null)
}

/// Runs a file, and notes the operations that it takes from a budget of its own.
fn run_aside(env: &mut Env, vm: &mut Vm, source: &Arc<Source>, this: &Value) -> Result<()> {
    let of_the_caller = vm.ops_total() - env.script.figures.operations_in_files;
    let outcome = run_file(vm, env, source, this);
    env.script.figures.operations_in_files = vm.ops_total() - of_the_caller;
    outcome
}

/// `import(name, alias, version)` returns the library's class, and defines `alias` as a subclass of it
/// in the table or class that the caller is loading into.
pub(crate) fn import(env: &mut Env, vm: &mut Vm, args: Args) -> Result<Value> {
    let text =
        |at| if let Value::Str(text) = vm.arg(args, at) { take_in(vm, text) } else { Ok(String::new()) };
    let (name, alias) = (text(1)?, text(2)?);
    let version = vm.arg(args, 3).to_int().unwrap_or(0) as i32;
    vm.exert(STEPS_PER_FILE)?;
    let Some(library) = env.shared.catalog.library(env.script.info.role, &name, version) else {
        return Err(vm.error(format!("couldn't find library '{name}' with version {version}")));
    };
    let home = load(env, vm, &library, format!("{}.{version}", name.to_lowercase()))?;
    let Some(class) = home.get(&vm.string(&library.class).into()) else {
        return Err(vm.error(format!(
            "unable to find class '{}' in the library '{name}' version {version}",
            library.class
        )));
    };
    if !alias.is_empty() {
        let Value::Class(base) = &class else {
            return Err(Error::fatal(format!("{} of the library {name} is not a class", library.class)));
        };
        let (alias, subclass) = (vm.string(alias).into(), vm.new_class(Some(base)).into());
        match vm.arg(args, 0) {
            Value::Table(table) => table.insert(alias, subclass),
            Value::Class(class) => _ = class.add(alias, subclass, false),
            _ => {}
        }
    }
    Ok(class)
}

/// Runs a library once for each script, inside a class that keeps its definitions out of the root table.
fn load(env: &mut Env, vm: &mut Vm, library: &Info, key: String) -> Result<Class> {
    if let Some(home) = env.script.libraries.get(&key) {
        return Ok(home.clone());
    }
    env.script.files.count_load(vm)?;
    env.script.libraries_begun += 1;
    let name = vm.string(format!("_internalNA{}", env.script.libraries_begun));
    let home = vm.new_class(None);
    let source = env.script.files.open_required(&library.package, "main.nut").map_err(fatal)?;
    run_aside(env, vm, &source, &home.clone().into())?;
    vm.root().insert(name.into(), home.clone().into());
    env.script.libraries.insert(key, home.clone());
    Ok(home)
}
