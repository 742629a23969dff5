//! Cases that are made, not written: one NewGRF for each property, and random programs.

use std::collections::BTreeSet;

use super::case::Case;

const PROPERTIES: &str = include_str!("../../../data/properties.tsv");
/// With the one that reports on them, this many fit into one game.
const LIST_LENGTH: usize = 250;

/// A seeded stream of numbers.
pub struct Random(pub u64);

impl Random {
    pub fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 32) as usize % limit
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }
}

/// A harmless value of a size that `properties.tsv` names.
fn sample(size: &str) -> String {
    let ones = |count: &str| "01 ".repeat(count.parse().unwrap());
    match size.split_once('*') {
        Some(("byte", item)) => format!("02 {}", ones(item).repeat(2)),
        Some(("word", item)) => format!("02 00 {}", ones(item).repeat(2)),
        Some((_, item)) => format!("FF 02 00 {}", ones(item).repeat(2)),
        None => match size {
            "extended" => "FF 01 00".into(),
            "text" => "61 2F 62 00".into(),
            "names" => "01 6D 00 02 66 00 00".into(),
            "matrix" => format!("02 03 {}", ones("12")),
            "bridge-tables" => format!("00 02 {}", ones("256")),
            "industry-layouts" => "02 10 00 00 00  FE 00 01  00 00 05 01 00 FE 00 00 FF FF FF 00 80".into(),
            "airport-layouts" => "01 10 00 00 00  00 00 00 05 01 00 FE 00 00 00 80".into(),
            "station-sprites" => format!("02 00 00 00 00 F4 03 00 00 {} 80", ones("10")),
            "station-platforms" => "02 01 00 02 01 01 00 00 00".into(),
            "station-layouts" => "02 00 F4 03 00 00  42 F4 03 00 80 43 00 01 02 03 \
                 01 00 00 80 F7 00 00 00 00 01 01 01 01 02 03 04 05 06 01 02  \
                 01 00 00 00 38 00 00 00 80 01 02"
                .into(),
            _ => ones(size),
        },
    }
}

/// An Action 0 that sets one property of something that has been defined where that is needed.
fn setting(feature: u8, property: u8, value: &str) -> String {
    let (before, id, define) = match feature {
        0x04 | 0x0F | 0x14 => ("", 0, "08 \"TEST\""),
        0x07 | 0x09 | 0x0A | 0x0D | 0x11 => ("", 0, "08 00"),
        0x0B => ("", 0x30, ""),
        0x0C => ("* 11 01 00 * FE 00 \"NONE\" 00 00", 73, ""),
        0x10 | 0x12 | 0x13 if property == 0x08 => {
            return format!("* 00 {feature:02X} 01 01 05 08 {feature:02X} {}", &value[3..]);
        }
        0x15 => ("", 0, "08 \"a\" 00"),
        _ => ("", 0, ""),
    };
    let count = 1 + usize::from(!define.is_empty());
    format!("{before} * 00 {feature:02X} {count:02X} 01 {id:02X} {define} {property:02X} {value}")
}

/// A size is right if a value of that size loads and one that lacks its last byte does not. Every other number
/// up to some way past a feature's last property must be unknown.
pub fn properties() -> Vec<Case> {
    let numbers = |cell: &'static str| cell.split(' ').map(|it| u8::from_str_radix(it, 16).unwrap());
    let mut members = Vec::new();
    let mut known = BTreeSet::from([0x09, 0x12, 0x16, 0x17].map(|table| (0x08, table)));
    for row in PROPERTIES.lines().filter(|row| !row.starts_with('#')) {
        let [features, since, size, properties] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        // OpenTTD 13 reads a station's ID as a plain byte, and crashes on FF.
        let whole = if (features, size) == ("04", "extended") { "01".into() } else { sample(size) };
        let short = &whole[..whole.trim_end().len() - 2];
        for (feature, property) in numbers(features).flat_map(|it| numbers(properties).map(move |p| (it, p)))
        {
            assert!(known.insert((feature, property)), "{feature:02X} {property:02X} is listed twice");
            let older = (13..since.parse().unwrap()).map(|version| match knows(version, feature) {
                true => format!("=> {version} disabled needs OpenTTD {since}\n"),
                false => String::new(),
            });
            members.push(format!(
                "{}\n=> active\n{}",
                setting(feature, property, &whole),
                older.collect::<String>()
            ));
            // A text needs no end.
            if size != "text" {
                members.push(format!("{}\n{}", setting(feature, property, short), refusal(feature, "")));
            }
        }
    }
    for feature in known.iter().map(|it| it.0).collect::<BTreeSet<u8>>() {
        let last = known.range(..=(feature, 0xFF)).next_back().unwrap().1;
        for property in (0..last + 5).filter(|&property| !known.contains(&(feature, property))) {
            members.push(format!(
                "{}\n{}",
                setting(feature, property, &sample("400")),
                refusal(feature, "unknown")
            ));
        }
    }
    let lists = members.chunks(LIST_LENGTH).enumerate();
    lists.map(|(number, members)| list(&format!("properties_{number}"), "", members)).collect()
}

