//! What each variable may hold, whatever the order of the statements.

use rustc_hash::FxHashMap;

use crate::{Class, Role, table};

/// A variable, every slot of one name, or the result of an expression.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Node(usize);

/// A class stands for its instances too.
#[derive(Clone, Copy, Debug)]
pub(super) enum Held<'a> {
    Api(&'static Class),
    /// A class of the program, by its number.
    Class(usize),
    Text(&'a str),
    Unknown,
}

impl Held<'_> {
    pub fn class(self) -> Option<usize> {
        if let Held::Class(class) = self { Some(class) } else { None }
    }
}

impl PartialEq for Held<'_> {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Held::Api(a), Held::Api(b)) => std::ptr::eq(*a, *b),
            (Held::Class(a), Held::Class(b)) => a == b,
            (Held::Text(a), Held::Text(b)) => a == b,
            (Held::Unknown, Held::Unknown) => true,
            _ => false,
        }
    }
}

/// A node with more values than this is taken to hold anything else too, which keeps solving linear.
const MAX_HELD: usize = 48;

#[derive(Clone, Copy)]
enum Edge {
    Copy(Node),
    /// The result of calling the value: an instance if it is a class.
    Call(Node),
}

#[derive(Default)]
struct State<'a> {
    held: Vec<Held<'a>>,
    edges: Vec<Edge>,
    is_assigned: bool,
}

pub(super) struct Flow<'a> {
    nodes: Vec<State<'a>>,
    slots: FxHashMap<&'a str, Node>,
    /// Values that have reached a node and not yet followed its edges.
    pending: Vec<(Node, Held<'a>)>,
}

impl<'a> Flow<'a> {
    pub const UNKNOWN: Node = Node(0);
    /// Null, which is what slots hold before they get their real value.
    pub const NOTHING: Node = Node(1);

    pub fn new() -> Self {
        let mut flow = Self { nodes: Vec::new(), slots: FxHashMap::default(), pending: Vec::new() };
        flow.holding(Held::Unknown);
        flow.node();
        flow
    }

    pub fn node(&mut self) -> Node {
        self.nodes.push(State::default());
        Node(self.nodes.len() - 1)
    }

    pub fn holding(&mut self, held: Held<'a>) -> Node {
        let node = self.node();
        self.add(node, held);
        node
    }

    /// The node for every slot of that name, in any table, class or instance.
    pub fn slot(&mut self, name: &'a str) -> Node {
        if let Some(&node) = self.slots.get(name) {
            return node;
        }
        let node = self.node();
        self.slots.insert(name, node);
        if let Some(class) = table().class(name).filter(|class| class.audience.has_role(Role::GameScript)) {
            self.add(node, Held::Api(class));
            self.nodes[node.0].is_assigned = true;
        }
        node
    }

    /// Whether the program gives any slot that name.
    pub fn defines(&self, name: &str) -> bool {
        self.slots.get(name).is_some_and(|node| self.nodes[node.0].is_assigned)
    }

    pub fn assign(&mut self, target: Node, value: Node) {
        self.nodes[target.0].is_assigned = true;
        self.nodes[value.0].edges.push(Edge::Copy(target));
    }

    pub fn call(&mut self, callee: Node) -> Node {
        let result = self.node();
        self.nodes[callee.0].edges.push(Edge::Call(result));
        result
    }

    fn add(&mut self, node: Node, held: Held<'a>) {
        let values = &mut self.nodes[node.0].held;
        let held = if values.len() < MAX_HELD || values.contains(&held) { held } else { Held::Unknown };
        if !values.contains(&held) {
            values.push(held);
            self.pending.push((node, held));
        }
    }

    pub fn solve(&mut self) {
        let unassigned: Vec<_> =
            self.slots.values().copied().filter(|node| !self.nodes[node.0].is_assigned).collect();
        unassigned.into_iter().for_each(|node| self.add(node, Held::Unknown));
        let mut next = 0;
        while let Some(&(node, held)) = self.pending.get(next) {
            next += 1;
            for index in 0..self.nodes[node.0].edges.len() {
                match (self.nodes[node.0].edges[index], held) {
                    (Edge::Call(to), Held::Text(_)) => self.add(to, Held::Unknown),
                    (Edge::Copy(to) | Edge::Call(to), _) => self.add(to, held),
                }
            }
        }
    }

    /// What a node may hold, once solved. One that was only ever given null got its value unseen.
    pub fn held(&self, node: Node) -> &[Held<'a>] {
        let held = &self.nodes[node.0].held;
        if held.is_empty() { &[Held::Unknown] } else { held }
    }
}
