//! Engines. NewGRFs change them a property at a time, and one may change another's.

use std::collections::BTreeMap;

use coupler_newgrf::definitions::{Changed, Graphics, TrackType};
use coupler_newgrf::{Label, Stage, feature};

use super::refits::Refits;
use super::{Property, Sets, change};
use crate::economy::{BaseData, Source};
use crate::newgrfs::Numbering;
use crate::newgrfs::numbering::{EngineKey, SHARED};
use crate::transport::{Build, Case, Chain, EngineModel, Figure, Original, originals};
use crate::{Calendar, CargoId, Date, EngineId, Id, Mode, Price};

/// Add-ons from before a NewGRF could say whose engines it changes, each with the set that it is for.
const KNOWN_ADD_ONS: [(&[u8; 4], &[u8; 4]); 3] =
    [(b"DD\x22\x02", b"DD\x01\x11"), (b"mb\x04\x02", b"mb\x04\x01"), (b"Meo\x20", b"Meo\x17")];
const PURCHASE_LIST: u8 = 0xFF;
const PLAIN: Label = Label(*b"RAIL");
const ELECTRIFIED: Label = Label(*b"ELRL");

/// What a property means that every mode has under a number of its own.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    RunningPrice,
    Callbacks,
    MoreCallbacks,
    Retirement,
    Flags,
    ExtraFlags,
    Designed,
    Variant,
    Cargo,
    RefitMask,
    Classes,
    BarredClasses,
    NeededClasses,
    Cargoes,
    BarredCargoes,
}

/// The numbers for trains, road vehicles, ships and aircraft. No property is FF.
const ROLES: [(Role, [u8; 4]); 15] = [
    (Role::RunningPrice, [0x0E, 0x0A, 0xFF, 0xFF]),
    (Role::Callbacks, [0x1E, 0x17, 0x12, 0x14]),
    (Role::MoreCallbacks, [0x31, 0x28, 0x22, 0x22]),
    (Role::Retirement, [0x26, 0x1B, 0x16, 0x16]),
    (Role::Flags, [0x27, 0x1C, 0x17, 0x17]),
    (Role::ExtraFlags, [0x30, 0x27, 0x21, 0x21]),
    (Role::Designed, [0x2A, 0x1F, 0x1A, 0x1A]),
    (Role::Variant, [0x2F, 0x26, 0x20, 0x20]),
    (Role::Cargo, [0x15, 0x10, 0x0C, 0xFF]),
    (Role::RefitMask, [0x1D, 0x16, 0x11, 0x13]),
    (Role::Classes, [0x28, 0x1D, 0x18, 0x18]),
    (Role::BarredClasses, [0x29, 0x1E, 0x19, 0x19]),
    (Role::NeededClasses, [0x32, 0x29, 0x25, 0x23]),
    (Role::Cargoes, [0x2C, 0x24, 0x1E, 0x1D]),
    (Role::BarredCargoes, [0x2D, 0x25, 0x1F, 0x1E]),
];

/// An engine, and what cannot be settled until every NewGRF has had its say.
struct Draft {
    model: EngineModel,
    refits: Refits,
    rails: Label,
    is_electric: bool,
    /// A place in its NewGRF's table of road or tram types.
    road: Option<u8>,
    /// A road vehicle's second property for its speed, which wins over the first.
    fast_speed: u32,
    variant_of: Option<u16>,
}

/// Every engine by its number, and the numbers by what NewGRFs call them.
struct Pool {
    originals: Vec<Original>,
    keys: Vec<EngineKey>,
    numbers: BTreeMap<(u8, u32, u16), EngineId>,
    drafts: Vec<Draft>,
}

impl Pool {
    fn add(&mut self, key: EngineKey, rail_types: &[TrackType]) -> Option<EngineId> {
        let id = EngineId::from_index(self.keys.len())?;
        let original = key.original().map(|number| &self.originals[number]);
        let model =
            original.map_or_else(|| EngineModel::blank(key.mode, key.local_id), |it| it.model.clone());
        let rails = match model.build {
            Build::Locomotive(rails) | Build::Wagon(rails) => rail_types[usize::from(rails)].label,
            _ => PLAIN,
        };
        let is_electric = matches!(model.build, Build::Locomotive(1..));
        let refits = Refits::new(original);
        self.drafts.push(Draft {
            model,
            refits,
            rails,
            is_electric,
            road: None,
            fast_speed: 0,
            variant_of: None,
        });
        self.keys.push(key);
        self.numbers.entry(key.sortable()).or_insert(id);
        Some(id)
    }

    /// The first NewGRF to name an original's number takes that engine. Later ones get copies.
    fn find_or_add(&mut self, key: EngineKey, rail_types: &[TrackType]) -> Option<EngineId> {
        if let Some(&id) = self.numbers.get(&key.sortable()) {
            return Some(id);
        }
        let Some(id) = self.numbers.remove(&EngineKey { grfid: SHARED, ..key }.sortable()) else {
            return self.add(key, rail_types);
        };
        self.keys[id.index()] = key;
        self.numbers.insert(key.sortable(), id);
        Some(id)
    }
}

