//! The names of companies, presidents, stations, vehicles, groups and engines, in English.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use coupler_diagnostics::grouped;

use crate::company::Name;
use crate::{Climate, CompanyId, DepotId, GroupId, Mode, StationId, VehicleId, World, data, economy};

const FILE: &str = include_str!("../data/names.tsv");

static LISTS: LazyLock<Vec<Vec<&str>>> =
    LazyLock::new(|| data::rows(FILE).map(|row| row[1..].to_vec()).collect());

macro_rules! list {
    ($name:literal) => {
        LISTS[const { data::row_named(FILE, $name) }].as_slice()
    };
}

// The game's numbers for the patterns of names, which savegames hold.
pub(crate) const UNNAMED: u16 = 0x6001;
const FIRST_STATION: u16 = 0x6006;
const OILFIELD: u16 = FIRST_STATION + 14;
const FIRST_OTHER_STATION: u16 = 0x6020;
const NUMBERED_STATION: u16 = 0x6027;
const FROM_LIST: u16 = 0x70E5;
const AND_CO: u16 = 0x70E6;
pub(crate) const PERSON: u16 = 0x70E7;
const AFTER_TOWN: u16 = 0x70EA;

/// How many draws for a president's second initial give none.
const NO_SECOND_INITIAL: usize = 35;

/// A name for a new oil rig's station that its town does not have yet.
pub(crate) fn oil_rig_pattern(taken: &BTreeSet<u16>) -> u16 {
    let mut patterns = [OILFIELD].into_iter().chain(FIRST_STATION + 1..=FIRST_STATION + 4);
    patterns.find(|pattern| !taken.contains(pattern)).unwrap_or(NUMBERED_STATION)
}

/// Spreads one byte of a seed over `choices`.
fn pick(seed: u32, byte: usize, choices: usize) -> usize {
    usize::from(seed.to_le_bytes()[byte]) * choices / 256
}

/// The most characters in a name that a player or a script gives to anything.
pub const MAX_NAME_CHARS: usize = 31;

pub(crate) fn is_valid_name(name: &str) -> bool {
    (1..=MAX_NAME_CHARS).contains(&name.chars().count())
}

fn kind_of_vehicle(mode: Mode) -> &'static str {
    match mode {
        Mode::Rail => "Train",
        Mode::Road => "Road Vehicle",
        Mode::Water => "Ship",
        Mode::Air => "Aircraft",
    }
}

impl World {
    pub fn company_name(&self, company: CompanyId) -> Option<String> {
        Some(self.spell(&self.companies.get(company)?.name))
    }

    pub fn president_name(&self, company: CompanyId) -> Option<String> {
        Some(self.spell(&self.companies.get(company)?.president))
    }

    fn spell(&self, name: &Name) -> String {
        let Name { ref custom, pattern, seed } = *name;
        let surnames = if self.settings.climate() == Climate::Toyland {
            list!("toyland_surnames")
        } else {
            list!("surnames")
        };
        let (surname, initials) = (surnames[pick(seed, 2, surnames.len())], list!("initials"));
        let generated = || match pattern {
            FROM_LIST => list!("companies")
                .iter()
                .take(usize::from(seed as u16) + 1)
                .next_back()
                .map(|it| it.to_string()),
            AND_CO => Some(format!("{surname} & Co.")),
            PERSON => {
                let draws =
                    [pick(seed, 0, initials.len()), pick(seed, 1, initials.len() + NO_SECOND_INITIAL)];
                let letters = draws.into_iter().filter_map(|draw| initials.get(draw));
                Some(letters.flat_map(|letter| [letter, ". "]).chain([surname]).collect())
            }
            AFTER_TOWN.. => {
                Some(economy::generated_name(usize::from(pattern - AFTER_TOWN), seed)? + " Transport")
            }
            _ => None,
        };
        custom.clone().or_else(generated).unwrap_or_else(|| "Unnamed".into())
    }

    /// The name of a station or a waypoint.
    pub fn station_name(&self, id: StationId) -> Option<String> {
        let station = self.transport.stations.get(id)?;
        if let Some(name) = &station.custom_name {
            return Some(name.clone());
        }
        let town = self.town_name(station.town)?;
        if let Some(parts) =
            station.named_after.and_then(|kind| self.data.industry_type(kind)?.station_name.as_ref())
        {
            return Some(parts.join(&town));
        }
        let from = |list: &[&'static str], first| {
            list.get(usize::from(station.name_pattern.checked_sub(first)?)).copied()
        };
        let pattern =
            from(list!("stations"), FIRST_STATION).or(from(list!("more_stations"), FIRST_OTHER_STATION));
        Some(match (pattern, station.serial) {
            (None, _) => format!("{town} Station #{id}"),
            (Some(pattern), 0) => pattern.replace('*', &town),
            (Some(pattern), serial) => {
                format!("{} #{}", pattern.replace('*', &town), grouped(u64::from(serial) + 1))
            }
        })
    }

    pub fn depot_name(&self, id: DepotId) -> Option<String> {
        let depot = self.transport.depots.get(id)?;
        let usual = || {
            let (mode, _) = self.map.tile(depot.at).depot()?;
            let name = format!("{} {} Depot", self.town_name(depot.town?)?, kind_of_vehicle(mode));
            Some(match depot.serial {
                0 => name,
                serial => format!("{name} #{}", grouped(u64::from(serial) + 1)),
            })
        };
        depot.custom_name.clone().or_else(usual)
    }

    pub fn vehicle_name(&self, id: VehicleId) -> Option<String> {
        let vehicle = self.transport.vehicles.get(id)?;
        let kind = kind_of_vehicle(vehicle.mode);
        let group = vehicle.group.and_then(|group| self.group_name(group));
        let numbered = || format!("{} #{}", group.as_deref().unwrap_or(kind), grouped(vehicle.number.into()));
        Some(vehicle.custom_name.clone().unwrap_or_else(numbered))
    }

    pub fn group_name(&self, id: GroupId) -> Option<String> {
        let group = self.transport.groups.get(id)?;
        Some(group.custom_name.clone().unwrap_or_else(|| format!("Group {}", grouped(group.number.into()))))
    }
}
