//! Writes the twin of a function: a generator with the same code on the same lines. `runtime/twins.nut` says how
//! twins run.

mod expression;
mod statement;

use std::fmt::Write;

use coupler_squirrel_syntax::ast::{Expr, Ident};

use super::edits::Edited;
use super::rewrite::Context;
use super::search::Node;
use super::survey::Function;

/// What a twin yields to end its turn. A literal is the cheapest thing to compare with.
pub const PAUSE: &str = "\"_coupler: pause\"";
/// What a twin returns for a tail call.
pub const NEXT: &str = "\"_coupler: next\"";

/// The text that gives the runtime one twin, and the line on which it has to start.
pub struct Twin {
    pub line: u32,
    pub text: String,
}

/// Puts twins on their lines.
pub fn file<'a>(twins: impl IntoIterator<Item = &'a Twin>) -> String {
    let (mut text, mut line) = (String::new(), 1);
    for twin in twins {
        text += &"\n".repeat(twin.line.saturating_sub(line) as usize);
        text += &twin.text;
        line = line.max(twin.line) + twin.text.matches('\n').count() as u32;
    }
    text + "\n"
}

/// `index` is the function's position in the survey.
pub fn write<'a>(cx: Context<'a>, source: &'a Edited<'a>, index: usize) -> Twin {
    let function = &cx.waiting.survey.functions[index];
    let (tree, line) = (function.tree, cx.unit.file.source.line_of(function.tree.span.start));
    let mut writer = Writer {
        cx,
        source,
        function,
        text: String::new(),
        line,
        temporaries: 0,
        boxed: Vec::new(),
        around: Vec::new(),
    };

    let mut captured = (0..).map(|position| format!("_coupler_captured[{position}]"));
    let free: Vec<_> = tree.free.iter().map(|name| cx.name(name)).collect();
    let mut copies = String::new();
    for (name, value) in free.iter().zip(&mut captured) {
        _ = write!(copies, "local {name} = {value}; ");
    }
    let mut params = vec!["_coupler_this".to_owned()];
    for (name, default) in &tree.params {
        let default = default.as_ref().and_then(|_| captured.next());
        params.push(cx.name(name) + &default.map(|value| format!(" = {value}")).unwrap_or_default());
        writer.declare(name);
    }
    params.extend(tree.variadic.then(|| "...".to_owned()));

    let (number, label) = (cx.first_function + index, function.label.unwrap_or("unknown"));
    let free = if free.is_empty() { String::new() } else { format!(" : ({})", free.join(", ")) };
    writer.put(&format!(
        "::_coupler.Twins.makers[{number}] <- function(_coupler_captured) {{ {copies}return {{ \
         function {label}({}){free} {{ this = _coupler_this; ",
        params.join(", ")
    ));
    writer.statements(&tree.body);
    // The `yield` makes it a generator even if nothing else does.
    writer.put(&format!("return; yield; }} }}.{label}; }} "));
    Twin { line, text: writer.text }
}

/// A statement that a jump may leave, with how many locals were boxed before it.
#[derive(Clone, Copy)]
enum Around {
    Loop(usize),
    Switch(usize),
    /// The body of the `try` that starts at this offset.
    Try(u32),
}

struct Writer<'a> {
    cx: Context<'a>,
    source: &'a Edited<'a>,
    function: &'a Function<'a>,
    text: String,
    /// The line that the text has reached.
    line: u32,
    temporaries: usize,
    /// The locals in scope that may hold a mode.
    boxed: Vec<String>,
    around: Vec<Around>,
}

impl<'a> Writer<'a> {
    fn put(&mut self, text: &str) {
        self.line += text.matches('\n').count() as u32;
        self.text += text;
    }

    /// Goes down to the line of an offset in the original.
    fn reach(&mut self, offset: u32) {
        let lines = self.cx.unit.file.source.line_of(offset).saturating_sub(self.line);
        self.put(&"\n".repeat(lines as usize));
    }

    fn declare(&mut self, name: &Ident) {
        if self.cx.waiting.may_hold_mode(&name.text) {
            self.boxed.push(self.cx.name(name));
        }
    }

    /// Declares a new local with this value, and returns its name.
    fn temporary(&mut self, value: &str) -> String {
        self.temporaries += 1;
        let name = format!("_coupler_{}", self.temporaries);
        self.put(&format!("local {name} = {value}; "));
        name
    }

    fn scoped(&mut self, write: impl FnOnce(&mut Self)) {
        let boxed = self.boxed.len();
        write(self);
        self.boxed.truncate(boxed);
    }

    fn braces(&mut self, write: impl FnOnce(&mut Self)) {
        self.put("{ ");
        self.scoped(write);
        self.put("} ");
    }

    fn waits(&self, expr: &'a Expr) -> bool {
        self.cx.waiting.any_call(self.cx.index, Node::Expr(expr), |callee| self.cx.waiting.may_wait(callee))
    }

    fn gives_command(&self, node: Node<'a>) -> bool {
        self.cx.waiting.any_call(self.cx.index, node, |callee| self.cx.waiting.is_command(callee))
    }

    fn outermost_try(&self) -> Option<u32> {
        self.around
            .iter()
            .find_map(|around| if let Around::Try(start) = around { Some(*start) } else { None })
    }

    /// A block that ends the turn. A generator keeps a copy of its locals from its last `yield`, which would keep
    /// a mode alive past its end. So those that may hold one wait in a box, which is emptied again.
    fn pause(&self) -> String {
        let mut boxed = self.boxed.clone();
        boxed.sort();
        boxed.dedup();
        let (mut before, mut after) = (String::new(), String::new());
        if !boxed.is_empty() {
            before = format!("local _coupler_box = [{}]; ", boxed.join(", "));
            for (position, name) in boxed.iter().enumerate() {
                _ = write!(before, "{name} = null; ");
                _ = write!(after, "{name} = _coupler_box[{position}]; ");
            }
            after += "_coupler_box.clear(); ";
        }
        if self.outermost_try().is_some() {
            after += "::_coupler.Hush(); ";
        }
        if after.is_empty() {
            format!("yield {PAUSE}")
        } else {
            format!("{{ {before}yield {PAUSE}; {after}}}")
        }
    }

    /// Ends the turn if the tick in which it began is over.
    fn poll(&mut self) {
        self.put(&format!("if (::_coupler_clock() != ::_coupler_turn) {}; ", self.pause()));
    }
}
