//! `GSCompany` and `GSInfrastructure`.

use coupler_world::company::{Command, MAX_LOAN_LIMIT, QUARTERS_KEPT, Quarter};
use coupler_world::transport::{Infrastructure, InfrastructureKind};
use coupler_world::{Company, CompanyId, Expense, LOAN_STEP, Money, TileIndex, World, setting};

use super::resolve_company;
use super::view::name_argument;
use crate::bind::prelude::*;

pub(super) const COLOUR_INVALID: i64 = 0xFF;
/// How methods name a livery's two colours, and whether that is the second.
pub(super) const RANKS: [(&str, bool); 2] = [("Primary", false), ("Secondary", true)];

pub(super) fn colour_argument(colour: u8) -> Option<u8> {
    Some(colour).filter(|&colour| i64::from(colour) != COLOUR_INVALID)
}

pub(super) fn bind(b: &mut Bindings) {
    bind_identity(b);
    bind_renewal(b);
    bind_quarters(b);
    bind_money(b);
    bind_infrastructure(b);
}

fn find<'w>(cx: &'w Ctx, company: i32) -> Option<&'w Company> {
    cx.world.companies().get(resolve_company(cx, company)?)
}

fn own<'w>(cx: &'w Ctx) -> Option<&'w Company> {
    cx.world.companies().get(cx.company()?)
}

fn give(cx: &mut Ctx, command: Command) -> Answer<bool> {
    cx.command(coupler_world::Command::Company(command))
}

fn number(b: &mut Bindings, method: &str, missing: i64, read: fn(&World, &Company) -> i64) {
    b.bind(method, move |cx: &mut Ctx, company: i32| {
        find(cx, company).map_or(missing, |it| read(cx.world, it))
    });
}

fn bind_identity(b: &mut Bindings) {
    b.bind("GSCompany.ResolveCompanyID", |cx: &mut Ctx, it: i32| {
        resolve_company(cx, it).map_or(-1, i64::from)
    });
    b.bind("GSCompany.IsMine", |cx: &mut Ctx, company: i32| -> Answer<_> {
        Ok(resolve_company(cx, company) == Some(cx.require_company()?))
    });
    b.bind("GSCompany.GetName", |cx: &mut Ctx, it: i32| cx.world.company_name(resolve_company(cx, it)?));
    b.bind("GSCompany.GetPresidentName", |cx: &mut Ctx, it: i32| {
        cx.world.president_name(resolve_company(cx, it)?)
    });
    number(b, "GSCompany.GetPresidentGender", -1, |_, company| company.president_is_female.into());
    number(b, "GSCompany.GetCompanyHQ", -1, |_, company| company.headquarters.map_or(-1, i64::from));
    number(b, "GSCompany.GetAutoRenewMonths", 0, |_, company| company.renew_months.into());
    number(b, "GSCompany.GetAutoRenewMoney", 0, |_, company| company.renew_money.into());
    b.bind("GSCompany.GetAutoRenewStatus", |cx: &mut Ctx, it: i32| {
        find(cx, it).is_some_and(|it| it.renews_vehicles)
    });
    for (rank, is_secondary) in RANKS {
        b.bind(&format!("GSCompany.Get{rank}LiveryColour"), move |cx: &mut Ctx, scheme: u8| {
            own(cx).and_then(|it| it.colour(scheme, is_secondary)).map_or(COLOUR_INVALID, i64::from)
        });
        b.bind(&format!("GSCompany.Set{rank}LiveryColour"), move |cx: &mut Ctx, scheme: u8, colour: u8| {
            cx.require_company()?;
            give(cx, Command::Paint { scheme, is_secondary, colour: colour_argument(colour) })
        });
    }
    b.bind("GSCompany.SetPresidentGender", |cx: &mut Ctx, gender: i32| {
        let is_female = own(cx).ok_or(Stop::INVALID_COMPANY)?.president_is_female;
        cx.require(gender == i32::from(!is_female))?;
        give(cx, Command::SetPresidentFemale(!is_female))
    });
    for (method, command) in [
        ("GSCompany.SetName", Command::Rename as fn(_) -> _),
        ("GSCompany.SetPresidentName", Command::RenamePresident),
    ] {
        b.bind(method, move |cx: &mut Ctx, name: TextArg| {
            cx.require_company()?;
            let name = name_argument(cx, &name)?;
            give(cx, command(name))
        });
    }
}

