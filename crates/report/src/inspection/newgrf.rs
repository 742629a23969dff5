//! What one NewGRF defines.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{facts, joined, listing, title, values};
use crate::layout::{counted, grouped};
use crate::{NewGrf, NewGrfStatus};

/// The text lists this many Action 1s of a feature one by one. The JSON form has all of them.
const FEW_SPRITE_SETS: usize = 8;

/// As it loads alone in a new game.
#[derive(Debug, Default, Serialize)]
pub struct Definitions {
    pub description: String,
    pub url: String,
    /// The oldest version whose savegames it can load.
    pub min_version: u32,
    pub container: u8,
    pub grf_version: u8,
    pub palette: &'static str,
    pub sprites: u32,
    pub climate: &'static str,
    pub parameters: Vec<Parameter>,
    /// Those that it defines or changes.
    pub cargoes: Vec<Cargo>,
    /// The labels of the climate's cargoes that are gone.
    pub removed_cargoes: Vec<String>,
    pub industries: Vec<Industry>,
    /// How many things of each other feature it defines or changes, where that is known.
    pub features: BTreeMap<&'static str, Option<usize>>,
    pub town_names: Vec<String>,
    /// Whether each extension that it asks for is there.
    pub feature_tests: BTreeMap<String, bool>,
    pub claims: Vec<Claim>,
    pub sprite_sets: Vec<SpriteSets>,
    /// What it offers to scripts.
    pub bridge: Vec<crate::bridge::Format>,
    /// Of the industry that was asked for.
    pub chains: Vec<Chain>,
    /// Only one industry was asked for, so the text leaves out the rest.
    #[serde(skip)]
    pub is_narrowed: bool,
}

/// A setting, which is some bits of one of the numbered parameters.
#[derive(Debug, Serialize)]
pub struct Parameter {
    /// What `--param` calls it.
    pub key: String,
    pub name: String,
    pub description: String,
    pub number: u8,
    pub first_bit: u8,
    pub bits: u8,
    pub min: u32,
    pub max: u32,
    pub default: u32,
    pub value: u32,
    pub value_names: BTreeMap<u32, String>,
}

#[derive(Debug, Serialize)]
pub struct Cargo {
    pub slot: u8,
    pub label: String,
    pub name: String,
    /// Absent where it keeps the climate's.
    pub classes: Option<u16>,
    pub sprite: u32,
}

#[derive(Debug, Serialize)]
pub struct Industry {
    /// The NewGRF's own.
    pub id: u16,
    pub name: String,
    pub sprite: u32,
    /// The original industry that it starts from, and those that it replaces.
    pub substitute: u8,
    pub overrides: Vec<u8>,
    /// Labels.
    pub inputs: Vec<String>,
    pub outputs: Vec<Output>,
    pub layouts: usize,
    pub callbacks: Vec<u16>,
}

#[derive(Debug, Serialize)]
pub struct Output {
    pub label: String,
    /// Units every 256 ticks, besides what the production callback makes.
    pub rate: u8,
}

#[derive(Debug, Serialize)]
pub struct Claim {
    pub resource: &'static str,
    pub first: u32,
    pub count: u16,
    pub sprite: u32,
}

/// One Action 1.
#[derive(Debug, Serialize)]
pub struct SpriteSets {
    pub sprite: u32,
    pub feature: &'static str,
    pub first: u16,
    pub sets: u16,
    /// Sprites in each set.
    pub size: u16,
    pub form: &'static str,
}

#[derive(Debug, Serialize)]
pub struct Chain {
    /// The industry tile that it belongs to. Absent for the industry's own.
    pub tile: Option<u16>,
    pub callback: u16,
    pub name: &'static str,
    pub text: String,
}

