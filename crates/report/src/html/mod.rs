//! A run as one page of HTML, which needs no other file and no JavaScript.
//!
//! Maud escapes everything that it is given, and only the style sheet goes in unescaped.

mod chain;
mod map;
mod plot;
pub mod scene;
mod scripts;

use maud::{Markup, PreEscaped, html};
use unicode_width::UnicodeWidthStr;

use self::plot::Plot;
use self::scene::Scene;
use crate::bridge::{Parties, Traffic};
use crate::layout::{counted, fitted, grouped, one_line};
use crate::{NewGrf, NewGrfStatus, Report};

pub const PAGE_START: &str = "<!DOCTYPE html><html lang=\"en\" class=\"coupler-report\">";
/// Even if an add-on's text became markup, it could neither run nor fetch anything.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; img-src data:";
const MAX_TEXT_CHARS: usize = 10_000;
const MAX_LABEL_COLUMNS: usize = 28;
const MAX_FLOWS: usize = 500;

fn cut(text: &str) -> String {
    match text.char_indices().nth(MAX_TEXT_CHARS) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}

/// A name as it stands in a picture.
fn shortened(name: &str) -> String {
    fitted(&one_line(name), MAX_LABEL_COLUMNS)
}

/// About how many pixels a label takes.
fn label_width(label: &str) -> f64 {
    label.width() as f64 * 6.8
}

/// A heading that starts with `#` is that of a column of numbers.
fn table(headings: &[&str], rows: Markup) -> Markup {
    html! {
        .wide {
            table {
                thead { tr { @for it in headings { th.n[it.starts_with('#')] { (it.trim_start_matches('#')) } } } }
                tbody { (rows) }
            }
        }
    }
}

fn population(scene: &Scene) -> Markup {
    let plot = |title, lines, starts_at_zero| Plot {
        title,
        dates: &scene.dates,
        lines,
        size: (540.0, 220.0),
        starts_at_zero,
    };
    let towns = scene.towns.iter().map(|town| (town.name.as_str(), &town.values[..])).collect();
    html! {
        .pair {
            (plot("All towns", vec![("All towns", &scene.population[..])], false).draw())
            (plot("The towns that changed most", towns, true).draw())
        }
    }
}

fn production(scene: &Scene) -> Markup {
    // The month before the run is left out if there are others: a new industry has only a guess for it.
    let first = usize::from(scene.dates.len() > 2);
    html! {
        p.dim { "What towns and industries made in each month." }
        .multiples {
            @for cargo in &scene.production {
                @let lines = vec![(cargo.name.as_str(), &cargo.values[first..])];
                (Plot { title: &cargo.name, dates: &scene.dates[first..], lines, size: (264.0, 120.0), starts_at_zero: true }.draw())
            }
        }
    }
}

fn cargo_chain(scene: &Scene) -> Markup {
    let rows = html! {
        @for it in &scene.trades {
            tr { td { (it.name) } td.n { (grouped(it.count)) } td { (it.inputs.join(", ")) } td { (it.outputs.join(", ")) } }
        }
    };
    html! {
        (chain::chain(&scene.trades))
        details { summary { "As a table" } (table(&["Industry", "#On the map", "Accepts", "Produces"], rows)) }
    }
}

fn bridge(traffic: &Traffic) -> Markup {
    let parties = |it: &Parties| {
        html! {
            td { (it.script) } td { (it.newgrf.as_deref().unwrap_or_default()) } td { (it.channel) } td { code { (it.format) } }
        }
    };
    let routes = html! {
        @for it in &traffic.routes {
            tr { (parties(&it.parties)) td.n { (grouped(it.calls)) } td.n { (grouped(it.failures)) } }
        }
    };
    let exchanges = html! {
        @for it in &traffic.exchanges {
            tr {
                td.date { (it.date) } (parties(&it.parties)) td { (it.target) }
                td { @if let Some(request) = &it.request { code { (cut(&request.to_string())) } } }
                td { code { (cut(&it.reply())) } }
            }
        }
    };
    html! {
        (table(&["Script", "NewGRF", "Channel", "Format", "#Calls", "#Failed"], routes))
        details {
            summary { "The latest exchanges " span.dim { (traffic.exchanges.len()) } }
            (table(&["Date", "Script", "NewGRF", "Channel", "Format", "To", "Request", "Reply"], exchanges))
        }
    }
}

