//! Finds what a script wants of the API, and the stock game that a bundle is for does not have.

use std::collections::{BTreeMap, BTreeSet};

use coupler_diagnostics::{Diagnostic, Place, Span};
use coupler_script_api::table;
use coupler_squirrel_syntax::ast::{Expr, ExprKind, Stmt, StmtKind};
use coupler_squirrel_syntax::visit::{Visitor, walk_expr, walk_stmt};

use super::Script;

/// The methods that JGR's Patch Pack adds to each class.
const PATCH_PACK: &[(&str, &[&str])] = &[
    ("GSCompany", &["GetAnnualExpenseValue"]),
    ("GSDate", &["GetDayLengthFactor", "IsTimeShownInMinutes", "GetTicksPerMinute"]),
    ("GSDate", &["GetCurrentScaledDateTicks", "GetHour", "GetMinute"]),
    ("GSInflation", &["GetPriceFactor", "GetPaymentFactor", "SetPriceFactor", "SetPaymentFactor"]),
    ("GSMarine", &["BuildRiver"]),
    ("GSRoad", &["HasRoadTramType", "GetRoadType", "IsCatenaryRoadType", "IsNonLevelCrossingRoadType"]),
    ("GSRoad", &["IsNoTownHousesRoadType", "IsTownBuildableRoadType"]),
];

/// Who has a method that the stock game lacks.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Home {
    Bridge,
    PatchPack,
    Nobody,
}

fn home(class: &str, method: &str) -> Option<Home> {
    if PATCH_PACK.iter().any(|(own, methods)| *own == class && methods.contains(&method)) {
        return Some(Home::PatchPack);
    }
    match table().find_method(table().class(class)?, method) {
        Some(method) => (!method.audience.is_stock).then_some(Home::Bridge),
        // A controller's other methods are the script's own, and those in small letters are Squirrel's.
        None => (class != "GSController" && method.starts_with(char::is_uppercase)).then_some(Home::Nobody),
    }
}

/// At most one warning for each [`Home`]. Of libraries, which are mostly unused, slips are not reported.
pub fn check(script: &Script) -> Vec<Diagnostic> {
    let mut defined = BTreeSet::new();
    let mut calls = BTreeMap::new();
    for (number, work) in script.works().enumerate() {
        for file in &work.files {
            let mut finder = Finder { defined: &mut defined, calls: Vec::new() };
            file.tree.body.iter().for_each(|stmt| finder.stmt(stmt));
            for (home, name, span) in
                finder.calls.into_iter().filter(|it| number == 0 || it.0 != Home::Nobody)
            {
                calls.entry((home, name)).or_insert_with(|| Place::new(&file.source, span));
            }
        }
    }
    calls.retain(|(_, (class, method)), _| !defined.contains(class) && !defined.contains(method));
    let warn = |(home, label): (Home, &str)| {
        let calls: Vec<_> = calls.iter().filter(|((own, _), _)| *own == home).collect();
        let names: Vec<_> =
            calls.iter().map(|((_, (class, method)), _)| format!("{class}.{method}")).collect();
        let message = format!("{} calls {}, which the stock game lacks", script.work.name, names.join(", "));
        let warning = Diagnostic::warning("not-in-stock-game", message).at(calls.first()?.1.clone(), label);
        Some(warning.note("the script dies if it comes to such a call, and the others go on"))
    };
    let homes = [
        (Home::Bridge, "this is part of Coupler's bridge to NewGRFs"),
        (Home::PatchPack, "this is part of JGR's Patch Pack (JGRPP)"),
        (Home::Nobody, "OpenTTD 13 to 15 have no such method"),
    ];
    homes.into_iter().filter_map(warn).collect()
}

struct Finder<'a, 't> {
    /// The classes, and the members of the API's classes, that the code makes for itself.
    defined: &'a mut BTreeSet<&'t str>,
    calls: Vec<(Home, (&'t str, &'t str), Span)>,
}

/// The class and the member of `Class.member`. A bare name, or one after `this`, may be the controller's.
fn named(expr: &Expr) -> Option<(&str, &str)> {
    match &expr.kind {
        ExprKind::Field(owner, member) => match &owner.kind {
            ExprKind::Name(this) if &*this.text == "this" => Some(("GSController", &member.text)),
            ExprKind::Name(class) | ExprKind::Root(class) => Some((&class.text, &member.text)),
            _ => None,
        },
        ExprKind::Name(member) => Some(("GSController", &member.text)),
        _ => None,
    }
}

impl<'t> Visitor<'t> for Finder<'_, 't> {
    fn stmt(&mut self, stmt: &'t Stmt) {
        match &stmt.kind {
            StmtKind::Function { path, .. } if path.len() == 1 || path[0].text.starts_with("GS") => {
                self.defined.extend(path.last().map(|name| &*name.text));
            }
            StmtKind::Class { name, .. } => self.defined.extend(named(name).map(|(_, name)| name)),
            _ => {}
        }
        walk_stmt(self, stmt);
    }

    fn expr(&mut self, expr: &'t Expr) {
        if let ExprKind::Assign { target, .. } = &expr.kind {
            self.defined.extend(named(target).map(|(_, member)| member));
        } else if let Some((class, method)) = named(expr) {
            // What is not called may be a constant, or a string of `GSText`.
            let home = home(class, method).filter(|&home| home != Home::Nobody);
            self.calls.extend(home.map(|home| (home, (class, method), expr.span)));
        } else if let ExprKind::Call(callee, _) = &expr.kind
            && let Some(name) =
                named(callee).filter(|(class, method)| home(class, method) == Some(Home::Nobody))
        {
            self.calls.push((Home::Nobody, name, callee.span));
        }
        walk_expr(self, expr);
    }
}
