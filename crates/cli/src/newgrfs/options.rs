//! The values of the options for NewGRFs.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use coupler_newgrf::resources::GrmProfile;
use coupler_newgrf::{Climate, IndustryProfile};

/// In the order of the game's setting.
pub const CLIMATES: [Climate; 4] = [Climate::Temperate, Climate::Arctic, Climate::Tropic, Climate::Toyland];
const CLIMATE_NAMES: [&str; 4] = ["temperate", "arctic", "tropic", "toyland"];

fn one_of<T: Copy + Send + Sync + 'static, const N: usize>(
    names: [&'static str; N],
    values: [T; N],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(names)
        .map(move |given| values[names.iter().take_while(|&&it| it != given).count()])
}

pub fn grm() -> impl TypedValueParser<Value = GrmProfile> {
    one_of(["openttd", "ttdpatch"], [GrmProfile::OpenTtd, GrmProfile::TtdPatch])
}

pub fn industries() -> impl TypedValueParser<Value = IndustryProfile> {
    one_of(["openttd", "design"], [IndustryProfile::OpenTtd, IndustryProfile::Design])
}

pub fn climate() -> impl TypedValueParser<Value = Climate> {
    one_of(CLIMATE_NAMES, CLIMATES)
}

pub fn climate_name(climate: Climate) -> &'static str {
    CLIMATE_NAMES[climate as usize]
}
