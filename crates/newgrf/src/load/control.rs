//! The actions that decide what is loaded: skips, the header, switching others off, and feature tests.

use super::{Loader, Result, Stage, State};
use crate::bridge::numbers::FEATURE_TEST;
use crate::definitions::TrackType;
use crate::reader::Reader;
use crate::{Content, FeatureTest, Label, Node, Reason};

/// What a feature test can ask for, with the version on offer.
const EXTENSIONS: [(&str, u16); 3] = [("feature_test", 1), ("many_cargo_callbacks", 1), FEATURE_TEST];
/// The game's own extra graphics and those of OpenGFX, which load before every list.
const BASE_SET: [[u8; 4]; 2] = [[0xFF, 0xFF, 0xFF, 0xFE], *b"\xFFOT\x01"];

const SWITCHES: u8 = 0x85;
const OTHER_GRFS: u8 = 0x88;

impl Loader {
    /// Actions 7 and 9.
    pub(super) fn skip_if(&mut self, mut body: Reader<'_>) -> Result {
        let [variable, size, condition] = body.array()?;
        let (value, mask) = match if condition < 2 { 1 } else { size } {
            1 => (body.byte()?.into(), 0xFF),
            2 => (body.word()?.into(), 0xFFFF),
            4 => (body.dword()?, u32::MAX),
            8 => (body.dword()?, body.dword()?),
            _ => (0, 0),
        };
        let holds = match (variable, condition) {
            (..0x80, _) if usize::from(variable) >= self.grf().parameters.len() => false,
            (_, 0x0B..) => self.label_holds(condition, Label(value.to_le_bytes())),
            (OTHER_GRFS, _) => self.state_holds(condition, value, mask),
            (SWITCHES, _) => {
                compare(condition, self.loaded.environment.switches(value / 32), value % 32, mask)
            }
            _ => compare(condition, self.variable(variable), value, mask),
        };
        if holds { self.skip(body.byte()?) } else { Ok(()) }
    }

    /// The odd conditions ask whether a cargo or a type of track is absent, the even ones the opposite.
    fn label_holds(&self, condition: u8, label: Label) -> bool {
        let roads = &self.loaded.road_types;
        let is_tram = || TrackType::find(roads, label).map(|found| roads[found].is_tram);
        let is_present = match condition {
            0x0B | 0x0C => self.loaded.cargoes.slot_of(label).is_some(),
            0x0D | 0x0E => TrackType::find(&self.loaded.rail_types, label).is_some(),
            0x0F | 0x10 => is_tram() == Some(false),
            0x11 | 0x12 => is_tram() == Some(true),
            _ => return false,
        };
        is_present == condition.is_multiple_of(2)
    }

    /// Only the last condition can hold of a NewGRF that is not in the list.
    fn state_holds(&mut self, condition: u8, id: u32, mask: u32) -> bool {
        let is_base_set = BASE_SET.iter().any(|&base| (u32::from_le_bytes(base) ^ id) & mask == 0);
        let state = match self.stage {
            Stage::Initialisation if is_base_set => State::Waiting,
            _ if is_base_set => State::Active,
            _ => match self.ask(id, mask) {
                Some(grf) => self.progress[grf].state,
                None => return condition == 0x0A,
            },
        };
        match condition {
            0x06 => state == State::Active,
            0x07 => state != State::Active,
            0x08 => state == State::Waiting,
            0x09 => matches!(state, State::Active | State::Waiting),
            0x0A => state == State::Disabled,
            _ => false,
        }
    }

    /// A label of that number goes before the count: the next one, or else the first in the file.
    fn skip(&mut self, count: u8) -> Result {
        let here = self.pass.origin.sprite;
        let has_passed_header = self.state_after_header() == self.own().state;
        let labels = self.own().labels.get(&count).map_or(&[][..], Vec::as_slice);
        let label = labels.get(labels.partition_point(|&sprite| sprite < here)).or(labels.first()).copied();
        self.pass.next = match (label, count) {
            (Some(sprite), _) => sprite + 1,
            (None, 0) if !has_passed_header => return Err(Reason::GaveUp),
            (None, 0) => u32::MAX,
            (None, _) => here + 1 + u32::from(count),
        };
        Ok(())
    }

    fn state_after_header(&self) -> State {
        if self.stage == Stage::Initialisation { State::Waiting } else { State::Active }
    }

    /// Action 8.
    pub(super) fn header(&mut self, mut body: Reader<'_>) -> Result {
        let [format, ..] = body.array::<5>()?;
        if self.stage == Stage::Initialisation && self.own().state != State::Unknown {
            return Err(Reason::SecondHeader);
        }
        self.grf().format = format;
        self.own().state = self.state_after_header();
        Ok(())
    }

    /// Action E. What the other has loaded by now stays.
    pub(super) fn switch_off(&mut self, mut body: Reader<'_>) -> Result {
        let origin = self.pass.origin;
        for _ in 0..body.byte()? {
            if let Some(other) = self.ask(body.dword()?, u32::MAX).filter(|&other| other != origin.grf) {
                self.disable(other, None, Reason::SwitchedOff(origin));
            }
        }
        Ok(())
    }

    /// Action 14, for the nodes that the game skips.
    pub(super) fn test_features(&mut self, body: Reader<'_>) {
        let sprite = self.pass.origin.sprite;
        if !self.own().heard.insert(sprite) {
            return;
        }
        // A malformed one before Action 8 was refused with its file. The game never reads a later one.
        let mut nodes = Vec::new();
        if Node::read_all(body, sprite, &mut nodes).is_err() {
            return;
        }
        let (withheld, grf) = (self.withheld, self.grf());
        let tests = nodes.iter().filter(|node| node.id.0 == *b"FTST").filter_map(feature_test);
        for test in tests.filter(|test| withheld != Some(&test.name)) {
            grf.platform |= test.bit.map_or(0, |bit| u32::from(test.passed) << bit);
            grf.feature_tests.push(test);
        }
        grf.nodes.append(&mut nodes);
    }
}

fn compare(condition: u8, found: u32, value: u32, mask: u32) -> bool {
    match condition {
        0x00 => found.wrapping_shr(value) & 1 == 1,
        0x01 => found.wrapping_shr(value) & 1 == 0,
        0x02 => found & mask == value,
        0x03 => found & mask != value,
        0x04 => found & mask < value,
        0x05 => found & mask > value,
        _ => false,
    }
}

fn feature_test(node: &Node) -> Option<FeatureTest> {
    let Content::Text { bytes, .. } = &node.child(b"NAME")?.content else { return None };
    let name = crate::text::plain(bytes);
    let word = |id| node.child(id).and_then(Node::binary).map(u16::from_le_bytes);
    let wanted = word(b"MINV").unwrap_or(1)..=word(b"MAXV").unwrap_or(u16::MAX);
    let passed = EXTENSIONS.iter().any(|(known, version)| *known == name && wanted.contains(version));
    let bit = node.child(b"SETP").and_then(Node::binary).map(|[bit]| bit).filter(|&bit| bit < 32);
    Some(FeatureTest { sprite: node.sprite, name, passed, bit })
}
