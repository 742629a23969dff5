//! The numbers by which actions say what kind of thing they are about.

pub const TRAINS: u8 = 0x00;
pub const ROAD_VEHICLES: u8 = 0x01;
pub const SHIPS: u8 = 0x02;
pub const AIRCRAFT: u8 = 0x03;
pub const STATIONS: u8 = 0x04;
pub const CANALS: u8 = 0x05;
pub const BRIDGES: u8 = 0x06;
pub const HOUSES: u8 = 0x07;
/// Global settings. In resource management, sprites.
pub const GLOBAL: u8 = 0x08;
pub const INDUSTRY_TILES: u8 = 0x09;
pub const INDUSTRIES: u8 = 0x0A;
pub const CARGOES: u8 = 0x0B;
pub const SOUNDS: u8 = 0x0C;
pub const AIRPORTS: u8 = 0x0D;
pub const SIGNALS: u8 = 0x0E;
pub const OBJECTS: u8 = 0x0F;
pub const RAIL_TYPES: u8 = 0x10;
pub const AIRPORT_TILES: u8 = 0x11;
pub const ROAD_TYPES: u8 = 0x12;
pub const TRAM_TYPES: u8 = 0x13;
pub const ROAD_STOPS: u8 = 0x14;
pub const BADGES: u8 = 0x15;

/// How many features the newest game knows.
pub const COUNT: usize = 0x16;

const NAMES: [&str; COUNT] = [
    "trains",
    "road vehicles",
    "ships",
    "aircraft",
    "stations",
    "canals",
    "bridges",
    "houses",
    "global settings",
    "industry tiles",
    "industries",
    "cargoes",
    "sounds",
    "airports",
    "signals",
    "objects",
    "rail types",
    "airport tiles",
    "road types",
    "tram types",
    "road stops",
    "badges",
];

/// What a feature is called, in the plural.
pub fn name(feature: u8) -> &'static str {
    NAMES.get(usize::from(feature)).unwrap_or(&"an unknown feature")
}

pub fn is_vehicle(feature: u8) -> bool {
    feature <= AIRCRAFT
}
