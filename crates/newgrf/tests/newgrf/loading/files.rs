//! Containers, identity, and files that are damaged or made to do harm.

use coupler_newgrf::resources::GrmProfile;
use coupler_newgrf::{
    Environment, GrfFile, Language, Palette, Reason, RemarkKind, Selected, Sprite, Status, nfo,
};

use super::case::Case;
use super::generated::{self, Random};
use super::load;

const SAMPLE: &str = r#"
    * 14 "C" "INFO"
        "T" "NAME" 02 "Probe" 00  "B" "VRSN" \w4 \d7  "B" "MINV" \w4 \d9  "B" "PALS" \w1 "D"  "B" "NPAR" \w1 02
        "C" "PARA"
          "C" \d0 "T" "NAME" 7F "Size" 00  "B" "MASK" \w3 01 04 03  "B" "LIMI" \w8 \d1 \d5  "B" "DFLT" \w4 \d5
            "C" "VALU" "T" \d1 7F "Small" 00  "T" \d6 7F "Too large" 00  00 00
          "C" \d1 "B" "TYPE" \w1 01  "B" "MASK" \w3 01 00 01  "B" "DFLT" \w4 \d1 00
          "C" \d2 "B" "DFLT" \w4 \d1 00
        00 00 00
    * 08 08 "AB" 01 FE "Sample" 00 "About it" 00
    * 01 09 01 02
    image 20 10 C6
    image 2 1 B8
    * 0D 02 00 01 00"#;

fn containers() -> [Vec<u8>; 2] {
    [nfo::assemble_container_1(SAMPLE).unwrap(), nfo::assemble(SAMPLE).unwrap()]
}

fn parse(bytes: &[u8]) -> Result<GrfFile, coupler_newgrf::Damage> {
    GrfFile::parse("sample.grf", bytes.to_vec())
}

fn reason(source: &str) -> Reason {
    match &load(source).grfs[0].status {
        Status::Disabled(disabling) => disabling.reason.clone(),
        Status::Active => panic!("it is active"),
    }
}

#[test]
fn both_containers_give_the_same_newgrf() {
    for (version, bytes) in (1..).zip(containers()) {
        let file = parse(&bytes).unwrap();
        assert_eq!(
            (file.container.version(), file.id.to_string(), file.format),
            (version, "414201FE".into(), 8)
        );
        assert_eq!([1, 2].map(|language| file.name(Language(language))), ["Sample", "Probe"]);
        assert_eq!((file.info.version, file.info.min_version, file.info.palette), (7, 7, Some(Palette::Dos)));
        let size = &file.info.parameters[&0];
        assert_eq!((size.least, size.greatest, size.value_names.len(), size.get(&[0, 0xB1])), (1, 5, 1, 3));
        match file.container.sprite(5).unwrap() {
            Sprite::Inline(image) => assert_eq!(image.bytes[7..], [2, 0xB8, 0xB8]),
            Sprite::Stored(images) => assert_eq!(images[0].bytes[9..], [2, 0xB8, 0xB8]),
            Sprite::Pseudo(_) => panic!(),
        }
        let loaded = coupler_newgrf::load(&[Selected::new(file)], &Environment::default());
        assert_eq!(loaded.grfs[0].parameters, [0, 0x51, 0x51]);
    }
}

#[test]
fn the_checksum_of_container_2_leaves_out_the_images() {
    let sums = |source: &str| {
        [nfo::assemble_container_1, nfo::assemble]
            .map(|assemble| parse(&assemble(source).unwrap()).unwrap().md5())
    };
    let (plain, repainted, renamed) =
        (sums(SAMPLE), sums(&SAMPLE.replace("C6", "C7")), sums(&SAMPLE.replace("it", "is")));
    assert_eq!([0, 1].map(|container| plain[container] == repainted[container]), [false, true]);
    assert_eq!([0, 1].map(|container| plain[container] == renamed[container]), [false, false]);
}

#[test]
fn without_its_images_a_newgrf_is_the_same_to_the_loader() {
    let bytes = &containers()[1];
    let file = parse(bytes).unwrap().without_images();
    assert!(file.container.bytes().len() < bytes.len() - 200 && file.container.sprite(5).is_none());
    assert_eq!(file.md5(), parse(bytes).unwrap().md5());
    let loaded = coupler_newgrf::load(&[Selected::new(file)], &Environment::default());
    assert!(loaded.grfs[0].is_active() && loaded.grfs[0].remarks.is_empty());
}

#[test]
fn a_file_cut_anywhere_names_its_sprite_and_offset() {
    // Nothing reads the last four bytes of container 1.
    for (bytes, unread) in containers().into_iter().zip([4, 0]) {
        let whole = parse(&bytes).unwrap().container;
        for length in 0..bytes.len() - unread {
            let damage = parse(&bytes[..length]).unwrap_err();
            let sprite = damage.sprite.unwrap_or_else(|| panic!("{length}: {damage}"));
            assert!(
                damage.offset <= length
                    && damage.to_string().starts_with(&format!("sprite {sprite}, offset "))
            );
            if (whole.offset(1).unwrap()..whole.offset(6).unwrap()).contains(&length) {
                assert_eq!(whole.offset(sprite), Some(damage.offset));
                assert!(length < whole.offset(sprite + 1).unwrap());
            }
        }
    }
    let bytes = &containers()[1];
    assert_eq!(
        [10, 100].map(|cut| parse(&bytes[..bytes.len() - cut]).unwrap_err().sprite),
        [Some(5), Some(4)]
    );
}

