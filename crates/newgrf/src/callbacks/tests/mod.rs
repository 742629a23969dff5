mod chains;
mod random_chains;
mod runs;

use std::collections::BTreeMap;

use super::*;

/// A loader with sprite set 0, and cargoes 0 to 7 in slots 10 to 17.
struct Loader;

impl Context for Loader {
    fn version(&self) -> u8 {
        8
    }

    fn has_sprite_sets(&self, _: u8) -> bool {
        true
    }

    fn sprite_set(&self, _: u8, set: u16) -> Option<SpriteSet> {
        (set == 0).then_some(SpriteSet { first: 100, count: 4 })
    }

    fn cargo(&self, index: u8) -> Option<u8> {
        (index < 8).then(|| index + 10)
    }
}

/// Defines sprites 1, 2 and so on. Gives the groups and the last of them.
fn build(actions: &[Vec<u8>]) -> (Groups, GroupId) {
    let mut builder = GroupsBuilder::default();
    for (sprite, action) in (1..).zip(actions) {
        builder.define(sprite, action, &Loader).unwrap();
    }
    let groups = builder.finish(Constants { parameters: vec![7, u32::MAX, 0x100], globals: vec![(0x03, 2)] });
    let last = GroupId(groups.len() as u32 - 1);
    (groups, last)
}

/// Variables are a hash of all that they may depend on. Variables 3F and FF are unavailable.
#[derive(Clone, Debug, Default, PartialEq)]
struct Place {
    seed: u32,
    lacks_storage: bool,
    /// By scope, owner and index, without zeros.
    storage: BTreeMap<(u8, u32, u32), u32>,
}

impl Place {
    fn hash(&self, parts: [u32; 4]) -> u32 {
        let hash = parts
            .iter()
            .fold(self.seed, |hash, part| (hash ^ part).wrapping_mul(0x9E37_79B1).rotate_left(13));
        if hash & 1 == 0 { hash >> 29 } else { hash }
    }

    fn key(scope: Scope, index: u32, registers: &Registers) -> (u8, u32, u32) {
        (scope as u8, if scope == Scope::Related { registers.get(0x100) } else { 0 }, index)
    }
}

impl Environment for Place {
    fn global(&self, number: u8) -> Option<u32> {
        (number != 0x3F).then(|| self.hash([number.into(), 0, 0, 0]))
    }

    fn variable(&self, scope: Scope, number: u8, parameter: u32, registers: &Registers) -> Option<u32> {
        let shared = if Variable::new(number).has_parameter() {
            registers.get(0x100) ^ registers.get(0x10F)
        } else {
            0
        };
        (number != 0xFF).then(|| self.hash([scope as u32, number.into(), parameter, shared]))
    }

    fn has_storage(&self, scope: Scope) -> bool {
        !self.lacks_storage || scope == Scope::Related
    }

    fn load(&self, scope: Scope, index: u32, registers: &Registers) -> u32 {
        assert!(self.has_storage(scope));
        self.storage.get(&Self::key(scope, index, registers)).copied().unwrap_or(0)
    }

    fn store(&mut self, scope: Scope, index: u32, value: u32, registers: &Registers) {
        assert!(self.has_storage(scope));
        if index < 256 {
            self.storage.insert(Self::key(scope, index, registers), value);
            self.storage.retain(|_, value| *value != 0);
        }
    }

    fn random_bits(&self, scope: Scope) -> u32 {
        self.seed.wrapping_mul(0x9E37_79B1) >> (8 * scope as u32)
    }

    fn triggers(&self, scope: Scope) -> u8 {
        3 + scope as u8
    }

    fn board(&self, index: u32) -> Option<u32> {
        (index < 4).then(|| self.hash([index, 1, 2, 3]))
    }
}
