//! The `{CODES}` of language files.

use super::Named;
use super::units::Quantity;

/// What a code shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shows {
    /// Fixed text. Colours and writing directions have none.
    Fixed(&'static str),
    /// Like `Fixed`, but a translation must repeat it.
    Required(&'static str),
    /// The colour that a parameter gives, which plain text cannot show.
    Colour,
    /// Another string, which owns this many of the parameters that follow.
    String(u8),
    RawString,
    Plural,
    Gender,
    Comma,
    Decimal,
    Num,
    ZeroFill,
    Bytes,
    Hex,
    Currency {
        short: bool,
    },
    Date(DateStyle),
    Measure {
        quantity: Quantity,
        long: bool,
    },
    Cargo(CargoStyle),
    CargoList,
    Name(Named),
    CompanyNumber,
    StationFeatures,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DateStyle {
    Tiny,
    Short,
    Long,
    Iso,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CargoStyle {
    Tiny,
    Short,
    Long,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Code {
    pub name: &'static str,
    pub shows: Shows,
}

impl Code {
    pub fn find(name: &str) -> Option<&'static Code> {
        CODES.iter().find(|code| code.name == name)
    }

    pub fn names() -> impl Iterator<Item = &'static str> {
        CODES.iter().map(|code| code.name)
    }

    /// The first release of OpenTTD that knows it, from 13 on.
    pub fn since(&self) -> u8 {
        match self.name {
            "SPACE" | "TOWN_ICON" | "CITY_ICON" => 15,
            name if name == "COLOUR" || name.starts_with("UNITS_") => 14,
            _ => 13,
        }
    }

    /// What a code of fixed text leaves in a name, which can hold only ordinary characters.
    pub fn in_name(&self) -> &'static str {
        match (self.name, self.shows) {
            ("{" | "NBSP" | "SPACE" | "COPYRIGHT" | "REV", Shows::Fixed(text) | Shows::Required(text)) => {
                text
            }
            ("LRM", _) => "\u{200e}",
            ("RLM", _) => "\u{200f}",
            ("LRE", _) => "\u{202a}",
            ("RLE", _) => "\u{202b}",
            ("PDF", _) => "\u{202c}",
            ("LRO", _) => "\u{202d}",
            ("RLO", _) => "\u{202e}",
            _ => "?",
        }
    }

    /// How many parameters the code takes.
    pub fn width(&self) -> usize {
        match self.shows {
            Shows::Fixed(_) | Shows::Required(_) | Shows::Plural | Shows::Gender => 0,
            Shows::String(own) => 1 + own as usize,
            Shows::Decimal | Shows::ZeroFill | Shows::Cargo(_) | Shows::Name(Named::Depot) => 2,
            _ => 1,
        }
    }

    /// Which of the code's parameters a `{P}` counts, unless it says so itself.
    pub fn counted_parameter(&self) -> Option<usize> {
        use Shows::*;
        match self.shows {
            Cargo(_) => Some(1),
            Comma | Decimal | Num | ZeroFill | Bytes | Hex | Currency { .. } | Measure { .. } => Some(0),
            _ => None,
        }
    }

    /// The code that a translation writes in this one's place: every kind of string is `{STRING}` there.
    pub fn translated_name(&self) -> &'static str {
        if matches!(self.shows, Shows::String(_) | Shows::RawString) { "STRING" } else { self.name }
    }
}

const fn code(name: &'static str, shows: Shows) -> Code {
    Code { name, shows }
}

const fn fixed(name: &'static str, text: &'static str) -> Code {
    code(name, Shows::Fixed(text))
}

const fn unseen(name: &'static str) -> Code {
    fixed(name, "")
}

const fn measure(name: &'static str, quantity: Quantity, long: bool) -> Code {
    code(name, Shows::Measure { quantity, long })
}

