//! What `GetCapabilities` in `info.nut` returned.

use std::collections::BTreeMap;
use std::sync::Arc;

use coupler_diagnostics::{Diagnostic, Place, Source, Span, suggest};
use coupler_squirrel_syntax::ast::{Expr, ExprKind, Key, Literal};
use coupler_squirrel_syntax::visit::{Visitor, walk_expr};
use rustc_hash::FxHashMap;

use super::{Applicant, Want};
use crate::{Capability, Mode, SettingNames};

/// A script's own list of its capabilities, as it wrote them.
#[derive(Clone, Debug)]
pub struct Declaration {
    entries: Vec<Entry>,
}

#[derive(Clone, Debug)]
struct Entry {
    name: String,
    mode: String,
    place: Place,
}

impl Declaration {
    /// Takes the names and modes that the function returned, and finds each name in `info`.
    pub fn new(entries: &[(String, String)], info: &Arc<Source>) -> Self {
        let tree = coupler_squirrel_syntax::parse(info).ok();
        let mut names = Names::default();
        tree.iter().flat_map(|tree| &tree.body).for_each(|stmt| names.stmt(stmt));
        let function = info.text().match_indices("GetCapabilities").next();
        let function = function.map_or(Span::default(), |(at, name)| Span::from(at..at + name.len()));
        let entry = |(name, mode): &(String, String)| Entry {
            name: name.clone(),
            mode: mode.clone(),
            place: Place::new(info, names.spans.get(name.as_bytes()).copied().unwrap_or(function)),
        };
        let mut entries: Vec<_> = entries.iter().map(entry).collect();
        entries.sort_by(|a, b| (a.place.span, &a.name).cmp(&(b.place.span, &b.name)));
        Self { entries }
    }

    /// The capabilities that it asks for. Says what is wrong with it, and what the code needs beyond it.
    pub(super) fn read(
        &self,
        script: &Applicant,
        settings: &dyn SettingNames,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Vec<Want> {
        let mut wanted = BTreeMap::new();
        let mut is_sound = true;
        for entry in &self.entries {
            match entry.read(&script.name, settings) {
                Ok(mut want) => {
                    if want.mode == Mode::Shared && want.capability.kind().is_family() {
                        diagnostics.push(entry.always_exclusive(&script.name));
                        want.mode = Mode::Exclusive;
                    }
                    wanted.insert(want.capability.clone(), want);
                }
                Err(error) => {
                    diagnostics.push(*error);
                    is_sound = false;
                }
            }
        }
        // A misspelt name would otherwise be reported twice.
        for (used, evidence) in script.inference.uses.iter().filter(|_| is_sound) {
            if !wanted.contains_key(used) && !wanted.contains_key(&Capability::of(used.kind())) {
                diagnostics.push(super::messages::undeclared(&script.name, used, evidence));
            }
        }
        wanted.into_values().collect()
    }
}

impl Entry {
    fn read(&self, script: &str, settings: &dyn SettingNames) -> Result<Want, Box<Diagnostic>> {
        let locate =
            |error: Diagnostic| Box::new(error.at(self.place.clone(), format!("{script} declares it here")));
        let capability = Capability::parse(&self.name, settings).map_err(|error| locate(*error))?;
        let mode = match self.mode.as_str() {
            "exclusive" => Mode::Exclusive,
            "shared" => Mode::Shared,
            other => {
                let message = format!("`{other}` is not a way to hold {capability}");
                return Err(locate(Diagnostic::error("unknown-capability-mode", message).help(
                    match suggest(other, ["exclusive", "shared"]) {
                        Some(meant) => format!("did you mean \"{meant}\"?"),
                        None => "write \"exclusive\" or \"shared\"".to_owned(),
                    },
                )));
            }
        };
        Ok(Want { capability, mode, declared_at: Some(self.place.clone()) })
    }

    fn always_exclusive(&self, script: &str) -> Diagnostic {
        Diagnostic::warning("always-exclusive", format!("{} is always exclusive", self.name))
            .at(self.place.clone(), format!("{script} declares it as shared"))
    }
}

/// Where each name is written. A table's key is preferred to any other mention.
#[derive(Default)]
struct Names<'a> {
    spans: FxHashMap<&'a [u8], Span>,
}

impl<'a> Visitor<'a> for Names<'a> {
    fn expr(&mut self, expr: &'a Expr) {
        match &expr.kind {
            ExprKind::Literal(Literal::Str(text)) => _ = self.spans.entry(text).or_insert(expr.span),
            ExprKind::Field(_, name) => _ = self.spans.entry(name.text.as_bytes()).or_insert(name.span),
            ExprKind::Table(members) => {
                for member in members {
                    if let Key::Name(name) = &member.key {
                        self.spans.insert(name.text.as_bytes(), name.span);
                    }
                }
            }
            _ => {}
        }
        walk_expr(self, expr);
    }
}
