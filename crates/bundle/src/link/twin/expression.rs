//! `yield` is a statement, so a call that may wait moves out of its expression, after whatever came before it.

use coupler_squirrel_syntax::ast::{Expr, ExprKind, Key};

use super::{NEXT, PAUSE, Writer};
use crate::link::search::Node;
use crate::link::survey::{is_this, object_of};

/// A call whose parts have been evaluated.
struct Call {
    /// A local that holds the callee.
    function: String,
    this: String,
    args: Vec<String>,
    /// The call as it is made if the callee has no twin.
    plain: String,
}

impl Call {
    fn twin(&self, key: &str, this: &str) -> String {
        let args: Vec<_> = [this].into_iter().chain(self.args.iter().map(String::as_str)).collect();
        format!("::_coupler_twins[{key}]({})", args.join(", "))
    }
}

impl<'a> Writer<'a> {
    /// Writes the statements that an expression needs before it, and returns what is left of it.
    pub(super) fn value(&mut self, expr: &'a Expr) -> String {
        if !self.waits(expr) {
            return self.source.piece(expr.span);
        }
        match &expr.kind {
            ExprKind::Call(callee, args) if self.cx.waiting.may_wait(self.callee(callee)) => {
                self.call(callee, args)
            }
            ExprKind::And(parts) => self.short_circuit(parts, ""),
            ExprKind::Or(parts) => self.short_circuit(parts, "!"),
            ExprKind::Ternary(parts) => self.choice(parts),
            _ => {
                let operands = operands(expr);
                let texts = self.in_order(&operands, matches!(expr.kind, ExprKind::Binary(..)));
                let spans = operands.iter().map(|operand| operand.span);
                self.source.piece_with(expr.span, &spans.zip(texts).collect::<Vec<_>>())
            }
        }
    }

