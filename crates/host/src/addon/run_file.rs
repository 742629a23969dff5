//! Running a file's top level, for `main.nut`, `info.nut`, `require` and `import`.

use std::sync::Arc;

use coupler_content::ReadError;
use coupler_diagnostics::{Diagnostic, Source};
use coupler_squirrel_vm::{Error, Fatal, Host, Result, Value, Vm};

use super::{Files, OpenError};
use crate::api::effort::admit_text;

/// What the game allows for a file's top level, a constructor, `Load` and `Save`.
pub(crate) const SETUP_OPS: i64 = 100_000;

/// The [effort](crate::api::effort) of finding a file, of compiling it, and of running it.
pub(crate) const STEPS_PER_FILE: usize = 10_000;
const STEPS_PER_BYTE: usize = 20;
const STEPS_PER_OPERATION: usize = 3;

pub(crate) fn fatal(diagnostic: Diagnostic) -> Error {
    Error::Fatal(Box::new(Fatal::Diagnostic(diagnostic)))
}

/// Calls a function on a budget of its own. `what` names it if it runs out.
pub(crate) fn call_limited(
    vm: &mut Vm,
    host: &mut dyn Host,
    what: &str,
    budget: i64,
    function: &Value,
    this: &Value,
    args: &[Value],
) -> Result<Value> {
    vm.call_with_budget(host, function, this, args, budget).map_err(|error| match &error {
        Error::Fatal(cause) if matches!(**cause, Fatal::OutOfOps) => {
            Error::fatal(format!("{what} took more than the {budget} operations that the game allows"))
        }
        _ => error,
    })
}

/// Runs a file with `this` as the table or class that receives its definitions. It costs the caller
/// no operations.
pub(crate) fn run_file(vm: &mut Vm, host: &mut dyn Host, source: &Arc<Source>, this: &Value) -> Result<()> {
    vm.exert(STEPS_PER_BYTE * source.text().len())?;
    let (body, before) = (vm.compile(source).map_err(fatal)?, vm.ops_total());
    let outcome = call_limited(vm, host, &format!("loading {}", source.name()), SETUP_OPS, &body, this, &[]);
    let paid = vm.exert(STEPS_PER_OPERATION * (vm.ops_total() - before) as usize);
    outcome.and(paid)
}

/// The file that a call of `require` means.
pub(crate) fn required(vm: &Vm, files: &mut Files, path: &Value) -> Result<Arc<Source>> {
    let (Some(caller), Value::Str(path)) = (vm.caller(), path) else {
        return Err(vm.error("require takes a path, and must be called from a script"));
    };
    files.count_load(vm)?;
    admit_text(vm, path.as_bytes().len())?;
    vm.exert(STEPS_PER_FILE)?;
    files.open_beside(&caller.source, &path.to_text()).map_err(|error| match error {
        OpenError::Unfit(diagnostic) => fatal(diagnostic),
        OpenError::Read(ReadError::Missing) => vm.error("cannot open the file"),
        OpenError::Read(why) => vm.error(format!("cannot open the file: {why}")),
    })
}
