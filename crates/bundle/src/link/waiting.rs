//! Which functions of a member may have to wait for their next turn, and so get a twin: those that can sleep,
//! give a command or loop for good, and all that can call them.

use std::sync::LazyLock;

use coupler_diagnostics::Span;
use coupler_script_api::{Method, Role, table};
use coupler_squirrel_syntax::ast::{Expr, ExprKind, Stmt};
use rustc_hash::{FxHashMap, FxHashSet};

use super::loops;
use super::search::Node;
use super::survey::{Callee, Function, Names, Survey, call_in, last_name};

/// The methods that every class has. A twin could not look them up as the game does.
const CLASS_METHODS: [&str; 6] =
    ["instance", "rawin", "getattributes", "setattributes", "weakref", "tostring"];

const MODE_CLASSES: [&str; 5] = ["GSCompanyMode", "GSTestMode", "GSExecMode", "GSAsyncMode", "GSAccounting"];

/// Whether a method that changes the game does so through a command, which suspends the script.
pub fn is_command(method: &Method) -> bool {
    let is_immediate = matches!(method.class, "GSAdmin" | "GSWindow" | "GSCargoMonitor" | "GSController")
        || (method.class, method.name) == ("GSViewport", "ScrollTo");
    method.changes_state() && method.audience.has_role(Role::GameScript) && !is_immediate
}

static COMMAND_NAMES: LazyLock<Names> =
    LazyLock::new(|| table().methods().iter().filter(|it| is_command(it)).map(|it| it.name).collect());

pub struct Waiting<'a> {
    pub survey: &'a Survey<'a>,
    /// By position in the survey.
    pub has_twin: Vec<bool>,
    /// Whether any twin ends in a call that may reach another.
    pub has_tail_calls: bool,
    /// The names of functions that have twins, and of classes whose constructors have.
    names: Names<'a>,
    classes: Names<'a>,
    /// Whether a function with a twin is used as a value.
    has_loose: bool,
    defined: Names<'a>,
    /// The names of functions that loop.
    laborious: Names<'a>,
    vast: Names<'a>,
    /// Names that may hold a mode, or return one.
    modes: Names<'a>,
    /// The functions with such a local, by unit and span.
    with_modes: FxHashSet<(usize, Span)>,
}

impl<'a> Waiting<'a> {
    pub fn of(survey: &'a Survey<'a>) -> Self {
        let mut waiting = Waiting {
            survey,
            has_twin: vec![false; survey.functions.len()],
            has_tail_calls: false,
            names: Names::from_iter(["Sleep"]),
            classes: Names::default(),
            has_loose: survey.values.contains("Sleep"),
            defined: survey.functions.iter().flat_map(|function| function.names.iter().copied()).collect(),
            laborious: laborious(survey),
            vast: Names::default(),
            modes: modes(survey),
            with_modes: FxHashSet::default(),
        };
        let with_modes =
            survey.functions.iter().filter(|it| it.locals.iter().any(|local| waiting.may_hold_mode(local)));
        waiting.with_modes = with_modes.map(|it| (it.unit, it.tree.span)).collect();
        let vast = survey.flows.iter().filter(|(_, value)| loops::is_vast(value, &waiting.vast));
        waiting.vast = vast.map(|&(name, _)| name).collect();
        waiting.spread();
        let twins = survey.functions.iter().zip(&waiting.has_twin).filter(|(_, has_twin)| **has_twin);
        waiting.has_tail_calls =
            twins.flat_map(|(it, _)| &it.tail_calls).any(|&call| waiting.hands_over(call));
        waiting
    }

