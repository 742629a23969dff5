//! Finds calls that work in some other program, and not in the stock game that a bundle is for.

use std::collections::{BTreeMap, BTreeSet};

use coupler_diagnostics::{Diagnostic, Place, Span};
use coupler_squirrel_syntax::ast::{Expr, ExprKind, Stmt, StmtKind};
use coupler_squirrel_syntax::visit::{Visitor, walk_expr, walk_stmt};

use super::Script;

const BRIDGE: &str = "Coupler's bridge to NewGRFs";
const JGRPP: &str = "JGR's Patch Pack (JGRPP)";

/// Who has these members of a class. None are listed for a class that the stock game lacks altogether.
const ADDITIONS: &[(&str, &str, &[&str])] = &[
    (BRIDGE, "GSController", &["GetNewGRFInfo", "SetNewGRFInfo"]),
    (BRIDGE, "GSIndustry", &["GetNewGRFInfo", "SendNewGRFTrigger", "SendNewGRFTriggers"]),
    (BRIDGE, "GSIndustryType", &["GetNewGRFInfo"]),
    (BRIDGE, "GSNewGRF", &["GetNewGRFInfo"]),
    (JGRPP, "GSInflation", &[]),
    (JGRPP, "GSMarine", &["BuildRiver"]),
    (JGRPP, "GSCompany", &["GetAnnualExpenseValue"]),
    (JGRPP, "GSDate", &["GetDayLengthFactor", "IsTimeShownInMinutes", "GetTicksPerMinute"]),
    (JGRPP, "GSDate", &["GetCurrentScaledDateTicks", "GetHour", "GetMinute"]),
    (
        JGRPP,
        "GSRoad",
        &["HasRoadTramType", "GetRoadType", "IsCatenaryRoadType", "IsNonLevelCrossingRoadType"],
    ),
    (JGRPP, "GSRoad", &["IsNoTownHousesRoadType", "IsTownBuildableRoadType"]),
];

/// A warning for each such member that a script or its libraries name.
pub fn check(script: &Script) -> Vec<Diagnostic> {
    let mut defined = BTreeSet::new();
    let mut uses = BTreeMap::new();
    for file in script.works().flat_map(|work| &work.files) {
        let mut finder = Finder { defined: &mut defined, uses: Vec::new() };
        file.tree.body.iter().for_each(|stmt| finder.stmt(stmt));
        for (name, program, span) in finder.uses {
            uses.entry(name).or_insert((program, Place::new(&file.source, span)));
        }
    }
    uses.retain(|(class, member), _| !defined.contains(class) && !defined.contains(member));
    let warn = |((class, member), (program, place))| {
        let message = format!("{} uses {class}.{member}, which the stock game lacks", script.work.name);
        Diagnostic::warning("not-in-stock-game", message)
            .at(place, format!("only {program} has this"))
            .note("the script dies if it comes to this call, and the others go on")
    };
    uses.into_iter().map(warn).collect()
}

struct Finder<'a, 't> {
    /// The classes, and the members of the API's classes, that the code makes for itself.
    defined: &'a mut BTreeSet<&'t str>,
    uses: Vec<((&'t str, &'t str), &'static str, Span)>,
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
        } else if let Some((class, member)) = named(expr) {
            let adds = |(_, own, members): &&(_, &str, &[&str])| {
                *own == class && (members.is_empty() || members.contains(&member))
            };
            self.uses.extend(
                ADDITIONS.iter().find(adds).map(|(program, ..)| ((class, member), *program, expr.span)),
            );
        }
        walk_expr(self, expr);
    }
}
