//! Reads towns from a savegame. Population and house counts are not in it: they come from the map.

use std::collections::BTreeMap;

use coupler_savegame::{Record, Result, Savegame};

use super::growth::Growth;
use super::{Goal, Layout, Standing, Town};
use crate::economy::{Monthly, Notes, Supply, generated_name};
use crate::load::custom_name;
use crate::newgrfs::NameStyle;
use crate::{CargoId, Id, Map, Owner, Pool, TileIndex, World};

/// The string number of the first built-in name generator.
const FIRST_GENERATOR: u16 = 0x20C0;

const GROWING: u8 = 1;
const HAS_CHURCH: u8 = 2;
const HAS_STADIUM: u8 = 4;
const CUSTOM_GROWTH: u8 = 8;

pub(in crate::economy) fn load(world: &mut World, save: &Savegame) -> Result<()> {
    let towns = &mut world.economy.towns;
    towns.pool = Pool::load(save, "CITY", |record| town(record, &world.map).map(Some))?;
    towns.index(&world.map, &world.data);
    Ok(())
}

fn town(record: &Record, map: &Map) -> Result<Town> {
    let centre = TileIndex(record.int("xy")?);
    if centre.0 >= map.size() {
        return Err(record.invalid("xy", "is not a tile of the map"));
    }
    let flags: u8 = record.int("flags")?;
    let mut town = Town {
        centre,
        name_style: name_style(record)?,
        name_seed: record.int("townnameparts")?,
        custom_name: custom_name(record, "name")?,
        notes: Notes::from_saved(&record.text("text")?),
        is_city: record.flag("larger_town")?,
        layout: Layout::from_number(record.int("layout")?)
            .ok_or_else(|| record.invalid("layout", "is not a road layout"))?,
        supplied: supplied(record)?,
        funded_months: record.int("fund_buildings_months")?,
        road_works_months: record.int("road_build_months")?,
        exclusive_company: Owner::from_byte(record.int("exclusivity")?).company(),
        exclusive_months: record.int("exclusive_counter")?,
        growth: Growth {
            interval: record.int("growth_rate")?,
            is_custom: flags & CUSTOM_GROWTH != 0,
            is_growing: flags & GROWING != 0,
            counter: record.int("grow_counter")?,
            counted_at: 0,
        },
        landmarks: [flags & HAS_CHURCH != 0, flags & HAS_STADIUM != 0],
        visits_until_rebuild: record.int("time_until_rebuild")?,
        ..Town::default()
    };
    let (rated, statues): (u16, u16) = (record.int("have_ratings")?, record.int("statues")?);
    let figures = record.ints::<i16>("ratings")?.into_iter().zip(record.ints::<i16>("unwanted")?);
    for (company, (standing, (rating, banned))) in town.standings.iter_mut().zip(figures).enumerate() {
        let (is_rated, has_statue) = (rated >> company & 1 != 0, statues >> company & 1 != 0);
        *standing = Standing { rating, is_rated, has_statue, banned_months: banned as u8 };
    }
    for (goal, saved) in town.goals.iter_mut().zip(record.ints("goal")?) {
        *goal = Goal::from_number(saved);
    }
    for (received, saved) in town.received.iter_mut().zip(record.list("received")?) {
        *received = Monthly { this_month: saved.int("new_act")?, last_month: saved.int("old_act")? };
    }
    Ok(town)
}

fn name_style(record: &Record) -> Result<NameStyle> {
    if let grfid @ 1.. = record.int::<u32>("townnamegrfid")? {
        return Ok(NameStyle::NewGrf { grfid, id: record.int("townnametype")? });
    }
    let generator = record.int::<u16>("townnametype")?.checked_sub(FIRST_GENERATOR);
    generator
        .and_then(|generator| u8::try_from(generator).ok())
        .filter(|&generator| generated_name(generator.into(), 0).is_some())
        .map(NameStyle::BuiltIn)
        .ok_or_else(|| record.invalid("townnametype", "is not a name generator"))
}

/// OpenTTD 15 lists the cargoes that a town has made, with their history. Before, each cargo has a slot.
fn supplied(record: &Record) -> Result<BTreeMap<CargoId, Monthly<Supply>>> {
    let mut supplied = BTreeMap::new();
    for (slot, saved) in record.list("supplied")?.iter().enumerate() {
        let (cargo, supply) = if saved.has("history") {
            (saved.int("cargo")?, Supply::load_history(&saved.list("history")?)?)
        } else {
            let month =
                |max, actual| Ok(Supply { produced: saved.int(max)?, transported: saved.int(actual)? });
            (
                slot,
                Monthly {
                    this_month: month("new_max", "new_act")?,
                    last_month: month("old_max", "old_act")?,
                },
            )
        };
        if let Some(cargo) = CargoId::from_index(cargo).filter(|_| supply != Monthly::default()) {
            supplied.insert(cargo, supply);
        }
    }
    Ok(supplied)
}