    /// Goes from the functions that wait themselves to those that call them.
    fn spread(&mut self) {
        let survey = self.survey;
        let (callers, subclasses) = (callers(survey), subclasses(survey));
        let all = || 0..survey.functions.len();
        let mut pending: Vec<_> =
            all().filter(|&index| self.waits_itself(&survey.functions[index])).collect();
        while let Some(index) = pending.pop() {
            let function = &survey.functions[index];
            if function.is_generator || std::mem::replace(&mut self.has_twin[index], true) {
                continue;
            }
            let (mut names, mut is_loose) = (function.names.clone(), function.is_loose);
            let is_constructor = names.first() == Some(&"constructor");
            while let Some(name) = names.pop() {
                let is_new =
                    if is_constructor { self.classes.insert(name) } else { false } | self.names.insert(name);
                if is_new {
                    is_loose |= survey.values.contains(name);
                    pending.extend(callers.get(name).into_iter().flatten());
                    names.extend(subclasses.get(name).into_iter().flatten());
                }
            }
            if is_loose && !std::mem::replace(&mut self.has_loose, true) {
                pending.extend(
                    all().filter(|&it| survey.functions[it].calls.iter().any(|&it| self.may_wait(it))),
                );
            }
        }
    }

    fn waits_itself(&self, function: &Function<'a>) -> bool {
        function.label == Some("Start")
            || function.calls.iter().any(|&callee| self.may_wait(callee) || self.is_command(callee))
            || function.loops.iter().any(|stmt| loops::is_open(stmt, &self.vast))
    }

    /// Whether a call may reach a function that has a twin.
    pub fn may_wait(&self, callee: Callee) -> bool {
        match callee {
            Callee::Api(class, method) => {
                method == "Sleep" || self.survey.patched.contains(class) && self.names.contains(method)
            }
            Callee::Slot(name) if CLASS_METHODS.contains(&name) => false,
            Callee::Slot(name) => {
                self.names.contains(name) || self.has_loose && self.survey.variables.contains(name)
            }
            Callee::Local(name) => self.has_loose || self.names.contains(name),
            Callee::Value => self.has_loose,
            Callee::Computed => true,
        }
    }

    /// Whether the callee may be a class whose constructor has a twin.
    pub fn may_construct(&self, callee: Callee) -> bool {
        match callee {
            Callee::Api(..) | Callee::Slot("constructor") => false,
            Callee::Slot(name) if !self.survey.variables.contains(name) => self.classes.contains(name),
            _ => !self.classes.is_empty(),
        }
    }

    /// Whether a twin that ends in this call gives way to the callee's twin, as the game's tail calls do.
    pub fn hands_over(&self, callee: Callee) -> bool {
        self.may_wait(callee) && !self.may_construct(callee) && !matches!(callee, Callee::Api(..))
    }

    pub fn is_command(&self, callee: Callee) -> bool {
        match callee {
            Callee::Api(class, name) => table()
                .class(class)
                .and_then(|class| table().find_method(class, name))
                .is_some_and(is_command),
            Callee::Slot(name) => COMMAND_NAMES.contains(name) && !self.defined.contains(name),
            _ => false,
        }
    }

    /// Whether `return` with this call must not become a tail call. One ends the caller's modes first, unless
    /// the callee is native, and the runtime puts functions in the place of native ones.
    pub fn keeps_frame(&self, function: &Function, callee: Callee) -> bool {
        let is_own =
            matches!(callee, Callee::Slot(name) | Callee::Local(name) if self.defined.contains(name));
        self.is_command(callee) || !is_own && self.has_modes(function)
    }

    pub fn has_modes(&self, function: &Function) -> bool {
        self.with_modes.contains(&(function.unit, function.tree.span))
    }

    pub fn may_hold_mode(&self, name: &str) -> bool {
        self.modes.contains(name)
    }

    pub fn may_be_mode(&self, value: &Expr) -> bool {
        let mut names = Vec::new();
        sources(value, &mut names);
        names.iter().any(|name| self.modes.contains(name))
    }

    pub fn any_call(&self, unit: usize, node: Node<'a>, test: impl Fn(Callee<'a>) -> bool) -> bool {
        node.any_expr(
            |expr| matches!(&expr.kind, ExprKind::Call(callee, _) if test(self.survey.callee(unit, callee))),
        )
    }

    /// Whether a loop in a twin looks at the clock in each round. One that only counts stays as cheap as it was.
    pub fn polls(&self, unit: usize, stmt: &'a Stmt) -> bool {
        let Some(body) = loops::body_of(stmt) else { return false };
        loops::is_open(stmt, &self.vast)
            || Node::Stmt(body).any_stmt(|inner| loops::body_of(inner).is_some())
            || self.any_call(unit, Node::Stmt(stmt), |callee| self.is_command(callee))
            || self.any_call(unit, Node::Stmt(body), |callee| is_laborious(callee, &self.laborious))
    }
}

