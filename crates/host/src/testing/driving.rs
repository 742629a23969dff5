//! The methods of `Test` that do what players and their vehicles would.

use coupler_squirrel_vm::{Result, Value, Vm};
use coupler_world::boards::{self, Selection};
use coupler_world::economy::flows::{self, Delivery, Haul, MAX_AMOUNT, Obstacle};
use coupler_world::{Command, CompanyId, FlowId, Issuer, TileIndex, VehicleId, company, economy};

use super::bench::{Bench, Method, fail, failure};
use super::options::{Given, Options};
use crate::addon::fatal;
use crate::api::boards::admin_json;

const HAUL: &[&str] =
    &["company", "cargo", "amount", "from_town", "from_industry", "to_town", "to_industry", "days"];

pub(super) const METHODS: &[Method] = &[
    ("Deliver(options)", |bench, _, args| {
        let delivery = bench.delivery(&args[0])?;
        bench.move_cargo(flows::Command::Deliver(delivery), "the world refuses this delivery")
    }),
    ("StartFlow(options)", |bench, _, args| {
        let Delivery { company, cargo, from, to, amount, days } = bench.delivery(&args[0])?;
        let from = from.ok_or_else(|| fail("a flow needs `from_town` or `from_industry`"))?;
        let haul = Haul { company, cargo, from, to, amount };
        bench.move_cargo(
            flows::Command::Add { haul, days, label: None },
            "the world has no room for more flows",
        )
    }),
    ("StopFlow(flow)", |bench, _, args| {
        let flow = FlowId(Given::new("flow", &args[0]).number()?);
        bench.move_cargo(flows::Command::Remove(flow), "there is no such flow")
    }),
    ("AddCompany()", |bench, _, _| {
        bench.give(
            None,
            Command::Company(company::Command::Found),
            "the game has no room for another company",
        )
    }),
    ("Bankrupt(company)", |bench, _, args| {
        let given = Given::new("company", &args[0]);
        given.number::<u8>()?;
        let company = given.company(bench.session.world())?;
        bench.give(None, Command::Company(company::Command::Close(company)), "the company cannot be closed")
    }),
    ("Answer(options)", answer),
    ("Click(options)", click),
    ("SendAdmin(message)", |bench, _, args| {
        let json = match &args[0] {
            Value::Str(json) => json.to_text().into_owned(),
            table @ Value::Table(_) => admin_json(table).map_err(fail)?,
            other => return Err(Given::new("message", other).expected("a table, or a string of JSON")),
        };
        bench.session.send_from_admin_port(&json);
        Ok(Value::Null)
    }),
    ("SetParam(name, value, script?)", set_param),
];

fn set_param(bench: &mut Bench, _: &mut Vm, args: &[Value]) -> Result<Value> {
    let name = Given::new("name", &args[0]).text()?;
    let value = match &args[1] {
        Value::Str(label) => label.to_text().into_owned(),
        Value::Bool(flag) => flag.to_string(),
        other => Given::new("value", other).number::<i64>()?.to_string(),
    };
    let has_it = bench.session.states().filter(|state| state.settings.get(&name).is_some());
    let index = match (
        Given::new("script", &args[2]).optional(|it| it.script(bench))?,
        has_it.collect::<Vec<_>>().as_slice(),
    ) {
        (Some(index), _) => index,
        (None, [only]) => only.index,
        (None, []) if bench.session.states().count() == 1 => 0,
        (None, []) => return Err(fail(format!("no script has a setting `{name}`"))),
        (None, _) => return Err(fail(format!("several scripts have a setting `{name}`: name one as well"))),
    };
    bench.session.change_setting(index, &name, &value).map_err(|refusal| {
        let own = failure(refusal.message.clone());
        fatal(coupler_diagnostics::Diagnostic { severity: own.severity, code: own.code, ..refusal })
    })?;
    Ok(Value::Null)
}

