//! Where OpenTTD 15 answers differently from 14.1, for the scripts that declare its API. Smaller differences
//! are in the bindings that they concern, under [`Ctx::follows_15`].

use coupler_squirrel_vm::Error;

use crate::bind::prelude::*;

/// Methods whose answer for "none" has another number, with that of 14.1 and that of 15.1.
/// `GetCurrentRailType` is not among them, although `RAILTYPE_INVALID` has changed.
const RENUMBERED: [(&str, i64, i64); 4] = [
    ("GSRail.GetRailType", 255, -1),
    ("GSEngine.GetRailType", 255, -1),
    ("GSIndustry.GetIndustryType", 240, 255),
    ("GSIndustryType.ResolveNewGRFID", 240, 255),
];

pub(super) fn adapt(b: &mut Bindings) {
    // Classes without a constructor of their own inherit this one.
    b.bind("GSObject.constructor", |cx: &mut Ctx| -> Answer<()> {
        Err(Error::fatal(format!("from API 15, a class such as {} has no instances", cx.spell("GSTown")))
            .into())
    });

    for (method, before, since) in RENUMBERED {
        b.amend(method, move |cx, answer| {
            if cx.follows_15() && answer.to_int() == Some(before) { Value::Int(since) } else { answer }
        });
    }
}
