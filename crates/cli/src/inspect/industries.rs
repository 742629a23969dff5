//! The industries of a NewGRF that was loaded by itself, with what they have from the original game.

use std::collections::BTreeSet;

use coupler_diagnostics::{Diagnostic, suggest};
use coupler_newgrf::callbacks::{GroupId, PRODUCTION, callback_name};
use coupler_newgrf::check::{Check, answered_cargoes};
use coupler_newgrf::definitions::{Industry, Layout, LayoutTile, Plot};
use coupler_newgrf::{Loaded, feature};
use coupler_report::inspection::{self, Chain, Output};
use coupler_world::economy::{BaseData, IndustryType};

/// The two bits of an industry's callback mask that ask for production.
const PRODUCES: u16 = 0b110;

pub struct Industries<'a> {
    pub loaded: &'a Loaded,
    pub check: &'a Check<'a>,
    /// Of every climate.
    pub data: &'a [BaseData],
}

impl<'a> Industries<'a> {
    fn name(&self, industry: &Industry) -> String {
        self.check.name_of(industry).unwrap_or_default()
    }

    fn original(&self, number: u8) -> Option<&IndustryType> {
        self.data.iter().find_map(|data| data.industry_type(number))
    }

    /// By its whole name, its ID, or a part of its name that no other has.
    pub fn find(&self, wanted: &str) -> Result<&'a Industry, Diagnostic> {
        let (lower, id) = (wanted.to_lowercase(), super::hexadecimal(wanted).ok());
        let named: Vec<_> = self.loaded.industries.iter().map(|it| (it, self.name(it))).collect();
        type Way<'w> = &'w dyn Fn(&Industry, &str) -> bool;
        let ways: [Way; 3] =
            [&|_, name| name == lower, &|it, _| Some(it.id) == id, &|_, name| name.contains(&lower)];
        let matching = ways
            .iter()
            .map(|way| named.iter().filter(|(it, name)| way(it, &name.to_lowercase())).collect::<Vec<_>>());
        let file = &self.loaded.grfs[0].file.filename;
        match &matching.into_iter().find(|found| !found.is_empty()).unwrap_or_default()[..] {
            [(industry, _)] => Ok(industry),
            [] => Err(Diagnostic::error("unknown-industry", format!("{file} has no industry `{wanted}`"))
                .help(match suggest(wanted, named.iter().map(|(_, name)| name.as_str())) {
                    Some(close) => format!("did you mean `{close}`?"),
                    None => "leave out --industry to list those that it has with these parameters".into(),
                })),
            several => {
                let error = Diagnostic::error(
                    "unknown-industry",
                    format!("`{wanted}` could mean several industries"),
                );
                let error = several
                    .iter()
                    .fold(error, |error, (it, name)| error.note(format!("{:02X}: {name}", it.id)));
                Err(error.help("give one of these IDs"))
            }
        }
    }

    pub fn describe(&self, industry: &Industry) -> inspection::Industry {
        let loaded = self.loaded;
        let label = |slot: u8| loaded.cargoes.slots[usize::from(slot)].label.to_string();
        let listed =
            self.check.cargoes_of(industry).map(|side| side.iter().map(|it| it.slot).collect::<Vec<_>>());
        let answered = answered_cargoes(loaded, industry);
        // Callbacks choose among the cargoes that the properties list, which are thus all that it may have.
        let [inputs, outputs] = [0, 1].map(|side| {
            let answers = answered[side].iter().flatten().map(|&number| loaded.cargo(0, number));
            let mut seen = BTreeSet::new();
            listed[side]
                .iter()
                .copied()
                .chain(answers)
                .flatten()
                .filter(|&slot| seen.insert(slot))
                .collect::<Vec<_>>()
        });
        let rate = |slot: u8| {
            let place = industry.produces.iter().position(|it| it.is_some_and(|it| it.slot == Some(slot)));
            let place = place.or_else(|| listed[1].iter().position(|&it| it == Some(slot)))?;
            industry.rates[place].or_else(|| Some(self.original(industry.substitute)?.rates[place]))
        };
        let bids =
            loaded.overrides.iter().filter(|it| it.feature == feature::INDUSTRIES && it.id == industry.id);
        inspection::Industry {
            id: industry.id,
            name: self.name(industry),
            sprite: industry.defined.sprite,
            substitute: industry.substitute,
            overrides: bids.map(|bid| bid.original).collect(),
            inputs: inputs.into_iter().map(label).collect(),
            outputs: outputs
                .into_iter()
                .map(|slot| Output { label: label(slot), rate: rate(slot).unwrap_or(0) })
                .collect(),
            layouts: self.layouts(industry).len(),
            callbacks: self.callbacks(industry).into_iter().collect(),
        }
    }

    fn callbacks(&self, industry: &Industry) -> BTreeSet<u16> {
        let production = (industry.callbacks & PRODUCES != 0).then_some(PRODUCTION);
        industry
            .group
            .iter()
            .flat_map(|&root| self.loaded.grfs[0].groups.callbacks(root).into_iter().chain(production))
            .collect()
    }

    pub fn layouts(&self, industry: &Industry) -> Vec<Vec<Plot>> {
        let lent = |number| {
            let plot = |it: &coupler_world::economy::Plot| Plot {
                offset: (it.offset.0 as i16, it.offset.1 as i16),
                tile: it.tile.map_or(LayoutTile::Clear, |tile| LayoutTile::Original(tile as u8)),
            };
            self.original(number)
                .into_iter()
                .flat_map(|it| &it.layouts)
                .map(move |it| it.iter().map(plot).collect())
        };
        let Some(own) = &industry.layouts else { return lent(industry.substitute).collect() };
        let plots = own.iter().filter_map(|layout| match *layout {
            Layout::Plots(ref plots) => Some(plots.clone()),
            Layout::Borrowed { industry, layout } => lent(industry).nth(layout.into()),
        });
        plots.collect()
    }

    /// Every chain of the industry itself, or one callback's of the industry and its tiles.
    pub fn chains(&self, industry: &Industry, only: Option<u16>) -> Result<Vec<Chain>, Diagnostic> {
        let groups = &self.loaded.grfs[0].groups;
        let chain = |tile, root: GroupId, callback| {
            let name = callback_name(callback).unwrap_or("unknown");
            Chain { tile, callback, name, text: groups.text(root, Some(callback)) }
        };
        let own =
            self.callbacks(industry).into_iter().filter(|&callback| only.is_none_or(|only| only == callback));
        let mut chains: Vec<_> =
            own.filter_map(|callback| Some(chain(None, industry.group?, callback))).collect();
        let Some(callback) = only else { return Ok(chains) };
        let plots = self.layouts(industry).concat();
        for tile in self
            .loaded
            .industry_tiles
            .iter()
            .filter(|it| plots.iter().any(|plot| plot.tile == LayoutTile::Own(it.id)))
        {
            let root = tile
                .group
                .filter(|&root| callback == PRODUCTION || groups.callbacks(root).contains(&callback));
            chains.extend(root.map(|root| chain(Some(tile.id), root, callback)));
        }
        if chains.is_empty() {
            let message =
                format!("neither {} nor its tiles answer callback {callback:02X}", self.name(industry));
            return Err(Diagnostic::error("unknown-callback", message)
                .help("leave out --callback to see those that it has"));
        }
        Ok(chains)
    }
}
