//! `unknown-setting`: a setting that the script does not declare, or that the game does not have.

use coupler_diagnostics::Diagnostic;
use coupler_squirrel_syntax::ast::Expr;

use super::offering;
use crate::tree::last_name;
use crate::walk::Walk;

const CODE: &str = "unknown-setting";

impl<'a> Walk<'_, 'a> {
    pub(super) fn check_setting(&mut self, callee: &'a Expr, arguments: &'a [Expr]) {
        let Some((argument, name)) = arguments.first().and_then(|it| Some((it, it.string_literal()?))) else {
            return;
        };
        let subject = self.subject;
        let method = self.api_callee(callee).map(|(class, method)| (class.name, method));
        // Whatever its object, a `GetSetting` that the script does not define is the controller's.
        let is_own = method == Some(("GSController", "GetSetting"))
            || last_name(callee) == Some("GetSetting") && !self.names.is_defined("GetSetting");
        if is_own && !subject.settings.contains(&name) {
            self.flaw(|walk| {
                let found = Diagnostic::warning(CODE, format!("info.nut declares no setting `{name}`"))
                    .at(walk.place(argument.span), "")
                    .note("GetSetting answers -1, which counts as true")
                    .help("declare it with AddSetting in GetSettings()");
                offering(found, name, subject.settings.iter().copied())
            });
        }
        match method {
            // A script that asks first is ready for either answer.
            Some(("GSGameSettings", "GetValue" | "SetValue"))
                if subject.game_settings.full_name(name).is_none() && !self.names.tested.contains(name) =>
            {
                self.flaw(|walk| {
                    let known = subject.game_settings.all();
                    let short = known.iter().filter_map(|full| full.rsplit('.').next());
                    let found =
                        Diagnostic::warning(CODE, format!("the game has no setting `{name}` for scripts"))
                            .at(walk.place(argument.span), "")
                            .note("GetValue answers -1, and SetValue fails");
                    offering(found, name, known.iter().map(String::as_str).chain(short))
                });
            }
            _ => {}
        }
    }
}
