//! The format, tried on savegames assembled here and on some that the game wrote.

use std::io::Write;

use coupler_savegame::{Diversion, Error, Savegame, ScriptValue, Tag};

const XZ: &[u8] = include_bytes!("../../../tests/saves/network_14.sav");
const ZLIB: &[u8] = include_bytes!("../../../tests/saves/wallclock_14.sav");
const LZO: &[u8] = include_bytes!("../../../tests/saves/lzo_14.sav");

fn file(magic: &[u8], version: u16, body: &[u8]) -> Vec<u8> {
    [magic, &version.to_be_bytes(), &[0, 0], body].concat()
}

fn plain(chunks: &[&[u8]]) -> Vec<u8> {
    file(b"OTTN", 334, &[&chunks.concat()[..], &[0; 4]].concat())
}

/// A chunk of the given kind, from its description and its records.
fn table(tag: &str, kind: u8, items: &[&[u8]]) -> Vec<u8> {
    let item = |item: &&[u8]| [&(0x8000 | (item.len() as u16 + 1)).to_be_bytes(), *item].concat();
    [tag.as_bytes(), &[kind], &items.iter().flat_map(item).collect::<Vec<_>>(), &[0]].concat()
}

fn message(file: &[u8]) -> String {
    Savegame::read(file).unwrap_err().to_string()
}

fn script_data(version: u16, data: &[u8]) -> Result<Option<ScriptValue>, Error> {
    let chunk = table("GSDT", 3, &[b"\x02\x01a\0", &[&[7], data].concat()]);
    Savegame::read(&file(b"OTTN", version, &[&chunk[..], &[0; 4]].concat()))?
        .single("GSDT")?
        .script_data(version)
}

#[test]
fn every_compression_unpacks() {
    let uncompressed = file(b"OTTN", 334, Savegame::read(XZ).unwrap().unpacked());
    for (file, magic, width) in
        [(XZ, b"OTTX", 128), (ZLIB, b"OTTZ", 64), (LZO, b"OTTD", 64), (&uncompressed, b"OTTN", 128)]
    {
        assert!(file.starts_with(magic));
        let save = Savegame::read(file).unwrap();
        assert_eq!(save.single("MAPS").unwrap().int("dim_x"), Ok(width));
        assert!(save.require_raw("MAPT", width * 64).is_ok());
        assert_eq!(save.tags().last().unwrap().to_string(), "SRND");
    }
}

#[test]
fn records_are_read_through_their_description() {
    let description = b"\x03\x01n\x16\x01v\x1a\x01s\x1b\x01k\x08\x01w\0\x01\x01x\0";
    let record = b"\xff\xfe\x02\0\0\0\x01\0\0\x01\0\x03h\xffi\x02\x80\x7f\xff\xff\xff\xff\xff\xff\xff\xff";
    let skipped = table("ARRY", 1, &[b"no description"]);
    let save = Savegame::read(&plain(&[
        &skipped,
        b"RAWC\0\0\0\x02ab",
        &table("TEST", 3, &[description, b"", record]),
    ]))
    .unwrap();
    let record = save.single("TEST").unwrap();
    assert_eq!(record.index(), 1);
    assert_eq!((record.int("n"), record.int("w")), (Ok(-2), Ok(u64::MAX)));
    assert_eq!(record.ints("v"), Ok(vec![1, 256]));
    assert_eq!(record.text("s").unwrap(), "h\u{FFFD}i");
    let inner: Vec<i8> = record.list("k").unwrap().iter().map(|it| it.int("x").unwrap()).collect();
    assert_eq!(inner, [-128, 127]);
    assert_eq!(record.int_or("absent", 9), Ok(9));
    assert_eq!(save.require_raw("RAWC", 2), Ok(()));

    let located = "is damaged in chunk TEST, record 1, at unpacked offset 63: field";
    assert_eq!(record.int::<u8>("n").unwrap_err().to_string(), format!("{located} `n` is out of range: -2"));
    assert_eq!(record.text("absent").unwrap_err().to_string(), format!("{located} `absent` is missing"));
    assert!(
        record.int::<u8>("s").is_err()
            && save.require_raw("RAWC", 3).is_err()
            && save.records("ARRY").is_err()
    );
    assert_eq!(save.single("NONE").unwrap_err().to_string(), "is damaged: it has no chunk NONE");
}

