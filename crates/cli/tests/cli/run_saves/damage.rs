//! A newer, truncated or damaged file is refused with its cause, or else is a run that can go on.

use std::collections::BTreeMap;

use coupler_host::{Length, RunSave, Verdict};
use coupler_world::Random;
use rmpv::Value;

use super::fixture::FIXTURES;
use super::{HEADER, Heard, contents, encoded, resume, sealed};
use crate::support::Sandbox;

/// Set `MUTATIONS` to try more.
const MUTATIONS: u64 = 100;

fn current() -> &'static [u8] {
    FIXTURES.last().unwrap()
}

fn reseal(contents: &[u8]) -> Vec<u8> {
    sealed(RunSave::FORMAT, contents, contents.len())
}

fn at<'v>(tree: &'v mut Value, path: &str) -> &'v mut Value {
    path.split('/').fold(tree, |value, step| match value {
        Value::Map(fields) => &mut fields.iter_mut().find(|(key, _)| key.as_str() == Some(step)).unwrap().1,
        Value::Array(items) => &mut items[step.parse::<usize>().unwrap()],
        other => panic!("{other} has no {step}"),
    })
}

fn edited(path: &str, value: impl Into<Value>) -> Vec<u8> {
    let mut tree = contents(current());
    *at(&mut tree, path) = value.into();
    reseal(&encoded(&tree))
}

#[test]
fn each_kind_of_damage_has_its_message() {
    let (file, bytes) = (current(), encoded(&contents(current())));
    let mut flipped = file.to_vec();
    flipped[1000] ^= 1;
    let as_text: Vec<u8> = file.iter().copied().filter(|&byte| byte != b'\r').collect();
    let deep = [b"\x81\xA1x".as_slice(), &[0x91; 100_000]].concat();
    let newer = format!("format {}, from a newer version", RunSave::FORMAT + 1);
    let sandbox = Sandbox::new();
    for (damaged, code, cause) in [
        (file[..10].to_vec(), "truncated", "ends within its header"),
        (file[..500].to_vec(), "truncated", "it has 500 of its"),
        ([file, b"\n"].concat(), "damaged", "bytes instead of"),
        (flipped, "damaged", "checksum does not match"),
        (as_text, "damaged", "a transfer as text"),
        (sealed(RunSave::FORMAT + 1, b"", 0), "too-new", &newer),
        (sealed(0, &bytes, bytes.len()), "damaged", "no format 0"),
        (sealed(1, &bytes, (1 << 30) + 1), "too-large", "limit of 1 GiB"),
        (sealed(1, &bytes, 100), "damaged", "not of the size that its header gives"),
        (reseal(&[&bytes[..], &[0]].concat()), "damaged", "go on after their end"),
        (reseal(&deep), "damaged", "depth limit"),
        (edited("history/order/0", 99), "damaged", "script 99"),
        (edited("history/members/0/name", "HERALD"), "damaged", "twice"),
        (edited("world/map/width", 8192), "damaged", "no map of 8192"),
        (edited("world/settings/difficulty.construction_cost", 3), "damaged", "3 is not a value of"),
        (edited("world/companies", vec![Value::Nil; 16]), "damaged", "at most 15"),
        (edited("world/economy/towns/pool/0", Value::Nil), "damaged", "town"),
    ] {
        sandbox.write("bad.sav", damaged);
        for command in ["run", "check"] {
            let code = format!("error[run-save-{code}]: bad.sav ");
            sandbox.run(&format!("{command} bad.sav")).exits(2).says(&[&code, cause]);
        }
    }
}

#[test]
fn no_cut_and_no_changed_byte_goes_unnoticed() {
    let file = current();
    for at in (0..HEADER + 8).chain((HEADER..file.len()).step_by(97)).chain(file.len() - 8..file.len()) {
        assert_eq!(RunSave::from_bytes("f", &file[..at]).err().map(|it| it.code), Some("run-save-truncated"));
        let mut changed = file.to_vec();
        changed[at] ^= 1 << (at % 8);
        assert!(RunSave::from_bytes("f", &changed).is_err(), "byte {at}");
    }
}

#[test]
fn a_setting_that_the_file_lacks_takes_its_default() {
    let read = |file: &[u8]| RunSave::from_bytes("f", file).unwrap().world;
    let rate = coupler_world::Setting::find("economy.town_growth_rate").unwrap();
    assert_ne!(read(current()).settings().get(rate), rate.definition().default);
    let world = read(&edited("world/settings", Value::Map(Vec::new())));
    assert_eq!(world.settings().get(rate), rate.definition().default);
}

