//! Loads one NewGRF by itself and lists what it defines.

use std::collections::{BTreeMap, BTreeSet};
use std::slice;

use coupler_content::newgrf::Stored;
use coupler_diagnostics::Diagnostic;
use coupler_newgrf::check::Check;
use coupler_newgrf::resources::resource_name;
use coupler_newgrf::{
    Container, Environment, GrfFile, Language, Loaded, Palette, Selected, SetForm, bridge, feature, load,
};
use coupler_report::Report;
use coupler_report::inspection::{self, Definitions, Inspection};
use coupler_world::CargoId;
use coupler_world::economy::BaseData;
use coupler_world::newgrfs::original_text;

use super::industries::Industries;
use super::{Options, pictures};
use crate::newgrfs::options::{CLIMATES, climate_name};
use crate::newgrfs::{base_data, describe, originals, params};

pub fn inspect(
    options: &Options,
    stored: &Stored,
    parameters: Option<Vec<u32>>,
    report: &mut Report,
) -> Result<Vec<Diagnostic>, Diagnostic> {
    let path = &stored.location;
    let file = match GrfFile::parse(path, stored.read()?) {
        Ok(file) => file,
        Err(damage) => {
            let container = Container::parse(stored.read()?).ok().filter(is_only_graphics);
            return graphics(options, path, &container.ok_or_else(|| damage.diagnostic(path))?, report);
        }
    };
    let mut selected = Selected { parameters, ..Selected::new(file) };
    options.param.iter().try_for_each(|setting| params::set(&mut selected, setting, setting))?;
    let environment = Environment {
        climate: options.climate.unwrap_or_default(),
        grm: options.grm.unwrap_or_default(),
        language: options.language.as_deref().and_then(Language::named).unwrap_or_default(),
        ..Environment::default()
    };
    let selection = slice::from_ref(&selected);
    let (loaded, data) = (load(selection, &environment), base_data(environment.climate));
    let originals = originals(&data);
    let check = Check::new(selection, &loaded, &originals);
    let described = describe(&check, &loaded, 0);
    let disabled = described
        .reason
        .as_ref()
        .map(|reason| with_climates(check.disabled(0, reason), selection, &environment));
    let mut found: Vec<_> = disabled.into_iter().chain(check.messages()).collect();
    found.extend(bridge::check::faults(&loaded));
    found.extend(options.industry.is_none().then(|| check.findings()).into_iter().flatten());
    report.newgrfs.push(described);

    let industries = Industries { loaded: &loaded, check: &check, data: &data };
    let mut definitions = definitions(&loaded, &data[0]);
    // One that is disabled before it defines anything has the better error.
    let wanted =
        options.industry.as_ref().filter(|_| loaded.grfs[0].is_active() || !loaded.industries.is_empty());
    match wanted.map(|name| industries.find(name)).transpose()? {
        None => definitions.industries = loaded.industries.iter().map(|it| industries.describe(it)).collect(),
        Some(industry) => {
            (definitions.industries, definitions.is_narrowed) = (vec![industries.describe(industry)], true);
            if options.png.is_none() || options.callback.is_some() {
                definitions.chains = industries.chains(industry, options.callback)?;
            }
            found.extend(pictures::draw(options, stored, &loaded, industries.layouts(industry), report)?);
        }
    }
    pictures::write_sprites(options, path, &selected.file.container, loaded.grfs[0].palette, report)?;
    report.inspection = Some(Inspection::NewGrf(definitions.into()));
    Ok(found)
}

/// Whether it has sprites, but no Action 8 that would make it a NewGRF.
fn is_only_graphics(container: &Container) -> bool {
    let is_header = |sprite| matches!(container.pseudo(sprite), Some([0x08, _, _, _, _, _, ..]));
    container.sprite_count() > 0 && !(0..container.sprite_count()).any(is_header)
}

fn graphics(
    options: &Options,
    path: &str,
    container: &Container,
    report: &mut Report,
) -> Result<Vec<Diagnostic>, Diagnostic> {
    if options.industry.is_some() {
        options.refuse_newgrf_options()?;
    }
    pictures::write_sprites(options, path, container, pictures::base_set_palette(path), report)?;
    let (path, sprites) = (path.into(), container.sprite_count());
    report.inspection = Some(Inspection::Graphics { path, container: container.version(), sprites });
    Ok(Vec::new())
}

