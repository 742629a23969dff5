//! What NewGRFs define, and who is on record for it.

use coupler_newgrf::definitions::{
    CargoEdit, CargoRef, Changed, Layout, LayoutTile, Override, Plot, Removal,
};
use coupler_newgrf::{Environment, Label, Origin, RemarkKind, Stage, TextId, Today, feature};

use super::{load, load_in};

fn label(text: &[u8; 4]) -> Option<Label> {
    Some(Label(*text))
}

fn slots(list: &[Option<CargoRef>]) -> Vec<Option<Option<u8>>> {
    list.iter().map(|cargo| cargo.map(|it| it.slot)).collect()
}

#[test]
fn a_removed_cargo_names_who_removed_it_and_who_wants_it() {
    let loaded = load(
        r#"grf NEED
           * 00 08 01 02 00  09 "MAIL" "COAL"
           * 00 0A 02 01 00  08 01  26 02 01 00
           grf TAKE
           * 00 0B 01 01 01  08 FF"#,
    );
    let wanted = CargoRef { slot: None, label: label(b"COAL"), sprite: 3 };
    assert_eq!(loaded.industries[0].accepts[0], Some(wanted));
    assert_eq!(slots(&loaded.industries[0].accepts[1..3]), [Some(Some(2)), Some(None)]);
    let origin = Origin { grf: 1, sprite: 2 };
    assert_eq!(
        loaded.cargoes.slots[1].edits,
        [CargoEdit { origin, property: 8, before: label(b"COAL"), after: None }]
    );
    assert_eq!(loaded.cargoes.present().count(), 10);
}

#[test]
fn a_cargo_number_is_a_slot_a_bit_or_a_place_in_the_table() {
    let loaded = load(
        r#"set game_creation.landscape 1
           grf OLD_
           * 08 06 "OLD_" 00 00
           grf BITS
           grf TABL
           * 00 08 01 03 00  09 "FOOD" "NONE" "PAPR""#,
    );
    assert_eq!(
        [loaded.cargo(0, 11), loaded.cargo_by_bit(0, 11), loaded.cargo(0, 8)],
        [Some(11), Some(9), None]
    );
    assert_eq!([loaded.cargo(1, 11), loaded.cargo(1, 0xFF)], [Some(9), None]);
    assert_eq!([0, 1, 2, 3].map(|number| loaded.cargo(2, number)), [Some(11), None, Some(9), None]);
    assert_eq!(
        [loaded.cargo_number(1, 9), loaded.cargo_number(2, 9), loaded.cargo_number(2, 0)],
        [Some(11), Some(2), None]
    );
}

#[test]
fn an_empty_list_is_not_the_substitutes() {
    let loaded = load("grf MINE \n * 00 0A 04 01 00  08 00  09 00  25 00  12 07");
    let mine = &loaded.industries[0];
    assert_eq!(slots(&mine.produces), [Some(None); 16]);
    assert_eq!(slots(&mine.accepts), [None; 16]);
    assert_eq!(mine.rates[..2], [Some(7), None]);
}

#[test]
fn multipliers_are_by_input_then_output() {
    let loaded = load(
        r"grf MULT
        * 00 0A 03 01 00  08 00  28 02 03 \w1 \w2 \w3 \w4 \w5 \w6  1E \w7 \w8",
    );
    let table = loaded.industries[0].multipliers.map(|row| row.map(Option::unwrap));
    assert_eq!([&table[0][..4], &table[1][..4], &table[2][..4]], [[1, 2, 3, 0], [4, 5, 6, 0], [7, 8, 0, 0]]);
}

#[test]
fn the_first_override_wins_and_the_loser_is_told() {
    let loaded = load(
        "grf FRST
         * 00 0A 02 01 05  08 00  09 03
         * 00 0A 01 01 05  09 03
         * 00 0A 01 02 01  08 FF 07
         grf SCND
         * 00 0A 02 01 00  08 00  09 03",
    );
    let (first, second) = (Origin { grf: 0, sprite: 2 }, Origin { grf: 1, sprite: 2 });
    let bid =
        |origin, id, lost_to| Override { origin, feature: feature::INDUSTRIES, original: 3, id, lost_to };
    assert_eq!(loaded.overrides, [bid(first, 5, None), bid(second, 0, Some(first))]);
    let origin = Origin { grf: 0, sprite: 4 };
    assert_eq!(loaded.removals, [Removal { origin, feature: feature::INDUSTRIES, original: 1 }]);
    let order: Vec<_> = loaded.industries.iter().map(|it| (it.defined.grf, it.id, it.substitute)).collect();
    assert_eq!(order, [(0, 2, 7), (0, 5, 0), (1, 0, 0)]);
}

#[test]
fn layouts_keep_what_the_game_keeps() {
    let source = r"
        * 00 09 01 01 03  08 00
        * 00 0A 02 01 00  08 00  0A 04 \d0
            00 00 FE \w3  01 00 FE \w4  00 01 2A  FF 00 FF  00 80
            00 00 01  00 00 02  00 80
            00 00 FF  00 80
            FE 01 02";
    for (format, clear) in [(8, (-1, 0)), (7, (-1, 1))] {
        let loaded = load(&format!("grf LAYS \n * 08 0{format} \"LAYS\" 00 00 {source}"));
        let plots = [
            ((0, 0), LayoutTile::Own(3)),
            ((1, 0), LayoutTile::Undefined(4)),
            ((0, 1), LayoutTile::Original(0x2A)),
            (clear, LayoutTile::Clear),
        ];
        let plots = Layout::Plots(plots.map(|(offset, tile)| Plot { offset, tile }).into());
        assert_eq!(
            loaded.industries[0].layouts,
            Some(vec![plots, Layout::Borrowed { industry: 1, layout: 2 }])
        );
        let remarks: Vec<_> = loaded.grfs[0].remarks.iter().map(|remark| remark.kind).collect();
        assert_eq!(remarks, [RemarkKind::UndefinedTile(4), RemarkKind::InvalidLayout(0)]);
    }
}