/// Lists where each value is, by the names that lead to it, so that rare fields are hit as often as common ones.
fn survey(
    value: &Value,
    name: String,
    place: &mut Vec<usize>,
    found: &mut BTreeMap<String, Vec<Vec<usize>>>,
) {
    let children: Vec<_> = match value {
        Value::Map(fields) => fields.iter().map(|(key, value)| (key.as_str(), value)).collect(),
        Value::Array(items) => items.iter().map(|item| (None, item)).collect(),
        _ => Vec::new(),
    };
    for (index, (key, child)) in children.into_iter().enumerate() {
        place.push(index);
        // Settings are checked alike, and there are hundreds.
        survey(
            child,
            format!("{name}/{}", key.filter(|key| !key.contains('.')).unwrap_or("*")),
            place,
            found,
        );
        place.pop();
    }
    if !matches!(value, Value::Boolean(_)) && !place.is_empty() {
        found.entry(name).or_default().push(place.clone());
    }
}

/// How many ways [`mutate`] has of changing a number.
const WAYS: usize = 12;

fn mutate(value: &mut Value, way: usize, random: &mut Random) {
    let mut below = |limit: usize| random.below(limit as u32) as usize;
    match value {
        Value::Binary(bytes) if !bytes.is_empty() => {
            for _ in 0..1 << way {
                let at = below(bytes.len());
                bytes[at] = [0, 0xFF, below(256) as u8][below(3)];
            }
        }
        Value::Array(items) if !items.is_empty() => match way % 4 {
            0 => items.clear(),
            1 => items.reverse(),
            2 => items.extend(items.clone()),
            _ => drop(items.remove(below(items.len()))),
        },
        Value::Map(fields) if way.is_multiple_of(2) => fields.clear(),
        Value::Map(_) => *value = Value::Nil,
        Value::String(_) => *value = ["", "\0é\n{", "\u{E000}"][way % 3].into(),
        _ => {
            let (highest, lowest) = (
                [u8::MAX.into(), u16::MAX.into(), u32::MAX.into(), u64::MAX],
                [i16::MIN.into(), i32::MIN.into(), i64::MIN],
            );
            *value = match way {
                0..4 => highest[way].into(),
                4..7 => lowest[way - 4].into(),
                7..10 => (!lowest[way - 7]).into(),
                10 => 0.into(),
                _ => (1 + below(70)).into(),
            };
        }
    }
}

/// Goes past the end of a quarter, reads everything, and saves again. Says whether the scripts lived through it.
fn exercise(save: RunSave) -> bool {
    let heard = &mut Heard::default();
    let Ok(mut session) = resume(save, &["mayor", "herald", "surveyor"]) else { return false };
    session.run(Length::Ticks(95 * 74), heard);
    session.results();
    session.save(heard).to_bytes().unwrap();
    session.verdict() == Verdict::Fine && !session.world().is_paused()
}

#[test]
fn no_value_behind_a_right_checksum_panics() {
    let (original, mut places) = (contents(current()), BTreeMap::new());
    survey(&original, String::new(), &mut Vec::new(), &mut places);
    let places: Vec<_> = places.into_iter().collect();
    let mutations = std::env::var("MUTATIONS").map_or(MUTATIONS, |count| count.parse().unwrap());
    let (mut ran, mut panics) = (0, Vec::new());
    for seed in 0..mutations {
        let (mut tree, mut random) = (original.clone(), Random::new(seed));
        // Each field comes up once in a round, and meets each way once in as many rounds as there are ways.
        let (round, field) = (seed as usize / places.len(), seed as usize * 7919 % places.len());
        let ((name, alike), way) = (&places[field], (round + field) % WAYS);
        let one = random.below(alike.len() as u32) as usize;
        for place in if random.chance(1, 2) { alike } else { &alike[one..=one] } {
            let value = place.iter().fold(&mut tree, |value, &at| match value {
                Value::Map(fields) => &mut fields[at].1,
                Value::Array(items) => &mut items[at],
                _ => unreachable!(),
            });
            mutate(value, way, &mut random);
        }
        let change = format!("seed {seed}: {name} of {} fields, in way {way}", places.len());
        let file = reseal(&encoded(&tree));
        match std::panic::catch_unwind(|| RunSave::from_bytes("f", &file).map(exercise)) {
            Ok(Ok(has_run)) => ran += u64::from(has_run),
            Ok(Err(error)) => assert_eq!(error.code, "run-save-damaged", "{change}"),
            Err(_) => panics.push(change),
        }
    }
    assert!(panics.is_empty(), "{panics:#?}");
    assert!((mutations / 10..mutations * 9 / 10).contains(&ran), "{ran} of {mutations} ran");
}
