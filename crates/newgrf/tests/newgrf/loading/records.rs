//! What loading notes about resources, sprite sets, feature tests and other NewGRFs.

use coupler_newgrf::callbacks::{Image, Kind};
use coupler_newgrf::definitions::Changed;
use coupler_newgrf::resources::{Claim, Operation};
use coupler_newgrf::{
    Ask, Climate, Environment, GrfId, Loaded, Origin, Remark, RemarkKind, SetForm, construction_sprite,
};

use super::{as_ttdpatch, load, load_in};

#[test]
fn a_request_is_on_record_once_under_either_profile() {
    let source = r"grf ASKS
        * 0D 00 00 00 FE FF 08 \w2
        * 0D 01 00 FF 00 \d1  * 0D 01 00 05 FE FF 0B \w1
        * 0D 02 00 00 FE FF 0B \w3";
    let results = |loaded: &Loaded| -> Vec<_> {
        loaded.grfs[0].requests.iter().map(|it| (it.sprite, it.question.operation, it.result())).collect()
    };
    let (game, design) = (load(source), load_in(as_ttdpatch(), source));
    let (reserve, check) = (Operation::Reserve, Operation::NoFailCheck);
    assert_eq!(results(&game), [(2, reserve, Some(6264)), (4, check, Some(0)), (5, reserve, Some(0))]);
    assert_eq!(
        results(&design),
        [(2, reserve, Some(6264)), (4, check, Some(u32::MAX)), (5, reserve, Some(11))]
    );
    assert_eq!(
        design.claims[1..],
        [Claim { origin: Origin { grf: 0, sprite: 5 }, feature: 0x0B, first: 11, count: 3 }]
    );
}

#[test]
fn the_design_takes_each_climates_own_cargoes() {
    use Climate::*;
    let is_free = |climate, id: u32| {
        let source = format!("grf ASKS \n * 0D 00 00 FF 00 \\d{id} * 0D 00 00 02 FE FF 0B \\w1");
        load_in(Environment { climate, ..as_ttdpatch() }, &source).grfs[0].is_active()
    };
    let by_climate = |id| [Temperate, Arctic, Tropic, Toyland].map(|climate| is_free(climate, id));
    assert_eq!(by_climate(0x0B), [true, false, false, false]);
    assert_eq!(by_climate(0x08), [false, true, false, false]);
    assert_eq!(by_climate(0x0C), [true; 4]);
    assert_eq!(by_climate(0x2D), [true, true, false, true]);
}

/// The game reads outside its table there, so it cannot be asked.
#[test]
fn nobody_owns_what_is_out_of_range() {
    let source = r"set vehicle.dynamic_engines 0
        grf OWNR
        * 0D 02 00 00 FE FF 01 \w1
        * 0D 00 00 FF 00 \d116  * 0D 00 00 06 FE FF 00 \w1
        * 0D 01 00 FF 00 \d-1   * 0D 01 00 06 FE FF 0B \w1";
    for loaded in [load(source), load_in(as_ttdpatch(), source)] {
        assert_eq!(loaded.grfs[0].parameters, [0, 0, 0]);
    }
}

#[test]
fn variable_99_shifts_properties_names_groups_and_sprites() {
    let source = r#"grf SHFT
        * 0D 99 00 FF 00 \d5
        * 00 08 01 01 00  09 "COAL"
        * 00 01 01 01 01  08 20
        * 04 01 7F 01 01 "Bus" 00
        * 02 01 00 81 1A 00 01 00 \w0
        * 03 01 01 01 00 \w0
        * 0A 01 01 \w100
        image 1 1 10"#;
    for (loaded, shift) in [(load(source), 0), (load_in(as_ttdpatch(), source), 5)] {
        assert_eq!(loaded.changes.iter().map(|it| it.id).collect::<Vec<_>>(), [1 + shift; 3]);
        assert!(matches!(loaded.changes[2].what, Changed::Graphics(_)));
        assert_eq!(loaded.grfs[0].replacement(100 + u32::from(shift)), Some(9));
        assert_eq!(loaded.grfs[0].remarks, [Remark { sprite: 2, kind: RemarkKind::IdOffset(5) }]);
    }
}

