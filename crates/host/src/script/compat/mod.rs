//! Gives a script the API of the version that it declares.
//!
//! The adapters are Squirrel, because scripts can observe them: they cost operations, and a tick can
//! end inside one. Each costs what it does in the game, and leaves the method that it wraps in the
//! class under the same name with `_` in front. In their code, `@` stands for the script's prefix.

mod early_ais;

use std::sync::Arc;

use coupler_diagnostics::Source;
use coupler_script_api::{ApiVersion, Dialect, Role};

/// The Squirrel for one script, as it is put together.
struct Layer {
    dialect: Dialect,
    code: String,
}

impl Layer {
    fn is_before(&self, release: u8) -> bool {
        self.dialect.version < ApiVersion::release(release)
    }

    /// Gives a value to a name such as `Town.GetName`.
    fn assign(&mut self, name: &str, value: &str) {
        self.code += &format!("@{name} <- {value};\n");
    }

    /// A method that has since gone.
    fn define(&mut self, method: &str, params: &str, body: &str) {
        self.assign(method, &format!("function({params}) {{ {body} }}"));
    }

    /// The older form of a method. In its body, `CURRENT` is the current form.
    fn wrap(&mut self, method: &str, params: &str, body: &str) {
        let current = method.replace('.', "._");
        self.assign(&current, &format!("@{method}"));
        self.define(method, params, &body.replace("CURRENT", &format!("@{current}")));
    }

    /// A method that has since gained parameters, which get these values.
    fn append(&mut self, method: &str, params: &str, values: &str) {
        self.wrap(method, params, &format!("return CURRENT({params}, {values});"));
    }
}

/// The Squirrel that undoes every change after the script's version.
pub(crate) fn source(dialect: Dialect) -> Arc<Source> {
    let mut layer = Layer { dialect, code: String::new() };
    match dialect.role {
        Role::GameScript => for_game_scripts(&mut layer),
        Role::Ai => for_ais(&mut layer),
    }
    if layer.is_before(9) {
        layer.append("Bridge.GetName", "bridge", "@Vehicle.VT_RAIL");
    }
    if layer.is_before(13) {
        // A road type used to stand for every road, and a tram type for every tramway.
        let body = "local family = @RoadTypeList(@Road.GetRoadTramType(wanted)); \
                    foreach (member, unused in family) { if (CURRENT(tile, member)) return true; } \
                    return false;";
        layer.wrap("Road.HasRoadType", "tile, wanted", body);
    }
    Source::new(format!("<API {}>", dialect.version), layer.code.replace('@', dialect.role.prefix()))
}

fn for_game_scripts(layer: &mut Layer) {
    if layer.is_before(4) {
        // Zero used to hand growth back to the game.
        let body = "if (days == 0) days = @Town.TOWN_GROWTH_NORMAL; return CURRENT(town, days);";
        layer.wrap("Town.SetGrowthRate", "town, days", body);
    }
    if layer.is_before(5) {
        layer.append("News.Create", "kind, text, company", "@News.NR_NONE, 0");
    }
    if layer.is_before(11) {
        layer.append("Company.ChangeBankBalance", "company, amount, purpose", "@Map.TILE_INVALID");
    }
}

fn for_ais(layer: &mut Layer) {
    early_ais::add(layer);
    if layer.is_before(9) {
        layer.append("Group.CreateGroup", "vehicle_type", "@Group.GROUP_INVALID");
    }
}