impl Sets<'_> {
    /// The GRF ID of the set whose engines a NewGRF changes, which is its own unless it is an add-on.
    pub(super) fn engine_owner(self, grf: usize) -> u32 {
        let own = self.loaded.grfs[grf].id().0;
        let declared = self.properties(feature::GLOBAL, Stage::Reservation).filter(|it| it.number == 0x11);
        let declared = declared.filter_map(|it| Some((it.bytes.first_chunk()?, it.bytes.last_chunk()?)));
        let last = KNOWN_ADD_ONS.into_iter().chain(declared).filter(|(add_on, _)| **add_on == own).last();
        u32::from_le_bytes(last.map(|(_, base)| *base).filter(|base| *base != [0; 4]).unwrap_or(own))
    }

    pub(super) fn define_engines(self, data: &mut BaseData, numbering: &mut Numbering) {
        let has_own_numbers = self.loaded.environment.settings.dynamic_engines != 0;
        let scope = |grf| if has_own_numbers { self.engine_owner(grf) } else { SHARED };
        data.extras.engine_scopes = (0..self.loaded.grfs.len()).map(scope).collect();
        let (originals, rail_types) = (originals(self.climate), self.tracks(Mode::Rail));
        let mut pool = Pool { originals, keys: Vec::new(), numbers: BTreeMap::new(), drafts: Vec::new() };
        numbering.engines().into_iter().for_each(|key| _ = pool.add(key, rail_types));

        // The engines of the last Action 3 that was not a livery.
        let mut leaders = (None, Vec::new());
        for it in &self.loaded.changes {
            let (Some(mode), grf) = (Mode::from_number(it.feature.into()), it.origin.grf) else { continue };
            let key = EngineKey { mode, grfid: data.extras.engine_scopes[grf], local_id: it.id };
            let Some(id) = pool.find_or_add(key, rail_types) else { continue };
            let draft = &mut pool.drafts[id.index()];
            draft.model.grf.get_or_insert(grf);
            match &it.what {
                Changed::Name => {
                    change(&mut draft.model.name, self.loaded.vehicle_name(grf, it.feature, it.id))
                }
                Changed::Property { number, bytes } => {
                    self.change_engine(draft, Property { grf, id: it.id, number: *number, bytes });
                }
                Changed::Graphics(graphics) if graphics.is_livery_override => {
                    if !leaders.1.is_empty() {
                        self.attach(&mut draft.model, grf, graphics, &leaders.1);
                    }
                }
                Changed::Graphics(graphics) => {
                    if leaders.0.replace(it.origin) != Some(it.origin) {
                        leaders.1.clear();
                    }
                    leaders.1.push(id);
                    self.attach(&mut draft.model, grf, graphics, &[]);
                    draft.model.grf = graphics.default.map(|_| grf).or(draft.model.grf);
                }
            }
        }
        data.extras.engines = pool.numbers;
        data.engines =
            pool.drafts.into_iter().zip(&pool.keys).map(|(it, &key)| self.finish(it, key, data)).collect();
        numbering.set_engines(pool.keys);
    }

    fn attach(self, model: &mut EngineModel, grf: usize, graphics: &Graphics, behind: &[EngineId]) {
        let case = |&(cargo, root)| match cargo {
            PURCHASE_LIST => Some((Case::ForSale, root)),
            _ => Some((Case::Carrying(CargoId(self.loaded.cargo_by_bit(grf, cargo)?)), root)),
        };
        for (case, root) in
            graphics.by_cargo.iter().filter_map(case).chain(graphics.default.map(|it| (Case::Any, it)))
        {
            let source = Source { grf, local_id: model.local_id, root: Some(root) };
            model
                .chains
                .retain(|earlier| !behind.is_empty() || !earlier.behind.is_empty() || earlier.case != case);
            model.chains.push(Chain { case, behind: behind.to_vec(), source });
        }
    }

    fn change_engine(self, draft: &mut Draft, property: Property) {
        let (model, value) = (&mut draft.model, property.value());
        let mode = model.mode();
        let role = ROLES.iter().find(|(_, numbers)| numbers[mode as usize] == property.number);
        match (role.map(|&(role, _)| role), property.number, mode) {
            (Some(Role::RunningPrice), ..) => {
                // The value is where the original game kept the price in its memory.
                let number =
                    value.checked_sub(0x4B34).filter(|offset| offset % 6 == 0).map(|offset| offset / 6);
                let price = number.and_then(|number| Price::numbered(number as usize));
                model.running_price = price.or(model.running_price.filter(|_| value != 0));
            }
            (Some(Role::Callbacks), ..) => model.callbacks = model.callbacks & 0xFF00 | value as u16,
            (Some(Role::MoreCallbacks), ..) => model.callbacks = model.callbacks & 0xFF | (value as u16) << 8,
            (Some(Role::Retirement), ..) => model.retires_early = value as i8,
            (Some(Role::Flags), ..) => model.flags = value as u8,
            (Some(Role::ExtraFlags), ..) => model.extra_flags = value,
            (Some(Role::Designed), ..) => model.designed = Date(value.cast_signed()),
            (Some(Role::Variant), ..) => draft.variant_of = Some(value as u16),
            (Some(role), ..) => draft.refits.change(self, model, role, property),
            (_, 0x00, _) => model.designed = Date(Calendar::Gregorian.new_year(1920).0 + value as i32),
            (_, 0x03, _) => model.years_of_life = value as u8,
            (_, 0x04, _) => model.years_on_sale = value as u8,
            (_, 0x06, _) => model.exists = value >> self.climate as u32 & 1 != 0,
            (_, _, Mode::Rail) => self.change_train(draft, property),
            (_, 0x05, Mode::Road) => draft.road = Some(value as u8).filter(|&place| place != 0xFF),
            (_, 0x08, Mode::Road) | (_, 0x23, Mode::Water) => model[Figure::Speed] = value,
            (_, 0x15, Mode::Road) => draft.fast_speed = value * 4,
            (_, 0x09, Mode::Water) => draft.refits.is_fixed = value == 0,
            (_, number @ (0x09 | 0x0A), Mode::Air) => {
                // The plane types of the API have a bit for wings and one for size.
                let kind = if let Build::Aircraft(kind) = model.build { kind } else { 0 };
                model.build = Build::Aircraft(match (number, value) {
                    (0x09, 0) => 0,
                    (0x09, _) => kind | 1,
                    _ => kind & 1 | u8::from(value != 0) << 1,
                });
            }
            (_, 0x0C, Mode::Air) => model[Figure::Speed] = value * 128 / 10,
            (_, number, _) => Figure::of_property(mode, number).into_iter().for_each(|it| model[it] = value),
        }
    }

    fn change_train(self, draft: &mut Draft, property: Property) {
        let (model, value) = (&mut draft.model, property.value());
        let table = &self.loaded.grfs[property.grf].rail_table;
        let usual = if draft.is_electric { ELECTRIFIED } else { PLAIN };
        let rails = |place: u8| {
            let original = [usual, Label(*b"MONO"), Label(*b"MGLV")];
            table.get(usize::from(place)).copied().or(original.get(usize::from(place)).copied())
        };
        let pulls = |it: bool| if it { Build::Locomotive(0) } else { Build::Wagon(0) };
        match property.number {
            0x05 => change(&mut draft.rails, rails(value as u8)),
            // OpenTTD 15 lets a train have several. Coupler takes the first that the game has.
            0x34 => {
                let exists = |&label: &Label| TrackType::find(self.tracks(Mode::Rail), label).is_some();
                draft.rails =
                    property.list().iter().filter_map(|&it| rails(it)).find(exists).unwrap_or_default();
            }
            0x08 => model.is_for_passengers = value == 1,
            0x09 => model[Figure::Speed] = if value == 0xFFFF { 0 } else { value },
            0x0B => {
                (model[Figure::Power], model.build) = (value, pulls(value != 0));
                model.is_two_headed &= value != 0;
            }
            0x13 => {
                (model.is_two_headed, model.build) =
                    (value != 0, pulls(value != 0 || model[Figure::Power] != 0))
            }
            0x16 => model[Figure::Weight] = model[Figure::Weight] & 0xFF00 | value,
            0x24 if value <= 4 => model[Figure::Weight] = model[Figure::Weight] & 0xFF | value << 8,
            0x19 if value <= 0x41 => {
                draft.is_electric = value >= 0x28;
                if table.is_empty() && [PLAIN, ELECTRIFIED].contains(&draft.rails) {
                    draft.rails = if draft.is_electric { ELECTRIFIED } else { PLAIN };
                }
            }
            number => Figure::of_property(Mode::Rail, number).into_iter().for_each(|it| model[it] = value),
        }
    }

    /// An engine leaves the game if its way, its cargo or its NewGRF is not in it.
    fn finish(self, draft: Draft, key: EngineKey, data: &BaseData) -> EngineModel {
        let mut model = draft.model;
        let is_tram = model.flags & EngineModel::IS_TRAM != 0;
        let way = match (model.mode(), draft.road.zip(model.grf)) {
            (Mode::Rail, _) => TrackType::find(self.tracks(Mode::Rail), draft.rails),
            (Mode::Road, Some((place, grf))) => {
                let (grf, types) = (&self.loaded.grfs[grf], self.tracks(Mode::Road));
                let label = if is_tram { &grf.tram_table } else { &grf.road_table }.get(usize::from(place));
                label.and_then(|&it| TrackType::find(types, it)).filter(|&way| types[way].is_tram == is_tram)
            }
            _ => Some(is_tram.into()),
        };
        if let Build::Locomotive(own) | Build::Wagon(own) | Build::Road(own) = &mut model.build {
            *own = way.unwrap_or(0) as u8;
        }
        if draft.fast_speed != 0 {
            model[Figure::Speed] = draft.fast_speed;
        }
        model.parent =
            draft.variant_of.zip(model.grf).and_then(|(id, grf)| data.engine_id(grf, key.mode, id));
        draft.refits.settle(self, &mut model, data);
        model.exists &=
            way.is_some() && model.cargo.is_some() && (model.grf.is_some() || key.grfid == SHARED);
        model
    }
}
