//! The options that are about the selected scripts: `--param`, `--share` and `--deny`.

use std::collections::BTreeSet;

use coupler_diagnostics::{Diagnostic, suggest};
use coupler_script_api::Policy;

use super::{Checker, Prepared, Problem, Selection};
use crate::addon::fit;
use crate::capabilities;

impl Checker<'_> {
    /// The script that `name` fits best, with its twins if it is an AI. `NAME#COMPANY` picks one AI.
    fn scripts_named(&self, name: &str) -> Option<Vec<usize>> {
        let rank = |script: &Prepared| {
            let own = script.seat.and_then(|seat| name.strip_suffix(&format!("#{}", seat.company)));
            match (&script.asked_as, own.unwrap_or(name)) {
                (Some(asked), name) if asked == name => Some(0),
                (_, name) => fit(name, &script.info).map(|rank| rank + 1),
            }
        };
        let (best, first) =
            self.scripts.iter().filter_map(|it| Some((rank(it)?, it))).min_by_key(|it| it.0)?;
        let is_meant = |it: &Prepared| {
            rank(it) == Some(best) && (it.info.role, &it.info.name) == (first.info.role, &first.info.name)
        };
        Some((0..self.scripts.len()).filter(|&index| is_meant(&self.scripts[index])).collect())
    }

    /// Splits `SCRIPT{separator}REST`. Names may hold the separator too, so the longest name wins.
    fn split<'t>(&self, text: &'t str, separator: char) -> Option<(Vec<usize>, &'t str)> {
        text.rmatch_indices(separator)
            .find_map(|(at, _)| Some((self.scripts_named(&text[..at])?, &text[at + 1..])))
    }

    fn names_no_script(&self, option: &str, text: &str, separator: char, form: &str) -> Diagnostic {
        let names: Vec<_> = self.scripts.iter().map(|script| script.info.name.as_str()).collect();
        let given = text.split(separator).next().unwrap_or_default();
        let note = match suggest(given, names.iter().copied()) {
            Some(close) => format!("did you mean `{close}`?"),
            None if names.is_empty() => "no script is selected".to_owned(),
            None => format!("the selected scripts are {}", names.join(", ")),
        };
        Diagnostic::error("unknown-script", format!("{option} `{text}` names none of the selected scripts"))
            .note(note)
            .help(format!("write {form}, with the script's name, short name or folder"))
    }

    /// An option that names no script may be for one whose `info.nut` never gave its name.
    fn report_option(&mut self, diagnostic: Diagnostic) {
        if self.rejected == 0 || diagnostic.code != "unknown-script" {
            self.report(Problem::input(diagnostic));
        }
    }

    pub(super) fn apply_params(&mut self, selection: &Selection) {
        for param in &selection.saved_params {
            drop(self.apply_param(param));
        }
        for param in &selection.params {
            if let Some(diagnostic) = self.apply_param(param).unwrap_or_else(Some) {
                self.report_option(diagnostic);
            }
        }
    }

    fn apply_param(&mut self, param: &str) -> Result<Option<Diagnostic>, Diagnostic> {
        let Some((target, value)) = param.split_once('=') else {
            let error = Diagnostic::error("bad-parameter", format!("--param `{param}` has no value"));
            return Err(error.help("write SCRIPT.KEY=VALUE"));
        };
        let target = target.trim();
        let is_bare = |script: &Prepared| !target.contains('.') || script.settings.get(target).is_some();
        let (scripts, key) = match &self.scripts[..] {
            [only] if is_bare(only) => (vec![0], target),
            _ => self
                .split(target, '.')
                .ok_or_else(|| self.names_no_script("--param", param, '.', "SCRIPT.KEY=VALUE"))?,
        };
        let quote =
            |it: Diagnostic| Diagnostic { message: format!("--param `{param}`: {}", it.message), ..it };
        let mut warning = None;
        for index in scripts {
            let script = &mut self.scripts[index];
            warning = script.settings.set(&script.info.name, key, value.trim()).map_err(quote)?;
        }
        Ok(warning.map(quote))
    }

    pub(super) fn read_policy(&mut self, selection: &Selection, policy: &mut Policy) {
        // How a run's conflicts were settled holds until other scripts are selected.
        if selection.is_empty() {
            let parsed = |names: &BTreeSet<String>| -> Vec<_> {
                names.iter().flat_map(|it| capabilities::parse(it)).collect()
            };
            policy.assume_defaults |= self.history.assume_defaults;
            policy.share = parsed(&self.history.share);
            for (index, script) in self.scripts.iter().enumerate() {
                let denied = parsed(&self.history.member(script.id).denied);
                policy.deny.extend(denied.into_iter().map(|capability| (index, capability)));
            }
        }
        for name in &selection.share {
            match capabilities::parse(name) {
                Ok(capability) => policy.share.push(capability),
                Err(error) => self.report(Problem::input(*error)),
            }
        }
        for denial in &selection.deny {
            let parsed = match self.split(denial, ':') {
                Some((scripts, _)) if self.scripts[scripts[0]].seat.is_some() => {
                    let message =
                        format!("--deny `{denial}` names an AI, and only Game Scripts have capabilities");
                    Err(Diagnostic::error("unknown-script", message))
                }
                Some((scripts, name)) => {
                    capabilities::parse(name).map(|it| (scripts[0], it)).map_err(|it| *it)
                }
                None => Err(self.names_no_script("--deny", denial, ':', "SCRIPT:CAPABILITY")),
            };
            match parsed {
                Ok(denial) => policy.deny.push(denial),
                Err(error) => self.report_option(error),
            }
        }
    }
}
