//! `argument-count` and `argument-type`: a call that its function refuses.

use coupler_diagnostics::{Diagnostic, Span};
use coupler_script_api::{Class, Method, Type};
use coupler_squirrel_syntax::ast::{Expr, ExprKind, Literal};

use crate::names::{Addition, Definition};
use crate::tree::{Arity, is_this, last_name, member};
use crate::walk::Walk;

fn mismatch(title: &str, arity: Arity, given: usize) -> Diagnostic {
    Diagnostic::error("argument-count", format!("{title} takes {arity}, and is given {given}"))
}

fn signature(title: &str, method: &Method) -> String {
    let params: Vec<_> = method.params.iter().flatten().map(|param| param.name).collect();
    format!("{title}({})", params.join(", "))
}

/// What a parameter wants and what it is given instead, if the argument is a literal that it refuses.
fn wrong_type(kind: Type, argument: &Expr) -> Option<(&'static str, &'static str)> {
    let given = match &argument.kind {
        ExprKind::Literal(Literal::Null) => "null",
        ExprKind::Literal(Literal::Bool(_)) => "a bool",
        ExprKind::Literal(Literal::Int(_)) => "an integer",
        ExprKind::Literal(Literal::Float(_)) => "a float",
        ExprKind::Literal(Literal::Str(_)) => "a string",
        ExprKind::Array(_) => "an array",
        ExprKind::Table(_) => "a table",
        _ => return None,
    };
    let wanted = match kind {
        Type::Int => "an integer",
        Type::Bool => "a bool",
        Type::Array => "an array",
        Type::Str => "a string",
        Type::Instance(_) => "an instance",
        Type::String | Type::Text | Type::Any => return None,
    };
    (wanted != given).then_some((wanted, given))
}

impl<'a> Walk<'_, 'a> {
    pub(crate) fn check_call(&mut self, call: &'a Expr, callee: &'a Expr, arguments: &'a [Expr]) {
        if let Some((class, name)) = self.api_callee(callee) {
            self.check_api_arguments(class, name, callee.span, 0, arguments);
            match (class.name, name) {
                ("GSText", "constructor") => self.check_text(call.span, arguments),
                ("GSText", _) => {}
                _ => self.final_texts.extend(arguments.iter().map(|argument| argument.span)),
            }
        } else {
            self.check_own_call(callee, arguments.len());
        }
        self.check_setting(callee, arguments);
        if last_name(callee) == Some("Valuate")
            && let [valuator, rest @ ..] = arguments
            && let Some((class, name)) = self.api_callee(valuator).filter(|it| it.1 != "constructor")
        {
            self.check_api_arguments(class, name, valuator.span, 1, rest);
        }
    }

    /// `implied` arguments come before the others: `Valuate` passes the item.
    fn check_api_arguments(
        &mut self,
        class: &'static Class,
        name: &'a str,
        span: Span,
        implied: usize,
        arguments: &[Expr],
    ) {
        let method = self.api_method(class, name);
        let arity = match self.addition(class, name) {
            Some(Addition::Adapter(arity)) => Some(arity),
            _ => method.and_then(|it| it.params.as_ref()).map(|params| Arity::exactly(params.len())),
        };
        let Some(arity) = arity else { return };
        let title = |walk: &Self| match name {
            "constructor" => walk.spell(class),
            _ => format!("{}.{name}", walk.spell(class)),
        };
        let given = implied + arguments.len();
        if !arity.accepts(given) {
            return self.fault(|walk| {
                let label = if implied > 0 { "Valuate passes each item as the first argument" } else { "" };
                let found = mismatch(&title(walk), arity, given).at(walk.place(span), label);
                match method {
                    Some(method) => found.help(format!("call it as {}", signature(&title(walk), method))),
                    None => found.note(format!(
                        "that is its form in API {}, which the script declares",
                        walk.subject.dialect.version
                    )),
                }
            });
        }
        let params = method.iter().flat_map(|it| it.params.iter().flatten()).skip(implied);
        for (param, argument) in params.zip(arguments) {
            if let Some((wanted, given)) = wrong_type(param.kind, argument) {
                self.fault(|walk| {
                    let message = format!("{} takes {wanted} as `{}`", title(walk), param.name);
                    Diagnostic::error("argument-type", message)
                        .at(walk.place(argument.span), format!("this is {given}"))
                });
            }
        }
    }

    /// A call is wrong if it fits none of the functions that have its name.
    fn check_own_call(&mut self, callee: &'a Expr, given: usize) {
        let Some(name) = last_name(callee).filter(|_| self.subject.is_complete) else { return };
        let is_local = matches!(callee.kind, ExprKind::Name(_)) && self.scope.local(name).is_some();
        let may_be_computed = self.names.has_computed_members && self.names.strings.contains(name);
        let is_builtin =
            self.native_members.contains(name) || self.subject.globals.iter().any(|it| it == name);
        if is_local || may_be_computed || is_builtin {
            return;
        }
        let names = self.names;
        let candidates: &[Definition] = match names.slots.get(name) {
            Some(_) if names.sole_class(name).is_some() => {
                let constructor = names.lineage(name).find_map(|(_, class)| class.members.get("constructor"));
                constructor.map(Option::as_slice).unwrap_or_default()
            }
            Some(slot) if slot.classes == 0 && !slot.has_other_values => &slot.functions,
            _ => &[],
        };
        if let Some(last) = candidates.last()
            && !candidates.iter().any(|it| Arity::of(it.function).accepts(given))
        {
            let class =
                self.scope.class.filter(|_| member(callee).is_none_or(|(object, ..)| is_this(object)));
            let own =
                class.and_then(|class| names.lineage(class).find_map(|it| it.1.members.get(name)?.as_ref()));
            let meant = own.unwrap_or(last);
            self.fault(|walk| {
                mismatch(name, Arity::of(meant.function), given)
                    .at(walk.place(callee.span), "")
                    .at(meant.place.clone(), "defined here")
            });
        }
    }
}
