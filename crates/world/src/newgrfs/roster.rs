//! What a world remembers of its NewGRFs.

use std::collections::BTreeMap;
use std::sync::Arc;

use coupler_diagnostics::Diagnostic;
use coupler_newgrf::resources::GrmProfile;
use coupler_newgrf::{
    Environment, GameVersion, Grf, GrfFile, GrfId, IndustryProfile, Loaded, Palette, Selected, Today,
};
use coupler_savegame::{Record, Savegame};
use serde::{Deserialize, Serialize};

use super::Numbering;
use crate::economy::{BaseData, IndustryTypeId};
use crate::{Calendar, Climate, Clock, Date, Setting, Settings, World};

/// The most NewGRFs that a game can have.
const MAX_NEWGRFS: usize = 255;

/// One NewGRF that a savegame or a run save needs.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct NewGrf {
    /// In the order of the file.
    pub grfid: [u8; 4],
    pub md5: [u8; 16],
    /// Where the file was, which is only a hint and no part of a world's state.
    #[serde(skip)]
    pub filename: String,
    pub version: u32,
    pub params: Vec<u32>,
    has_windows_palette: bool,
}

impl NewGrf {
    pub fn id(&self) -> GrfId {
        GrfId(self.grfid)
    }

    /// How to load a file as this NewGRF.
    pub fn select(&self, file: impl Into<Arc<GrfFile>>) -> Selected {
        let palette = if self.has_windows_palette { Palette::Windows } else { Palette::Dos };
        Selected { parameters: Some(self.params.clone()), palette: Some(palette), ..Selected::new(file) }
    }

    fn load(record: &Record) -> coupler_savegame::Result<Self> {
        let mut params: Vec<u32> = record.ints("param")?;
        params.truncate(record.int("num_params")?);
        let md5 = record.ints::<u8>("ident.md5sum")?.try_into();
        Ok(Self {
            grfid: record.int::<u32>("ident.grfid")?.to_le_bytes(),
            md5: md5.map_err(|_| record.invalid("ident.md5sum", "does not have 16 bytes"))?,
            filename: record.text("filename")?.replace(char::is_control, "?"),
            version: record.int("version")?,
            params,
            has_windows_palette: record.int::<u8>("palette")? & 1 != 0,
        })
    }

    fn of(grf: &Grf) -> Self {
        Self {
            grfid: grf.id().0,
            md5: grf.file.md5(),
            filename: grf.file.filename.clone(),
            version: grf.file.info.version,
            params: grf.given.clone(),
            has_windows_palette: grf.palette == Palette::Windows,
        }
    }
}

/// What NewGRFs could see while they loaded, beside the climate and the map's size, which never change.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Conditions {
    date: Date,
    tick_of_day: u16,
    ticks: u16,
    settings: BTreeMap<String, u32>,
    game_version: (u8, u8),
    has_ttdpatch_resources: bool,
    has_design_industries: bool,
}

impl Conditions {
    fn of(environment: &Environment) -> Self {
        let Environment { today, version, .. } = environment;
        Self {
            date: Date(today.date),
            tick_of_day: today.fraction,
            ticks: today.ticks,
            settings: environment.settings.entries().map(|(name, value)| (name.to_owned(), value)).collect(),
            game_version: (version.major, version.minor),
            has_ttdpatch_resources: environment.grm == GrmProfile::TtdPatch,
            has_design_industries: environment.industries == IndustryProfile::Design,
        }
    }

    fn restore(&self, now: Environment) -> Environment {
        Environment {
            today: today(self.date, self.tick_of_day, self.ticks),
            settings: coupler_newgrf::Settings::from_fn(|name| self.settings.get(name).map(|&it| it.into())),
            version: GameVersion { major: self.game_version.0, minor: self.game_version.1 },
            grm: if self.has_ttdpatch_resources { GrmProfile::TtdPatch } else { GrmProfile::OpenTtd },
            industries: if self.has_design_industries {
                IndustryProfile::Design
            } else {
                IndustryProfile::OpenTtd
            },
            ..now
        }
    }
}

fn today(date: Date, fraction: u16, ticks: u16) -> Today {
    let ymd = Calendar::Gregorian.split(date);
    Today { date: date.0, year: ymd.year, month: ymd.month, day: ymd.day, fraction, ticks }
}

