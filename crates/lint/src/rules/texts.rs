//! `unknown-string` and `text-parameters`: a `GSText` that does not fit `lang/english.txt`.

use coupler_content::{Signature, Takes};
use coupler_diagnostics::{Diagnostic, Span, counted};
use coupler_script_api::ApiVersion;
use coupler_squirrel_syntax::ast::{Expr, ExprKind, Literal};

use super::offering;
use crate::tree::member;
use crate::walk::Walk;

const PARAMETERS: &str = "text-parameters";
/// The game has the codes `{STRING}` to `{STRING7}`.
const MOST_NESTED: usize = 7;

/// A local that is assigned more often than this is not followed.
const MOST_VALUES: usize = 32;
const NO_STRINGS: &str = "the script has no strings at all";

fn parameters(count: usize) -> String {
    counted(count as u64, "parameter", "parameters")
}

/// Every use of a string then has the same cause, so only the weightiest is kept.
pub(crate) fn say_once_that_there_are_no_strings(found: &mut Vec<Diagnostic>) {
    let mut weightiest = found.iter().filter(|it| it.message == NO_STRINGS).map(|it| it.severity).max();
    found
        .retain(|it| it.message != NO_STRINGS || weightiest.take_if(|worst| *worst == it.severity).is_some());
}

impl<'a> Walk<'_, 'a> {
    /// A member of `GSText` that the API does not give it.
    pub(super) fn check_string_name(&mut self, name: &'a str, span: Span) {
        if self.string_numbers.contains_key(name) {
            return;
        }
        let strings = self.subject.strings;
        if self.string_numbers.is_empty() {
            return self.fault(|walk| {
                let cause = if strings.is_refused() {
                    "the game refuses its language files, for the mistake shown above"
                } else {
                    "lang/english.txt is missing or empty"
                };
                Diagnostic::error("unknown-string", NO_STRINGS).at(walk.place(span), "").note(cause)
            });
        }
        self.fault(|walk| {
            let found =
                Diagnostic::error("unknown-string", format!("lang/english.txt has no string `{name}`"))
                    .at(walk.place(span), "")
                    .help("add it at the end of lang/english.txt");
            offering(found, name, strings.names())
        });
    }

    /// The string that `GSText.STR_NAME` stands for.
    fn signature(&self, string: &'a Expr) -> Option<Signature<'a>> {
        let (object, name, _) = member(string)?;
        self.named_class(object).filter(|class| class.name == "GSText")?;
        self.subject.strings.signature(*self.string_numbers.get(name)?)
    }

    /// The string of an expression that is written as `GSText(GSText.STR_NAME, ...)`.
    fn written_text(&self, expr: &'a Expr) -> Option<Signature<'a>> {
        let ExprKind::Call(callee, arguments) = &expr.kind else { return None };
        self.named_class(callee).filter(|class| class.name == "GSText")?;
        self.signature(arguments.first()?)
    }

    /// The strings that an argument may have, if it is such an expression or a local that only gets those.
    fn possible_texts(&self, argument: &'a Expr) -> Option<Vec<Signature<'a>>> {
        let ExprKind::Name(name) = &argument.kind else { return Some(vec![self.written_text(argument)?]) };
        let values = self
            .scope
            .values_of(&name.text)?
            .filter(|it| !matches!(it.kind, ExprKind::Literal(Literal::Null)));
        values
            .take(MOST_VALUES + 1)
            .map(|value| self.written_text(value))
            .collect::<Option<Vec<_>>>()
            .filter(|all| all.len() <= MOST_VALUES)
    }

    pub(super) fn check_text(&mut self, span: Span, arguments: &'a [Expr]) {
        let Some((signature, given)) =
            arguments.split_first().and_then(|(it, rest)| Some((self.signature(it)?, rest)))
        else {
            return;
        };
        let is_final = self.final_texts.contains(&span);
        if is_final {
            self.final_texts.extend(given.iter().map(|argument| argument.span));
        }
        let wanted = signature.parameters.len();
        if given.len() > wanted || given.len() < wanted && is_final {
            return self.report_count(span, &signature, given.len());
        }
        for (&(code, takes), argument) in signature.parameters.iter().zip(given) {
            let possible = self.possible_texts(argument).unwrap_or_default();
            let may_fit = possible.iter().any(|it| takes == Takes::Text(it.width));
            let nested = possible.into_iter().next();
            let is_wrong = match (&argument.kind, takes) {
                (ExprKind::Literal(Literal::Str(_)), takes) => takes != Takes::RawString,
                (ExprKind::Literal(Literal::Int(_)), takes) => takes != Takes::Integer,
                _ => nested.is_some() && !may_fit,
            };
            if is_wrong && takes != Takes::Anything {
                self.flaw(|walk| walk.misfit(&signature, code, takes, argument, nested));
            }
        }
    }

    fn report_count(&mut self, span: Span, signature: &Signature, given: usize) {
        let wanted = signature.parameters.len();
        let describe = |walk: &Self| {
            let message = format!("{} takes {}, and is given {given}", signature.name, parameters(wanted));
            Diagnostic::warning(PARAMETERS, message).at(walk.place(span), "").at(signature.place.clone(), "")
        };
        // A nested text can make up for what its outer text lacks.
        let is_flat = !signature.parameters.iter().any(|it| matches!(it.1, Takes::Text(_)));
        if given > wanted {
            self.flaw(|walk| describe(walk).note("the others are not shown, or go to the wrong codes"));
        } else if self.subject.dialect.version > ApiVersion::BASE && is_flat {
            self.fault(describe);
        } else {
            self.flaw(|walk| describe(walk).note("the game logs this each time, and shows the rest as 0"));
        }
    }

    fn misfit(
        &self,
        signature: &Signature,
        code: &str,
        takes: Takes,
        argument: &Expr,
        nested: Option<Signature>,
    ) -> Diagnostic {
        let wanted = match takes {
            Takes::RawString => "a string".to_owned(),
            Takes::Text(own) => format!("a GSText with {}", parameters(own)),
            Takes::Integer | Takes::Anything => "an integer".to_owned(),
        };
        let (given, fitting) = match (nested, &argument.kind) {
            (Some(Signature { name, width, .. }), _) => {
                let code = if width == 0 { "STRING".to_owned() } else { format!("STRING{width}") };
                (format!("{name} has {}", parameters(width)), (width <= MOST_NESTED).then_some(code))
            }
            (None, ExprKind::Literal(Literal::Str(_))) => {
                ("this is a string".into(), Some("RAW_STRING".into()))
            }
            (None, _) => ("this is an integer".into(), Some("NUM".into())),
        };
        let mut found =
            Diagnostic::warning(PARAMETERS, format!("{{{code}}} in {} takes {wanted}", signature.name))
                .at(self.place(argument.span), given)
                .at(signature.place.clone(), "")
                .note("the game logs this each time, and may show the text wrongly");
        found.help = fitting.map(|code| format!("write {{{code}}} in its place").into());
        found
    }
}
