//! Where a member's files go in the bundle, and in which order they are loaded.

use std::collections::BTreeMap;

use coupler_diagnostics::Span;
use coupler_squirrel_syntax::ast::{Expr, ExprKind, Literal};
use coupler_squirrel_syntax::visit::{Visitor, walk_expr};

use super::{File, Member};

/// A file of a member or of one of its libraries.
pub struct Unit<'a> {
    pub file: &'a File,
    /// That of its package, from the top of the bundle.
    pub folder: String,
    /// From that folder.
    pub path: String,
    /// Whether `import` runs it, inside a class.
    pub starts_library: bool,
    /// What becomes of the argument of each `require` that has to change.
    pub requires: BTreeMap<Span, Required>,
}

pub enum Required {
    Path(String),
    Computed,
}

impl Unit<'_> {
    pub fn output_path(&self) -> String {
        format!("{}/{}", self.folder, self.path)
    }

    /// The twins of functions that lie `depth` deep in others. They keep their line numbers, so each depth needs
    /// a file. It stands beside the original, since `require` starts from the calling file.
    pub fn twin_path(&self, depth: usize) -> String {
        let (folders, name) = self.path.split_at(self.path.rfind('/').map_or(0, |slash| slash + 1));
        format!("{}/{folders}coupler-twins-{}.{name}", self.folder, depth + 1)
    }
}

pub fn member_folder(member: &Member) -> String {
    format!("members/{}", member.key)
}

pub fn library_folder(member: &Member, library: usize) -> String {
    format!("{}/libraries/{}", member_folder(member), library + 1)
}

/// Every file, in the order in which the game compiles them if each `require` and `import` runs where it stands.
pub fn units(member: &Member) -> Vec<Unit<'_>> {
    let mut packages = vec![Package::new(&member.files, format!("{}/script", member_folder(member)))];
    let libraries = member.libraries.iter().enumerate();
    packages.extend(libraries.map(|(index, it)| Package::new(&it.files, library_folder(member, index))));

    let every_file = packages.iter().enumerate();
    let every_file =
        every_file.flat_map(|(at, package)| (0..package.files.len()).map(move |file| (at, file)));
    let mut pending: Vec<_> = every_file.rev().chain(packages[0].main().map(|main| (0, main))).collect();
    let mut is_done: Vec<_> = packages.iter().map(|package| vec![false; package.files.len()]).collect();
    let mut units = Vec::new();
    while let Some((at, index)) = pending.pop() {
        if std::mem::replace(&mut is_done[at][index], true) {
            continue;
        }
        let package = &packages[at];
        pending.extend(package.loads[index].iter().rev().filter_map(|load| match load {
            Load::File(_, path) => Some((at, package.find(index, path)?)),
            Load::Library(name) => {
                let library =
                    1 + member.libraries.iter().position(|it| it.name.eq_ignore_ascii_case(name))?;
                Some((library, packages[library].main()?))
            }
            Load::Computed(_) => None,
        }));
        units.push(package.unit(index, at > 0));
    }
    units
}

enum Load {
    File(Span, String),
    Computed(Span),
    Library(String),
}

struct Package<'a> {
    files: &'a [File],
    folder: String,
    /// What each file loads.
    loads: Vec<Vec<Load>>,
    by_lower_path: BTreeMap<String, usize>,
    /// A computed path may be in any letter case, so the runtime and the files both use the lower one.
    is_lower_case: bool,
}

impl<'a> Package<'a> {
    fn new(files: &'a [File], folder: String) -> Self {
        let loads_of = |file: &File| {
            let mut finder = Loads(Vec::new());
            file.tree.body.iter().for_each(|stmt| finder.stmt(stmt));
            finder.0
        };
        let loads: Vec<_> = files.iter().map(loads_of).collect();
        Self {
            files,
            folder,
            is_lower_case: loads.iter().flatten().any(|load| matches!(load, Load::Computed(_))),
            by_lower_path: files.iter().map(|file| file.path.to_ascii_lowercase()).zip(0..).collect(),
            loads,
        }
    }

    fn main(&self) -> Option<usize> {
        self.by_lower_path.get("main.nut").copied()
    }

    /// The file that `require(path)` means in the file `from`.
    fn find(&self, from: usize, path: &str) -> Option<usize> {
        let mut parts: Vec<_> = self.files[from].path.split('/').collect();
        parts.pop();
        for part in path.split(['/', '\\']) {
            match part {
                "" | "." => {}
                ".." => _ = parts.pop()?,
                _ => parts.push(part),
            }
        }
        self.by_lower_path.get(&parts.join("/").to_ascii_lowercase()).copied()
    }

    fn path(&self, index: usize) -> String {
        let (path, lower) = (&self.files[index].path, self.files[index].path.to_ascii_lowercase());
        if matches!(lower.rsplit('/').next(), Some("info.nut" | "library.nut")) {
            // The game would list it as an add-on of its own.
            format!("{}-file.nut", lower.trim_end_matches(".nut"))
        } else if self.is_lower_case || lower == "main.nut" {
            lower
        } else {
            path.clone()
        }
    }

    fn unit(&self, index: usize, is_library: bool) -> Unit<'a> {
        let path = self.path(index);
        let change = |load: &Load| match load {
            Load::File(span, written) => {
                let exact = relative(&path, &self.path(self.find(index, written)?));
                (exact != *written).then_some((*span, Required::Path(exact)))
            }
            Load::Computed(span) => Some((*span, Required::Computed)),
            Load::Library(_) => None,
        };
        Unit {
            file: &self.files[index],
            folder: self.folder.clone(),
            starts_library: is_library && self.main() == Some(index),
            requires: self.loads[index].iter().filter_map(change).collect(),
            path,
        }
    }
}

/// The path from the folder of one file to another file.
fn relative(from: &str, to: &str) -> String {
    let (from, to): (Vec<_>, Vec<_>) = (from.split('/').collect(), to.split('/').collect());
    let folders = from.len() - 1;
    let common = from[..folders].iter().zip(&to[..to.len() - 1]).take_while(|(a, b)| a == b).count();
    "../".repeat(folders - common) + &to[common..].join("/")
}

struct Loads(Vec<Load>);

impl Visitor<'_> for Loads {
    fn expr(&mut self, expr: &Expr) {
        if let ExprKind::Call(callee, args) = &expr.kind
            && let ExprKind::Name(name) | ExprKind::Root(name) = &callee.kind
            && let Some(first) = args.first()
        {
            let text = match &first.kind {
                ExprKind::Literal(Literal::Str(text)) => Some(String::from_utf8_lossy(text).into_owned()),
                _ => None,
            };
            self.0.extend(match (&*name.text, args.len(), text) {
                ("require", 1, Some(path)) => Some(Load::File(first.span, path)),
                ("require", 1, None) => Some(Load::Computed(first.span)),
                ("import", 3, Some(library)) => Some(Load::Library(library)),
                _ => None,
            });
        }
        walk_expr(self, expr);
    }
}