/// What NewGRFs would see if a game were loaded now.
pub(crate) fn environment(settings: &Settings, clock: &Clock, map_size: (u32, u32)) -> Environment {
    use coupler_newgrf::Climate::*;
    Environment {
        climate: [Temperate, Arctic, Tropic, Toyland][settings.climate() as usize],
        today: today(clock.calendar.date(), clock.calendar.tick_of_day() as u16, clock.ticks as u16),
        map_size,
        settings: coupler_newgrf::Settings::from_fn(|name| Setting::find(name).map(|it| settings.get(it))),
        ..Environment::default()
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Roster {
    pub list: Vec<NewGrf>,
    conditions: Option<Conditions>,
    pub numbering: Numbering,
}

impl Roster {
    pub fn load(save: &Savegame) -> coupler_savegame::Result<Self> {
        let list = save.records("NGRF")?.take(MAX_NEWGRFS).map(|record| NewGrf::load(&record?));
        Ok(Self {
            list: list.collect::<Result<_, _>>()?,
            conditions: None,
            numbering: Numbering::load(save)?,
        })
    }

    /// Fails unless every NewGRF on the list is among those loaded. `name` is the file that needs them.
    pub fn require(&self, name: &str, loaded: Option<&Loaded>) -> Result<(), Diagnostic> {
        let missing =
            self.list.iter().filter(|it| loaded.and_then(|loaded| loaded.position(it.id())).is_none());
        let notes: Vec<_> =
            missing.map(|it| format!("it needs {} (GRF ID {})", it.filename, it.id())).collect();
        if notes.is_empty() {
            return Ok(());
        }
        let error = Diagnostic::error("newgrf-missing", format!("{name} uses NewGRFs that were not found"));
        let error = notes.into_iter().take(MAX_NEWGRFS).fold(error, Diagnostic::note);
        Err(error.help("name the folder that has them with --content"))
    }

    /// Fails if one of these types belongs to a NewGRF that no longer defines it.
    pub fn require_industry_types(
        &self,
        name: &str,
        data: &BaseData,
        types: impl Iterator<Item = IndustryTypeId>,
    ) -> Result<(), Diagnostic> {
        let mut undefined = types.filter(|&kind| data.industry_type(kind).is_none());
        let Some(claim) = undefined.find_map(|kind| self.numbering.industries.0.get(&kind.into())) else {
            return Ok(());
        };
        let id = GrfId::from_number(claim.grfid);
        let grf = data.newgrfs().and_then(|loaded| Some(&loaded.grfs[loaded.position(id)?]));
        let (owner, why) = match grf {
            Some(grf) if grf.is_active() => {
                (grf.file.filename.as_str(), "does not define it with these parameters")
            }
            Some(grf) => (grf.file.filename.as_str(), "is disabled"),
            None => ("a NewGRF", "was taken out of the game"),
        };
        let message = format!(
            "{name} has an industry of type {:02X} of {owner} (GRF ID {id}), which {why}",
            claim.local_id
        );
        Err(Diagnostic::error("newgrf-changed", message)
            .help("use the files and the options that the game was made with"))
    }

    /// Makes these the world's NewGRFs, and gives the base data that follows.
    pub fn adopt(&mut self, climate: Climate, loaded: Option<Arc<Loaded>>) -> BaseData {
        let loaded = loaded.filter(|loaded| !loaded.grfs.is_empty());
        self.list = loaded.iter().flat_map(|loaded| &loaded.grfs).map(NewGrf::of).collect();
        self.conditions = loaded.as_ref().map(|loaded| Conditions::of(&loaded.environment));
        BaseData::define(climate, loaded, &mut self.numbering)
    }
}

impl World {
    /// In load order, with any that are disabled.
    pub fn newgrfs(&self) -> &[NewGrf] {
        &self.newgrfs.list
    }

    /// What NewGRFs see as they load for this world: what its own saw, if it has any, and otherwise the present.
    pub fn newgrf_environment(&self) -> Environment {
        let now = environment(&self.settings, &self.clock, (self.map.width(), self.map.height()));
        match &self.newgrfs.conditions {
            Some(conditions) => conditions.restore(now),
            None => now,
        }
    }
}