fn knows(version: u8, feature: u8) -> bool {
    feature < 0x14 + (version - 13)
}

/// A game that does not know the feature skips the action.
fn refusal(feature: u8, reason: &str) -> String {
    let skipping = (13..=15).filter(|&version| !knows(version, feature));
    skipping
        .fold(format!("=> disabled {reason}\n"), |lines, version| lines + &format!("=> {version} active\n"))
}

fn list(name: &str, settings: &str, members: &[String]) -> Case {
    let members = members.iter().enumerate().map(|(number, source)| format!("grf G{number:03}\n{source}\n"));
    Case::parse(name, &format!("{settings}\n{}", members.collect::<String>()))
}

/// NewGRFs that compute, patch, skip, claim and look at each other at random. Only the game knows the result.
pub fn programs(seed: u64) -> Case {
    let random = &mut Random(seed);
    let members: Vec<String> = (0..LIST_LENGTH)
        .map(|number| {
            let mut actions: Vec<String> = (0..30).map(|_| action(random, number)).collect();
            let place = if random.below(4) == 0 { random.below(8) } else { 0 };
            actions.insert(place, format!("* 08 0{} \"G{number:03}\" 00 00", random.pick(&[6, 7, 8])));
            // With every label at the end too, no jump goes back.
            actions.join("\n") + "\n* 10 20 * 10 21"
        })
        .collect();
    list(&format!("programs_{seed}"), &format!("set vehicle.dynamic_engines {}", seed % 2), &members)
}

fn action(random: &mut Random, own: usize) -> String {
    let other = format!("\"G{:03}\"", (own + random.below(7)).saturating_sub(3));
    let label = random.pick(&["\"COAL\"", "\"FOOD\"", "\"AAAA\"", "\"BBBB\"", "\"ELRL\"", "\"ROAD\""]);
    let data = random.pick(&[0, 1, 2, 3, 5, 31, 33, 0x101, 0x201, 0xFFFF, 0x1234_5678, -1, -3, -40]);
    let [target, first, second] = [0; 3].map(|_| match random.below(8) {
        0 => random.pick(&[0x84, 0x8E, 0x8F, 0x9E, 0x99, 0x83, 0x85, 0x9A]),
        _ => random.below(6),
    });
    let operator = random.below(14) | random.pick(&[0, 0, 0, 0x80]);
    let skip = random.pick(&["07", "09"]);
    let by = if random.below(40) == 0 { "00" } else { random.pick(&["01", "01", "02", "03", "20", "21"]) };
    let compute = format!("* 0D {target:02X} {operator:02X} {first:02X} FF \\d{data}");
    match random.below(200) {
        0..40 => format!("* 0D {target:02X} 00 FF 00 \\d{data}"),
        40..70 => compute,
        70..90 => format!("* 0D {target:02X} {operator:02X} {first:02X} {second:02X}"),
        90..100 => format!("* 0D {target:02X} {operator:02X} {:02X} FE {other}", random.below(6)),
        100..120 => {
            let mut patch = || {
                let size = random.below(7) | random.pick(&[0, 0x80]);
                format!("{:02X} {size:02X} {:02X}", random.below(7), 5 + random.below(5))
            };
            format!("* 06 {} {} FF {compute}", patch(), patch())
        }
        120..140 => {
            let (size, value) =
                random.pick(&[("01", "01"), ("02", "01 01"), ("04", "\\d3"), ("08", "\\d1 \\d5")]);
            format!("* {skip} {first:02X} {size} {:02X} {value} {by}", 2 + random.below(4))
        }
        140..150 => format!("* {skip} {first:02X} 01 {:02X} {:02X} {by}", random.below(2), random.below(32)),
        150..165 => format!("* {skip} 88 04 {:02X} {other} {by}", 6 + random.below(5)),
        165..172 => format!("* {skip} {first:02X} 04 {:02X} {label} {by}", 0x0B + random.below(9)),
        172..176 => {
            let (slot, bit) = (20 + random.below(3), random.pick(&["1C", "FF"]));
            format!("* 00 0B 02 01 {slot:02X} 08 {bit} 17 {}", random.pick(&["\"AAAA\"", "\"BBBB\""]))
        }
        176..188 => format!("* 10 {}", random.pick(&["20", "21"])),
        188..198 => {
            let (operation, feature) =
                (random.pick(&[0, 1, 4, 4, 5, 5, 6, 6, 2, 3]), random.pick(&["00", "01", "0B"]));
            let id = random.below(80);
            format!(
                "* 0D 05 00 FF 00 \\d{id} * 0D 05 00 {operation:02X} FE FF {feature} \\w{}",
                random.below(4)
            )
        }
        198 => format!("* 0E 01 {other}"),
        _ => format!(
            "* 0B {} {} FF \"no\" 00",
            random.pick(&["03", "83", "02"]),
            random.pick(&["7F", "01", "04"])
        ),
    }
}