#[test]
fn sparse_records_carry_their_index() {
    let save = Savegame::read(&plain(&[&table("TEST", 4, &[b"\x02\x01a\0", b"\x05\x01", b"\xc1\0\0\x02"])]))
        .unwrap();
    let indices: Vec<u32> = save.records("TEST").unwrap().map(|record| record.unwrap().index()).collect();
    assert_eq!(indices, [5, 0x10000]);
}

#[test]
fn other_files_are_named() {
    let title = [&b"My company"[..], &[0; 37]].concat();
    let sum = title.iter().fold(0u16, |sum, &byte| sum.wrapping_add(byte.into()).rotate_left(1)) ^ 0xAAAA;
    let cases: [(&[u8], &str); 11] = [
        (&file(b"OTTX", 294, b""), "1.11 or earlier: its savegame version is 294"),
        (&file(b"OTTD", 4, b""), "1.11 or earlier"),
        (&file(b"OTTX", 363, b""), "newer than 15: its savegame version is 363"),
        (&file(b"OTTX", 0x8000 | 292, b""), "JGRPP"),
        (&file(b"OTTS", 334, b""), "JGRPP"),
        (&file(b"OTTX", 250, b""), "patched OpenTTD"),
        (&[&title[..], &sum.to_le_bytes(), b"rest"].concat(), "Transport Tycoon"),
        (b"", "it is empty"),
        (b"PK\x03\x04....", "zip archive"),
        (b"class Main {}", "starts with none of"),
        (b"OTTX\x01", "cut short"),
    ];
    for (file, expected) in cases {
        assert!(message(file).contains(expected), "{}", message(file));
    }
}

/// Collects the bytes of every raw chunk.
#[derive(Default)]
struct Collector(Vec<(Tag, Vec<u8>)>);

impl Diversion for Collector {
    fn wants(&self, _: Tag, _: usize) -> bool {
        true
    }

    fn take(&mut self, tag: Tag, start: usize, piece: &[u8]) {
        if self.0.last().is_none_or(|last| last.0 != tag) {
            self.0.push((tag, Vec::new()));
        }
        let bytes = &mut self.0.last_mut().unwrap().1;
        assert!(start == bytes.len() && start.is_multiple_of(2));
        bytes.extend(piece);
    }
}

#[test]
fn diverted_chunks_come_whole_and_change_no_offset() {
    let long: Vec<u8> = (0..200_001_u32).map(|n| (n % 251) as u8).collect();
    let raw = [b"LONG\0", &(long.len() as u32).to_be_bytes()[1..], &long].concat();
    let file = plain(&[b"ODDS\0\0\0\x01x", &raw, &table("TEST", 3, &[b"\x02\x01a\0", b"\x07"])]);
    let mut collector = Collector::default();
    let saves = [Savegame::read_diverting(&file, &mut collector).unwrap(), Savegame::read(&file).unwrap()];
    assert!(collector.0 == [(Tag(*b"ODDS"), b"x".to_vec()), (Tag(*b"LONG"), long)]);
    assert!(saves[0].unpacked().len() < 100);
    let [diverted, whole] = saves.each_ref().map(|save| {
        let record = save.single("TEST").unwrap();
        (record.int::<u8>("a"), record.text("a"), save.require_raw("LONG", 3), save.invalid("TEST", ""))
    });
    assert_eq!((&diverted, &diverted.0), (&whole, &Ok(7)));
    for file in [&file, XZ, LZO] {
        for cut in (8..file.len()).step_by(file.len() / 23).map(|length| &file[..length]) {
            let error = Savegame::read_diverting(cut, &mut Collector::default()).unwrap_err();
            assert_eq!(error, Savegame::read(cut).unwrap_err());
        }
    }
}

