//! The cargo at stations: ratings, and what is waiting or planned.

use std::collections::BTreeMap;

use coupler_world::transport::{Goods, Parcel};

use super::view::{View, view};
use crate::api::measures::percent;
use crate::bind::prelude::*;

/// As a first or next station, this stands for any.
const ANY_STATION: u16 = 0xFFFF;

/// In the order of `GSStationList_Cargo.CargoMode`.
#[derive(Clone, Copy)]
enum Stock {
    Waiting,
    Planned,
}

impl Stock {
    fn parcels(self, goods: Option<&Goods>) -> &[Parcel] {
        goods.map_or(&[], |goods| match self {
            Self::Waiting => &goods.waiting,
            Self::Planned => &goods.planned,
        })
    }
}

/// In the order of `GSStationList_Cargo.CargoSelector`.
#[derive(Clone, Copy)]
enum Selector {
    ByFrom,
    ViaByFrom,
    ByVia,
    FromByVia,
}

const SELECTORS: [Selector; 4] =
    [Selector::ByFrom, Selector::ViaByFrom, Selector::ByVia, Selector::FromByVia];

/// `None` for an invalid station or cargo, and `Some(None)` for a cargo that the station has not met.
fn goods(view: View<'_>, station: u16, cargo: u8) -> Option<Option<&Goods>> {
    Some(view.station(station)?.goods.get(&view.cargo(cargo)?))
}

fn total(cx: &mut Ctx, stock: Stock, station: u16, from: Option<u16>, via: Option<u16>, cargo: u8) -> i64 {
    let view = view(cx);
    let are_stations =
        [from, via].into_iter().flatten().all(|id| id == ANY_STATION || view.station(id).is_some());
    let Some(goods) = goods(view, station, cargo).filter(|_| are_stations) else { return -1 };
    view.world.exert(2 * stock.parcels(goods).len());
    let matches = |it: &&Parcel| from.is_none_or(|id| id == it.from.0) && via.is_none_or(|id| id == it.via.0);
    let sum: i64 = stock.parcels(goods).iter().filter(matches).map(|parcel| i64::from(parcel.amount)).sum();
    match (stock, from.or(via)) {
        (Stock::Waiting, None) => sum + goods.map_or(0, |goods| i64::from(goods.reserved)),
        // The game counts these in 16 bits.
        (Stock::Waiting, Some(_)) => sum & 0xFFFF,
        (Stock::Planned, _) => sum,
    }
}

fn amounts(
    cx: &mut Ctx,
    stock: Stock,
    selector: Selector,
    station: u16,
    cargo: u8,
    other: u16,
) -> Vec<(i64, i64)> {
    let mut sums = BTreeMap::new();
    let view = view(cx);
    let parcels = stock.parcels(goods(view, station, cargo).flatten());
    view.world.exert(20 * parcels.len());
    for parcel in parcels.iter().filter(|parcel| parcel.amount > 0) {
        let key = match selector {
            Selector::ViaByFrom if parcel.via.0 != other => continue,
            Selector::FromByVia if parcel.from.0 != other => continue,
            Selector::ByFrom | Selector::ViaByFrom => parcel.from,
            Selector::ByVia | Selector::FromByVia => parcel.via,
        };
        *sums.entry(i64::from(key)).or_default() += i64::from(parcel.amount);
    }
    sums.into_iter().collect()
}

/// The game aborts on a number that is not one of the choices.
fn choice<T: Copy>(cx: &Ctx, choices: &[T], number: u32) -> Answer<T> {
    choices
        .get(number as usize)
        .copied()
        .ok_or_else(|| cx.throw(&format!("{number} is not a cargo mode or selector")))
}

pub(super) fn bind(b: &mut Bindings) {
    let rating = |cx: &mut Ctx, station, cargo| goods(view(cx), station, cargo).flatten()?.rating;
    b.bind("GSStation.HasCargoRating", move |cx: &mut Ctx, station: u16, cargo: u8| {
        rating(cx, station, cargo).is_some()
    });
    b.bind("GSStation.GetCargoRating", move |cx: &mut Ctx, station: u16, cargo: u8| {
        rating(cx, station, cargo).map_or(-1, |rating| percent(rating, 8))
    });
    b.list("GSCargoList_StationAccepting", |cx: &mut Ctx, station: u16| {
        let goods = view(cx).station(station).into_iter().flat_map(|station| &station.goods);
        goods.filter(|(_, goods)| goods.is_accepted).map(|(&cargo, _)| cargo).collect::<Vec<_>>()
    });
    b.list(
        "GSStationList_Cargo",
        |cx: &mut Ctx, stock: u32, selector: u32, id: u16, cargo: u8, other: u16| -> Answer<_> {
            let (stock, selector) =
                (choice(cx, &[Stock::Waiting, Stock::Planned], stock)?, choice(cx, &SELECTORS, selector)?);
            Ok(amounts(cx, stock, selector, id, cargo, other))
        },
    );
    bind_stock(b, "Waiting", Stock::Waiting);
    bind_stock(b, "Planned", Stock::Planned);
}

fn bind_stock(b: &mut Bindings, name: &str, stock: Stock) {
    let method = |suffix| format!("GSStation.GetCargo{name}{suffix}");
    b.bind(&method(""), move |cx: &mut Ctx, id: u16, cargo: u8| total(cx, stock, id, None, None, cargo));
    b.bind(&method("From"), move |cx: &mut Ctx, id: u16, from: u16, cargo: u8| {
        total(cx, stock, id, Some(from), None, cargo)
    });
    b.bind(&method("Via"), move |cx: &mut Ctx, id: u16, via: u16, cargo: u8| {
        total(cx, stock, id, None, Some(via), cargo)
    });
    b.bind(&method("FromVia"), move |cx: &mut Ctx, id: u16, from: u16, via: u16, cargo: u8| {
        total(cx, stock, id, Some(from), Some(via), cargo)
    });

    let class = |suffix| format!("GSStationList_Cargo{name}{suffix}");
    b.list(&class(""), move |cx: &mut Ctx, selector: u32, id: u16, cargo: u8, other: u16| -> Answer<_> {
        Ok(amounts(cx, stock, choice(cx, &SELECTORS, selector)?, id, cargo, other))
    });
    for (suffix, selector) in [("ByFrom", Selector::ByFrom), ("ByVia", Selector::ByVia)] {
        b.list(&class(suffix), move |cx: &mut Ctx, id: u16, cargo: u8| {
            amounts(cx, stock, selector, id, cargo, ANY_STATION)
        });
    }
    for (suffix, selector) in [("ViaByFrom", Selector::ViaByFrom), ("FromByVia", Selector::FromByVia)] {
        b.list(&class(suffix), move |cx: &mut Ctx, id: u16, cargo: u8, other: u16| {
            amounts(cx, stock, selector, id, cargo, other)
        });
    }
}
