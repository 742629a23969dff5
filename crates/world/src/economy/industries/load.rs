//! Reads industries from a savegame.

use coupler_savegame::{Record, Result, Savegame};

use super::openings::Plan;
use super::storage::Saved;
use super::{ControlFlags, Industry, Input, Output};
use crate::economy::{CARGO_SLOTS, Monthly, Notes, Supply};
use crate::{Area, CargoId, Date, Id, Owner, Pool, StationId, TileIndex, TownId, World};

/// The savegame version, on the way to OpenTTD 15, from which the list of animated tiles holds stopped ones too.
const ANIMATION_IN_TILES: u16 = 347;

pub(in crate::economy) fn load(world: &mut World, save: &Savegame) -> Result<()> {
    let stores = Saved::load(save)?;
    let pool = Pool::load(save, "INDY", |record| industry(world, record, &stores).map(Some))?;
    let industries = &mut world.economy.industries;
    (industries.pool, industries.town_stores) = (pool, stores.of_towns(save)?);
    industries.change_progress = save.single("ECMY")?.int::<u32>("industry_daily_change_counter")? & 0xFFFF;
    industries.plan = Plan::load(save)?;
    super::stored::index(world);
    if !world.economy.industries.moving.is_empty() {
        for at in save.single("ANIT")?.ints("tiles")?.into_iter().map(TileIndex) {
            if save.version() < ANIMATION_IN_TILES || world.map.tile(at).m6 & 3 == 3 {
                super::animation::set_running(world, at, true);
            }
        }
    }
    Ok(())
}

/// Says what is wrong with an industry tile of a savegame.
pub(in crate::economy) fn check_tile(world: &World, at: TileIndex) -> std::result::Result<(), &'static str> {
    let tile = world.map.tile(at);
    let industry = tile.industry().and_then(|id| world.economy.industries().get(id));
    let industry = industry.ok_or("is part of an industry that does not exist")?;
    if !world.map.area_contains(industry.area, at) {
        return Err("lies outside its industry");
    }
    let part = tile.industry_tile().and_then(|part| world.base_data().industry_tile(part));
    part.map(|_| ()).ok_or("is an industry tile of no known type")
}

fn industry(world: &World, record: &Record, stores: &Saved) -> Result<Industry> {
    let kind = world.base_data().industry_type(record.int("type")?);
    let area = Area::load(record, "location")?.filter(|area| area.north.0 < world.map.size());
    let town = record.reference("town")?.and_then(|town| TownId::from_index(town as usize));
    let company = |field| Ok(Owner::from_byte(record.int(field)?).company());
    let (inputs, outputs) =
        if record.has("produced") { cargo_lists(record)? } else { cargo_columns(record)? };
    let stored =
        |number| stores.get(number).cloned().ok_or_else(|| record.invalid("psa", "names no storage"));
    Ok(Industry {
        kind: kind.ok_or_else(|| record.invalid("type", "is not an industry type of this climate"))?.id,
        area: area.ok_or_else(|| record.invalid("location.tile", "is not a place on the map"))?,
        town: (town.filter(|&town| world.economy.towns().contains(town)))
            .ok_or_else(|| record.invalid("town", "is not a town"))?,
        station: record.reference("neutral_station")?.and_then(|id| StationId::from_index(id as usize)),
        inputs,
        outputs,
        level: record.int("prod_level")?,
        control: ControlFlags::new(record.int("ctlflags")?),
        exclusive_supplier: company("exclusive_supplier")?,
        exclusive_consumer: company("exclusive_consumer")?,
        founder: Owner::from_byte(record.int("founder")?),
        built: Date(record.int("construction_date")?),
        last_production_year: record.int("last_prod_year")?,
        notes: Notes::from_saved(&record.text("text")?),
        beat: record.int::<u16>("counter")?.wrapping_add(world.clock.ticks as u16),
        storage: record.reference("psa")?.map(stored).transpose()?.unwrap_or_default(),
        layout: record.int("selected_layout")?,
        random: record.int("random")?,
        colour: record.int("random_colour")?,
        origin: record.int("construction_type")?,
        was_supplied: record.flag("was_cargo_delivered")?,
        animated: Vec::new(),
        needs: Default::default(),
    })
}

/// From OpenTTD 14 each cargo is a struct. Unused ones have no valid cargo.
fn cargo_lists(record: &Record) -> Result<(Vec<Input>, Vec<Output>)> {
    let (mut inputs, mut outputs) = (Vec::new(), Vec::new());
    for (slot, saved) in (0..CARGO_SLOTS as u8).zip(record.list("accepted")?) {
        if let Some(cargo) = CargoId::from_index(saved.int("cargo")?) {
            let last_accepted = Date(saved.int("last_accepted")?);
            inputs.push(Input { cargo, slot, waiting: saved.int("waiting")?, last_accepted });
        }
    }
    for (slot, saved) in (0..CARGO_SLOTS as u8).zip(record.list("produced")?) {
        if let Some(cargo) = CargoId::from_index(saved.int("cargo")?) {
            let supply = Supply::load_history(&saved.list("history")?)?;
            let (rate, waiting) = (saved.int("rate")?, saved.int("waiting")?);
            outputs.push(Output { cargo, slot, rate, waiting, supply, total: 0 });
        }
    }
    Ok((inputs, outputs))
}

/// Up to OpenTTD 13 each figure is an array, with a slot for each cargo.
fn cargo_columns(record: &Record) -> Result<(Vec<Input>, Vec<Output>)> {
    fn cell<T: TryFrom<i128>>(record: &Record, field: &str, slot: usize) -> Result<T> {
        record.ints(field)?.into_iter().nth(slot).ok_or_else(|| record.invalid(field, "is too short"))
    }
    let slots = |field| {
        let cargoes = record.ints::<usize>(field)?.into_iter().take(CARGO_SLOTS).enumerate();
        Ok(cargoes.filter_map(|(slot, cargo)| Some((slot, CargoId::from_index(cargo)?))))
    };
    let input = |(slot, cargo)| {
        let last_accepted = Date(cell(record, "last_cargo_accepted_at", slot)?);
        let waiting = cell(record, "incoming_cargo_waiting", slot)?;
        Ok(Input { cargo, slot: slot as u8, waiting, last_accepted })
    };
    let output = |(slot, cargo)| {
        let month = |which| {
            let figure = |what| cell(record, &format!("{which}_month_{what}"), slot);
            Ok(Supply { produced: figure("production")?, transported: figure("transported")? })
        };
        Ok(Output {
            cargo,
            slot: slot as u8,
            total: 0,
            rate: cell(record, "production_rate", slot)?,
            waiting: cell(record, "produced_cargo_waiting", slot)?,
            supply: Monthly { this_month: month("this")?, last_month: month("last")? },
        })
    };
    Ok((
        slots("accepts_cargo")?.map(input).collect::<Result<_>>()?,
        slots("produced_cargo")?.map(output).collect::<Result<_>>()?,
    ))
}
