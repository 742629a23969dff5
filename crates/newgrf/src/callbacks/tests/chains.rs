//! Particular chains, each run both compiled and plainly.

use super::*;
use crate::callbacks::program::Code;

/// Bytes from hexadecimal words, each little-endian and as long as it is written.
fn bytes(text: &str) -> Vec<u8> {
    let word =
        |word: &str| u32::from_str_radix(word, 16).unwrap().to_le_bytes().into_iter().take(word.len() / 2);
    text.split_whitespace().flat_map(word).collect()
}

fn chain(actions: &[&str]) -> (Groups, GroupId) {
    build(&actions.iter().map(|action| bytes(action)).collect::<Vec<_>>())
}

fn result_of(groups: &Groups, root: GroupId, call: Call) -> (Option<u16>, Place) {
    let [compiled, plain] = [false, true].map(|is_plain| {
        let (mut evaluator, mut place) = (Evaluator::default(), Place::default());
        if is_plain {
            evaluator.start_trace();
        }
        (evaluator.run(groups, root, call, &mut place).unwrap().value(), place)
    });
    assert_eq!(compiled, plain);
    compiled
}

fn result(actions: &[&str]) -> Option<u16> {
    let (groups, root) = chain(actions);
    result_of(&groups, root, Call { callback: 0x29, ..Call::default() }).0
}

#[test]
fn operators_work_in_each_size() {
    // The operator, its operands, and the result in bytes, words and dwords.
    let table: [(u8, i32, i32, [i32; 3]); 24] = [
        (0x00, 200, 100, [44, 300, 300]),
        (0x01, 1, 2, [-1; 3]),
        (0x02, 200, 5, [-56, 5, 5]),
        (0x03, 200, 5, [5, 200, 200]),
        (0x04, -1, 5, [5; 3]),
        (0x05, -1, 5, [-1; 3]),
        (0x06, -7, 2, [-3; 3]),
        (0x06, i32::MIN, -1, [0, 0, i32::MIN]),
        (0x06, 9, 0, [9; 3]),
        (0x07, -7, 2, [-1; 3]),
        (0x08, -2, 2, [0x7F, 0x7FFF, i32::MAX]),
        (0x09, -1, 7, [3, 1, 3]),
        (0x0A, 300, 300, [-112, 24464, 90000]),
        (0x0B, 6, 3, [2; 3]),
        (0x0C, 6, 3, [7; 3]),
        (0x0D, 6, 3, [5; 3]),
        (0x0F, 6, 3, [3; 3]),
        (0x11, 3, 1, [1, 1, i32::MIN + 1]),
        (0x12, -1, 1, [0; 3]),
        (0x13, -1, 1, [2; 3]),
        (0x14, 1, 40, [0, 256, 256]),
        (0x15, -1, 4, [0xF, 0xFFF, 0xFFF_FFFF]),
        (0x16, -32, 4, [-2; 3]),
        (0x40, 6, 3, [3; 3]),
    ];
    for (operator, left, right, expected) in table {
        for ((form, ones, zero), expected) in
            [("81", "FF", "00"), ("85", "FFFF", "0000"), ("89", "FFFFFFFF", "00000000")].iter().zip(expected)
        {
            let action =
                format!("0A 00 {form} 10 20 {ones} {operator:02X} 18 20 {ones} 10 1A 00 {zero} 00 8000");
            let (groups, root) = chain(&[&action]);
            let (_, place) =
                result_of(&groups, root, Call { callback: 0x29, var10: left as u32, var18: right as u32 });
            assert_eq!(
                place.storage.values().sum::<u32>() as i32,
                expected,
                "{action} on {left} and {right}"
            );
        }
    }
}

#[test]
fn a_computed_result_has_15_bits_unless_it_is_ffff() {
    assert_eq!(result(&["0A 00 89 1A 00 0001FFFF 00 8000"]), Some(0x7FFF));
    assert_eq!(result(&["0A 00 89 1A 00 0000FFFF 00 8000"]), None);
}

