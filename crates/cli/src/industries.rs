//! The industries at the end of a run, as the report's plain data, and `--trace`.

use coupler_diagnostics::{Diagnostic, suggest};
use coupler_host::{Sink, Verdict};
use coupler_newgrf::GrfId;
use coupler_newgrf::bridge::numbers::{QUERY_CALLBACK, TRIGGER_CALLBACK};
use coupler_report::production as report;
use coupler_world::boards::Site;
use coupler_world::economy::{Industry, IndustryType, TraceRequest};
use coupler_world::{CargoId, IndustryId, World, Ymd};

use crate::args::{self, Format};
use crate::output::Output;
use crate::results;

const CODE: &str = "bad-trace";
const FORM: &str =
    "write CALLBACK[:INDUSTRY][@DATE], such as `production`, `35:12` or `28:Steel Mill@1960-01-01`";
/// The callbacks that have no number in the NewGRF specification.
const NAMES: [(&str, u16); 3] = [("production", 0), ("query", QUERY_CALLBACK), ("trigger", TRIGGER_CALLBACK)];

fn label(world: &World, cargo: CargoId) -> String {
    world.base_data().cargo(cargo).map_or_else(|| cargo.to_string(), |cargo| cargo.label.clone())
}

/// Reports production, the trace, and the errors that callbacks have made.
pub fn conclude(world: &World, options: &args::Run, output: &mut Output) -> Verdict {
    output.report.production = Some(production(world, options.format == Format::Json));
    let traced = options.trace.as_deref().map(|asked| trace(world, asked)).transpose();
    let faults = world.take_callback_faults();
    let verdict = if faults.is_empty() { Verdict::Fine } else { Verdict::AddOnFault };
    faults.into_iter().for_each(|fault| output.diagnostic(fault));
    match traced {
        Ok(trace) => output.report.trace = trace,
        Err(error) => {
            output.diagnostic(error);
            return Verdict::BadInput;
        }
    }
    verdict
}

/// Texts take callbacks, which only JSON needs.
fn production(world: &World, with_texts: bool) -> report::Production {
    let data = world.base_data();
    let made = |(cargo, produced)| {
        let cargo = data.cargo(cargo)?;
        Some(report::CargoMade { cargo: cargo.label.clone(), cargo_name: cargo.name.clone(), produced })
    };
    let stored = |(town, grfid, storage): (_, _, &coupler_world::economy::Storage)| {
        Some(report::TownStorage {
            town: results::site(Site::Town(town), world.town_name(town)?),
            grfid: GrfId::from_number(grfid).to_string(),
            storage: storage.values().to_vec(),
        })
    };
    let from_newgrfs = || data.industry_types().filter(|kind| kind.source.is_some());
    let industries = world.economy().industries().iter();
    report::Production {
        cargoes: world.production_by_cargo().into_iter().filter_map(made).collect(),
        industries: industries.filter_map(|(id, it)| industry(world, id, it, with_texts)).collect(),
        types: from_newgrfs().filter(|_| with_texts).map(|kind| industry_type(world, kind)).collect(),
        town_storage: world.town_stores().filter_map(stored).collect(),
        is_from_newgrfs: from_newgrfs().next().is_some(),
    }
}

fn industry(
    world: &World,
    id: IndustryId,
    industry: &Industry,
    with_texts: bool,
) -> Option<report::Industry> {
    let texts = with_texts.then(|| world.industry_texts(id)).flatten().unwrap_or_default();
    let stock = |cargo, waiting, texts: &[Option<String>], place: usize| report::Stock {
        cargo: label(world, cargo),
        waiting,
        text: texts.get(place).cloned().flatten(),
    };
    let inputs = industry.inputs.iter().enumerate();
    let outputs = industry.outputs.iter().enumerate().map(|(place, it)| report::Output {
        stock: stock(it.cargo, it.waiting, &texts.outputs, place),
        last_month: it.supply.last_month.produced,
        transported_last_month: it.supply.last_month.transported,
        produced: it.total,
    });
    let (x, y) = world.map().xy(industry.area.north);
    Some(report::Industry {
        id: id.0,
        name: world.industry_name(id)?,
        r#type: industry.kind,
        type_name: world.industry_type(id)?.name.clone(),
        x,
        y,
        built: world.clock().calendar.calendar().split(industry.built).to_string(),
        level: industry.level,
        inputs: inputs.map(|(place, it)| stock(it.cargo, it.waiting, &texts.inputs, place)).collect(),
        outputs: outputs.collect(),
        text: texts.text.clone(),
        storage: industry.storage.values().to_vec(),
    })
}

