//! Follows mentions from the script's own code into its libraries and on to the API.

use std::collections::{BTreeSet, VecDeque};

use coupler_diagnostics::Place;
use rustc_hash::{FxHashMap, FxHashSet};

use super::collect::{Arguments, Facts, MentionKind, Origin};
use super::flow::{Held, Node};
use super::{Computed, ComputedAccess, Evidence, Inference};
use crate::{Capability, Class, Method, SettingNames, table};

/// Inheritance is followed this far, which also ends the cycles that equal names can suggest.
const MAX_ANCESTORS: usize = 32;

/// What an instance can run without a mention.
const IMPLICIT: &str = "constructor _add _call _cloned _cmp _delslot _div _get _modulo _mul _newslot _nexti \
                        _set _sub _tostring _typeof _unm";

/// The library functions that a mention can mean.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Scope {
    Anywhere,
    /// Those in the root table, or in anything else that is not a known class.
    Unowned,
    /// Those in any class with this oldest ancestor, since a call may go to a base or to an override.
    Family(usize),
}

pub(super) fn follow(facts: Facts<'_>, settings: &dyn SettingNames) -> Inference {
    let classes = Classes::new(&facts);
    let mut search = Search {
        facts: &facts,
        settings,
        guesses: guesses(&facts, &classes),
        unreached: FxHashMap::default(),
        instantiated: FxHashSet::default(),
        is_queued: vec![false; facts.bodies.len()],
        queue: VecDeque::new(),
        reported: BTreeSet::new(),
        inference: Inference::default(),
        classes,
    };
    for (index, body) in facts.bodies.iter().enumerate() {
        match body.origin {
            Origin::Script | Origin::LibraryFile => search.enqueue(index, None),
            Origin::LibraryFunction { owner, name } => search.register(index, owner, name),
        }
    }
    while let Some((body, via)) = search.queue.pop_front() {
        search.visit(body, via);
    }
    search.inference
}

/// The program's classes, with what they extend and define.
struct Classes<'a> {
    bases: Vec<Option<Held<'a>>>,
    /// The oldest ancestor of each class that is still a class of the program.
    founders: Vec<usize>,
    members: FxHashSet<(usize, &'a str)>,
}

impl<'a> Classes<'a> {
    fn new(facts: &Facts<'a>) -> Self {
        let base_of = |(class, base): (usize, &Option<Node>)| {
            let is_base =
                |held: &Held| matches!(held, Held::Api(_) | Held::Class(_)) && *held != Held::Class(class);
            facts.flow.held((*base)?).iter().copied().find(is_base)
        };
        let bases: Vec<_> = facts.bases.iter().enumerate().map(base_of).collect();
        let founders = (0..bases.len()).map(|class| lineage(&bases, class).last().unwrap_or(class)).collect();
        let members = facts.members.iter().flat_map(|&(owner, name)| {
            facts.flow.held(owner).iter().filter_map(move |held| Some((held.class()?, name)))
        });
        Self { bases, founders, members: members.collect() }
    }

    fn family(&self, held: Held) -> Option<Scope> {
        Some(Scope::Family(self.founders[held.class()?]))
    }

    /// The API class that a value is or extends, unless a class on the way defines `name` itself.
    fn api_class(&self, held: Held<'a>, name: Option<&str>) -> Option<&'static Class> {
        let root = held.class().map_or(Some(held), |class| self.bases[self.founders[class]]);
        let Some(Held::Api(api)) = root else { return None };
        let overrides =
            |(class, name)| lineage(&self.bases, class).any(|class| self.members.contains(&(class, name)));
        (!held.class().zip(name).is_some_and(overrides)).then_some(api)
    }
}

/// A class and its ancestors in the program.
fn lineage(bases: &[Option<Held>], class: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(class), |&class| bases[class]?.class()).take(MAX_ANCESTORS)
}