#[test]
fn each_set_of_a_layout_has_its_own_sprites_and_stages() {
    let images = |count| "image 1 1 10\n".repeat(count);
    let loaded = load(&format!(
        "grf SETS
         * 01 09 03 01 \n {}
         * 01 09 00 01 01 02 \n {}
         * 01 89 01 03 03 \n {}
         * 01 09 00 04 01 05 \n {}
         * 02 09 00 04  00 00 00 80  01 00 00 80 00 00 80  02 00 00 80 00 00 80
             03 00 00 80 00 00 80  04 00 00 80 00 00 80",
        images(3),
        images(2),
        images(3),
        images(5)
    ));
    let grf = &loaded.grfs[0];
    let Kind::Layout(layout) = &grf.groups.iter().next().unwrap().1.kind else { panic!() };
    let stages = [&layout.ground].into_iter().chain(&layout.buildings).map(|sprite| {
        let Image::Set { sprites: Some(set), .. } = sprite.image else { panic!("{sprite:?}") };
        [0, 1, 2, 3].map(|stage| set.first + construction_sprite(set.count, stage))
    });
    assert_eq!(
        stages.collect::<Vec<_>>(),
        [[3; 4], [7, 7, 7, 8], [5; 4], [10, 11, 11, 12], [14, 15, 16, 17]]
    );
    let forms: Vec<_> = grf.sprite_sets.iter().map(|block| block.form).collect();
    let first_proposal = SetForm::FeatureBit { is_miscounted: false };
    assert_eq!(forms, [SetForm::Basic, SetForm::Extended, first_proposal, SetForm::Extended]);
}

#[test]
fn the_first_proposal_says_when_the_game_would_miscount() {
    let loaded = load("grf LONG \n * 01 89 \\b*1 01 00 \n image 1 1 10");
    assert_eq!(loaded.grfs[0].sprite_sets[0].form, SetForm::FeatureBit { is_miscounted: true });
}

#[test]
fn a_feature_test_sets_only_the_bit_that_it_asks_for() {
    let platform = |name: &str, more: &str| {
        let loaded = load(&format!(
            r#"grf FTST
               * 14 "C" "FTST" "T" "NAME" 7F "{name}" 00 {more} 00 00
               * 0D 00 00 9D 00
               grf NEXT
               * 0D 00 00 9D 00"#
        ));
        let today = loaded.environment.today;
        assert_eq!(loaded.global_variable(0, 0x1D, &today), Some(loaded.grfs[0].parameters[0]));
        assert_eq!(loaded.grfs[1].parameters, [1]);
        (loaded.grfs[0].passed(name), loaded.grfs[0].parameters[0])
    };
    let (name, bit) = ("many_cargo_callbacks", r#""B" "SETP" \w1 1F"#);
    assert_eq!(platform(name, bit), (true, 0x8000_0001));
    assert_eq!(platform("gs_json_bridge", r#""B" "SETP" \w1 05"#), (true, 0x21));
    assert_eq!(platform(name, ""), (true, 1));
    assert_eq!(platform(name, r#""B" "SETP" \w1 24"#), (true, 1));
    assert_eq!(platform("teleporters", bit), (false, 1));
    assert_eq!(platform(name, &format!(r#"{bit} "B" "MINV" \w2 \w2"#)), (false, 1));
    assert_eq!(platform(name, &format!(r#"{bit} "B" "MINV" \w2 \w0 "B" "MAXV" \w2 \w0"#)), (false, 1));
    assert_eq!(
        platform(name, &format!(r#"{bit} "B" "MINV" \w2 \w1 "B" "MAXV" \w2 \w1"#)),
        (true, 0x8000_0001)
    );
}

#[test]
fn looking_at_another_newgrf_is_on_record_once() {
    let loaded = load(
        r#"grf ASKS
           * 09 88 04 06 "NONE" 01
           * 0D 00 00 00 FE "OTHR"
           grf OTHR"#,
    );
    let ask = |sprite, id: &[u8; 4], found| Ask { sprite, id: GrfId(*id), found };
    assert_eq!(loaded.grfs[0].asks, [ask(2, b"NONE", None), ask(3, b"OTHR", Some(1))]);
}

#[test]
fn the_newest_property_is_remarked_on() {
    let loaded = load(
        r"grf NEWS
        * 00 00 01 01 00  31 00
        * 00 00 02 01 00  32 \w0  31 00",
    );
    let kind = RemarkKind::NewerProperty { feature: 0, property: 0x32, since: 15 };
    assert_eq!(loaded.grfs[0].remarks, [Remark { sprite: 3, kind }]);
}
