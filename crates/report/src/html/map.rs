//! The map, turned as the game turns it: north is at the top, x runs down to the left and y down to the right.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt::Write;

use maud::{Markup, html};

use super::scene::{Map, Point, Terrain, TownMark};
use super::{label_width, shortened};
use crate::layout::{counted, grouped};

const WIDTH: f64 = 1120.0;
const MARGIN: f64 = 20.0;
const MAX_LABELS: usize = 40;
const LABEL_HEIGHT: f64 = 15.0;
/// Of each kind. The largest towns come first.
const MAX_MARKS: usize = 10_000;

impl Terrain {
    fn colour(self) -> &'static str {
        match self {
            Self::Water => "#8fbcdb",
            Self::Land(level) => {
                ["#c3d9a5", "#b5cf96", "#a6c489", "#9cb680", "#a5ab82"][usize::from(level.min(4))]
            }
            Self::Fields => "#dbdca2",
            Self::Desert => "#ead9ab",
            Self::Snow => "#f0f3f5",
            Self::Ways => "#8b8a84",
            Self::Buildings => "#b98a78",
        }
    }
}

/// A stroke along each run of equal cells, in one path for each terrain, which keeps the page small.
fn strokes(cells: &[Vec<Terrain>]) -> BTreeMap<Terrain, String> {
    let mut paths = BTreeMap::<_, (String, i64, i64)>::new();
    for (y, row) in (0..).zip(cells) {
        let mut x = 0;
        for run in row.chunk_by(PartialEq::eq) {
            let (path, pen_x, pen_y) = paths.entry(run[0]).or_insert_with(|| ("M0 .5".to_owned(), 0, 0));
            _ = write!(path, "m{} {}h{}", x - *pen_x, y - *pen_y, run.len());
            x += run.len() as i64;
            (*pen_x, *pen_y) = (x, y);
        }
    }
    paths.into_iter().map(|(terrain, (path, ..))| (terrain, path)).collect()
}

/// The towns that get their names written: the largest for which there is room.
fn labels(towns: &[&TownMark], place: impl Fn(Point) -> (f64, f64)) -> Vec<(f64, f64, String)> {
    let mut labels: Vec<(f64, f64, String)> = Vec::new();
    for town in towns {
        let (name, (x, y)) = (shortened(&town.name), place(town.at));
        let x = x.clamp(label_width(&name) / 2.0, WIDTH - label_width(&name) / 2.0);
        let is_clear = |(other_x, other_y, other): &(f64, f64, String)| {
            (other_y - y).abs() > LABEL_HEIGHT
                || (other_x - x).abs() > (label_width(other) + label_width(&name)) / 2.0 + 8.0
        };
        if labels.len() < MAX_LABELS && labels.iter().all(is_clear) {
            labels.push((x, y, name));
        }
    }
    labels
}

pub(super) fn map(map: &Map) -> Markup {
    let step = f64::from(map.step.max(1));
    let (columns, rows) = (map.cells.first().map_or(1, Vec::len) as f64, map.cells.len() as f64);
    let scale = (WIDTH - 2.0 * MARGIN) / (columns + rows);
    let origin = MARGIN + columns * scale;
    let place = |(x, y): Point| {
        let (x, y) = ((f64::from(x) + 0.5) / step, (f64::from(y) + 0.5) / step);
        (origin + (y - x) * scale, MARGIN + (x + y) * scale / 2.0)
    };
    let mut towns: Vec<_> = map.towns.iter().collect();
    towns.sort_by_key(|town| Reverse(town.population));
    towns.truncate(MAX_MARKS);
    // Marks shrink as they grow in number, so that the land still shows.
    let size = (200.0 / (map.towns.len() + map.industries.len()).max(1) as f64).powf(0.35).clamp(0.25, 1.0);
    let largest = f64::from(towns.first().map_or(1, |town| town.population.max(1)));
    let routes: String = map
        .routes
        .iter()
        .map(|ends| ends.map(place))
        .map(|[(a, b), (c, d)]| format!("M{a:.0} {b:.0}L{c:.0} {d:.0}"))
        .collect();
    let side = 7.0 * size;
    let turned = format!("matrix({:.4} {1:.4} {scale:.4} {1:.4} {origin:.1} {MARGIN})", -scale, scale / 2.0);
    html! {
        svg.map role="img" aria-label="Map" viewBox={ "0 0 " (WIDTH) " " (WIDTH / 2.0 + MARGIN) } {
            g.land transform=(turned) {
                @for (terrain, path) in strokes(&map.cells) { path stroke=(terrain.colour()) d=(path) {} }
            }
            @if !routes.is_empty() { path.routes d=(routes) {} }
            @for industry in map.industries.iter().take(MAX_MARKS) {
                @let (x, y) = place(industry.at);
                rect.(if industry.is_raw { "raw" } else { "works" })
                    x=(format!("{:.1}", x - side / 2.0)) y=(format!("{:.1}", y - side / 2.0))
                    width=(format!("{side:.1}")) height=(format!("{side:.1}")) { title { (industry.name) } }
            }
            @for town in &towns {
                @let (x, y) = place(town.at);
                @let radius = size * (2.5 + 4.5 * (f64::from(town.population) / largest).sqrt());
                circle cx=(format!("{x:.1}")) cy=(format!("{y:.1}")) r=(format!("{radius:.1}")) {
                    title { (town.name) ": " (grouped(town.population.into())) }
                }
            }
            @for (x, y, name) in labels(&towns, place) {
                text x=(format!("{x:.0}")) y=(format!("{:.0}", y - 3.0 - 6.0 * size)) { (name) }
            }
        }
        ul.legend {
            li { i.town {} (counted(map.towns.len() as u64, "town", "towns")) ", by population" }
            li { i.raw {} (grouped(map.industries.iter().filter(|it| it.is_raw).count() as u64)) " industries that produce by themselves" }
            li { i.works {} (grouped(map.industries.iter().filter(|it| !it.is_raw).count() as u64)) " that only process or consume" }
            @if !map.routes.is_empty() { li { i.route {} (counted(map.routes.len() as u64, "flow", "flows")) } }
            li { "Point at a mark for its name." }
        }
    }
}