static CODES: &[Code] = &[
    fixed("", "\n"),
    fixed("{", "{"),
    fixed("NBSP", "\u{a0}"),
    fixed("SPACE", " "),
    code("P", Shows::Plural),
    code("G", Shows::Gender),
    // Numbers and dates
    code("NUM", Shows::Num),
    code("COMMA", Shows::Comma),
    code("DECIMAL", Shows::Decimal),
    code("ZEROFILL_NUM", Shows::ZeroFill),
    code("BYTES", Shows::Bytes),
    code("HEX", Shows::Hex),
    code("CURRENCY_LONG", Shows::Currency { short: false }),
    code("CURRENCY_SHORT", Shows::Currency { short: true }),
    code("DATE_ISO", Shows::Date(DateStyle::Iso)),
    code("DATE_LONG", Shows::Date(DateStyle::Long)),
    code("DATE_SHORT", Shows::Date(DateStyle::Short)),
    code("DATE_TINY", Shows::Date(DateStyle::Tiny)),
    // Strings within strings
    code("RAW_STRING", Shows::RawString),
    code("STRING", Shows::String(0)),
    code("STRING1", Shows::String(1)),
    code("STRING2", Shows::String(2)),
    code("STRING3", Shows::String(3)),
    code("STRING4", Shows::String(4)),
    code("STRING5", Shows::String(5)),
    code("STRING6", Shows::String(6)),
    code("STRING7", Shows::String(7)),
    // Things in the world
    code("CARGO_LIST", Shows::CargoList),
    code("CARGO_LONG", Shows::Cargo(CargoStyle::Long)),
    code("CARGO_SHORT", Shows::Cargo(CargoStyle::Short)),
    code("CARGO_TINY", Shows::Cargo(CargoStyle::Tiny)),
    code("COMPANY", Shows::Name(Named::Company)),
    code("COMPANY_NUM", Shows::CompanyNumber),
    code("DEPOT", Shows::Name(Named::Depot)),
    code("ENGINE", Shows::Name(Named::Engine)),
    code("GROUP", Shows::Name(Named::Group)),
    code("INDUSTRY", Shows::Name(Named::Industry)),
    code("PRESIDENT_NAME", Shows::Name(Named::President)),
    code("SIGN", Shows::Name(Named::Sign)),
    code("STATION", Shows::Name(Named::Station)),
    code("STATION_FEATURES", Shows::StationFeatures),
    code("TOWN", Shows::Name(Named::Town)),
    code("VEHICLE", Shows::Name(Named::Vehicle)),
    code("WAYPOINT", Shows::Name(Named::Waypoint)),
    // Measures
    measure("FORCE", Quantity::Force, false),
    measure("HEIGHT", Quantity::Height, false),
    measure("POWER", Quantity::Power, false),
    measure("POWER_TO_WEIGHT", Quantity::PowerToWeight, false),
    measure("UNITS_DAYS_OR_SECONDS", Quantity::DaysOrSeconds, true),
    measure("UNITS_MONTHS_OR_MINUTES", Quantity::MonthsOrMinutes, true),
    measure("UNITS_YEARS_OR_MINUTES", Quantity::YearsOrMinutes, true),
    measure("UNITS_YEARS_OR_PERIODS", Quantity::YearsOrPeriods, true),
    measure("VELOCITY", Quantity::Velocity, false),
    measure("VOLUME_LONG", Quantity::Volume, true),
    measure("VOLUME_SHORT", Quantity::Volume, false),
    measure("WEIGHT_LONG", Quantity::Weight, true),
    measure("WEIGHT_SHORT", Quantity::Weight, false),
    // Symbols; the game draws most of them as sprites
    code("REV", Shows::Required("14.1")),
    fixed("BUS", "[bus]"),
    fixed("LORRY", "[lorry]"),
    fixed("PLANE", "[plane]"),
    fixed("SHIP", "[ship]"),
    fixed("TRAIN", "[train]"),
    fixed("TOWN_ICON", "[town]"),
    fixed("CITY_ICON", "[city]"),
    fixed("CHECKMARK", "✓"),
    fixed("COPYRIGHT", "©"),
    fixed("CROSS", "✗"),
    fixed("DOWN_ARROW", "▼"),
    fixed("RIGHT_ARROW", "▶"),
    fixed("UP_ARROW", "▲"),
    fixed("SMALL_DOWN_ARROW", "▾"),
    fixed("SMALL_LEFT_ARROW", "◂"),
    fixed("SMALL_RIGHT_ARROW", "▸"),
    fixed("SMALL_UP_ARROW", "▴"),
    // Fonts, colours and writing directions
    code("BIG_FONT", Shows::Required("")),
    code("MONO_FONT", Shows::Required("")),
    code("NORMAL_FONT", Shows::Required("")),
    code("TINY_FONT", Shows::Required("")),
    code("COLOUR", Shows::Colour),
    unseen("POP_COLOUR"),
    unseen("PUSH_COLOUR"),
    unseen("BLACK"),
    unseen("BLUE"),
    unseen("BROWN"),
    unseen("CREAM"),
    unseen("DKBLUE"),
    unseen("DKGREEN"),
    unseen("GOLD"),
    unseen("GRAY"),
    unseen("GREEN"),
    unseen("LTBLUE"),
    unseen("LTBROWN"),
    unseen("ORANGE"),
    unseen("PURPLE"),
    unseen("RED"),
    unseen("SILVER"),
    unseen("WHITE"),
    unseen("YELLOW"),
    unseen("LRE"),
    unseen("LRM"),
    unseen("LRO"),
    unseen("PDF"),
    unseen("RLE"),
    unseen("RLM"),
    unseen("RLO"),
];
