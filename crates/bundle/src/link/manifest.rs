//! What the runtime is told of the members and of the API, as Squirrel.

use std::fmt::Write;

use coupler_script_api::{
    ApiVersion, ConstantValue, ERR_CAPABILITY_MISSING, Kind, Method, Mode, Refusal, table,
};

use super::layout::{library_folder, member_folder};
use super::names::{Renames, Shared};
use super::survey::Survey;
use super::twin::{NEXT, PAUSE};
use super::waiting::is_command;
use super::{ADOPTION_KEY, Member, Plan, SAVED_KEY, Slot, api_version, joins, quote};

/// A member's name is a key in saved data, where a string has at most 253 bytes.
const MAX_ID: usize = 250;

fn list(items: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    format!("[{}]", items.into_iter().map(|item| quote(item.as_ref())).collect::<Vec<_>>().join(", "))
}

/// The values are Squirrel already.
fn map(entries: impl IntoIterator<Item = (impl AsRef<str>, String)>) -> String {
    let entries = entries.into_iter().map(|(key, value)| format!("[{}] = {value}", quote(key.as_ref())));
    format!("{{ {} }}", entries.collect::<Vec<_>>().join(", "))
}

fn record(indent: usize, fields: &[(&str, String)]) -> String {
    let margin = "\t".repeat(indent);
    let lines: String = fields.iter().map(|(name, value)| format!("{margin}\t{name} = {value},\n")).collect();
    format!("{{\n{lines}{margin}}}")
}

fn rows(rows: impl Iterator<Item = String>) -> String {
    format!("[\n{}\t]", rows.map(|row| format!("\t\t{row},\n")).collect::<String>())
}

/// 2 for API 1.2, 14 for API 14.
fn release(version: ApiVersion) -> usize {
    (1..=u8::MAX).take_while(|&number| ApiVersion::release(number) <= version).count()
}

pub fn manifest(plan: &Plan, surveys: &[Survey], renames: &[Renames], shared: &Shared) -> String {
    let members =
        (0..plan.members.len()).map(|index| member(plan, index, &surveys[index], &renames[index], shared));
    let is_wrapped = |method: &&Method| is_command(method) || method.needs().is_some();
    let exclusive = Kind::all().iter().filter(|kind| kind.default_mode == Mode::Exclusive);
    let contested =
        shared.contested.as_ref().map(|names| map(names.iter().map(|name| (name, "true".to_owned()))));
    let fields = [
        ("members", rows(members)),
        ("api", release(api_version(plan.members)).to_string()),
        ("contested", contested.unwrap_or("null".to_owned())),
        ("shared", list(plan.grants.policy().share.iter().map(ToString::to_string))),
        ("exclusive", list(exclusive.map(|kind| coupler_script_api::Capability::of(kind).to_string()))),
        ("denial", quote(&Refusal::Denied.reason())),
        ("missing_capability", ERR_CAPABILITY_MISSING.to_string()),
        ("own_strings", joins::numbers(plan.first_own_string)),
        ("saved_key", quote(SAVED_KEY)),
        ("adoption_key", quote(ADOPTION_KEY)),
        ("pause_signal", PAUSE.to_owned()),
        ("next_signal", NEXT.to_owned()),
        ("commands", rows(table().methods().iter().filter(is_wrapped).map(command))),
    ];
    format!(
        "// What the linker found. member.nut and commands.nut describe the fields.\n\n::_coupler.manifest <- {};\n",
        record(0, &fields)
    )
}

fn member(plan: &Plan, index: usize, survey: &Survey, renames: &Renames, shared: &Shared) -> String {
    let (member, grants) = (&plan.members[index], plan.grants);
    let libraries = member.libraries.iter().enumerate().map(|(position, library)| {
        let (folder, class) = (quote(&library_folder(member, position)), quote(&library.class));
        let key = format!("{}.{}", library.name.to_ascii_lowercase(), library.version);
        (key, format!("{{ folder = {folder}, main_class = {class} }}"))
    });
    let holds = grants.held(index).map(|held| (held.capability.to_string(), quote(&held.mode.to_string())));
    let denied = grants.policy().deny.iter().filter(|(script, _)| *script == index);
    let id = member.name[..member.name.floor_char_boundary(MAX_ID)].to_ascii_lowercase();
    let reads_errors =
        ["GetLastError", "GetLastErrorString", "GetErrorCategory"].iter().any(|it| survey.mentions(it));
    let fields = [
        ("name", quote(&member.name)),
        ("id", quote(&id)),
        ("prefix", quote(&format!("[{}] ", member.short_name))),
        ("folder", quote(&member_folder(member))),
        ("version", member.version.to_string()),
        ("oldest_loadable", member.oldest_loadable.to_string()),
        ("api", release(member.api_version).to_string()),
        ("main_class", quote(&member.class)),
        ("settings", map(member.settings.iter().map(|(own, merged)| (own, quote(merged))))),
        ("libraries", map(libraries)),
        ("shadows", list(shared.shadowed_by(survey))),
        ("patches", map(renames.patches.iter().map(|(class, own)| (class, quote(own))))),
        ("holds", map(holds)),
        ("denied", list(denied.map(|(_, capability)| capability.to_string()))),
        ("limit", grants.limit(index).map_or("null".to_owned(), |limit| quote(&limit.reason()))),
        ("deletes_globals", survey.deletes_globals.to_string()),
        ("reads_events", survey.mentions("GetNextEvent").to_string()),
        ("reads_errors", reads_errors.to_string()),
        ("awaits_companies", survey.mentions("ET_COMPANY_NEW").to_string()),
        ("records_texts", survey.sets_texts.to_string()),
    ];
    record(2, &fields)
}

fn command(method: &Method) -> String {
    let has_it = |class: &&coupler_script_api::Class| {
        table().find_method(class, method.name).is_some_and(|found| found.id == method.id)
    };
    let refused = match method.refused {
        Some(ConstantValue::Int(value)) => value.to_string(),
        Some(ConstantValue::Bool(value)) => value.to_string(),
        None => "null".to_owned(),
    };
    format!(
        "{{ classes = {}, method = {}, needs = {}, refused = {refused}, suspends = {} }}",
        list(table().classes().iter().filter(has_it).map(|class| class.name)),
        quote(method.name),
        method.needs().map_or("null".to_owned(), |kind| quote(kind.name)),
        is_command(method),
    )
}

/// The numbers of a member's strings, and the parameters that each takes.
pub fn strings(member: &Member, survey: &Survey, renames: &Renames) -> String {
    let mut numbers = String::new();
    for (number, name) in (member.first_string..).zip(&member.strings) {
        _ = writeln!(numbers, "\t\t\tstatic [{}] = {number};", quote(name));
    }
    let letter = |slot: &Slot| char::from(if slot.is_text { b'a' - 1 } else { b'0' } + slot.width);
    let slots = member.string_slots.iter().filter(|_| survey.sets_texts);
    format!(
        "// This member's strings in the bundle's language files.\n\n\
         ::_coupler.strings <- {{\n\tname = {},\n\tfirst = {},\n\n\
         \tfunction Define(base)\n\t{{\n\t\treturn class extends base {{\n{numbers}\t\t}};\n\t}}\n\n\
         \tfunction Codes() {{ return {}; }}\n}};\n",
        quote(&renames.own("GSText")),
        member.first_string,
        list(slots.map(|slots| slots.iter().map(letter).collect::<String>())),
    )
}