    pub(super) fn callee(&self, callee: &'a Expr) -> crate::link::survey::Callee<'a> {
        self.cx.waiting.survey.callee(self.cx.index, callee)
    }

    /// Evaluates the operands up to the last that waits, and returns their texts.
    fn in_order(&mut self, operands: &[&'a Expr], reads_locals_late: bool) -> Vec<String> {
        let count = operands.iter().rposition(|operand| self.waits(operand)).map_or(0, |last| last + 1);
        let locals_stay = reads_locals_late || !operands.iter().any(|operand| assigns(operand));
        let text = |(position, &operand): (usize, &&'a Expr)| match operand.kind {
            // A method is no expression by itself, and making one has no effect.
            ExprKind::Function(_) => self.value(operand),
            _ if position + 1 == count => self.value(operand),
            _ => self.fixed(operand, locals_stay),
        };
        operands[..count].iter().enumerate().map(text).collect()
    }

    /// Evaluates an expression now, and returns a text that gives that value later, as often as needed.
    fn fixed(&mut self, expr: &'a Expr, locals_stay: bool) -> String {
        let text = self.value(expr);
        let is_fixed = match &expr.kind {
            ExprKind::Literal(_) => !text.contains('\n'),
            _ => is_this(expr) || locals_stay && self.cx.waiting.survey.is_local(self.cx.index, expr),
        };
        if is_fixed {
            return text;
        }
        let name = self.temporary(&text);
        self.boxed.extend(self.cx.waiting.may_be_mode(expr).then(|| name.clone()));
        name
    }

    fn assign(&mut self, name: &str, expr: &'a Expr) {
        self.braces(|it| {
            let value = it.value(expr);
            it.put(&format!("{name} = {value}; "));
        });
    }

    fn short_circuit(&mut self, parts: &'a [Expr], negation: &str) -> String {
        let result = self.temporary("null");
        self.assign(&result, &parts[0]);
        for part in &parts[1..] {
            self.put(&format!("if ({negation}{result}) "));
            self.assign(&result, part);
            self.put("; ");
        }
        result
    }

    fn choice(&mut self, [condition, then, otherwise]: &'a [Expr; 3]) -> String {
        let result = self.temporary("null");
        let condition = self.value(condition);
        self.put(&format!("if ({condition}) "));
        self.assign(&result, then);
        self.put("else ");
        self.assign(&result, otherwise);
        self.put("; ");
        result
    }

    fn prepare(&mut self, callee: &'a Expr, args: &'a [Expr]) -> Call {
        let locals_stay = !args.iter().any(assigns);
        let (function, this, place) = match (&callee.kind, object_of(callee)) {
            (ExprKind::Root(_), _) => {
                let place = self.source.piece(callee.span);
                (self.temporary(&place), "::_coupler.root".to_owned(), place)
            }
            (_, Some(object)) => {
                let parts = place_parts(callee);
                let texts: Vec<_> = parts.iter().map(|part| self.fixed(part, locals_stay)).collect();
                // A method that is taken from a class keeps the caller's `this`.
                let this =
                    if is_this(object) || self.cx.waiting.survey.api_class(self.cx.index, object).is_some() {
                        "this".to_owned()
                    } else {
                        format!("typeof {0} == \"class\" ? this : {0}", texts[0])
                    };
                let place = match &callee.kind {
                    ExprKind::Field(_, name) => format!("({}).{}", texts[0], name.text),
                    _ => format!("({})[{}]", texts[0], texts[1]),
                };
                (self.temporary(&place), this, place)
            }
            (_, None) => {
                let function = self.fixed(callee, locals_stay);
                (function.clone(), "this".to_owned(), function)
            }
        };
        let args: Vec<_> = args.iter().map(|arg| self.fixed(arg, locals_stay)).collect();
        Call { function, this, plain: format!("{place}({})", args.join(", ")), args }
    }

    fn call(&mut self, callee: &'a Expr, args: &'a [Expr]) -> String {
        let result = self.temporary("null");
        self.braces(|it| {
            let call = it.prepare(callee, args);
            let Call { function, this, plain, .. } = &call;
            if it.cx.waiting.may_construct(it.callee(callee)) {
                let entry = it.temporary(&format!("::_coupler.Twins.Entry({function})"));
                it.put(&format!("if ({entry} in ::_coupler_twins) {{ "));
                let object =
                    it.temporary(&format!("{entry} == {function} ? ({this}) : {function}.instance()"));
                it.boxed.extend(it.cx.waiting.may_be_mode(callee).then(|| object.clone()));
                it.drive(&call.twin(&entry, &object), &result);
                it.put(&format!("if ({entry} != {function}) {result} = {object}; "));
            } else {
                it.put(&format!("if ({function} in ::_coupler_twins) {{ "));
                it.drive(&call.twin(function, this), &result);
            }
            it.put(&format!("}} else {result} = {plain}; "));
        });
        result
    }

    /// Runs a twin to its end, and waits whenever it does.
    fn drive(&mut self, twin: &str, result: &str) {
        let (generator, pause) = (self.temporary(twin), self.pause());
        let step = format!("({result} = resume {generator}) == {PAUSE}");
        self.put(&if self.cx.waiting.has_tail_calls {
            format!(
                "while ({step} || {result} == {NEXT}) \
                 if ({result} == {NEXT}) {generator} = ::_coupler.Twins.TakeOver(); else {pause}; "
            )
        } else {
            format!("while ({step}) {pause}; ")
        });
    }

    /// Hands over to the callee's twin if it has one, and returns the call to make otherwise.
    pub(super) fn tail_call(&mut self, callee: &'a Expr, args: &'a [Expr]) -> String {
        let call = self.prepare(callee, args);
        self.put(&format!(
            "if ({} in ::_coupler_twins) {{ ::_coupler.Twins.handed_over = {}; return {NEXT}; }}; ",
            call.function,
            call.twin(&call.function, &call.this)
        ));
        call.plain
    }
}

fn assigns(expr: &Expr) -> bool {
    Node::Expr(expr).any_expr(|part| matches!(part.kind, ExprKind::Assign { .. } | ExprKind::Step { .. }))
}

/// What is evaluated of an expression that is assigned to or called.
fn place_parts(place: &Expr) -> Vec<&Expr> {
    match &place.kind {
        ExprKind::Name(_) | ExprKind::Root(_) => Vec::new(),
        ExprKind::Field(object, _) => vec![object],
        ExprKind::Index(object, key) => vec![object, key],
        // The game lets `!a = b` and the like through. They stay as they are.
        _ if place.last_operand().is_place() => Vec::new(),
        _ => vec![place],
    }
}

/// The parts of an expression that are always evaluated, in that order. A class has none: its members are no
/// place to sleep.
fn operands(expr: &Expr) -> Vec<&Expr> {
    match &expr.kind {
        ExprKind::Field(..) | ExprKind::Index(..) => place_parts(expr),
        ExprKind::Paren(inner) | ExprKind::Unary(_, inner) | ExprKind::VarArg(inner) => vec![inner],
        ExprKind::Parent(object) => object.as_deref().into_iter().collect(),
        ExprKind::Step { target, .. } | ExprKind::Delete(target) => place_parts(target),
        ExprKind::Assign { target, value, .. } => [place_parts(target), vec![value]].concat(),
        ExprKind::Call(callee, args) => place_parts(callee).into_iter().chain(args).collect(),
        ExprKind::Binary(first, rest) => {
            [&**first].into_iter().chain(rest.iter().map(|(_, it)| it)).collect()
        }
        ExprKind::Comma(items) | ExprKind::Array(items) => items.iter().collect(),
        ExprKind::Delegate { parent, table } => vec![parent, table],
        ExprKind::Table(members) => members
            .iter()
            .flat_map(|member| match &member.key {
                Key::Computed(key) => vec![key, &member.value],
                Key::Name(_) => vec![&member.value],
            })
            .collect(),
        _ => Vec::new(),
    }
}
