//! Houses. A building of several tiles is a run of them, which must fit together.

use std::collections::BTreeMap;

use coupler_newgrf::definitions::House;
use coupler_newgrf::feature::HOUSES;

use super::{Sets, change, change_acceptance};
use crate::Climate;
use crate::economy::{Cargo, HouseType, Land, Source, original_houses};
use crate::newgrfs::numbering::{Claims, slot};

/// As many as OpenTTD 15 can have.
const MAX_HOUSES: u16 = 4096;
const ZONES: usize = 5;
const ANY_ZONE: u16 = 0x001F;
const ANY_LAND: u16 = 0xF800;

impl Sets<'_> {
    pub(super) fn houses(self, cargoes: &[Cargo], claims: &mut Claims) -> Vec<Option<HouseType>> {
        let originals = original_houses(cargoes);
        let mut houses: Vec<_> = originals.iter().cloned().map(Some).collect();
        for house in houses.iter_mut().flatten().filter(|it| self.is_removed(HOUSES, it.id.into())) {
            house.chance = 0;
        }
        let draft =
            |it: &House| ((it.defined.grf, it.id), house(originals[usize::from(it.substitute)].clone(), it));
        let drafts: BTreeMap<_, _> = self.loaded.houses.iter().map(draft).collect();
        let mut allotment = claims.allot(originals.len() as u16..MAX_HOUSES);
        for it in &self.loaded.houses {
            let (grf, substitute) = (it.defined.grf, &originals[usize::from(it.substitute)]);
            let house = &drafts[&(grf, it.id)];
            let has_its_size = (house.flags ^ substitute.flags) & HouseType::ANY_SIZE == 0;
            if has_its_size
                && is_whole(house, |step| drafts.get(&(grf, it.id + step)))
                && let Some(id) = allotment.number(self.claim(grf, it.id, it.substitute), |_| true)
            {
                *slot(&mut houses, id) = Some(HouseType { id, ..house.clone() });
                for original in self.overridden(HOUSES, it.defined, it.id) {
                    houses[usize::from(original)].iter_mut().for_each(|house| house.overridden_by = Some(id));
                }
            }
        }
        allotment.fill_gaps(&mut houses, |id, substitute| {
            Some(HouseType { id, chance: 0, part: None, ..originals.get(usize::from(substitute))?.clone() })
        });
        (originals.len()..houses.len()).for_each(|north| _ = join_parts(&mut houses, north));
        self.keep_early_houses(&mut houses);
        houses
    }

    /// So that a town can be built in any year, the earliest houses of each place have no first year.
    fn keep_early_houses(self, houses: &mut [Option<HouseType>]) {
        let lands: &[Land] = match self.climate {
            Climate::Temperate => &[Land::Temperate],
            Climate::Arctic => &[Land::Arctic, Land::Snow],
            Climate::Tropic => &[Land::Tropic],
            Climate::Toyland => &[Land::Toyland],
        };
        for (&land, zone) in lands.iter().flat_map(|land| (0..ZONES).map(move |zone| (land, zone))) {
            let earliest =
                houses.iter().flatten().filter(|it| it.suits(land, zone)).map(|it| it.years.0).min();
            let suitable = houses.iter_mut().flatten().filter(|it| it.suits(land, zone));
            suitable.filter(|it| Some(it.years.0) == earliest).for_each(|house| house.years.0 = 0);
        }
    }
}

fn house(mut house: HouseType, it: &House) -> HouseType {
    house.flags &= !HouseType::LANDMARKS;
    // A substitute from another climate may take a cargo that this one lacks.
    house.accepts.0.iter_mut().skip(2).filter(|slot| slot.0.is_none()).for_each(|slot| slot.1 = 0);
    change_acceptance(&mut house.accepts, &it.accepts, &it.acceptance);
    change(&mut house.flags, it.flags);
    change(&mut house.years.0, it.first_year);
    change(&mut house.years.1, it.last_year);
    change(&mut house.people, it.population);
    change(&mut house.mail, it.mail);
    change(&mut house.removal.0, it.removal_cost);
    change(&mut house.removal.1, it.removal_rating.map(|rating| rating.min(i16::MAX as u16) as i16));
    change(&mut house.places, it.availability);
    change(&mut house.chance, it.probability);
    change(&mut house.extra_flags, it.extra_flags);
    change(&mut house.least_age, it.minimum_life);
    change(&mut house.pause, it.refresh_period);
    let source = Some(Source { grf: it.defined.grf, local_id: it.id, root: it.group });
    HouseType { part: None, callbacks: it.callbacks, class: it.class, source, ..house }
}

/// Whether a building is followed by its other tiles, in which nobody lives, and whether such a tile is kept from
/// being built alone.
fn is_whole<'h>(house: &HouseType, after: impl Fn(u16) -> Option<&'h HouseType>) -> bool {
    let has_size = |it: &HouseType| it.flags & HouseType::ANY_SIZE != 0;
    let mut parts = (1..house.offsets().count() as u16).map(after);
    parts.all(|part| part.is_some_and(|part| !has_size(part) && part.people == 0))
        && (has_size(house) || house.places & ANY_ZONE == 0 || house.places & ANY_LAND == 0)
}

/// Tells the other tiles of a building where they lie. If saved numbers have parted them, it is never built.
fn join_parts(houses: &mut [Option<HouseType>], north: usize) -> Option<()> {
    let house = houses[north].clone()?;
    if is_whole(&house, |step| houses.get(north + usize::from(step))?.as_ref()) {
        let parts = houses[north..].iter_mut().flatten().zip(house.offsets()).skip(1);
        parts.for_each(|(part, offset)| part.part = Some(offset));
    } else {
        houses[north] = Some(HouseType { chance: 0, flags: 0, ..house });
    }
    Some(())
}
