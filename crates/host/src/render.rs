//! Joins a text of the world with a language file and the world's names.

use std::collections::BTreeMap;

use coupler_content::{self as content, Cargo, Form, Named, Names, Package, Strings};
use coupler_world::{Id, Param, ScriptId, Setting, Text, World};

use crate::History;
use crate::selection::Prepared;

/// A few nested texts can stand for a hundred thousand codes and pieces of text.
const STEPS_PER_PIECE: usize = 20;

/// The language file that a savegame keeps for its script's texts.
pub(crate) fn saved_strings(world: &World) -> Strings {
    let english = world.saved_script().map(|script| script.strings.join("\n")).unwrap_or_default();
    Strings::load(&Package::from_memory("savegame", &[("lang/english.txt", english.as_bytes())])).0
}

/// The language files in a history that none of these scripts has now.
pub(crate) fn kept_strings(history: &History, present: &[Prepared]) -> BTreeMap<(ScriptId, u32), Strings> {
    let editions =
        history.members().flat_map(|(id, member)| (0..).map(move |n| (id, n)).zip(&member.editions));
    editions
        .filter(|(key, _)| !present.iter().any(|script| (script.id, script.edition) == *key))
        .map(|(key, edition)| (key, edition.strings()))
        .collect()
}

pub(crate) fn render(world: &World, strings: &Strings, form: Form, text: &Text) -> String {
    match as_param(text) {
        content::Param::Text(text) => {
            let (rendered, pieces) = strings.render_counting(form, &text, &WorldNames(world));
            world.exert(STEPS_PER_PIECE * pieces + rendered.len());
            rendered
        }
        content::Param::Raw(raw) => raw,
        content::Param::Int(number) => number.to_string(),
    }
}

fn as_param(text: &Text) -> content::Param {
    let param = |param: &Param| match param {
        Param::Int(number) => content::Param::Int(*number),
        Param::Raw(raw) => content::Param::Raw(raw.clone()),
        Param::Text(nested) => as_param(nested),
    };
    match text {
        Text::Raw(raw) => content::Param::Raw(raw.clone()),
        Text::Script { string, params, .. } | Text::Saved { string, params } => {
            content::Param::Text(content::Text {
                string: *string,
                params: params.iter().map(param).collect(),
            })
        }
    }
}

fn id<I: Id>(number: i64) -> Option<I> {
    I::from_index(number.try_into().ok()?)
}

struct WorldNames<'a>(&'a World);

impl Names for WorldNames<'_> {
    fn name(&self, named: Named, number: i64) -> Option<String> {
        let world = self.0;
        match named {
            Named::Town => world.town_name(id(number)?),
            Named::Industry => world.industry_name(id(number)?),
            Named::Company => world.company_name(id(number)?),
            Named::President => world.president_name(id(number)?),
            Named::Station | Named::Waypoint => world.station_name(id(number)?),
            Named::Vehicle => world.vehicle_name(id(number)?),
            Named::Engine => world.engine_name(id(number)?),
            Named::Group => world.group_name(id(number)?),
            Named::Sign => Some(world.boards().signs.board().any(number.try_into().ok()?)?.1.name.clone()),
            Named::Depot => world.depot_name(id(number)?),
        }
    }

    fn is_human(&self, company: i64) -> bool {
        id(company).and_then(|company| self.0.companies().get(company)).is_some_and(|company| !company.is_ai)
    }

    fn setting(&self, name: &str) -> Option<i64> {
        Setting::find(name).map(|setting| self.0.settings().get(setting))
    }

    fn cargo(&self, number: i64) -> Option<Cargo> {
        let cargo = self.0.base_data().cargo(id(number)?)?;
        Some(Cargo {
            name: cargo.name.clone(),
            long: cargo.amount.clone(),
            short: cargo.short_amount.clone(),
        })
    }
}
