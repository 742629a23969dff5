//! The arguments of the methods of `Test`, most of which are tables of named values.

use coupler_diagnostics::suggest;
use coupler_squirrel_vm::{Error, Result, Table, Value};
use coupler_world::boards::Site;
use coupler_world::{CargoId, CompanyId, IndustryId, TownId, World};

use super::bench::{Bench, fail, failure};
use super::values::show;
use crate::addon::{fatal, fit};

/// An argument, or one slot of one, with the name that messages give it.
#[derive(Clone)]
pub(super) struct Given(pub &'static str, pub Value);

/// The error for a name that is none of the `known` ones.
pub(super) fn unknown(message: String, name: &str, known: &[&str]) -> Error {
    let help = match suggest(name, known.iter().copied()) {
        Some(close) => format!("did you mean `{close}`?"),
        None if known.is_empty() => "there are none".to_owned(),
        None => format!("there are {}", known.join(", ")),
    };
    fatal(failure(message).help(help))
}

impl Given {
    pub fn new(name: &'static str, value: &Value) -> Self {
        Self(name, value.clone())
    }

    pub fn expected(&self, what: &str) -> Error {
        match &self.1 {
            Value::Null => fail(format!("`{}` is missing: it must be {what}", self.0)),
            other => fail(format!("`{}` must be {what}, and is {}", self.0, show(other))),
        }
    }

    /// `None` if it was left out.
    pub fn optional<T>(&self, read: impl FnOnce(&Self) -> Result<T>) -> Result<Option<T>> {
        (!self.1.is_null()).then(|| read(self)).transpose()
    }

    pub fn number<T: TryFrom<i64>>(&self) -> Result<T> {
        let Value::Int(number) = self.1 else { return Err(self.expected("an integer")) };
        T::try_from(number).map_err(|_| fail(format!("`{}` is out of range: {number}", self.0)))
    }

    pub fn text(&self) -> Result<String> {
        if let Value::Str(text) = &self.1 {
            Ok(text.to_text().into_owned())
        } else {
            Err(self.expected("a string"))
        }
    }

    /// A company that exists. If it is left out, the first.
    pub fn company(&self, world: &World) -> Result<CompanyId> {
        let company = self.optional(Self::number)?.map(CompanyId).or(world.companies().ids().next());
        let exists = |company: &CompanyId| world.companies().contains(*company);
        company.filter(exists).ok_or_else(|| {
            fatal(
                failure(format!("there is no company {}", company.unwrap_or_default()))
                    .help("Test.AddCompany() founds one"),
            )
        })
    }

    pub fn town(&self, world: &World) -> Result<TownId> {
        let town = TownId(self.number()?);
        Site::Town(town)
            .exists(world)
            .then_some(town)
            .ok_or_else(|| fail(format!("there is no town {}", town.0)))
    }

    pub fn industry(&self, world: &World) -> Result<IndustryId> {
        let id = IndustryId(self.number()?);
        Site::Industry(id)
            .exists(world)
            .then_some(id)
            .ok_or_else(|| fail(format!("there is no industry {}", id.0)))
    }

    /// A cargo by its label or its ID.
    pub fn cargo(&self, world: &World) -> Result<CargoId> {
        let cargoes = world.base_data().cargoes();
        let found = match &self.1 {
            Value::Int(id) => cargoes.iter().find(|cargo| i64::from(cargo.id) == *id),
            Value::Str(label) => {
                cargoes.iter().find(|cargo| cargo.label.eq_ignore_ascii_case(&label.to_text()))
            }
            _ => return Err(self.expected("a label such as \"PASS\", or a cargo's ID")),
        };
        found.map(|cargo| cargo.id).ok_or_else(|| {
            let labels: Vec<_> = cargoes.iter().map(|cargo| cargo.label.as_str()).collect();
            unknown(format!("there is no cargo {}", show(&self.1)), &self.text().unwrap_or_default(), &labels)
        })
    }

    /// The place of the script that has this name, short name or folder.
    pub fn script(&self, bench: &Bench) -> Result<usize> {
        let name = self.text()?;
        let fits = bench.session.states().filter_map(|state| Some((fit(&name, &state.info)?, state.index)));
        fits.min().map(|(_, index)| index).ok_or_else(|| {
            let names: Vec<_> = bench.session.states().map(|state| state.info.name.as_str()).collect();
            unknown(format!("there is no script `{name}`"), &name, &names)
        })
    }
}

/// A table of named values.
pub(super) struct Options(Table);

impl Options {
    /// Refuses a slot that is not one of `keys`, since a misspelt one would otherwise go unnoticed.
    pub fn new(value: &Value, keys: &[&str]) -> Result<Self> {
        let Value::Table(table) = value else {
            return Err(fail(format!("expected a table with {}, and got {}", keys.join(", "), show(value))));
        };
        for (key, _) in table.entries() {
            let name = if let Value::Str(name) = &key { name.to_text().into_owned() } else { show(&key) };
            if !keys.contains(&name.as_str()) {
                return Err(unknown(format!("there is no option `{name}`"), &name, keys));
            }
        }
        Ok(Self(table.clone()))
    }

    pub fn get(&self, name: &'static str) -> Given {
        let is_it =
            |(key, _): &(Value, Value)| matches!(key, Value::Str(key) if key.as_bytes() == name.as_bytes());
        Given(name, self.0.entries().into_iter().find(is_it).map(|(_, value)| value).unwrap_or_default())
    }

    /// The town or the industry that one of two slots gives.
    pub fn site(&self, world: &World, [town, industry]: [&'static str; 2]) -> Result<Option<Site>> {
        let as_town = self.get(town).optional(|it| it.town(world).map(Site::Town))?;
        let as_industry = self.get(industry).optional(|it| it.industry(world).map(Site::Industry))?;
        match (as_town, as_industry) {
            (Some(_), Some(_)) => Err(fail(format!("give `{town}` or `{industry}`, and not both"))),
            _ => Ok(as_town.or(as_industry)),
        }
    }
}
