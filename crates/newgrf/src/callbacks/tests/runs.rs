//! Runs of loads, additions and stores, which a program does in one instruction each.

use std::collections::BTreeSet;

use super::random_chains::Dice;
use super::*;
use crate::callbacks::program::Code;

/// A world whose storage is in one piece, or pretends not to be.
#[derive(Clone, Debug)]
struct Shelf {
    is_whole: bool,
    storage: Vec<i32>,
}

impl Environment for Shelf {
    fn global(&self, _: u8) -> Option<u32> {
        None
    }

    fn variable(&self, _: Scope, _: u8, parameter: u32, _: &Registers) -> Option<u32> {
        (parameter & 1 == 0).then_some(parameter)
    }

    fn has_storage(&self, _: Scope) -> bool {
        true
    }

    fn load(&self, _: Scope, index: u32, _: &Registers) -> u32 {
        self.storage.get(index as usize).map_or(0, |&value| value as u32)
    }

    fn store(&mut self, _: Scope, index: u32, value: u32, _: &Registers) {
        if index < 256 {
            self.storage.resize(self.storage.len().max(index as usize + 1), 0);
            self.storage[index as usize] = value as i32;
        }
    }

    fn storage(&self, _: Scope) -> Option<&[i32]> {
        self.is_whole.then_some(&self.storage)
    }

    fn storage_mut(&mut self, _: Scope, length: usize) -> Option<&mut [i32]> {
        assert!(length <= 256);
        self.storage.resize(self.storage.len().max(length), 0);
        self.is_whole.then_some(&mut self.storage)
    }

    fn random_bits(&self, _: Scope) -> u32 {
        0
    }
}

/// Loads registers from storage, and then adds and stores them in stretches.
fn switch(dice: &mut Dice) -> Vec<u8> {
    const ALL: u32 = u32::MAX;
    let mut steps: Vec<(u8, Vec<u8>, u32)> = Vec::new();
    for register in 0..8 {
        steps.extend([(0x0F, vec![0x7C, dice.below(12) as u8], ALL), (0x0E, vec![0x1A], register)]);
    }
    for _ in 0..4 {
        let kind = dice.below(5);
        for _ in 0..1 + dice.below(6) {
            let register = vec![0x7D, dice.below(8) as u8];
            match kind {
                0 | 1 if dice.below(5) == 0 => steps.push((0x00, vec![0x1A], dice.any())),
                0 | 1 if dice.below(5) == 0 => steps.push((0x0E, vec![0x1A], dice.below(8))),
                0 | 1 => steps.push((0x00, register, ALL)),
                2 | 3 => steps.extend([
                    (0x0F, register, ALL),
                    (0x10, vec![0x1A], dice.pick(&[0, 1, 2, 9, 11, 255, 256])),
                ]),
                _ => steps.push((0x00, vec![0x7B, 0x67], ALL)),
            }
        }
    }
    let mut bytes = vec![0x0A, 0, 0x89];
    for (place, (operator, input, mask)) in steps.iter().enumerate() {
        bytes.extend((place > 0).then_some(operator));
        bytes.extend(input);
        bytes.push(if place + 1 < steps.len() { 0x20 } else { 0 });
        bytes.extend(mask.to_le_bytes());
    }
    [bytes, vec![0, 0, 0x80]].concat()
}

#[test]
fn runs_equal_their_steps() {
    let mut seen = BTreeSet::new();
    for seed in 0..600 {
        let dice = &mut Dice(seed);
        let (groups, root) = build(&[switch(dice)]);
        let storage: Vec<_> = (0..dice.below(12)).map(|_| dice.any() as i32).collect();
        let observe = |is_plain: bool, is_whole| {
            let (mut evaluator, mut shelf) =
                (Evaluator::default(), Shelf { is_whole, storage: storage.clone() });
            is_plain.then(|| evaluator.start_trace());
            let value = evaluator.run(&groups, root, Call::default(), &mut shelf).unwrap().value();
            shelf.storage.resize(256, 0);
            (value, shelf.storage)
        };
        let expected = observe(true, false);
        assert!(observe(false, false) == expected && observe(false, true) == expected, "seed {seed}");
        seen.extend(groups.program(root, PRODUCTION).unwrap().instructions.iter().map(|it| it.code as u8));
    }
    for code in [Code::LoadEach, Code::StoreEach, Code::StoreEachUndoably, Code::Sum] {
        assert!(seen.contains(&(code as u8)), "{code:?}");
    }
}
