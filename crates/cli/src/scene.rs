//! Gathers what `--report` shows of the world: figures month by month, and the map and the industries at the end.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use coupler_host::Session;
use coupler_report::scene::{IndustryMark, Map, Scene, Series, Terrain, TownMark, Trade};
use coupler_world::boards::Site;
use coupler_world::economy::IndustryType;
use coupler_world::{CargoId, Ground, TICKS_PER_DAY, Tile, TileKind, TownId, World};

/// A longer run keeps every second month, then every fourth, and so on.
const MAX_SAMPLES: usize = 400;
/// A larger map is drawn with several tiles to a cell.
const MAX_CELLS: u32 = 256 * 256;
/// How many towns are asked what they accept.
const ASKED_TOWNS: usize = 100;
const PLOTTED_TOWNS: usize = 6;
/// The bit of an industry's life type for one that makes only what it is supplied for.
const PROCESSING: u8 = 0b100;

struct Sample {
    /// With the days of the economy's clock.
    date: (i64, String),
    populations: BTreeMap<TownId, u32>,
    production: BTreeMap<CargoId, u64>,
}

impl Sample {
    fn of(world: &World) -> Self {
        let economy = world.economy();
        let of_towns =
            economy.towns().values().flat_map(|town| &town.supplied).map(|(&cargo, supply)| (cargo, supply));
        let of_industries =
            economy.industries().values().flat_map(|it| &it.outputs).map(|it| (it.cargo, &it.supply));
        let mut production = BTreeMap::new();
        for (cargo, supply) in of_towns.chain(of_industries) {
            *production.entry(cargo).or_default() += u64::from(supply.last_month.produced);
        }
        Self {
            date: (world.clock().economy.date().0.into(), crate::results::date(world)),
            populations: economy.towns().iter().map(|(id, town)| (id, town.population)).collect(),
            production,
        }
    }

    fn population(&self, town: TownId) -> u64 {
        self.populations.get(&town).copied().unwrap_or(0).into()
    }
}

/// The figures of a run so far.
pub struct Chronicle {
    samples: Vec<Sample>,
    months: u64,
    stride: u64,
}

impl Chronicle {
    pub fn new(world: &World) -> Self {
        Self { samples: vec![Sample::of(world)], months: 0, stride: 1 }
    }

    pub fn month_began(&mut self, world: &World) {
        self.months += 1;
        if self.months.is_multiple_of(self.stride) {
            self.samples.push(Sample::of(world));
        }
        if self.samples.len() > MAX_SAMPLES {
            self.samples = std::mem::take(&mut self.samples).into_iter().step_by(2).collect();
            self.stride *= 2;
        }
    }

    pub fn into_scene(mut self, session: &Session) -> Scene {
        let world = session.world();
        self.samples.push(Sample::of(world));
        let (samples, first, last) = (&self.samples, &self.samples[0], &self.samples[self.samples.len() - 1]);
        let series = |name, value: &dyn Fn(&Sample) -> u64| Series {
            name,
            values: samples.iter().map(value).collect(),
        };
        let mut towns: Vec<_> = world.economy().towns().iter().collect();
        towns.sort_by_key(|&(id, town)| {
            Reverse((first.population(id).abs_diff(last.population(id)), town.population))
        });
        let towns = towns
            .into_iter()
            .take(PLOTTED_TOWNS)
            .map(|(id, town)| series(town.name(), &|it| it.population(id)));
        let cargoes = world.base_data().cargoes().iter();
        let production = cargoes.map(|cargo| {
            series(cargo.name.clone(), &|it| it.production.get(&cargo.id).copied().unwrap_or(0))
        });
        let ticks = |day: i64| day.abs_diff(first.date.0) * u64::from(TICKS_PER_DAY);
        Scene {
            map: map(world),
            dates: samples.iter().map(|it| (ticks(it.date.0), it.date.1.clone())).collect(),
            population: samples
                .iter()
                .map(|it| it.populations.values().copied().map(u64::from).sum())
                .collect(),
            towns: towns.collect(),
            production: production.filter(|it| it.values.iter().any(|&value| value > 0)).collect(),
            trades: trades(world),
        }
    }
}

/// A port or a bank counts too, though the game does not call those raw.
fn is_raw(kind: &IndustryType) -> bool {
    kind.life & PROCESSING == 0 && kind.outputs.iter().any(Option::is_some)
}

