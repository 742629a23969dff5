//! What callbacks and variables are called in text.

use super::{BOARD_VARIABLE, QUERY_CALLBACK, Scope, TRIGGER_CALLBACK};

const CALLBACKS: &[(u16, &str)] = &[
    (0x00, "production or graphics"),
    (0x01, "random trigger"),
    (0x17, "house allowed"),
    (0x22, "industry probability"),
    (0x25, "tile animation trigger"),
    (0x26, "tile animation frame"),
    (0x27, "tile animation speed"),
    (0x28, "industry location"),
    (0x29, "random production change"),
    (0x2B, "tile acceptance amounts"),
    (0x2C, "tile acceptance cargoes"),
    (0x2F, "tile shape check"),
    (0x30, "tile foundations"),
    (0x35, "monthly production change"),
    (0x36, "vehicle property"),
    (0x37, "cargo subtext"),
    (0x38, "funding text"),
    (0x39, "cargo profit"),
    (0x3A, "industry text"),
    (0x3B, "special effects"),
    (0x3C, "tile autoslope"),
    (0x3D, "refuse cargo"),
    (0x145, "station rating"),
    (0x14A, "industry colour"),
    (0x14B, "input cargoes"),
    (0x14C, "output cargoes"),
    (0x15F, "first production level"),
    (QUERY_CALLBACK, "script query"),
    (TRIGGER_CALLBACK, "script trigger"),
];

const EVERYWHERE: &[(u8, &str)] = &[
    (0x00, "days since 1920"),
    (0x01, "years since 1920"),
    (0x02, "month and day"),
    (0x03, "climate"),
    (0x09, "time of day"),
    (0x0A, "tick counter"),
    (0x0C, "callback"),
    (0x10, "first argument"),
    (0x12, "game mode"),
    (0x18, "second argument"),
    (0x1C, "last value"),
    (0x1D, "platform and feature tests"),
    (0x20, "snow line"),
    (0x21, "game version"),
    (0x23, "date"),
    (0x24, "year"),
    (0x5F, "random bits and triggers"),
    (BOARD_VARIABLE, "announcement"),
];

const INDUSTRY: &[(u8, &str)] = &[
    (0x40, "first input waiting"),
    (0x41, "second input waiting"),
    (0x42, "third input waiting"),
    (0x43, "distance to the coast"),
    (0x44, "layout"),
    (0x45, "founder and colours"),
    (0x46, "date built"),
    (0x47, "control flags"),
    (0x60, "nearby tile's type"),
    (0x61, "nearby tile's random bits"),
    (0x62, "nearby land"),
    (0x63, "nearby tile's frame"),
    (0x64, "distance to a type"),
    (0x65, "town zone and distance"),
    (0x66, "squared distance to town"),
    (0x67, "count of a type"),
    (0x68, "filtered count of a type"),
    (0x69, "output waiting"),
    (0x6A, "produced this month"),
    (0x6B, "transported this month"),
    (0x6C, "produced last month"),
    (0x6D, "transported last month"),
    (0x6E, "date last accepted"),
    (0x6F, "input waiting"),
    (0x70, "production rate"),
    (0x71, "share transported"),
    (0x93, "production level"),
    (0xA6, "type"),
    (0xA7, "founder"),
    (0xA8, "colour"),
    (0xAA, "counter"),
    (0xB3, "how it was built"),
];

const TILE: &[(u8, &str)] = &[
    (0x40, "construction stage"),
    (0x41, "ground"),
    (0x42, "town zone"),
    (0x43, "place in the industry"),
    (0x44, "frame"),
    (0x60, "nearby land"),
    (0x61, "nearby tile's frame"),
    (0x62, "nearby tile's type"),
];

const TOWN: &[(u8, &str)] =
    &[(0x40, "is a city"), (0x41, "index"), (0x80, "tile"), (0x82, "population"), (0xB6, "houses")];

fn find<K: PartialEq>(table: &[(K, &'static str)], key: K) -> Option<&'static str> {
    table.iter().find(|row| row.0 == key).map(|row| row.1)
}

pub fn callback_name(callback: u16) -> Option<&'static str> {
    find(CALLBACKS, callback)
}

/// The object that a group of some feature looks at, and the names of its variables.
fn object(feature: u8, scope: Scope) -> (&'static str, &'static [(u8, &'static str)]) {
    match (feature, scope) {
        (0x0A, Scope::Own) | (0x09, Scope::Related) => ("the industry", INDUSTRY),
        (0x09, Scope::Own) => ("the tile", TILE),
        (0x04 | 0x07 | 0x0A | 0x0F, Scope::Related) => ("the town", TOWN),
        (_, Scope::Own) => ("itself", &[]),
        (_, Scope::Related) => ("its parent", &[]),
    }
}

pub(super) fn object_name(feature: u8, scope: Scope) -> &'static str {
    object(feature, scope).0
}

pub(super) fn variable_name(feature: u8, scope: Scope, number: u8) -> Option<&'static str> {
    find(EVERYWHERE, number).or_else(|| find(object(feature, scope).1, number))
}