fn name_of<'a>(callee: Callee<'a>) -> Option<&'a str> {
    match callee {
        Callee::Api(_, name) | Callee::Slot(name) | Callee::Local(name) => Some(name),
        Callee::Computed | Callee::Value => None,
    }
}

fn group<'a, T>(pairs: impl Iterator<Item = (&'a str, T)>) -> FxHashMap<&'a str, Vec<T>> {
    let mut groups = FxHashMap::<_, Vec<_>>::default();
    pairs.for_each(|(key, value)| groups.entry(key).or_default().push(value));
    groups
}

/// The functions that call each name of the member's own.
fn callers<'a>(survey: &Survey<'a>) -> FxHashMap<&'a str, Vec<usize>> {
    let is_own =
        |callee: &Callee| !matches!(callee, Callee::Api(class, _) if !survey.patched.contains(class));
    group(survey.functions.iter().enumerate().flat_map(|(index, function)| {
        function.calls.iter().copied().filter(is_own).filter_map(name_of).map(move |name| (name, index))
    }))
}

fn subclasses<'a>(survey: &Survey<'a>) -> FxHashMap<&'a str, Vec<&'a str>> {
    group(survey.subclasses.iter().map(|&(class, base)| (base, class)))
}

/// The names that these lead to, and themselves.
fn closure<'a>(mut pending: Vec<&'a str>, next: &FxHashMap<&'a str, Vec<&'a str>>) -> Names<'a> {
    let mut reached = Names::default();
    while let Some(name) = pending.pop() {
        if reached.insert(name) {
            pending.extend(next.get(name).into_iter().flatten());
        }
    }
    reached
}

fn is_laborious(callee: Callee, names: &Names) -> bool {
    match callee {
        Callee::Api(class, method) => method == "constructor" && class.contains("List"),
        _ => name_of(callee).is_some_and(|name| names.contains(name)),
    }
}

fn laborious<'a>(survey: &Survey<'a>) -> Names<'a> {
    let names_of = |index: usize| survey.functions[index].names.iter().copied();
    let callers = callers(survey).into_iter();
    let next =
        callers.map(|(name, callers)| (name, callers.into_iter().flat_map(names_of).collect())).collect();
    let looping = (0..survey.functions.len()).filter(|&index| !survey.functions[index].loops.is_empty());
    closure(looping.flat_map(names_of).chain(["Valuate", "sort"]).collect(), &next)
}

/// The names whose values an expression may be, or hold.
fn sources<'a>(value: &'a Expr, names: &mut Vec<&'a str>) {
    match &value.kind {
        ExprKind::Paren(inner) | ExprKind::Assign { value: inner, .. } => sources(inner, names),
        ExprKind::Ternary(parts) => parts[1..].iter().for_each(|part| sources(part, names)),
        ExprKind::And(parts) | ExprKind::Or(parts) | ExprKind::Comma(parts) | ExprKind::Array(parts) => {
            parts.iter().for_each(|part| sources(part, names));
        }
        ExprKind::Table(members) => members.iter().for_each(|member| sources(&member.value, names)),
        _ => names.extend(last_name(call_in(value).map_or(value, |(callee, _)| callee))),
    }
}

fn modes<'a>(survey: &Survey<'a>) -> Names<'a> {
    let mut edges: Vec<_> = survey.subclasses.iter().map(|&(class, base)| (base, class)).collect();
    for &(name, value) in &survey.flows {
        let mut names = Vec::new();
        sources(value, &mut names);
        edges.extend(names.into_iter().map(|source| (source, name)));
    }
    // An object may keep a mode that its constructor makes.
    for function in survey.functions.iter().filter(|it| it.names.first() == Some(&"constructor")) {
        for &callee in &function.calls {
            if let Callee::Api(class, "constructor") = callee {
                edges.extend(function.names[1..].iter().map(|&name| (class, name)));
            }
        }
    }
    closure(MODE_CLASSES.to_vec(), &group(edges.into_iter()))
}