fn terrain(tile: Tile, highest: u8) -> Terrain {
    match (tile.kind(), tile.ground()) {
        (TileKind::Water | TileKind::Void, _) => Terrain::Water,
        (TileKind::House | TileKind::Industry, _) => Terrain::Buildings,
        (TileKind::Rail | TileKind::Road | TileKind::Station | TileKind::TunnelOrBridge, _) => Terrain::Ways,
        (_, Some(Ground::Fields)) => Terrain::Fields,
        (_, Some(Ground::Desert)) => Terrain::Desert,
        (_, Some(Ground::Snow)) => Terrain::Snow,
        _ => Terrain::Land((u32::from(tile.height) * 5 / (u32::from(highest) + 1)) as u8),
    }
}

fn map(world: &World) -> Map {
    let (map, economy) = (world.map(), world.economy());
    let step =
        (0..).map(|power| 1 << power).find(|step| map.size() / (step * step) <= MAX_CELLS).unwrap_or(1);
    let middles = |length: u32| (step / 2..length).step_by(step as usize);
    let row = |y| middles(map.width()).filter_map(|x| map.index(x, y)).map(|at| map.tile(at)).collect();
    let tiles: Vec<Vec<_>> = middles(map.height()).map(row).collect();
    let highest = tiles.iter().flatten().map(|tile| tile.height).max().unwrap_or(0);
    let towns = economy.towns().values().map(|it| TownMark {
        name: it.name(),
        at: map.xy(it.centre),
        population: it.population,
    });
    let industries = economy.industries().iter().map(|(id, industry)| IndustryMark {
        name: world.industry_name(id).unwrap_or_default(),
        at: map.xy(industry.area.north),
        is_raw: world.industry_type(id).is_some_and(is_raw),
    });
    let ends = economy.flows().running().values().map(|flow| [flow.haul.from, flow.haul.to]);
    let routes = ends
        .filter_map(|[from, to]| Some([world.site_tile(from)?, world.site_tile(to)?].map(|it| map.xy(it))));
    Map {
        step,
        cells: tiles.iter().map(|row| row.iter().map(|&tile| terrain(tile, highest)).collect()).collect(),
        towns: towns.collect(),
        industries: industries.collect(),
        routes: routes.collect(),
    }
}

/// Every type of industry that is on the map or can come to it, and the towns.
fn trades(world: &World) -> Vec<Trade> {
    let data = world.base_data();
    let names = |cargoes: BTreeSet<CargoId>| {
        cargoes.into_iter().filter_map(|id| Some(data.cargo(id)?.name.clone())).collect()
    };
    // A NewGRF may choose each industry's cargoes as it is built, so those on the map know best.
    let mut built = BTreeMap::<_, (u64, BTreeSet<_>, BTreeSet<_>)>::new();
    for industry in world.economy().industries().values() {
        let (count, inputs, outputs) = built.entry(industry.kind).or_default();
        *count += 1;
        inputs.extend(industry.inputs.iter().map(|input| input.cargo));
        outputs.extend(industry.outputs.iter().map(|output| output.cargo));
    }
    let trade = |kind: &IndustryType| {
        let declared = || {
            let [inputs, outputs] = world.type_cargoes(kind).map(BTreeSet::from_iter);
            (0, inputs, outputs)
        };
        let (count, inputs, outputs) = built.remove(&kind.id).unwrap_or_else(declared);
        Trade {
            name: kind.name.clone(),
            count,
            is_raw: is_raw(kind),
            inputs: names(inputs),
            outputs: names(outputs),
        }
    };
    let mut trades: Vec<_> = data.industry_types().map(trade).collect();
    let count = world.economy().towns().len() as u64;
    let made = data.cargoes().iter().filter(|cargo| cargo.is_from_houses()).map(|cargo| cargo.id).collect();
    let is_taken = |&cargo: &CargoId| {
        world.economy().towns().ids().take(ASKED_TOWNS).any(|id| world.accepts(Site::Town(id), cargo))
    };
    let taken = data.cargoes().iter().map(|cargo| cargo.id).filter(is_taken).collect();
    trades.push(Trade {
        name: "From towns".into(),
        count,
        is_raw: true,
        inputs: Vec::new(),
        outputs: names(made),
    });
    trades.push(Trade {
        name: "To towns".into(),
        count,
        is_raw: false,
        inputs: names(taken),
        outputs: Vec::new(),
    });
    trades
}