/// Adds the climates in which the NewGRF would be active.
fn with_climates(error: Diagnostic, selection: &[Selected], environment: &Environment) -> Diagnostic {
    let suits =
        |&climate: &_| load(selection, &Environment { climate, ..environment.clone() }).grfs[0].is_active();
    let suitable: Vec<_> = CLIMATES.into_iter().filter(suits).map(climate_name).collect();
    if suitable.is_empty() {
        error
    } else {
        error.help(format!("it is active with --climate {}", suitable.join(" or ")))
    }
}

/// All but the industries.
fn definitions(loaded: &Loaded, original: &BaseData) -> Definitions {
    let (grf, language) = (&loaded.grfs[0], loaded.environment.language);
    let (file, info) = (&grf.file, &grf.file.info);
    let parameters = info.parameters.values().map(|it| inspection::Parameter {
        key: params::key(&it.name),
        name: it.name.get(language).unwrap_or_default(),
        description: it.description.get(language).unwrap_or_default(),
        number: it.number,
        first_bit: it.first_bit,
        bits: it.bits,
        min: it.least,
        max: *params::range(it).end(),
        default: it.default,
        value: it.get(&grf.given),
        value_names: it
            .value_names
            .iter()
            .filter_map(|(&value, name)| Some((value, name.get(language)?)))
            .collect(),
    });
    let cargoes = loaded.cargoes.present().filter_map(|(slot, cargo)| {
        let name = match cargo.name {
            Some(text) => Some(loaded.text(text).unwrap_or_else(|| original_text(text.id))),
            None => original.cargo(CargoId(slot)).map(|it| it.name.clone()),
        };
        let (label, sprite) = (cargo.label.to_string(), cargo.edits.last()?.origin.sprite);
        Some(inspection::Cargo {
            slot,
            label,
            name: name.unwrap_or_default(),
            classes: cargo.classes,
            sprite,
        })
    });
    let originals = loaded.cargoes.slots.iter().filter_map(|cargo| cargo.original);
    let claims = loaded.claims.iter().map(|it| inspection::Claim {
        resource: resource_name(it.feature),
        first: it.first,
        count: it.count,
        sprite: it.origin.sprite,
    });
    let sprite_sets = grf.sprite_sets.iter().map(|it| inspection::SpriteSets {
        sprite: it.sprite,
        feature: feature::name(it.feature),
        first: it.first,
        sets: it.sets,
        size: it.size,
        form: match it.form {
            SetForm::Basic => "basic",
            SetForm::Extended => "extended",
            SetForm::FeatureBit { .. } => "proposal 1",
        },
    });
    Definitions {
        description: info.description.get(language).unwrap_or_default(),
        url: info.url.get(language).unwrap_or_default(),
        min_version: info.min_version,
        container: file.container.version(),
        grf_version: file.format,
        palette: if grf.palette == Palette::Dos { "DOS" } else { "Windows" },
        sprites: file.container.sprite_count(),
        climate: climate_name(loaded.environment.climate),
        parameters: parameters.collect(),
        cargoes: cargoes.collect(),
        removed_cargoes: originals
            .filter(|&it| loaded.cargoes.slot_of(it).is_none())
            .map(|it| it.to_string())
            .collect(),
        features: features(loaded),
        town_names: grf.town_names.styles.iter().filter_map(|style| style.name.get(language)).collect(),
        feature_tests: grf.feature_tests.iter().map(|test| (test.name.clone(), test.passed)).collect(),
        bridge: crate::bridge::formats(&file.bridge),
        claims: claims.collect(),
        sprite_sets: sprite_sets.collect(),
        ..Definitions::default()
    }
}

fn features(loaded: &Loaded) -> BTreeMap<&'static str, Option<usize>> {
    let count = |feature| match feature {
        feature::GLOBAL => 0,
        feature::CARGOES => loaded.cargoes.present().filter(|(_, it)| !it.edits.is_empty()).count(),
        feature::INDUSTRIES => loaded.industries.len(),
        feature::INDUSTRY_TILES => loaded.industry_tiles.len(),
        feature::HOUSES => loaded.houses.len(),
        _ => loaded
            .changes
            .iter()
            .filter(|it| it.feature == feature)
            .map(|it| it.id)
            .collect::<BTreeSet<_>>()
            .len(),
    };
    let used =
        (0..feature::COUNT as u8).filter(|&feature| loaded.grfs[0].uses(feature) || count(feature) > 0);
    used.map(|feature| (feature::name(feature), Some(count(feature)).filter(|&count| count > 0))).collect()
}