fn guarded_methods(class: &'static Class) -> impl Iterator<Item = &'static Method> {
    let methods = table().lineage(class).flat_map(|class| table().methods_of(class));
    methods.filter(|method| method.needs().is_some())
}

/// The methods that a name is taken to mean on an unknown object: those of a class that the program passes
/// around, and those whose name nothing else has.
fn guesses(facts: &Facts, classes: &Classes) -> FxHashMap<&'static str, Vec<&'static Method>> {
    let escaped = facts.escapes.iter().flat_map(|&node| facts.flow.held(node));
    let escaped: BTreeSet<_> =
        escaped.filter_map(|&held| Some(classes.api_class(held, None)?.name)).collect();
    let passed_around = escaped.into_iter().filter_map(|name| table().class(name)).flat_map(guarded_methods);
    let mut namesakes = FxHashMap::<_, usize>::default();
    table().methods().iter().for_each(|method| *namesakes.entry(method.name).or_default() += 1);
    let unmistakable = table().methods().iter().filter(|method| {
        method.needs().is_some() && namesakes[method.name] == 1 && !facts.flow.defines(method.name)
    });
    let mut guesses = FxHashMap::<_, Vec<_>>::default();
    passed_around.chain(unmistakable).for_each(|method| guesses.entry(method.name).or_default().push(method));
    guesses
}

struct Search<'s, 'a> {
    facts: &'s Facts<'a>,
    settings: &'s dyn SettingNames,
    classes: Classes<'a>,
    guesses: FxHashMap<&'static str, Vec<&'static Method>>,
    unreached: FxHashMap<(&'a str, Scope), Vec<usize>>,
    instantiated: FxHashSet<Scope>,
    is_queued: Vec<bool>,
    /// Bodies, each with the place in the script's own code that leads to it.
    queue: VecDeque<(usize, Option<Place>)>,
    reported: BTreeSet<(&'a str, u32, ComputedAccess)>,
    inference: Inference,
}

/// The mention in hand.
struct Site<'s, 'a> {
    place: Place,
    file: &'a str,
    via: Option<&'s Place>,
    is_own: bool,
}

impl<'a> Search<'_, 'a> {
    fn register(&mut self, body: usize, owner: Option<Node>, name: &'a str) {
        let owners = owner.map_or(&[Held::Unknown][..], |owner| self.facts.flow.held(owner));
        let scopes = owners.iter().map(|&owner| self.classes.family(owner).unwrap_or(Scope::Unowned));
        for scope in scopes.chain([Scope::Anywhere]) {
            self.unreached.entry((name, scope)).or_default().push(body);
        }
    }

    fn enqueue(&mut self, body: usize, via: Option<&Place>) {
        if !std::mem::replace(&mut self.is_queued[body], true) {
            self.queue.push_back((body, via.cloned()));
        }
    }

    fn reach(&mut self, name: &'a str, scope: Scope, site: &Site) {
        for body in self.unreached.remove(&(name, scope)).unwrap_or_default() {
            self.enqueue(body, if site.is_own { Some(&site.place) } else { site.via });
        }
    }

    fn visit(&mut self, body: usize, via: Option<Place>) {
        let facts = self.facts;
        let body = &facts.bodies[body];
        for mention in &body.mentions {
            let site = Site {
                place: Place::new(body.source, mention.span),
                file: body.source.name(),
                via: via.as_ref(),
                is_own: matches!(body.origin, Origin::Script),
            };
            match mention.kind {
                MentionKind::Slot { object, name, arguments } => {
                    self.reach(name, Scope::Unowned, &site);
                    for &held in object.map_or(&[][..], |object| facts.flow.held(object)) {
                        self.slot(held, name, arguments, &site);
                    }
                }
                MentionKind::Call(callee) => {
                    facts.flow.held(callee).iter().for_each(|&held| self.instantiate(held, &site));
                }
                MentionKind::AnySlot(object) => {
                    for &held in facts.flow.held(object) {
                        let class = self.classes.api_class(held, None);
                        if let Some(class) = class.filter(|class| guarded_methods(class).next().is_some()) {
                            self.report(ComputedAccess::Member(class.name), &site);
                        }
                    }
                }
            }
        }
    }

    fn instantiate(&mut self, held: Held<'a>, site: &Site) {
        if let Some(family) = self.classes.family(held).filter(|&family| self.instantiated.insert(family)) {
            IMPLICIT.split_whitespace().for_each(|name| self.reach(name, family, site));
        }
    }

    fn slot(&mut self, object: Held<'a>, name: &'a str, arguments: Option<Arguments>, site: &Site<'_, 'a>) {
        if object == Held::Unknown {
            self.reach(name, Scope::Anywhere, site);
            for method in self.guesses.get(name).cloned().unwrap_or_default() {
                self.note(method, arguments, site);
            }
        } else if let Some(family) = self.classes.family(object) {
            self.reach(name, family, site);
        }
        let class = self.classes.api_class(object, Some(name));
        // The adapters for old API versions keep the method that they replace under `_Name`.
        let name = name.strip_prefix('_').unwrap_or(name);
        if let Some(method) = class.and_then(|class| table().find_method(class, name)) {
            self.note(method, arguments, site);
        }
    }

    fn note(&mut self, method: &'static Method, arguments: Option<Arguments>, site: &Site<'_, 'a>) {
        let flow = &self.facts.flow;
        let argument = |index: usize| arguments.map_or(&[Held::Unknown][..], |nodes| flow.held(nodes[index]));
        for held in method.format_argument().map_or(&[][..], argument) {
            if let Held::Text(format) = *held {
                let evidence = Evidence { place: site.place.clone(), method, via: site.via.cloned() };
                self.inference.formats.entry((format.to_owned(), method.id)).or_insert(evidence);
            }
        }
        let Some(kind) = method.needs() else { return };
        if !kind.is_family() {
            return self.add_use(Capability::of(kind), method, site);
        }
        let computed =
            if kind.is_setting() { ComputedAccess::SettingName } else { ComputedAccess::FormatName };
        for held in argument(0) {
            match held {
                Held::Text(name) => Capability::member(kind, name, self.settings)
                    .into_iter()
                    .for_each(|c| self.add_use(c, method, site)),
                _ => self.report(computed, site),
            }
        }
    }

    fn add_use(&mut self, capability: Capability, method: &'static Method, site: &Site) {
        let evidence = || Evidence { place: site.place.clone(), method, via: site.via.cloned() };
        self.inference.uses.entry(capability).or_insert_with(evidence);
    }

    fn report(&mut self, what: ComputedAccess, site: &Site<'_, 'a>) {
        if self.reported.insert((site.file, site.place.line(), what)) {
            self.inference.computed.push(Computed { place: site.place.clone(), what });
        }
    }
}