#[test]
fn houses_have_years_cargoes_and_names() {
    let loaded = load(
        r#"grf HOUS
           * 00 07 06 02 00  08 06 07  0A 0A FF 97 00  0B 21 00  0F FC 03  14 01 00  1D 02 00
           * 04 07 FF 01 \wxC901 "Villa" 00"#,
    );
    let [first, second] = &loaded.houses[..] else { panic!() };
    assert_eq!(
        (first.first_year, first.last_year, first.population),
        (Some(1930), Some(5_000_000), Some(0x21))
    );
    // There is no food in this climate.
    assert_eq!((first.accepts[2].unwrap().label, first.acceptance[2]), (label(b"FOOD"), Some(0)));
    assert_eq!((second.accepts[2].unwrap().slot, second.acceptance[2]), (Some(5), Some(3)));
    assert_eq!(first.callbacks, 0x201);
    assert_eq!(second.name, Some(TextId { grf: 0, id: 0xC901 }));
    assert_eq!(loaded.text(second.name.unwrap()).unwrap(), "Villa");
}

#[test]
fn a_group_is_attached_as_it_stood() {
    let loaded = load(
        r"grf GRPS
          * 00 0A 01 03 00  08 00 00 00
          * 02 0A 07 81 1A 00 01 00 \w0
          * 03 0A 01 00 00 \w7
          * 02 0A 07 81 1A 00 02 00 \w0
          * 03 0A 01 01 00 \w7
          * 03 0A 01 02 00 \w8
          * 03 08 00 00 \w7",
    );
    let grf = &loaded.grfs[0];
    let sprites: Vec<_> =
        loaded.industries.iter().map(|it| it.group.map(|id| grf.groups[id].sprite)).collect();
    assert_eq!(sprites, [Some(3), Some(5), None]);
    assert_eq!(grf.generic_callbacks, [(feature::GLOBAL, loaded.industries[1].group.unwrap())]);
}

#[test]
fn changes_come_in_order_once_each_and_patched() {
    let loaded = load(
        r#"grf VEHS 1234
           * 04 00 7F 01 \b*300 "Wagon" 00
           * 06 00 02 06 FF
           * 00 00 01 01 05  09 \w0
           * 00 10 02 01 09  08 "NEW_"  14 \w80
           * 00 10 01 01 02  13 \w99"#,
    );
    let steps = loaded.changes.iter().map(|change| match &change.what {
        Changed::Property { number, bytes } => {
            (change.stage, change.feature, change.id, Some((*number, &bytes[..])))
        }
        _ => (change.stage, change.feature, change.id, None),
    });
    let expected = [
        (Stage::Reservation, 0x10, 4, Some((0x08, &b"NEW_"[..]))),
        (Stage::Activation, 0x00, 300, None),
        (Stage::Activation, 0x00, 5, Some((0x09, &[0x34, 0x12]))),
        (Stage::Activation, 0x10, 4, Some((0x14, &[80, 0]))),
        (Stage::Activation, 0x10, 2, Some((0x13, &[99, 0]))),
    ];
    assert_eq!(steps.collect::<Vec<_>>(), expected);
    assert_eq!(loaded.vehicle_name(0, feature::TRAINS, 300).unwrap(), "Wagon");
    assert_eq!(loaded.rail_costs, [8, 12, 99, 24]);
}

#[test]
fn a_disabled_newgrf_says_whether_it_left_anything() {
    let loaded = load(
        "grf HALF \n * 00 0B 01 01 01  08 FF \n * 0B 03 7F 06 30 00
         grf NONE \n * 0B 03 7F 06 30 00 \n * 00 0B 01 01 02  08 FF",
    );
    assert_eq!([0, 1].map(|grf| loaded.grfs[grf].is_partly_loaded), [true, false]);
    assert_eq!([1, 2].map(|slot| loaded.cargoes.slots[slot].present()), [None, label(b"MAIL")]);
}

#[test]
fn the_first_snow_line_holds_and_follows_the_date() {
    let table = |january: &str| format!("* 00 08 01 01 00  10 {}{}", january.repeat(32), "FF ".repeat(352));
    let environment = Environment { climate: coupler_newgrf::Climate::Arctic, ..Environment::default() };
    let loaded = load_in(environment, &format!("grf FRST\n{}\ngrf SCND\n{}", table("80 "), table("10 ")));
    let january = Today::start_of(1950);
    assert_eq!(loaded.global_variable(1, 0x20, &january), Some(15));
    assert_eq!(loaded.global_variable(1, 0x20, &Today { month: 2, ..january }), Some(0xFF));
}

#[test]
fn town_names_follow_the_seed() {
    let loaded = load(
        r#"grf TOWN
           * 0F 01 01  02 02 01  01 "ton" 00  01 "by" 00
           * 0F 82 7F "Plain" 00 02 "Schlicht" 00 00  02
               02 00 02  03 "Ash" 00  01 "Elm" 00
               01 00 00  81 01
           * 0F 83 7F "Endless" 00 00  01  01 00 00  81 03"#,
    );
    let names = &loaded.grfs[0].town_names;
    assert_eq!(
        [0, 1, 4, 7].map(|seed| names.generate(0, seed).unwrap()),
        ["Elmby", "Ashby", "Elmton", "Ashton"]
    );
    assert_eq!(names.styles[0].name.get(coupler_newgrf::Language(2)).unwrap(), "Schlicht");
    assert_eq!([names.generate(1, 0), names.generate(2, 0)], [None, None]);
}
