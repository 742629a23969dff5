//! Where OpenTTD 15 answers differently from 14.1, for the scripts that declare its API.

use coupler_script_api::{ApiVersion, table};
use coupler_squirrel_vm::Error;

use crate::bind::prelude::*;

pub(super) fn adapt(b: &mut Bindings) {
    // Classes without a constructor of their own inherit this one.
    b.bind("GSObject.constructor", |cx: &mut Ctx| -> Answer<()> {
        Err(Error::fatal(format!("from API 15, a class such as {} has no instances", cx.spell("GSTown")))
            .into())
    });

    // `RAILTYPE_INVALID` went from 255 to -1. `GetCurrentRailType` still answers 255 when none is set.
    let invalid = table().constant("GSRail.RAILTYPE_INVALID");
    for method in ["GSRail.GetRailType", "GSEngine.GetRailType"] {
        b.amend(method, move |cx, answer| {
            let is_newest = cx.script.info.api_version > ApiVersion::BASE;
            if is_newest && answer.to_int() == invalid { Value::Int(-1) } else { answer }
        });
    }
}