#[test]
fn a_cut_anywhere_is_reported_as_one() {
    let uncompressed = file(b"OTTN", 334, Savegame::read(ZLIB).unwrap().unpacked());
    for file in [XZ, ZLIB, LZO, &uncompressed] {
        for length in (8..file.len()).step_by(file.len() / 23).chain([file.len() - 1]) {
            let error = Savegame::read(&file[..length]).unwrap_err();
            assert_eq!(error.code(), "savegame-truncated", "{length} of {}: {error}", file.len());
        }
    }
    assert_eq!(
        message(&uncompressed[..3008]),
        "is cut short: it ends in chunk MAPT, at unpacked offset 3000"
    );
}

#[test]
fn a_flipped_bit_in_packed_data_is_noticed() {
    for file in [XZ, ZLIB, LZO] {
        for at in (40..file.len()).step_by(file.len() / 19) {
            let mut damaged = file.to_vec();
            damaged[at] ^= 0x10;
            assert!(Savegame::read(&damaged).unwrap_err().location().is_some());
        }
    }
}

#[test]
fn limits_are_named() {
    let mut zeros = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    zeros.write_all(&[0; 100_000]).unwrap();
    for file in [&file(b"OTTZ", 334, &zeros.finish().unwrap()), XZ, LZO] {
        assert_eq!(Savegame::read_within(file, 9000).unwrap_err(), Error::TooLarge { limit: 9000 });
    }
    let nested = b"\x1b\x01k\0".repeat(40);
    assert!(message(&plain(&[&table("TEST", 3, &[&nested])])).contains("deeper than the limit of 16"));
    let many: Vec<u8> = (0..2000).flat_map(|n| [format!("{n:04}").as_bytes(), &[0; 4]].concat()).collect();
    assert!(message(&plain(&[&many])).contains("more chunks than the limit of 1024"));
    assert!(script_data(334, &[&[1][..], &[2; 500]].concat()).unwrap_err().to_string().contains("64 levels"));

    // Four thousand million structs without fields would take no bytes.
    let save =
        Savegame::read(&plain(&[&table("TEST", 3, &[b"\x1b\x01k\0\0", b"\xf0\xff\xff\xff\xff"])])).unwrap();
    assert!(save.single("TEST").unwrap_err().to_string().ends_with("field `k` claims 4294967295 values"));
}

#[test]
fn script_data_follows_the_described_fields() {
    assert_eq!(script_data(334, b"\0"), Ok(None));
    assert_eq!(script_data(295, b"\x01\0\xff\xff\xff\xfe"), Ok(Some(ScriptValue::Int(-2))));
    let table = ScriptValue::Table(vec![(
        ScriptValue::Str(b"k".to_vec()),
        ScriptValue::Array(vec![ScriptValue::Null]),
    )]);
    assert_eq!(script_data(334, b"\x01\x03\x01\x02k\0\x02\x05\xff\xff"), Ok(Some(table)));
    for broken in [&b"\x01\x03\x05\xff"[..], b"\x01\x02\x05", b"\x01\x09", b""] {
        assert_eq!(script_data(334, broken).unwrap_err().code(), "savegame-damaged");
    }
}

#[test]
fn a_script_is_written_as_the_game_writes_it() {
    let lists = include_bytes!("../../../tests/saves/network_15.sav");
    for (file, magic) in [(XZ, b"OTTX"), (ZLIB, b"OTTZ"), (LZO, b"OTTZ"), (lists, b"OTTX")] {
        let old = Savegame::read(file).unwrap();
        let mut script = old.game_script().unwrap();
        let same = old.with_game_script(&script).unwrap();
        assert!(same.starts_with(magic) && Savegame::read(&same).unwrap().unpacked() == old.unpacked());
        // Lengths take a further byte at 2^7, 2^14 and 2^21.
        for length in [127, 128, 1 << 14, 1 << 21].into_iter().filter(|_| file == ZLIB) {
            script.settings = "x".repeat(length);
            let new = Savegame::read(&old.with_game_script(&script).unwrap()).unwrap();
            assert!(new.game_script().unwrap() == script);
        }
    }
}