#[test]
fn a_procedure_gives_15_bits_and_leaves_all_in_variable_1c() {
    let procedure = "0A 00 89 1A 00 00128005 00 8000";
    assert_eq!(result(&[procedure, "0A 01 89 7E 00 00 FFFFFFFF 00 8000"]), Some(5));
    assert_eq!(result(&[procedure, "0A 01 89 7E 00 20 FFFFFFFF 0F 1C 10 FFFFFFFF 00 8000"]), Some(0x12));
    assert_eq!(result(&["0A 01 89 7E 09 04 FFFFFFFF 00 8000"]), Some(0xFFF), "an undefined one gives FFFF");
}

#[test]
fn the_first_of_overlapping_ranges_wins() {
    assert_eq!(result(&["0A 00 81 1A 00 05 03 8001 06 04 8002 00 09 8003 05 05 8004"]), Some(2));
}

#[test]
fn an_unavailable_variable_takes_the_first_range_and_keeps_earlier_stores() {
    let (groups, root) =
        chain(&["0A 00 81 7C 00 20 FF 00 1A 20 01 10 1A 20 00 0F FF 20 FF 10 1A 00 01 01 8001 50 50 8002"]);
    let (value, place) = result_of(&groups, root, Call::default());
    assert_eq!((value, place.storage.into_iter().collect()), (Some(1), vec![((0, 0, 0), 1)]));
}

#[test]
fn an_id_means_the_group_defined_last_before_its_use() {
    let (one, two) = ("0A 00 81 1A 00 01 00 8000", "0A 00 81 1A 00 02 00 8000");
    assert_eq!(
        result(&[one, "0A 01 81 1A 00 00 01 0000 00 00 0000", two, "0A 02 81 7E 01 00 FF 00 8000"]),
        Some(1)
    );
}

#[test]
fn triggers_reseed_the_bits_of_groups_that_wait_for_them() {
    let (groups, root) = chain(&["09 00 83 83 04 02 8000 8000", "09 01 80 01 01 04 0000 0000 0000 0000"]);
    let trigger =
        |waiting| Evaluator::default().trigger(&groups, root, waiting, &mut Place::default()).unwrap();
    assert_eq!(trigger(2), Some(Reseed { own: 0, related: 0, remaining: 2 }));
    assert_eq!(trigger(5), Some(Reseed { own: 6, related: 0, remaining: 4 }));
    assert_eq!(trigger(3), Some(Reseed { own: 6, related: 0x10, remaining: 0 }));
    assert!(groups.effects(root, RANDOM_TRIGGER).reseeds);
}

#[test]
fn production_is_read_in_each_version() {
    let text = |action| {
        let (groups, root) = chain(&[action]);
        groups.text(root, None).lines().skip(1).map(str::trim).collect::<Vec<_>>().join("; ")
    };
    assert_eq!(
        text("0A 00 00 FFFF 0002 0000 FFFF 0001 01"),
        "take -1 of input 1; take 2 of input 2; take 0 of input 3; make 65535 of output 1; make 1 of output 2; again: 1"
    );
    assert!(
        text("0A 00 01 00 01 02 03 04 05").ends_with("make register[04] of output 2; again: register[05]")
    );
    assert_eq!(
        text("0A 00 02 01 03 80 01 09 81 82"),
        "take register[80] of cargo 03; make register[81] of cargo 09, which the game lacks; again: register[82]"
    );
}

#[test]
fn faults_that_disable_a_newgrf_are_errors() {
    let error = |action| GroupsBuilder::default().define(1, &bytes(action), &Loader).unwrap_err();
    assert_eq!(error("0A 00 02 11"), GroupError::TooManyCargoes { side: "input", count: 17 });
    assert_eq!(
        error("0A 00 02 00 02 01 00 01 00 00"),
        GroupError::RepeatedCargo { side: "output", index: 1 }
    );
    assert_eq!(error("09 00 41 0000 0000 0010"), GroupError::LayoutFlags(0x10));
    assert_eq!(error("0A 00 89 1A 00 FFFF"), GroupError::Truncated);
}

#[test]
fn layouts_name_their_sets_and_registers() {
    let (groups, root) = chain(&[
        "09 00 42 0F8D 0000 0001 07 0000 8000 0012 01 02 03 10 10 20 08 09 0A 0001 8000 0000 04 05 80",
    ]);
    assert_eq!(
        groups.text(root, None),
        "sprite 1: sprite layout
  ground: base sprite 3981, with registers [07]
  building of [16, 16, 32] at [1, 2, 3]: set 0 of 4 sprites, with registers [08, 09, 0A]
  child at [4, 5]: set 1, which is undefined
"
    );
}

