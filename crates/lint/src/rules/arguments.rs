//! `argument-count` and `argument-type`: a call that its function refuses.

use coupler_diagnostics::{Diagnostic, Place, Span};
use coupler_script_api::{Class, Method, Type};
use coupler_squirrel_syntax::ast::{BinaryOp, Expr, ExprKind, Literal, UnaryOp};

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

/// How many parts of an argument are looked at to see whether it is a float.
const MAX_FLOAT_STEPS: u32 = 64;
const FLOAT: &str = "a float";

/// The one type that a parameter takes.
fn sole_type(kind: Type) -> Option<&'static str> {
    match kind {
        Type::Int => Some("an integer"),
        Type::Bool => Some("a bool"),
        Type::Array => Some("an array"),
        Type::Str => Some("a string"),
        Type::Instance(_) => Some("an instance"),
        Type::String | Type::Text | Type::Any => None,
    }
}

fn wrong_type(message: String, place: Place, given: &str) -> Diagnostic {
    let found = Diagnostic::error("argument-type", message).at(place, format!("this is {given}"));
    if given == FLOAT { found.help("`.tointeger()` makes an integer of it") } else { found }
}

impl<'a> Walk<'_, 'a> {
    pub(crate) fn check_call(&mut self, call: &'a Expr, callee: &'a Expr, arguments: &'a [Expr]) {
        if let Some((class, name)) = self.api_callee(callee) {
            self.check_api_arguments(class, name, callee.span, 0, arguments);
            match (class.name, name) {
                ("GSText", "constructor") => {
                    self.check_text(call.span, arguments);
                    self.check_text_parameters(arguments.get(1..).unwrap_or_default());
                }
                ("GSText", "AddParam") => self.check_text_parameters(arguments),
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
        arguments: &'a [Expr],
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
            if let Some(wanted) = sole_type(param.kind)
                && let Some(given) = self.type_of(argument, wanted != "a string").filter(|&it| it != wanted)
            {
                self.fault(|walk| {
                    let message = format!("{} takes {wanted} as `{}`", title(walk), param.name);
                    wrong_type(message, walk.place(argument.span), given)
                });
            }
        }
    }

    fn check_text_parameters(&mut self, parameters: &'a [Expr]) {
        for parameter in parameters {
            if let Some(given) =
                self.type_of(parameter, false).filter(|it| !["an integer", "a string"].contains(it))
            {
                self.fault(|walk| {
                    let message = "a parameter of a text is an integer, a string or a text".to_owned();
                    wrong_type(message, walk.place(parameter.span), given)
                });
            }
        }
    }

    /// The type of an argument, where the code shows it. A sum with a float may also be a string, and so it counts
    /// as a float only where a string is as wrong.
    fn type_of(&self, argument: &'a Expr, refuses_strings: bool) -> Option<&'static str> {
        match &argument.kind {
            ExprKind::Literal(Literal::Null) => Some("null"),
            ExprKind::Literal(Literal::Bool(_)) => Some("a bool"),
            ExprKind::Literal(Literal::Int(_)) => Some("an integer"),
            ExprKind::Literal(Literal::Str(_)) => Some("a string"),
            ExprKind::Array(_) => Some("an array"),
            ExprKind::Table(_) => Some("a table"),
            _ => self.is_float(argument, refuses_strings, &mut { MAX_FLOAT_STEPS }).then_some(FLOAT),
        }
    }

    fn is_float(&self, expr: &'a Expr, follows_sums: bool, steps: &mut u32) -> bool {
        let Some(left) = steps.checked_sub(1) else { return false };
        *steps = left;
        let mut is_float = |part| self.is_float(part, follows_sums, steps);
        // A class with an operator of its own can make anything of a float.
        let keeps_floats = |op: &BinaryOp| match op {
            BinaryOp::Add => follows_sums && !self.names.is_defined("_add"),
            BinaryOp::Sub => !self.names.is_defined("_sub"),
            BinaryOp::Mul => !self.names.is_defined("_mul"),
            BinaryOp::Div => !self.names.is_defined("_div"),
            _ => false,
        };
        match &expr.kind {
            ExprKind::Literal(Literal::Float(_)) => true,
            ExprKind::Paren(inner) | ExprKind::Unary(UnaryOp::Negate, inner) => is_float(inner),
            ExprKind::Call(callee, _) => {
                last_name(callee) == Some("tofloat") && !self.names.is_defined("tofloat")
            }
            ExprKind::Binary(first, rest) if rest.len() < MAX_FLOAT_STEPS as usize => {
                rest.iter().all(|(op, _)| keeps_floats(op))
                    && (is_float(first) || rest.iter().any(|(_, it)| is_float(it)))
            }
            ExprKind::Name(name) => {
                self.scope.local(&name.text).is_some_and(|local| local.first_value.is_some())
                    && self.scope.values_of(&name.text).is_some_and(|mut values| values.all(is_float))
            }
            _ => false,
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