#[test]
fn zeros_in_the_middle_are_not_taken_for_the_end() {
    for mut bytes in containers() {
        bytes.extend(b"spare bytes do no harm");
        let offset = parse(&bytes).unwrap().container.offset(3).unwrap();
        bytes[offset..offset + 8].fill(0);
        let damage = parse(&bytes).unwrap_err();
        assert_eq!((damage.sprite, damage.offset), (Some(3), offset));
    }
}

#[test]
fn what_is_no_newgrf_says_so() {
    let problem = |bytes: &[u8]| parse(bytes).unwrap_err().problem;
    let assembled = |source| problem(&nfo::assemble(source).unwrap());
    assert!(problem(b"<html>Not found</html>").contains("no NewGRF"));
    assert!(assembled("* 0C 00").contains("no Action 8"));
    assert!(assembled(r"* 08 08 \d0 00 00").contains("GRFID is zero"));
    let mut converted = containers()[1].clone();
    converted.remove(6);
    assert!(problem(&converted).contains("line ends"));
}

#[test]
fn missing_sprites_and_images_are_not_passed_over() {
    assert_eq!(
        reason("grf FEWS \n * 01 09 02 02 \n image 1 1 10"),
        Reason::MissingSprites { wanted: 4, found: 1 }
    );
    let mut bytes = containers()[1].clone();
    let reference = parse(&bytes).unwrap().container.offset(5).unwrap() + 5;
    bytes[reference] = 99;
    let loaded = coupler_newgrf::load(&[Selected::new(parse(&bytes).unwrap())], &Environment::default());
    let remark = loaded.grfs[0].remarks[0];
    assert_eq!((remark.sprite, remark.kind), (5, RemarkKind::MissingImage));
}

#[test]
fn a_second_file_with_one_grfid_and_the_256th_are_refused() {
    let loaded = load("grf SAME \n grf SAME");
    assert!(loaded.reason(1).unwrap().starts_with("its GRFID is taken by SAME.grf (53414D45)"));
    let loaded = load(&(0..256).map(|number| format!("grf G{number:03}\n")).collect::<String>());
    assert_eq!(loaded.grfs.iter().position(|grf| !grf.is_active()), Some(255));
}

#[test]
fn loops_and_deep_trees_are_bounded() {
    // Each loop starts at activation, when all of its actions run.
    let forever = |body| reason(&format!("grf LOOP \n * 10 40 {body} * 09 84 01 00 09 40"));
    for body in ["", r"* 01 09 00 00 \b*65535 00", "* 00 00 01 01 00  02 00", r"* 0D 00 00 04 FE FF 0B \w99"]
    {
        assert_eq!(forever(body), Reason::Endless);
    }
    let deep = format!(r#"* 14 {} * 08 08 "DEEP" 00 00"#, r#""C" "NEST" "#.repeat(100_000));
    assert!(parse(&nfo::assemble(&deep).unwrap()).unwrap_err().problem.contains("nested more than 64"));
}

#[test]
fn no_mutation_panics_and_each_refusal_has_a_place() {
    let cases = Case::all_written().into_iter().chain(generated::properties());
    let written =
        cases.flat_map(|case| case.members).map(|member| member.bytes()).filter(|it| it.len() < 400);
    let samples: Vec<_> = written.chain(containers().into_iter().cycle().take(100)).collect();
    let random = &mut Random(1);
    let (mut damaged, mut disabled, mut active) = (0, 0, 0);
    for _ in 0..10_000 {
        let mut bytes = samples[random.below(samples.len())].clone();
        for _ in 0..=random.below(3) {
            let (at, any) = (bytes.len() - 1 - random.below(bytes.len() - 20), random.below(256) as u8);
            bytes[at] = random.pick(&[any, any, any & 0x1F, 0x00, 0x7F, 0x80, 0xFE, 0xFF]);
        }
        let file = match parse(&bytes) {
            Ok(file) => file,
            Err(damage) => {
                assert!(damage.offset <= bytes.len(), "{damage}");
                damaged += 1;
                continue;
            }
        };
        let grm = random.pick(&[GrmProfile::OpenTtd, GrmProfile::TtdPatch]);
        let loaded =
            coupler_newgrf::load(&[Selected::new(file)], &Environment { grm, ..Environment::default() });
        match loaded.reason(0) {
            Some(reason) => {
                assert!(reason.contains("(sprite ") && reason.contains(", offset "), "{reason}");
                disabled += 1;
            }
            None => active += 1,
        }
    }
    assert!(damaged > 1000 && disabled > 1000 && active > 1000, "{damaged} {disabled} {active}");
}

#[test]
fn the_assembler_names_the_line_at_fault() {
    let line = |source| nfo::assemble(source).unwrap_err().line;
    assert_eq!(
        ["* 00\n* 0G", "\n\n00", "* \\b256", "* 00\n*\n* 00", "* \"open", "image 0 1 00"].map(line),
        [2, 3, 1, 2, 1, 1]
    );
}