#[test]
fn a_runaway_chain_is_named_and_a_deep_one_is_not_a_runaway() {
    let leaf = bytes("0A 00 81 10 00 FF 00 8000");
    let with = |step: &str, count| build(&[vec![leaf.clone()], vec![bytes(step); count]].concat());

    let (groups, root) = with("0A 00 81 7E 00 20 FF 00 7E 00 00 FF 00 8000", 40);
    let error = Evaluator::default().run(&groups, root, Call::default(), &mut Place::default()).unwrap_err();
    assert_eq!(error, Runaway { callback: 0, root: 41, sprite: 41 });

    for step in ["0A 00 85 7E 00 00 FFFF 00 8000", "0A 00 81 18 00 FF 01 8000 01 01 0000"] {
        let (groups, root) = with(step, 30_000);
        assert_eq!(result_of(&groups, root, Call { callback: 0x29, var10: 9, var18: 0 }).0, Some(9));
    }
}

/// Callback 29 gives 2 * (variable 40 + parameter 0), through a procedure and a register. Callback 35 stores.
const TWO_CALLBACKS: [&str; 4] = [
    "0A 00 89 40 20 000000FF 00 7F 00 20 FFFFFFFF 0E 1A 00 00000005 00 8000",
    "0A 01 89 7E 00 20 FFFFFFFF 0F 7D 05 20 FFFFFFFF 0A 1A 00 00000002 00 8000",
    "0A 02 8A 82 20 0000FFFF 10 1A 00 00000001 01 8000 00000000 00000000 8000",
    "0A 03 85 0C 00 FFFF 02 0001 0029 0029 0002 0035 0035 00FF",
];

#[test]
fn a_program_holds_only_what_its_callback_needs() {
    let (groups, root) = chain(&TWO_CALLBACKS);
    let codes = |callback| {
        groups.program(root, callback).unwrap().instructions.iter().map(|i| i.code).collect::<Vec<_>>()
    };
    assert_eq!(codes(0x29), [Code::Variable, Code::And, Code::Multiply, Code::EndComputed]);
    assert_eq!(codes(0x3A), [Code::EndNothing]);
}

#[test]
fn a_variable_is_read_ahead_of_stores_that_it_could_undo() {
    let (groups, root) =
        chain(&["0A 00 89 40 00 FFFFFFFF 00 8000", "0A 01 81 1A 20 05 10 1A 00 00 01 0000 00 00 0000"]);
    let codes: Vec<_> = groups.program(root, 0).unwrap().instructions.iter().map(|it| it.code).collect();
    assert_eq!(codes, [Code::Variable, Code::Store, Code::EndComputed]);
}

#[test]
fn effects_are_those_of_one_callback() {
    let (groups, root) = chain(&TWO_CALLBACKS);
    assert_eq!(groups.callbacks(root), [0x29, 0x35]);
    let [random, monthly, text] = [0x29, 0x35, 0x3A].map(|callback| groups.effects(root, callback));
    assert!(random.may_answer && !random.writes_storage && random.reads(0x40) && !random.reads(0x82));
    assert_eq!((monthly.stores, monthly.constant), ([false, true], None));
    assert_eq!((text.may_answer, text.constant), (false, Some(None)));
}

#[test]
fn a_trace_shows_each_group_variable_value_and_branch() {
    let (groups, root) = chain(&TWO_CALLBACKS);
    let mut evaluator = Evaluator::default();
    evaluator.start_trace();
    evaluator.run(&groups, root, Call { callback: 0x29, var10: 0, var18: 3 }, &mut Place::default()).unwrap();
    assert_eq!(evaluator.take_trace().unwrap().to_string(), include_str!("trace.txt"));
}

#[test]
fn the_newgrf_that_the_game_is_asked_about_is_its_source() {
    let source = include_str!("../../../../../tests/cases/industries/operators/set.nfo");
    let file = include_bytes!("../../../../../tests/cases/industries/operators/set.grf");
    assert!(crate::nfo::assemble(source).unwrap() == file);
}
