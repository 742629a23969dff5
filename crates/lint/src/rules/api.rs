//! `unknown-method`, `unknown-constant`, `unknown-class` and `newer-api`: names that the script's API lacks.

use coupler_diagnostics::{Diagnostic, Span, suggest};
use coupler_script_api::{ApiVersion, Audience, Class, Method, Role, Type, table};
use coupler_squirrel_syntax::ast::{Expr, ExprKind};

use crate::names::{Addition, api_class, members};
use crate::tree::{is_this, member};
use crate::walk::Walk;

impl<'a> Walk<'_, 'a> {
    /// The class of the API that an expression names, unless the script has taken that name for itself.
    pub(super) fn named_class(&self, expr: &Expr) -> Option<&'static Class> {
        let name = match &expr.kind {
            ExprKind::Name(name) if self.scope.local(&name.text).is_none() => name,
            ExprKind::Root(name) => name,
            _ => return None,
        };
        let class = api_class(&name.text, self.subject.dialect)?;
        (class.audience.includes(self.subject.dialect) && !self.names.is_global(&name.text)).then_some(class)
    }

    /// The class of the API that an expression is sure to give an instance of, unless it gives null.
    pub(crate) fn instance_of(&self, expr: &Expr) -> Option<&'static Class> {
        match &expr.kind {
            ExprKind::Name(name) => self.scope.local(&name.text)?.holds,
            ExprKind::Paren(inner) => self.instance_of(inner),
            ExprKind::Call(callee, _) => self.named_class(callee).or_else(|| {
                let (object, name, _) = member(callee)?;
                match self.api_method(self.named_class(object)?, name)?.returns? {
                    // These may be instances of a subclass.
                    Type::Instance("GSEvent" | "GSList") => None,
                    Type::Instance(class) => table().class(class),
                    _ => None,
                }
            }),
            _ => None,
        }
    }

    /// The class of the API in which a member of this object is looked up.
    pub(super) fn class_behind(&self, object: &Expr) -> Option<&'static Class> {
        self.named_class(object).or_else(|| self.instance_of(object))
    }

    /// The class of the API that `this` extends, if it has a member of this name and the script's classes do not.
    pub(super) fn inherited_from(&self, name: &str) -> Option<&'static Class> {
        let family = self.names.family(self.scope.class?)?;
        family
            .api_base
            .filter(|&base| !family.members.contains(name) && members(base).any(|row| row.0 == name))
    }

    pub(super) fn addition(&self, class: &'static Class, name: &'a str) -> Option<Addition> {
        table().lineage(class).find_map(|class| self.names.additions.get(&(class.name, name)).copied())
    }

    /// The method as the script has it, unless Squirrel code has replaced it.
    pub(super) fn api_method(&self, class: &'static Class, name: &str) -> Option<&'static Method> {
        let is_replaced =
            table().lineage(class).any(|it| self.names.additions.contains_key(&(it.name, name)));
        let mut methods = table().lineage(class).flat_map(|class| table().methods_of(class));
        methods.find(|it| it.name == name && it.audience.includes(self.subject.dialect) && !is_replaced)
    }

    /// The class and the name of the member of the API that a callee stands for.
    pub(super) fn api_callee(&self, callee: &'a Expr) -> Option<(&'static Class, &'a str)> {
        if let Some(class) = self.named_class(callee) {
            return Some((class, "constructor"));
        }
        match (&callee.kind, member(callee)) {
            (_, Some((object, name, _))) if is_this(object) => Some((self.inherited_from(name)?, name)),
            (_, Some((object, name, _))) => Some((self.class_behind(object)?, name)),
            (ExprKind::Name(name), _) if self.scope.local(&name.text).is_none() => {
                Some((self.inherited_from(&name.text)?, &name.text))
            }
            _ => None,
        }
    }

    pub(super) fn spell(&self, class: &Class) -> String {
        self.subject.dialect.role.spell(class.name)
    }

    pub(super) fn check_api_member(
        &mut self,
        class: &'static Class,
        name: &'a str,
        span: Span,
        is_called: bool,
    ) {
        let dialect = self.subject.dialect;
        if self.addition(class, name).is_some() || self.names.open_api_classes.contains(class.name) {
            return;
        }
        let rows = || members(class).filter(|row| row.0 == name).map(|row| row.1);
        let title = format!("{}.{name}", self.spell(class));
        if let Some(audience) = rows().find(|audience| audience.includes(dialect)) {
            // The class's own lateness has been reported.
            if audience.first > class.audience.first && !rows().any(|it| it.has_version(dialect.version)) {
                self.check_age(&title, audience, span);
            }
            return;
        }
        if self.subject.builtin_methods.iter().any(|it| it == name) || name == "constructor" {
            return;
        }
        if class.name == "GSText" && !is_called {
            return self.check_string_name(name, span);
        }
        self.fault(|walk| {
            let (code, what) = if is_called || name.contains(char::is_lowercase) {
                ("unknown-method", "method")
            } else {
                ("unknown-constant", "constant")
            };
            if let Some(audience) = rows().max_by_key(|it| (it.has_role(dialect.role), it.last)) {
                return walk.withheld(code, &title, audience, span);
            }
            let message = format!("{} has no {what} `{name}`", walk.spell(class));
            let mut found = Diagnostic::error(code, message).at(walk.place(span), "");
            found.help = walk
                .replacement(class, name, what == "method")
                .map(|other| format!("did you mean `{other}`?").into());
            found
        });
    }

    /// What was most likely meant by a member that does not exist.
    fn replacement(&self, class: &'static Class, name: &str, is_method: bool) -> Option<String> {
        let dialect = self.subject.dialect;
        let is_alike = |other: &&str| other.contains(char::is_lowercase) == is_method;
        let own = || members(class).filter(|row| row.1.includes(dialect)).map(|row| row.0).filter(is_alike);
        let lower = name.to_lowercase();
        let longer = || {
            own().filter(|it| lower.len() > 2 && it.to_lowercase().contains(&lower)).min_by_key(|it| it.len())
        };
        let shorter = || own().filter(|it| name.starts_with(it)).max_by_key(|it| it.len());
        let elsewhere = || {
            let has_it =
                |it: &&'static Class| members(it).any(|row| row.0 == name && row.1.includes(dialect));
            table().classes().iter().find(has_it).map(|other| format!("{}.{name}", self.spell(other)))
        };
        suggest(name, own()).or_else(longer).or_else(shorter).map(str::to_owned).or_else(elsewhere)
    }

    /// Checks a name that is spelt as a class of the API. Returns false if it is none in any version.
    pub(super) fn check_api_class(&mut self, name: &str, span: Span) -> bool {
        let dialect = self.subject.dialect;
        let Some(class) = api_class(name, dialect) else { return false };
        if class.audience.includes(dialect) {
            self.check_age(name, class.audience, span);
        } else {
            self.fault(|walk| walk.withheld("unknown-class", name, class.audience, span));
        }
        true
    }

    /// The error for something that other scripts have, and this one has not.
    fn withheld(&self, code: &'static str, title: &str, audience: Audience, span: Span) -> Diagnostic {
        let (role, version) = (self.subject.dialect.role, self.subject.dialect.version);
        let found = if !audience.has_role(role) {
            let others = if role == Role::Ai { "Game Scripts" } else { "AIs" };
            Diagnostic::error(code, format!("{title} is only for {others}"))
        } else if audience.first > version {
            self.too_new(title, audience)
        } else {
            Diagnostic::error(
                code,
                format!("{title} no longer exists: API {} was the last to have it", audience.last),
            )
        };
        found.at(self.place(span), "")
    }

    fn too_new(&self, title: &str, audience: Audience) -> Diagnostic {
        let (first, declared) = (audience.first, self.subject.dialect.version);
        Diagnostic::error(
            "newer-api",
            format!("{title} is new in API {first}, and the script declares {declared}"),
        )
        .help(format!("return \"{first}\" from GetAPIVersion() in info.nut"))
    }

    fn check_age(&mut self, title: &str, audience: Audience, span: Span) {
        let dialect = self.subject.dialect;
        // Before API 15, the table's versions are those of Game Scripts.
        let is_known = dialect.role == Role::GameScript || audience.first > ApiVersion::BASE;
        if audience.first > dialect.version && is_known && self.is_first_complaint(title) {
            self.flaw(|walk| {
                let note = "an older OpenTTD accepts the script, which then dies here";
                walk.too_new(title, audience).at(walk.place(span), "").note(note)
            });
        }
    }
}