fn bind_renewal(b: &mut Bindings) {
    b.bind("GSCompany.SetAutoRenewStatus", |cx: &mut Ctx, is_on: bool| {
        cx.require_company()?;
        give(cx, Command::SetRenewing(is_on))
    });
    b.bind("GSCompany.SetAutoRenewMonths", |cx: &mut Ctx, months: i64| {
        cx.require_company()?;
        give(cx, Command::SetRenewMonths(months.clamp(i16::MIN.into(), i16::MAX.into()) as i16))
    });
    b.bind("GSCompany.SetAutoRenewMoney", |cx: &mut Ctx, money: Money| {
        cx.require_company()?;
        give(cx, Command::SetRenewMoney(money.try_into().map_err(|_| Stop::PRECONDITION)?))
    });
    b.bind("GSGroup.HasWagonRemoval", |cx: &mut Ctx| {
        own(cx).map(|company| company.removes_wagons).ok_or(Stop::INVALID_COMPANY)
    });
    b.bind("GSGroup.EnableWagonRemoval", |cx: &mut Ctx, is_on: bool| {
        let is_so = own(cx).ok_or(Stop::INVALID_COMPANY)?.removes_wagons == is_on;
        if is_so { Ok(true) } else { give(cx, Command::SetWagonRemoval(is_on)) }
    });
}

/// A figure of a quarter, where 0 is the current one. Quarters before the company's first read as zero.
fn quarterly(cx: &Ctx, company: i32, quarter: i64, read: fn(&Quarter) -> i64) -> i64 {
    let Some(company) = find(cx, company) else { return -1 };
    match usize::try_from(quarter) {
        Ok(0) => read(&company.this_quarter),
        Ok(past @ ..=QUARTERS_KEPT) => company.past_quarters.get(past - 1).map_or(0, read),
        _ => -1,
    }
}

fn bind_quarters(b: &mut Bindings) {
    b.bind("GSCompany.GetQuarterlyIncome", |cx: &mut Ctx, company: i32, quarter: i64| {
        quarterly(cx, company, quarter, |it| it.income)
    });
    b.bind("GSCompany.GetQuarterlyExpenses", |cx: &mut Ctx, company: i32, quarter: i64| {
        quarterly(cx, company, quarter, |it| it.expenses)
    });
    b.bind("GSCompany.GetQuarterlyCargoDelivered", |cx: &mut Ctx, company: i32, quarter: i64| {
        quarterly(cx, company, quarter, |it| it.total_delivered().min(i32::MAX.into()))
    });
    b.bind(
        "GSCompany.GetQuarterlyPerformanceRating",
        |cx: &mut Ctx, company: i32, quarter: i64| match quarter {
            0 => -1,
            _ => quarterly(cx, company, quarter, |it| it.performance.into()),
        },
    );
    b.bind("GSCompany.GetQuarterlyCompanyValue", |cx: &mut Ctx, company: i32, quarter: i64| match quarter {
        0 => resolve_company(cx, company).and_then(|it| cx.world.company_value(it)).unwrap_or(-1),
        _ => quarterly(cx, company, quarter, |it| it.value),
    });
}

fn balance(world: &World, company: &Company) -> Money {
    if world.settings().is_on(setting!("difficulty.infinite_money")) {
        i32::MAX.into()
    } else {
        company.money
    }
}

fn existing(cx: &Ctx, company: i32) -> Answer<CompanyId> {
    resolve_company(cx, company).ok_or(Stop::PRECONDITION)
}