/// Presses a button of the one open question that the options fit.
fn answer(bench: &mut Bench, _: &mut Vm, args: &[Value]) -> Result<Value> {
    let options = Options::new(&args[0], &["button", "company", "question", "script"])?;
    let world = bench.session.world();
    let (company, button) = (options.get("company").company(world)?, options.get("button").number::<u32>()?);
    let id = options.get("question").optional(Given::number::<u16>)?;
    let script = options.get("script").optional(|it| it.script(bench))?;
    let askers = bench.session.states().filter(|state| script.is_none_or(|index| index == state.index));
    let open = askers.flat_map(|state| {
        let questions = world.boards().questions.open_to(state.id(), company);
        questions.filter(|it| id.is_none_or(|id| id == it.id)).map(|it| (state.id(), it.id, it.buttons))
    });
    match open.collect::<Vec<_>>()[..] {
        [(script, id, buttons)] => {
            let refusal =
                format!("the question's buttons are {buttons:#x}, and {button:#x} is not one of them");
            bench.give(
                Some(company),
                Command::Board(boards::Command::Answer { script, id, button }),
                &refusal,
            )
        }
        [] => Err(fatal(
            failure(format!("no such question is open to company {company}"))
                .help("Test.Questions() lists them"),
        )),
        _ => Err(fail(format!(
            "several questions are open to company {company}: choose with `question` or `script`"
        ))),
    }
}

fn click(bench: &mut Bench, _: &mut Vm, args: &[Value]) -> Result<Value> {
    let options = Options::new(&args[0], &["element", "company", "tile", "vehicle"])?;
    let (element, company) =
        (options.get("element").number()?, options.get("company").company(bench.session.world())?);
    let tile = options.get("tile").optional(Given::number)?.map(|tile| Selection::Tile(TileIndex(tile)));
    let vehicle = options.get("vehicle").optional(Given::number)?.map(|id| Selection::Vehicle(VehicleId(id)));
    let selection = tile.or(vehicle).unwrap_or(Selection::Nothing);
    let refusal = format!(
        "company {company} cannot click element {element}: it must be a button on a page that the company can read, \
         and be given a `tile` or a `vehicle` if it selects one"
    );
    bench.give(Some(company), Command::Board(boards::Command::Click { element, selection }), &refusal)
}

impl Bench<'_> {
    /// Gives a command as a company's player, or as the user. The answer is the ID of what it made.
    pub(super) fn give(
        &mut self,
        company: Option<CompanyId>,
        command: Command,
        refusal: &str,
    ) -> Result<Value> {
        let outcome =
            self.session.apply(Issuer { script: None, company }, &command).map_err(|_| fail(refusal))?;
        Ok(outcome.new_id.map_or(Value::Null, |id| Value::Int(id.into())))
    }

    fn move_cargo(&mut self, command: flows::Command, refusal: &str) -> Result<Value> {
        self.give(None, Command::Economy(economy::Command::Flow(command)), refusal)
    }

    fn delivery(&self, value: &Value) -> Result<Delivery> {
        let (options, world) = (Options::new(value, HAUL)?, self.session.world());
        let to = options.site(world, ["to_town", "to_industry"])?;
        let delivery = Delivery {
            company: options.get("company").company(world)?,
            cargo: options.get("cargo").cargo(world)?,
            from: options.site(world, ["from_town", "from_industry"])?,
            to: to.ok_or_else(|| fail("cargo needs somewhere to go: give `to_town` or `to_industry`"))?,
            amount: options.get("amount").number()?,
            days: options.get("days").optional(Given::number)?,
        };
        let Some(obstacle) = delivery.obstacle(world) else { return Ok(delivery) };
        let name = |site: Option<_>| site.and_then(|site| world.site_name(site)).unwrap_or_default();
        let cargo = world.base_data().cargo(delivery.cargo).map(|it| it.label.as_str()).unwrap_or_default();
        Err(fail(match obstacle {
            Obstacle::NoSuchCompany => format!("there is no company {}", delivery.company),
            Obstacle::NotProduced => format!("{} makes no {cargo}", name(delivery.from)),
            Obstacle::NotAccepted => format!("{} does not accept {cargo}", name(to)),
            Obstacle::SameIndustry => "an industry takes nothing from itself".to_owned(),
            Obstacle::TooMuch => format!("`amount` can be at most {MAX_AMOUNT}"),
        }))
    }
}
