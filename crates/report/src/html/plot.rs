//! Line plots over the run's months.

use maud::{Markup, html};

use crate::layout::grouped;

const LEFT: f64 = 58.0;
const RIGHT: f64 = 10.0;
const TOP: f64 = 8.0;
const BOTTOM: f64 = 22.0;

pub(super) struct Plot<'a> {
    pub title: &'a str,
    pub dates: &'a [(u64, String)],
    /// Each has a name if there are several.
    pub lines: Vec<(&'a str, &'a [u64])>,
    pub size: (f64, f64),
    pub starts_at_zero: bool,
}

/// Round numbers that cover a range in about three steps.
fn gridlines(low: u64, high: u64) -> Vec<u64> {
    let round = (0..18).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_u64.pow(power)));
    let step = round.into_iter().find(|step| step * 4 >= high - low).unwrap_or(u64::MAX);
    (low / step..=high.div_ceil(step).max(low / step + 1)).map(|count| count.saturating_mul(step)).collect()
}

impl Plot<'_> {
    pub fn draw(&self) -> Markup {
        let (width, height) = self.size;
        let values = || self.lines.iter().flat_map(|(_, values)| values.iter().copied());
        let low = if self.starts_at_zero { 0 } else { values().min().unwrap_or(0) };
        let grid = gridlines(low, values().max().unwrap_or(0));
        let (bottom, top) = (grid[0], grid[grid.len() - 1]);
        let y = |value: u64| {
            height - BOTTOM - (value - bottom) as f64 / (top - bottom) as f64 * (height - TOP - BOTTOM)
        };
        let start = self.dates.first().map_or(0, |first| first.0);
        let length = self.dates.last().map_or(1, |last| last.0.saturating_sub(start).max(1)) as f64;
        let points = |values: &[u64]| {
            let x = |tick: u64| LEFT + tick.saturating_sub(start) as f64 / length * (width - LEFT - RIGHT);
            let points = self
                .dates
                .iter()
                .zip(values)
                .map(|(date, &value)| format!("{:.1},{:.1}", x(date.0), y(value)));
            points.collect::<Vec<_>>().join(" ")
        };
        let last = |values: &[u64]| grouped(values.last().copied().unwrap_or(0));
        html! {
            figure {
                figcaption { (self.title) @if let [(_, only)] = self.lines[..] { " " span.dim { (last(only)) } } }
                svg.plot role="img" aria-label=(self.title) viewBox={ "0 0 " (width) " " (height) } {
                    @for &value in &grid {
                        path.grid d=(format!("M{LEFT} {:.1}H{}", y(value), width - RIGHT)) {}
                        text x=(LEFT - 6.0) y=(format!("{:.1}", y(value) + 4.0)) text-anchor="end" { (grouped(value)) }
                    }
                    @if let Some((first, last)) = self.dates.first().zip(self.dates.last()) {
                        text x=(LEFT) y=(height - 5.0) { (first.1) }
                        text x=(width - RIGHT) y=(height - 5.0) text-anchor="end" { (last.1) }
                    }
                    @for (index, (name, values)) in self.lines.iter().enumerate() {
                        polyline class={ "c" (index) } points=(points(values)) { title { (name) } }
                    }
                }
                @if self.lines.len() > 1 {
                    ul.legend {
                        @for (index, (name, values)) in self.lines.iter().enumerate() {
                            li { i class={ "route c" (index) } {} (name) " " span.dim { (last(values)) } }
                        }
                    }
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn gridlines_are_round_and_cover_the_range() {
        assert_eq!(super::gridlines(0, 0), [0, 1]);
        assert_eq!(super::gridlines(0, 730), [0, 200, 400, 600, 800]);
        assert_eq!(super::gridlines(15_020, 15_180), [15_000, 15_050, 15_100, 15_150, 15_200]);
    }
}