impl Definitions {
    pub(super) fn summary(&self, grf: &NewGrf) -> Vec<String> {
        let industries = listing(
            "Industries",
            ["ID", "Name", "Layouts", "Inputs", "Outputs (rate)"],
            self.industries.iter().map(|it| {
                let output = |it: &Output| {
                    if it.rate == 0 { it.label.clone() } else { format!("{} ({})", it.label, it.rate) }
                };
                let outputs = joined(it.outputs.iter().map(output), " ");
                [
                    format!("{:02X}", it.id),
                    it.name.clone(),
                    it.layouts.to_string(),
                    it.inputs.join(" "),
                    outputs,
                ]
            }),
        );
        if self.is_narrowed {
            return industries.into_iter().chain(self.chains.iter().map(Chain::summary)).collect();
        }
        let parameters = self.parameters.iter().map(|it| {
            let bits =
                if it.bits >= 32 { String::new() } else { format!(", bits {}+{}", it.first_bit, it.bits) };
            let names = it.value_names.iter().map(|(&value, name)| (value.into(), name));
            [
                it.key.clone(),
                format!("{}{bits}", it.number),
                it.value.to_string(),
                values(it.min.into(), it.max.into(), names),
            ]
        });
        let cargoes = self.cargoes.iter().map(|it| {
            let classes = it.classes.map(|classes| format!("{classes:04X}")).unwrap_or_default();
            [format!("{:02X}", it.slot), it.label.clone(), classes, it.name.clone()]
        });
        let claims = self.claims.iter().map(|it| {
            let first =
                if it.resource == "sprite" { it.first.to_string() } else { format!("{:02X}", it.first) };
            [it.resource.into(), first, it.count.to_string(), it.sprite.to_string()]
        });
        let parts = [
            Some(self.identity(grf)),
            listing("Parameters", ["Key", "Parameter", "Value", "Values"], parameters),
            listing("Cargoes", ["Slot", "Label", "Classes", "Name"], cargoes),
            industries,
            (!self.bridge.is_empty()).then(|| crate::bridge::formats(&self.bridge)),
            listing("Claimed resources", ["Resource", "First", "Count", "Sprite"], claims),
            listing(
                "Sprite sets",
                ["Feature", "Action 1", "Sets", "Sprites each", "Form"],
                self.sprite_rows().into_iter(),
            ),
        ];
        parts.into_iter().flatten().collect()
    }

    fn identity(&self, grf: &NewGrf) -> String {
        let status = if grf.status == NewGrfStatus::Active { "active" } else { "disabled" };
        let Self { container, grf_version, palette, .. } = self;
        let sprites = counted(self.sprites.into(), "sprite", "sprites");
        let feature = |(name, count): (&&str, &Option<usize>)| match count {
            Some(count) => format!("{name} ({count})"),
            None => (*name).into(),
        };
        let test = |(name, &passed): (&String, &bool)| {
            format!("{name} ({})", if passed { "passed" } else { "failed" })
        };
        facts(
            &grf.name,
            [
                ("File", grf.path.clone()),
                ("GRFID", grf.grfid.clone()),
                ("MD5", grf.md5.clone().unwrap_or_default()),
                ("Version", format!("{}, for games saved with {} or later", grf.version, self.min_version)),
                (
                    "Format",
                    format!("GRF version {grf_version}, container {container}, {palette} palette, {sprites}"),
                ),
                ("Status", format!("{status}, alone in a new {} game", self.climate)),
                ("Description", self.description.clone()),
                ("Address", self.url.clone()),
                ("Features", joined(self.features.iter().map(feature), ", ")),
                ("Removes", self.removed_cargoes.join(" ")),
                ("Town names", self.town_names.join(", ")),
                ("Extensions", joined(self.feature_tests.iter().map(test), ", ")),
            ],
        )
    }

    fn sprite_rows(&self) -> Vec<[String; 5]> {
        let mut by_feature: BTreeMap<_, Vec<_>> = BTreeMap::new();
        self.sprite_sets.iter().for_each(|block| by_feature.entry(block.feature).or_default().push(block));
        let rows = |(feature, blocks): (&str, Vec<&SpriteSets>)| {
            let row = |it: &&SpriteSets| {
                let sets = match it.sets {
                    0 => "none".into(),
                    1 => it.first.to_string(),
                    count => format!("{} to {}", it.first, u32::from(it.first) + u32::from(count) - 1),
                };
                [feature.into(), format!("sprite {}", it.sprite), sets, it.size.to_string(), it.form.into()]
            };
            if blocks.len() <= FEW_SPRITE_SETS {
                return blocks.iter().map(row).collect();
            }
            let sizes = || blocks.iter().map(|it| it.size);
            let (least, most) = (sizes().min().unwrap_or(0), sizes().max().unwrap_or(0));
            let forms: std::collections::BTreeSet<_> = blocks.iter().map(|it| it.form).collect();
            vec![[
                feature.into(),
                format!("{} in all", grouped(blocks.len() as u64)),
                format!("{} in all", grouped(blocks.iter().map(|it| u64::from(it.sets)).sum())),
                if least == most { least.to_string() } else { format!("{least} to {most}") },
                joined(forms, ", "),
            ]]
        };
        by_feature.into_iter().flat_map(rows).collect()
    }
}

impl Chain {
    fn summary(&self) -> String {
        let owner = self.tile.map(|tile| format!(" of tile {tile:02X}")).unwrap_or_default();
        title(&format!("Callback {:02X}{owner}: {}", self.callback, self.name)) + &self.text
    }
}
