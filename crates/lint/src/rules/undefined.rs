//! `undefined-name`: a name that nothing in the script, its libraries or the API defines.

use coupler_diagnostics::{Diagnostic, Span};
use coupler_script_api::table;
use coupler_squirrel_syntax::ast::{Expr, ExprKind};

use super::offering;
use crate::names::{Family, members};
use crate::tree::is_this;
use crate::walk::Walk;

const CODE: &str = "undefined-name";
/// How many of the script's names a suggestion is sought among.
const MAX_CANDIDATES: usize = 5000;

impl<'a> Walk<'_, 'a> {
    /// A name by itself, or a member of `this`: both are sought in `this` and then in the root table.
    pub(crate) fn check_bare_name(&mut self, name: &'a str, span: Span) {
        if self.is_in_root(name, span) || self.subject.builtin_methods.iter().any(|it| it == name) {
            return;
        }
        let family = self.scope.class.and_then(|class| self.names.family(class));
        let inherits = |family: &Family| {
            family.api_base.is_some_and(|base| {
                members(base).any(|row| row.0 == name) || self.addition(base, name).is_some()
            })
        };
        let may_exist = match family {
            Some(family) => {
                ["_get", "_set", name].iter().any(|it| family.members.contains(it)) || inherits(family)
            }
            None => self.may_be_a_slot(name) || self.inherited_members.contains(name),
        };
        if !may_exist {
            self.fault(|walk| walk.undefined(name, span, family));
        }
    }

    /// `::name`
    pub(crate) fn check_root_name(&mut self, name: &'a str, span: Span) {
        if !self.is_in_root(name, span) {
            self.fault(|walk| walk.undefined(name, span, None));
        }
    }

    pub(crate) fn check_member(&mut self, object: &'a Expr, name: &'a str, span: Span, is_called: bool) {
        if is_this(object) {
            return self.check_bare_name(name, span);
        }
        if self.names.tested.contains(name) {
            return;
        }
        if let Some(class) = self.class_behind(object) {
            // A text's parameters are set as its members.
            if !(class.name == "GSText" && self.named_class(object).is_none() && !is_called) {
                self.check_api_member(class, name, span, is_called);
            }
            return;
        }
        // Saved data and messages from the admin port have any members, but none that can be called.
        let is_closed = match &object.kind {
            ExprKind::Name(owner) if self.scope.local(&owner.text).is_some() => false,
            ExprKind::Name(owner) | ExprKind::Root(owner) => {
                self.names.sole_class(&owner.text).is_some() || self.names.enums.contains(&*owner.text)
            }
            _ => false,
        };
        let may_be_computed = self.names.has_computed_members && self.names.strings.contains(name);
        if (is_called || is_closed)
            && self.subject.is_complete
            && !(self.may_be_a_slot(name) || may_be_computed)
            && !self.native_members.contains(name)
        {
            self.fault(|walk| {
                let message = format!("nothing in the script or the API has a member `{name}`");
                let api = table().methods().iter().map(|method| method.name);
                let builtin = walk.subject.builtin_methods.iter().map(String::as_str);
                let found = Diagnostic::error(CODE, message).at(walk.place(span), "");
                offering(found, name, walk.defined_names().chain(api).chain(builtin))
            });
        }
    }

    /// Whether some object has the name, or a `_get` that may answer for it. Common libraries have one, which is
    /// taken to answer the script only for the names that the code has as strings.
    fn may_be_a_slot(&self, name: &str) -> bool {
        let names = self.names;
        let is_asked = names.has_own_getter || self.in_library || names.strings.contains(name);
        names.is_defined(name) || names.is_defined("_get") && is_asked
    }

    /// Whether the root table may have the name. A class of the API gets its own checks.
    fn is_in_root(&mut self, name: &'a str, span: Span) -> bool {
        self.names.is_global(name)
            || self.names.tested.contains(name)
            || self.check_api_class(name, span)
            || self.subject.globals.iter().any(|it| it == name)
            || self.names.has_computed_globals
            || !self.subject.is_complete
    }

    fn defined_names(&self) -> impl Iterator<Item = &'a str> {
        self.names
            .slots
            .iter()
            .filter(|(_, slot)| slot.is_defined)
            .map(|(&name, _)| name)
            .take(MAX_CANDIDATES)
    }

    fn undefined(&self, name: &str, span: Span, family: Option<&Family<'a>>) -> Diagnostic {
        let dialect = self.subject.dialect;
        let classes = table().classes().iter().filter(|class| class.audience.includes(dialect));
        let classes: Vec<_> = classes.map(|class| self.spell(class)).collect();
        let stem = name.strip_prefix("GS").or(name.strip_prefix("AI"));
        if stem.is_some_and(|stem| stem.starts_with(char::is_uppercase) && stem.contains(char::is_lowercase))
        {
            let found = Diagnostic::error("unknown-class", format!("there is no class `{name}`"));
            let known = classes.iter().map(String::as_str).chain(self.defined_names());
            // Code is often copied between AIs and Game Scripts.
            let respelt = format!("{}{}", dialect.role.prefix(), stem.unwrap_or_default());
            return offering(found.at(self.place(span), ""), &respelt, known);
        }
        let found = Diagnostic::error(CODE, format!("`{name}` is not defined")).at(self.place(span), "");
        if self.outer.iter().any(|scope| scope.local(name).is_some()) {
            return found
                .note("a function does not see the locals around it")
                .help(format!("pass it as an argument, or capture it with `function(...) : ({name}) {{`"));
        }
        let is_visible =
            |it: &&str| self.names.is_global(it) || family.is_none_or(|family| family.members.contains(it));
        let inherited = family.and_then(|it| it.api_base).into_iter().flat_map(members).map(|row| row.0);
        let known = self.defined_names().filter(is_visible).chain(self.scope.locals());
        let known = known
            .chain(inherited.map(|it| it as &str))
            .chain(self.subject.globals.iter().map(String::as_str));
        let found = offering(found, name, known.filter(|it| *it != name));
        match (&found.help, self.scope.class) {
            (None, Some(class)) => found.help(format!("declare it with `local`, or as a member of {class}")),
            (None, None) => found.help("declare a variable with `local`, or make a slot with `<-`"),
            _ => found,
        }
    }
}