fn set_loan(cx: &mut Ctx, loan: Money) -> Answer<bool> {
    let company = own(cx).ok_or(Stop::INVALID_COMPANY)?;
    cx.require((0..=cx.world.max_loan(company)).contains(&loan) && loan % LOAN_STEP == 0)?;
    cx.require(loan.saturating_sub(company.loan).saturating_add(balance(cx.world, company)) >= 0)?;
    if loan == company.loan { Ok(true) } else { give(cx, Command::SetLoan(loan)) }
}

fn bind_money(b: &mut Bindings) {
    number(b, "GSCompany.GetBankBalance", -1, balance);
    b.bind("GSCompany.GetLoanAmount", |cx: &mut Ctx| own(cx).map_or(-1, |company| company.loan));
    b.bind("GSCompany.GetLoanInterval", |_: &mut Ctx| LOAN_STEP);
    b.bind("GSCompany.GetMaxLoanAmount", |cx: &mut Ctx| match cx.is_deity() {
        true => cx.world.default_max_loan(),
        false => own(cx).map_or(-1, |company| cx.world.max_loan(company)),
    });
    b.bind("GSCompany.SetLoanAmount", set_loan);
    b.bind("GSCompany.SetMinimumLoanAmount", |cx: &mut Ctx, least: Money| {
        cx.require_company()?;
        let loan =
            u64::try_from(least).map_err(|_| Stop::PRECONDITION)?.next_multiple_of(LOAN_STEP as u64) as Money;
        // It reports whether the loan is now that amount, which a test does not bring about.
        set_loan(cx, loan).map(|_| own(cx).is_some_and(|company| company.loan == loan))
    });
    b.bind("GSCompany.SetMaxLoanAmountForCompany", |cx: &mut Ctx, company: i32, limit: Money| {
        cx.require_deity()?;
        cx.require((0..=MAX_LOAN_LIMIT).contains(&limit))?;
        give(cx, Command::SetMaxLoan { company: existing(cx, company)?, limit: Some(limit) })
    });
    b.bind("GSCompany.ResetMaxLoanAmountForCompany", |cx: &mut Ctx, company: i32| {
        cx.require_deity()?;
        give(cx, Command::SetMaxLoan { company: existing(cx, company)?, limit: None })
    });
    b.bind("GSCompany.ChangeBankBalance", |cx: &mut Ctx, company: i32, delta: Money, line: u8, tile: u32| {
        cx.require_deity()?;
        let expense = *Expense::ALL.get(usize::from(line)).ok_or(Stop::PRECONDITION)?;
        cx.require(tile == u32::MAX || cx.world.map().is_valid(TileIndex(tile)))?;
        give(cx, Command::ChangeBalance { company: existing(cx, company)?, delta, expense })
    });
}

fn bind_infrastructure(b: &mut Bindings) {
    type Read = fn(&World, CompanyId, &Infrastructure, usize) -> Option<i64>;
    let methods: [(&str, Read); 6] = [
        ("GetRailPieceCount", |_, _, own, rail_type| Some((*own.rail.get(rail_type)?).into())),
        ("GetRoadPieceCount", |_, _, own, road_type| Some((*own.road.get(road_type)?).into())),
        ("GetInfrastructurePieceCount", |_, _, own, kind| {
            Some(own.pieces(*InfrastructureKind::ALL.get(kind)?).into())
        }),
        ("GetMonthlyRailCosts", |world, _, own, rail_type| Some(world.rail_upkeep(own, rail_type))),
        ("GetMonthlyRoadCosts", |world, _, own, road_type| Some(world.road_upkeep(own, road_type))),
        ("GetMonthlyInfrastructureCosts", |world, id, _, kind| {
            Some(world.upkeep(id, *InfrastructureKind::ALL.get(kind)?))
        }),
    ];
    for (method, read) in methods {
        b.bind(&format!("GSInfrastructure.{method}"), move |cx: &mut Ctx, company: i32, which: u32| {
            let answer = |id| read(cx.world, id, cx.world.transport().infrastructure(id)?, which as usize);
            resolve_company(cx, company).and_then(answer).unwrap_or(0)
        });
    }
}
