//! The loaded NewGRFs as the report's plain data, and what there is to say about them.

use coupler_content::newgrf::md5_text;
use coupler_diagnostics::Diagnostic;
use coupler_newgrf::check::{Check, Original};
use coupler_newgrf::{Climate, GrfId, Label, Loaded, bridge};
use coupler_report::{self as report, NewGrfStatus};
use coupler_world::economy::BaseData;
use coupler_world::{CargoId, Climate as WorldClimate};

use super::NewGrfs;

/// How many industries the original game has in all climates together.
const ORIGINAL_INDUSTRIES: u8 = 37;

/// The original data of this climate, and then of the others, whose industries a NewGRF may also start from.
pub fn base_data(climate: Climate) -> [BaseData; 4] {
    let mut climates =
        [WorldClimate::Temperate, WorldClimate::Arctic, WorldClimate::Tropic, WorldClimate::Toyland];
    climates[..=climate as usize].rotate_right(1);
    climates.map(BaseData::of)
}

pub fn originals(climates: &[BaseData]) -> Vec<Original> {
    let original = |data: &BaseData, id| {
        let kind = data.industry_type(id)?;
        let label =
            |cargo: &Option<CargoId>| data.cargo((*cargo)?)?.label.as_bytes().try_into().ok().map(Label);
        let [accepts, produces] = [kind.inputs, kind.outputs].map(|side| side.iter().map(label).collect());
        Some(Original { name: kind.name.clone(), accepts, produces })
    };
    let in_any = |id| climates.iter().find_map(|data| original(data, id)).unwrap_or_default();
    (0..ORIGINAL_INDUSTRIES).map(in_any).collect()
}

pub fn refused(path: &str, id: GrfId, name: String, reason: String) -> report::NewGrf {
    let (status, reason) = (NewGrfStatus::Disabled, Some(reason));
    report::NewGrf { grfid: id.to_string(), name, status, reason, path: path.into(), ..Default::default() }
}

pub fn describe(check: &Check<'_>, loaded: &Loaded, place: usize) -> report::NewGrf {
    let (grf, culprits) = (&loaded.grfs[place], check.culprits(place));
    let disabled_by = culprits.iter().map(|culprit| report::Culprit {
        grfid: loaded.grfs[culprit.grf].id().to_string(),
        path: loaded.grfs[culprit.grf].file.filename.clone(),
        sprite: culprit.sprite,
    });
    report::NewGrf {
        grfid: grf.id().to_string(),
        name: grf.name.clone(),
        status: if grf.is_active() { NewGrfStatus::Active } else { NewGrfStatus::Disabled },
        reason: check.reason(place, &culprits),
        disabled_by: disabled_by.collect(),
        partly_loaded: grf.is_partly_loaded,
        path: grf.file.filename.clone(),
        md5: Some(md5_text(grf.file.md5())),
        version: grf.file.info.version,
        parameters: grf.given.clone(),
    }
}

impl NewGrfs {
    /// Each NewGRF in the order given, and the errors and messages that the game would show. With
    /// `is_thorough`, also what it would not.
    pub fn results(&self, is_thorough: bool) -> (Vec<report::NewGrf>, Vec<Diagnostic>) {
        let (mut list, mut found) = (Vec::new(), self.notices.clone());
        found.extend(self.refused.iter().map(|(_, it)| {
            let reason = it.reason.as_deref().unwrap_or_default();
            Diagnostic::error("newgrf-disabled", format!("{} is left out: {reason}", it.path))
        }));
        if let Some(loaded) = &self.loaded {
            let originals =
                if is_thorough { originals(&base_data(loaded.environment.climate)) } else { Vec::new() };
            let check = Check::new(&self.selection, loaded, &originals);
            list.extend((0..loaded.grfs.len()).map(|place| describe(&check, loaded, place)));
            let reasons =
                list.iter().enumerate().filter_map(|(place, it)| Some((place, it.reason.as_ref()?)));
            found.extend(reasons.map(|(place, reason)| check.disabled(place, reason)));
            found.extend(check.messages());
            found.extend(bridge::check::faults(loaded));
            found.extend(is_thorough.then(|| bridge::check::hazards(loaded)).into_iter().flatten());
            found.extend(is_thorough.then(|| check.findings()).into_iter().flatten());
        }
        for (place, refused) in self.refused.iter().rev() {
            list.insert(*place, refused.clone());
        }
        (list, found)
    }
}
