//! The compiled form against the plain evaluator, and the analysis against both.

use super::*;

pub(super) struct Dice(pub u64);

impl Dice {
    pub fn any(&mut self) -> u32 {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.0 >> 32) as u32
    }

    pub fn below(&mut self, limit: u32) -> u32 {
        self.any() % limit
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len() as u32) as usize]
    }

    fn number(&mut self) -> u32 {
        match self.below(4) {
            0 => {
                self.pick(&[0x7F, 0x80, 0xFF, 0x100, 0x10F, 0x110, 0x7FFF, 0x8000, 0xFFFF, 1 << 31, u32::MAX])
            }
            1 => self.any(),
            _ => self.below(5),
        }
    }

    /// Mostly one of the latest groups, so that chains are long.
    fn target(&mut self, defined: u8) -> [u8; 2] {
        match self.below(8) {
            0 => (0x8000 | self.number() as u16).to_le_bytes(),
            1 => [self.below(u32::from(defined) + 1) as u8, 0],
            _ => [defined.saturating_sub(1 + self.below(4) as u8), 0],
        }
    }

    fn switch(&mut self, id: u8) -> Vec<u8> {
        let form = self.pick(&[0x81, 0x82, 0x85, 0x86, 0x89, 0x89, 0x89, 0x8A]);
        let size = 1 << (form >> 2 & 3);
        let mut bytes = vec![0x0A, id, form];
        let steps = 1 + self.below(7);
        for index in 0..steps {
            let operator =
                if self.below(3) == 0 { self.pick(&[0x0E, 0x0E, 0x0F, 0x10]) } else { self.below(24) as u8 };
            bytes.extend((index > 0).then_some(operator));
            let variables = [
                0x03, 0x0C, 0x10, 0x18, 0x1C, 0x23, 0x40, 0x5F, 0x67, 0x76, 0x7C, 0x7C, 0x7D, 0x7D, 0x7D,
                0x7F,
            ];
            let is_constant = self.below(3) == 0 || (matches!(operator, 0x0E | 0x10) && self.below(5) > 0);
            match self.below(150) {
                _ if is_constant => bytes.push(0x1A),
                0 => bytes.push(self.pick(&[0x3F, 0xFF])),
                1..8 => bytes.extend([0x7B, self.pick(&[0x10, 0x67, 0x7C, 0x7D, 0x7F])]),
                8..24 => bytes.extend([0x7E, self.below(u32::from(id) / 2 + 1) as u8]),
                _ => {
                    let variable = self.pick(&variables);
                    bytes.push(variable);
                    bytes.extend((variable >= 0x60).then(|| self.below(4) as u8));
                }
            }
            let scale = if self.below(8) == 0 { self.pick(&[0x40, 0x80, 0xC0]) } else { 0 };
            let shift = if self.below(6) == 0 { self.below(32) as u8 } else { 0 };
            bytes.push(scale | shift | if index + 1 < steps { 0x20 } else { 0 });
            let mask = if is_constant || self.below(3) == 0 { self.number() } else { u32::MAX };
            bytes.extend(&mask.to_le_bytes()[..size]);
            for _ in 0..if scale == 0 { 0 } else { 2 } {
                bytes.extend(&self.number().to_le_bytes()[..size]);
            }
        }
        let ranges = self.pick(&[0, 1, 1, 2, 3, 8]);
        bytes.push(ranges);
        for _ in 0..ranges {
            bytes.extend(self.target(id));
            let low = self.number();
            let high = if self.below(3) == 0 { self.number() } else { low };
            bytes.extend([low, high].iter().flat_map(|bound| bound.to_le_bytes().into_iter().take(size)));
        }
        bytes.extend(self.target(id));
        bytes
    }

    fn group(&mut self, id: u8) -> Vec<u8> {
        match self.below(if id < 3 { 5 } else { 24 }) {
            0 | 1 => vec![0x0A, id, 2, 1, 0, self.below(4) as u8, 1, 1, self.pick(&[1, 0x7F, 0xFF]), 2],
            2 => vec![0x0B, id, 1, 0, self.below(2) as u8, self.pick(&[0, 0x80])],
            3..6 => {
                let count = self.pick(&[0, 1, 2, 2, 3, 4, 8]);
                let mut bytes = vec![
                    0x0A,
                    id,
                    self.pick(&[0x80, 0x83]),
                    self.any() as u8 & 0x87,
                    self.below(34) as u8,
                    count,
                ];
                (0..count).for_each(|_| bytes.extend(self.target(id)));
                bytes
            }
            _ => self.switch(id),
        }
    }
}

