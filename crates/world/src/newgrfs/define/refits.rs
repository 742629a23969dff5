//! Which cargoes an engine can carry, and which it comes with.
//!
//! Engines name classes of cargo, so that they suit cargoes that their authors never knew. The originals do too.

use coupler_newgrf::callbacks::{Call, Environment, Evaluator};

use super::engines::Role;
use super::{Property, Sets};
use crate::economy::{BaseData, Cargo, CargoClass, find_cargo};
use crate::transport::{Build, Case, EngineModel, Figure, Original};
use crate::{CargoId, Climate, Mode};

const MAY_REFIT: u16 = 0x163;
const ASKS_REFITS: u16 = 0x200;

/// What NewGRFs have said about one engine's cargoes. Sets of cargoes have a bit for each.
#[derive(Default)]
pub(super) struct Refits {
    /// The labels of an original's usual cargo, until a NewGRF names another.
    labels: Option<&'static str>,
    /// The last NewGRF to name cargoes for it. Until one does, it has the classes of the original game.
    decided_by: Option<usize>,
    /// Whether some property gave it cargoes, even if the game has none of them.
    has_list: bool,
    /// A ship that keeps its cargo.
    pub is_fixed: bool,
    classes: u16,
    barred_classes: u16,
    needed_classes: u16,
    /// Those for which the classes are wrong either way.
    flipped: u64,
    added: u64,
    barred: u64,
}

fn set_of(cargoes: impl IntoIterator<Item = CargoId>) -> u64 {
    cargoes.into_iter().fold(0, |set, cargo| set | 1 << cargo.0)
}

/// The classes that an original takes and refuses, by its build and its usual cargo.
fn original_classes(model: &EngineModel, label: &str, climate: Climate) -> (u16, u16) {
    use CargoClass::*;
    use Climate::*;
    let (takes, refuses): (&[_], &[_]) = match (model.build, label, climate) {
        (Build::Aircraft(_), ..) => (&[Passengers, Mail, Armoured, Express], &[Liquid]),
        (Build::Locomotive(_), ..) => (&[Passengers, Mail, Armoured, Express, Bulk, PieceGoods, Liquid], &[]),
        (_, "PASS", _) => (&[Passengers], &[]),
        (Build::Ship, "OIL_", _)
        | (Build::Road(_) | Build::Wagon(_), "OIL_", Temperate | Arctic | Tropic) => (&[Liquid], &[]),
        (Build::Ship, _, Toyland) => (&[Mail, Armoured, Express, Bulk, PieceGoods, Liquid], &[Passengers]),
        (Build::Ship, ..) => (&[Mail, Armoured, Express, Bulk, PieceGoods], &[Liquid, Passengers]),
        (_, "MAIL", Toyland) => (&[Mail, Armoured], &[Liquid]),
        (_, "MAIL", _) => (&[Mail], &[]),
        (_, "VALU", Temperate | Arctic | Tropic) => (&[Armoured], &[Liquid]),
        (_, "COAL", Temperate | Arctic) | (_, "CORE", Tropic) | (_, "SUGR", Toyland) => (&[Bulk], &[]),
        (_, "COLA", Toyland) => (&[Liquid], &[]),
        (_, "GOOD", Temperate) | (_, "SWET", Toyland) => (&[PieceGoods, Express], &[Liquid, Passengers]),
        (_, "GOOD", Arctic | Tropic) => (&[PieceGoods, Express], &[Liquid, Passengers, Refrigerated]),
        (_, "FOOD", Arctic | Tropic) => (&[Refrigerated], &[]),
        _ => (&[], &[]),
    };
    let mask = |classes: &[CargoClass]| classes.iter().map(|&class| 1 << class as u16).sum();
    (mask(takes), mask(refuses))
}

impl Refits {
    pub fn new(original: Option<&Original>) -> Self {
        let is_fixed = !original.is_some_and(|it| it.is_refittable);
        Self { labels: Some(original.map_or("", |it| it.labels)), is_fixed, ..Self::default() }
    }

    pub fn change(&mut self, sets: Sets, model: &mut EngineModel, role: Role, property: Property) {
        let (grf, value, loaded) = (property.grf, property.value(), sets.loaded);
        let listed = || set_of(property.list().iter().filter_map(|&it| loaded.cargo(grf, it)).map(CargoId));
        match role {
            Role::Cargo => {
                let slot =
                    if sets.format(grf) >= 8 { loaded.cargo(grf, value as u8) } else { Some(value as u8) };
                (model.cargo, self.labels) = (slot.filter(|&it| value != 0xFF && it < 64).map(CargoId), None);
            }
            Role::RefitMask => {
                let bits = (0..32).filter(|bit| value >> bit & 1 != 0);
                self.flipped = set_of(bits.filter_map(|bit| loaded.cargo_by_bit(grf, bit)).map(CargoId));
            }
            Role::Classes => self.classes = value as u16,
            Role::Cargoes => self.added = listed(),
            Role::BarredClasses => return self.barred_classes = value as u16,
            Role::NeededClasses => return self.needed_classes = value as u16,
            _ => return self.barred = listed(),
        }
        self.decided_by = Some(grf);
        self.has_list |= role != Role::Cargo && value != 0;
    }

