//! Types of rail, road and tramway. NewGRFs share them by label, and each has its own IDs for them.

use std::collections::BTreeSet;

use super::{Loader, Result, Stage};
use crate::definitions::{Changed, TrackType};
use crate::reader::Reader;
use crate::{Label, Reason, feature};

pub(super) const TRACK_TYPES: usize = 64;

const LABEL: u8 = 0x08;
const COST: u8 = 0x13;
const ALTERNATES: u8 = 0x1D;

impl Loader {
    pub(super) fn set_track(&mut self, feature: u8, id: u16, number: u8, bytes: &[u8]) -> Result {
        let mut value = Reader::new(bytes);
        let is_early = matches!(number, LABEL | ALTERNATES);
        if self.stage == Stage::Reservation && number == LABEL {
            self.allot_track(feature, id, value.label()?)?;
        }
        let track = match (self.track(feature, id), self.stage) {
            (None, Stage::Activation) => return Err(Reason::InvalidId { feature, id: id.into() }),
            (Some(track), stage) if is_early == (stage == Stage::Reservation) => track,
            _ => return Ok(()),
        };
        if number == ALTERNATES {
            let labels = bytes[1..].as_chunks().0.iter().map(|&label| Label(label));
            self.tracks(feature)[track].alternates.extend(labels);
        } else if (feature, number) == (feature::RAIL_TYPES, COST) && track < self.loaded.rail_costs.len() {
            self.loaded.rail_costs[track] = value.word()?;
        }
        self.record(feature, track as u16, Changed::Property { number, bytes: bytes.into() });
        Ok(())
    }

    fn tracks(&mut self, feature: u8) -> &mut Vec<TrackType> {
        if feature == feature::RAIL_TYPES { &mut self.loaded.rail_types } else { &mut self.loaded.road_types }
    }

    /// The game's number for one of the NewGRF's IDs. Until it says otherwise, its first are the originals.
    fn track(&mut self, feature: u8, id: u16) -> Option<usize> {
        let original = match (feature, id) {
            (feature::RAIL_TYPES, 0..4) | (feature::ROAD_TYPES, 0) => Some(id.into()),
            (feature::TRAM_TYPES, 0) => Some(1),
            _ => None,
        };
        self.own().defined.get(&(feature, id)).copied().or(original).filter(|&track| track < TRACK_TYPES)
    }

    /// When all numbers are taken, the NewGRF is disabled only once activation comes to the type.
    fn allot_track(&mut self, feature: u8, id: u16, label: Label) -> Result {
        let (is_tram, defined) = (feature == feature::TRAM_TYPES, Some(self.pass.origin));
        let tracks = self.tracks(feature);
        let track = tracks.iter().position(|it| it.label == label).unwrap_or(tracks.len());
        if track == tracks.len() && track < TRACK_TYPES {
            tracks.push(TrackType { label, alternates: BTreeSet::new(), is_tram, defined });
        }
        if tracks.get(track).is_some_and(|it| it.is_tram != is_tram) {
            return Err(Reason::InvalidId { feature, id: id.into() });
        }
        self.own().defined.insert((feature, id), track);
        Ok(())
    }
}