/// All that a caller can learn from two rounds of a callback.
fn observe(
    groups: &Groups,
    root: GroupId,
    call: Call,
    mut place: Place,
    evaluator: &mut Evaluator,
) -> String {
    if call.callback == RANDOM_TRIGGER {
        return format!("{:?} {place:?}", evaluator.trigger(groups, root, call.var10 as u8, &mut place));
    }
    evaluator.give(&[(0, call.var18), (3, 5)]);
    let mut outcome = evaluator.run(groups, root, call, &mut place).unwrap();
    if let Outcome::Production(_) = outcome {
        outcome = evaluator.again(groups, root, call, &mut place).unwrap();
    }
    let effects = groups.effects(root, call.callback);
    assert!(effects.writes_storage || place.storage.is_empty());
    assert!(effects.may_answer || outcome.value().is_none());
    assert!(effects.constant.is_none_or(|constant| constant == outcome.value()));
    let mut registers: Vec<u32> =
        (if exchanges_registers(call.callback) { 0 } else { 0x100 }..0x110).collect();
    if let Outcome::Production(production) = outcome {
        assert!(effects.may_produce);
        registers.extend(production.registers().map(u32::from));
    }
    let values: Vec<u32> = registers.iter().map(|&register| evaluator.registers().get(register)).collect();
    format!("{outcome:?} {values:?} {place:?}")
}

#[test]
fn compiled_chains_equal_plain_ones() {
    // One evaluator serves every compiled call, so that values left by earlier calls would show.
    let mut compiled = Evaluator::default();
    let (mut calls, mut finished) = (0, 0);
    for seed in 0..1500 {
        let dice = &mut Dice(seed);
        let count = 2 + dice.below(14) as u8;
        let actions: Vec<_> = (0..count).map(|id| dice.group(id)).collect();
        let (groups, root) = build(&actions);
        for callback in [PRODUCTION, RANDOM_TRIGGER, QUERY_CALLBACK] {
            let program = groups.program(root, callback).expect("small chains compile");
            for _ in 0..2 {
                let call = Call { callback, var10: dice.number(), var18: dice.number() };
                let place =
                    Place { seed: dice.any(), lacks_storage: dice.below(20) == 0, ..Place::default() };
                let mut plain = Evaluator::default();
                plain.start_trace();
                let expected = observe(&groups, root, call, place.clone(), &mut plain);
                let actual = observe(&groups, root, call, place.clone(), &mut compiled);
                assert_eq!(actual, expected, "seed {seed}\n{}", plain.take_trace().unwrap());
                calls += 1;
                finished += u32::from(compiled.execute(&groups, program, call, &mut place.clone()).is_some());
            }
        }
    }
    assert!(finished > calls * 3 / 4 && finished < calls, "{finished} of {calls} ran to the end as programs");
}

#[test]
fn damaged_actions_are_read_or_refused() {
    let mut refused = 0;
    for seed in 0..1000 {
        let dice = &mut Dice(seed);
        let mut builder = GroupsBuilder::default();
        for id in 0..6 {
            let mut action = dice.group(id);
            let place = dice.below(action.len() as u32) as usize;
            action[place] = dice.number() as u8;
            action[0] = dice.below(0x16) as u8;
            refused += u32::from(builder.define(1, &action, &Loader).is_err());
        }
        let groups = builder.finish(Constants::default());
        if let Some((root, _)) = groups.iter().last() {
            assert!(groups.text(root, None).starts_with("sprite 1: "));
            Evaluator::default().run(&groups, root, Call::default(), &mut Place::default()).unwrap();
        }
    }
    assert!((500..5000).contains(&refused), "{refused}");
}