fn newgrfs(newgrfs: &[NewGrf]) -> Markup {
    let rows = html! {
        @for it in newgrfs {
            tr {
                td { (cut(&it.name)) } td { code { (it.grfid) } } td.n { (it.version) }
                td {
                    @match it.status {
                        NewGrfStatus::Active => span.state.running { "active" },
                        NewGrfStatus::Disabled => span.state.dead { "disabled" },
                    }
                    " " (cut(it.reason.as_deref().unwrap_or_default()))
                }
            }
        }
    };
    table(&["NewGRF", "ID", "#Version", "Status"], rows)
}

impl Report {
    fn flow_table(&self) -> Markup {
        let mut flows: Vec<_> = self.flows.iter().collect();
        flows.sort_by_key(|flow| std::cmp::Reverse(flow.delivered));
        let rows = html! {
            @for it in flows.iter().take(MAX_FLOWS) {
                tr {
                    td { (it.cargo_name) } td { (it.from.name) } td { (it.to.name) }
                    td.n { (it.company) } td.n { (grouped(it.delivered)) }
                }
            }
        };
        html! {
            details {
                summary { "Flows " span.dim { (grouped(flows.len() as u64)) ", the busiest first" } }
                (table(&["Cargo", "From", "To", "#Company", "#Delivered"], rows))
            }
        }
    }

    /// Each part that has something to show, with its anchor and its heading.
    fn sections(&self, scene: &Scene) -> Vec<(&'static str, &'static str, Markup)> {
        let has_scripts = !self.scripts.is_empty();
        let has_profile = |it: &&crate::Profile| has_scripts || !it.callbacks.is_empty();
        let problems = || html! { @for it in &self.diagnostics { pre.problem.error[it.is_error()] { (it.to_string()) } } };
        let map = html! { (map::map(&scene.map)) @if !self.flows.is_empty() { (self.flow_table()) } };
        let scripts = || {
            html! {
                (scripts::costs(&self.scripts))
                @for (index, script) in self.scripts.iter().enumerate() { (scripts::script(index, script)) }
            }
        };
        let sections = [
            ("problems", "Problems", (!self.diagnostics.is_empty()).then(problems)),
            ("map", "Map", Some(map)),
            ("population", "Population", Some(population(scene))),
            ("production", "Production", (!scene.production.is_empty()).then(|| production(scene))),
            ("chain", "Cargo chain", (!scene.trades.is_empty()).then(|| cargo_chain(scene))),
            ("newgrfs", "NewGRFs", (!self.newgrfs.is_empty()).then(|| newgrfs(&self.newgrfs))),
            ("capabilities", "Capabilities", has_scripts.then(|| scripts::capabilities(&self.scripts))),
            ("scripts", "Scripts", has_scripts.then(scripts)),
            ("bridge", "Bridge traffic", self.bridge.as_ref().map(bridge)),
            ("profile", "Profile", self.profile.as_ref().filter(has_profile).map(scripts::profile)),
        ];
        sections.into_iter().filter_map(|(anchor, heading, body)| Some((anchor, heading, body?))).collect()
    }

    pub fn html(&self, scene: &Scene) -> String {
        // The page is for sharing, and the folders of a path are the user's own business.
        let savegame = self.world.as_ref().and_then(|world| world.savegame.as_deref());
        let title =
            savegame.and_then(|path| path.rsplit(std::path::is_separator).next()).unwrap_or("Built-in world");
        let sections = self.sections(scene);
        let page = html! {
            head {
                meta charset="utf-8";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                meta name="viewport" content="width=device-width, initial-scale=1";
                link rel="icon" href="data:,";
                title { "Coupler: " (title) }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body {
                header {
                    h1 { (title) }
                    @if let Some((world, run)) = self.world.as_ref().zip(self.run.as_ref()) {
                        p.dim {
                            (world.date) " to " (run.end_date) ", " (world.climate) ", " (world.width) " × " (world.height)
                            ", " (counted(self.scripts.len() as u64, "script", "scripts")) ", seed " (run.seed)
                        }
                    }
                    nav { @for (anchor, heading, _) in &sections { a href={ "#" (anchor) } { (heading) } " " } }
                }
                main { @for (anchor, heading, body) in &sections { section id=(anchor) { h2 { (heading) } (body) } } }
            }
        };
        format!("{PAGE_START}{}</html>\n", page.into_string())
    }
}
