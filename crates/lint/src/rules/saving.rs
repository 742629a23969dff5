//! `save-without-load`: data that is saved and never comes back.

use coupler_diagnostics::Diagnostic;
use coupler_squirrel_syntax::ast::{ExprKind, Function, Stmt, StmtKind};
use coupler_squirrel_syntax::visit::{Visitor, walk_stmt};

use crate::Subject;
use crate::names::Names;

pub(crate) fn save_without_load(subject: &Subject, names: &Names) -> Option<Diagnostic> {
    // A base that is not known may have a `Load`.
    names.family(subject.main_class).filter(|_| subject.is_complete)?;
    let method = |name| names.lineage(subject.main_class).find_map(|(_, class)| class.members.get(name));
    let save = method("Save")?.as_ref().filter(|_| method("Load").is_none())?;
    let mut returns = Returns { has_data: false };
    returns.stmt(&save.function.body);
    returns.has_data.then(|| {
        Diagnostic::warning("save-without-load", format!("{} has Save() and no Load()", subject.main_class))
            .at(save.place.clone(), "")
            .note("after a savegame is loaded, the script starts afresh without what it saved")
            .help("add `function Load(version, data)`, and keep `data` for Start()")
    })
}

/// Scripts with nothing to save return `{}`, to keep the game from warning that they have no `Save`.
struct Returns {
    has_data: bool,
}

impl<'a> Visitor<'a> for Returns {
    fn stmt(&mut self, stmt: &'a Stmt) {
        if let StmtKind::Return(Some(value)) = &stmt.kind {
            self.has_data |= !matches!(&value.kind, ExprKind::Table(members) if members.is_empty());
        }
        walk_stmt(self, stmt);
    }

    fn function(&mut self, _: &'a Function) {}
}
