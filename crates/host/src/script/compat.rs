//! Gives a script the API of the version that it declares.
//!
//! The adapters are Squirrel, because scripts can observe them: they cost operations, and a tick can
//! end inside one. Each costs what it does in the game, and leaves the method that it wraps in the
//! class under the same name with `_` in front.

use std::sync::Arc;

use coupler_diagnostics::Source;
use coupler_script_api::ApiVersion;

/// A method that a release changed.
struct Change {
    release: u8,
    class: &'static str,
    method: &'static str,
    /// The parameters of the older form.
    params: &'static str,
    adapter: Adapter,
}

enum Adapter {
    /// The release added parameters, which get these values.
    Append(&'static str),
    /// The older form's body, in which `CURRENT` is the current form.
    Body(&'static str),
}

const CHANGES: [Change; 5] = [
    Change {
        release: 4,
        class: "GSTown",
        method: "SetGrowthRate",
        params: "town, days",
        // Zero used to hand growth back to the game.
        adapter: Adapter::Body(
            "if (days == 0) days = GSTown.TOWN_GROWTH_NORMAL; return CURRENT(town, days);",
        ),
    },
    Change {
        release: 5,
        class: "GSNews",
        method: "Create",
        params: "kind, text, company",
        adapter: Adapter::Append("GSNews.NR_NONE, 0"),
    },
    Change {
        release: 9,
        class: "GSBridge",
        method: "GetName",
        params: "bridge",
        adapter: Adapter::Append("GSVehicle.VT_RAIL"),
    },
    Change {
        release: 11,
        class: "GSCompany",
        method: "ChangeBankBalance",
        params: "company, amount, purpose",
        adapter: Adapter::Append("GSMap.TILE_INVALID"),
    },
    Change {
        release: 13,
        class: "GSRoad",
        method: "HasRoadType",
        params: "tile, wanted",
        // A road type used to stand for every road, and a tram type for every tramway.
        adapter: Adapter::Body(
            "local family = GSRoadTypeList(GSRoad.GetRoadTramType(wanted)); \
             foreach (member, unused in family) { if (CURRENT(tile, member)) return true; } \
             return false;",
        ),
    },
];

/// The Squirrel that undoes every change after `version`.
pub(super) fn source(version: ApiVersion) -> Arc<Source> {
    let undo = |Change { class, method, params, adapter, .. }: &Change| {
        let current = format!("{class}._{method}");
        let body = match adapter {
            Adapter::Append(values) => format!("return {current}({params}, {values});"),
            Adapter::Body(body) => body.replace("CURRENT", &current),
        };
        format!("{current} <- {class}.{method};\n{class}.{method} <- function({params}) {{ {body} }};\n")
    };
    let later = CHANGES.iter().filter(|change| version < ApiVersion::release(change.release));
    Source::new(format!("<API {version}>"), later.map(undo).collect::<String>())
}