    /// Gives an engine that no NewGRF has named cargoes for the classes of the original game.
    fn take_original_classes(&mut self, sets: Sets, model: &EngineModel, data: &BaseData) {
        if model.mode() != Mode::Rail || model[Figure::Capacity] > 0 {
            let labels = self.labels.unwrap_or_default();
            let label = labels.split('/').find(|it| data.cargo_labelled(it).is_some()).unwrap_or(labels);
            (self.classes, self.barred_classes) = original_classes(model, label, sets.climate);
            self.is_fixed = false;
            // Every cargo of the climate has a wagon and a lorry of its own.
            if matches!(model.build, Build::Wagon(_) | Build::Road(_)) {
                self.barred =
                    set_of(data.cargoes.iter().filter(|cargo| cargo.is_of_climate).map(|cargo| cargo.id));
            }
        }
        self.has_list |= self.classes != 0;
        self.barred &= !set_of(model.cargo);
    }

    pub fn settle(mut self, sets: Sets, model: &mut EngineModel, data: &BaseData) {
        model.cargo = model.cargo.or_else(|| find_cargo(&data.cargoes, self.labels?));
        if self.decided_by.is_none() {
            self.take_original_classes(sets, model, data);
        }
        let is_classed = |cargo: &&Cargo| {
            cargo.classes & self.classes != 0
                && cargo.classes & self.barred_classes == 0
                && cargo.classes & self.needed_classes == self.needed_classes
        };
        let classed = set_of(data.cargoes.iter().filter(is_classed).map(|cargo| cargo.id));
        model.refits = (classed ^ self.flipped | self.added) & !self.barred;
        ask_refits(model, data);

        let is_fixed = self.is_fixed && model.mode() == Mode::Water;
        let is_possible = |&cargo: &CargoId| {
            data.cargo(cargo).is_some() && (!self.has_list || is_fixed || model.refits_to(cargo))
        };
        // The order of a NewGRF's table of cargoes is the order of its preference.
        let chooser = self
            .decided_by
            .or(model.grf)
            .filter(|&grf| sets.format(grf) >= 8 && !sets.loaded.grfs[grf].cargo_table.is_empty());
        let possible = data.cargoes.iter().map(|cargo| cargo.id).filter(|&cargo| model.refits_to(cargo));
        let first = possible.min_by_key(|&cargo| chooser.map(|grf| data.cargo_index(grf, cargo)));
        // A locomotive without room needs a cargo only for form's sake.
        let is_empty = matches!(model.build, Build::Locomotive(_)) && model[Figure::Capacity] == 0;
        let token = data.cargoes.first().map(|cargo| cargo.id).filter(|_| is_empty && self.labels.is_some());
        model.cargo = model.cargo.filter(is_possible).or(first).or(token);
        if is_fixed {
            model.refits = 0;
        }
    }
}

/// A callback made while NewGRFs load, which sees nothing but its arguments and the NewGRF's parameters.
struct Loading;

impl Environment for Loading {
    fn global(&self, _: u8) -> Option<u32> {
        None
    }
}

/// From OpenTTD 15 a NewGRF can allow or refuse each cargo itself.
fn ask_refits(model: &mut EngineModel, data: &BaseData) -> Option<()> {
    let own = |case| model.chains.iter().find(|it| it.case == case && it.behind.is_empty());
    let source = own(Case::ForSale).or(own(Case::Any)).filter(|_| model.callbacks & ASKS_REFITS != 0)?.source;
    let (groups, root, mut evaluator) = (data.groups(source.grf)?, source.root?, Evaluator::default());
    for cargo in &data.cargoes {
        let var18 = data.cargo_index(source.grf, cargo.id).into();
        let call = Call { callback: MAY_REFIT, var10: cargo.classes.into(), var18 };
        match evaluator.run(groups, root, call, &mut Loading).ok()?.value() {
            Some(1) => model.refits |= 1 << cargo.id.0,
            Some(2) => model.refits &= !(1 << cargo.id.0),
            _ => {}
        }
    }
    Some(())
}