fn industry_type(world: &World, kind: &IndustryType) -> report::IndustryType {
    let ([inputs, outputs], texts) = (world.type_cargoes(kind), world.industry_type_texts(kind));
    let listed = |cargoes: Vec<CargoId>, texts: Vec<Option<String>>| {
        let entry = |(cargo, text)| report::Listed { cargo: label(world, cargo), text };
        cargoes.into_iter().zip(texts).map(entry).collect()
    };
    let (inputs, outputs) = (listed(inputs, texts.inputs), listed(outputs, texts.outputs));
    report::IndustryType { id: kind.id, name: kind.name.clone(), inputs, outputs, text: texts.text }
}

/// Reads the value of `--trace`.
pub fn trace_request(world: &World, text: &str) -> Result<TraceRequest, Diagnostic> {
    let wrong = |problem: String| Diagnostic::error(CODE, problem).help(FORM);
    if world.base_data().newgrfs().is_none() {
        return Err(Diagnostic::error(CODE, "there is no callback to trace in a game without NewGRFs"));
    }
    let (rest, date) = text.rsplit_once('@').map_or((text, None), |(rest, date)| (rest, Some(date.trim())));
    let (name, subject) =
        rest.split_once(':').map_or((rest, None), |(name, subject)| (name, Some(subject.trim())));
    let name = name.trim().to_lowercase();
    let named = NAMES.iter().find(|known| known.0 == name);
    let number =
        named.map_or_else(|| u16::from_str_radix(name.trim_start_matches("0x"), 16), |known| Ok(known.1));
    let callback = number.map_err(|_| {
        wrong(format!("`{name}` is neither `production`, `query`, `trigger` nor a hexadecimal number"))
    })?;
    let mut request = TraceRequest { callback, ..TraceRequest::default() };
    if let Some(date) = date {
        let day = day(date).ok_or_else(|| wrong(format!("`{date}` is not a date")))?;
        request.from = world.clock().economy.calendar().join(day);
    }
    subject.map_or(Ok(request), |subject| narrowed(world, request, subject))
}

/// A year, a month or a day, as in `1960`, `1960-03` or `1960-03-15`.
fn day(text: &str) -> Option<Ymd> {
    let mut parts = text.splitn(3, '-');
    let year = parts.next()?.parse().ok().filter(|year| (0..=coupler_world::MAX_YEAR).contains(year))?;
    let mut part =
        |last: u8| parts.next().map_or(Some(1), |it| it.parse().ok().filter(|it| (1..=last).contains(it)));
    Some(Ymd { year, month: part(12)?, day: part(31)? })
}

/// An industry's ID or name, or the name of a type.
fn narrowed(world: &World, request: TraceRequest, subject: &str) -> Result<TraceRequest, Diagnostic> {
    if let Ok(number) = subject.parse() {
        // It may be one that opens during the run.
        return Ok(TraceRequest { industry: Some(IndustryId(number)), ..request });
    }
    let types = world
        .base_data()
        .industry_types()
        .map(|it| (it.name.clone(), TraceRequest { kind: Some(it.id), ..request }));
    let named = |id| Some((world.industry_name(id)?, TraceRequest { industry: Some(id), ..request }));
    let known: Vec<_> = types.chain(world.economy().industries().ids().filter_map(named)).collect();
    let found = known.iter().find(|(name, _)| name.to_lowercase() == subject.to_lowercase());
    found.map(|&(_, request)| request).ok_or_else(|| {
        let close = suggest(subject, known.iter().map(|(name, _)| name.as_str()));
        let help = close.map_or_else(|| FORM.to_owned(), |close| format!("did you mean `{close}`?"));
        Diagnostic::error(CODE, format!("no industry and no type of industry is called `{subject}`"))
            .help(help)
    })
}

/// The call that `--trace` asked for.
fn trace(world: &World, asked: &str) -> Result<report::Trace, Diagnostic> {
    let missing =
        || Diagnostic::error(CODE, format!("no NewGRF has a chain for what `--trace {asked}` names"));
    let found = world.take_explanation().ok_or_else(missing)?;
    Ok(report::Trace {
        newgrf: found.newgrf,
        callback: found.callback,
        subject: found.subject,
        date: found.date.to_string(),
        staged: found.is_staged,
        lines: found.trace.lines,
    })
}
