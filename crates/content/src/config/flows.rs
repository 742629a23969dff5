//! The `[[flows]]` and `[[deliveries]]` of `coupler.toml`. What their names stand for is known only once there is a world.

use coupler_diagnostics::{Diagnostic, Place};

use super::Located;
use super::coupler_toml::{Key, Reader, Value, integer};

const KEYS: [&str; 6] = ["cargo", "from", "to", "amount", "company", "days"];
const DELIVERY_KEYS: [&str; 5] = ["tick", "cargo", "to", "amount", "company"];
const SITE: &str = "a name in quotes, or a table such as { town = 3 } or { industry = 12 }";

#[derive(Clone, Debug)]
pub struct Flow {
    /// A label or a name.
    pub cargo: Located<String>,
    pub from: Located<Site>,
    pub to: Located<Site>,
    pub amount: Located<u16>,
    /// `None` if the file leaves it out. The place is then the flow's.
    pub company: Located<Option<u16>>,
    pub days: Option<u16>,
}

/// Cargo that arrives once, from nowhere.
#[derive(Clone, Debug)]
pub struct Delivery {
    /// Of the world, counted from 1 at the start of the run.
    pub tick: u32,
    pub cargo: Located<String>,
    pub to: Located<Site>,
    pub amount: u16,
    pub company: Located<Option<u16>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SiteKind {
    Town,
    Industry,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Site {
    Numbered(SiteKind, u16),
    /// Without a kind it can be either.
    Named(Option<SiteKind>, String),
}

impl Reader<'_> {
    pub(super) fn flows(&self, list: &Value) -> Result<Vec<Flow>, Diagnostic> {
        let items = list.get_ref().as_array();
        let items = items.ok_or_else(|| self.expected("a list of flows, each under `[[flows]]`", list))?;
        items.iter().map(|item| self.flow(item)).collect()
    }

    fn flow(&self, item: &Value) -> Result<Flow, Diagnostic> {
        let table =
            item.get_ref().as_table().ok_or_else(|| self.expected("a flow, which is a table", item))?;
        if let Some(key) = table.keys().find(|key| !KEYS.contains(&key.get_ref().as_ref())) {
            return Err(self.unknown_key(key, &KEYS));
        }
        let needed = |key| {
            let missing = || self.expected(&format!("`{key}` in this flow"), item);
            table.get(key).ok_or_else(|| missing().help("a flow needs cargo, from, to and amount"))
        };
        let (cargo, amount, company) = (needed("cargo")?, needed("amount")?, table.get("company"));
        Ok(Flow {
            cargo: self.cargo(cargo)?,
            from: self.site(needed("from")?)?,
            to: self.site(needed("to")?)?,
            amount: self.located(self.number(amount)?, amount),
            company: self.located(company.map(|it| self.number(it)).transpose()?, company.unwrap_or(item)),
            days: table.get("days").map(|days| self.number(days)).transpose()?,
        })
    }

    pub(super) fn deliveries(&self, list: &Value) -> Result<Vec<Delivery>, Diagnostic> {
        let items = list.get_ref().as_array();
        let items = items.ok_or_else(|| self.expected("a list, each of it under `[[deliveries]]`", list))?;
        items.iter().map(|item| self.delivery(item)).collect()
    }

    fn delivery(&self, item: &Value) -> Result<Delivery, Diagnostic> {
        let table =
            item.get_ref().as_table().ok_or_else(|| self.expected("a delivery, which is a table", item))?;
        if let Some(key) = table.keys().find(|key| !DELIVERY_KEYS.contains(&key.get_ref().as_ref())) {
            return Err(self.unknown_key(key, &DELIVERY_KEYS));
        }
        let needed = |key| {
            let missing = || self.expected(&format!("`{key}` in this delivery"), item);
            table.get(key).ok_or_else(|| missing().help("a delivery needs tick, cargo, to and amount"))
        };
        let (tick, company) = (needed("tick")?, table.get("company"));
        let number = integer(tick).and_then(|number| u32::try_from(number).ok()).filter(|&number| number > 0);
        Ok(Delivery {
            tick: number.ok_or_else(|| self.expected("a whole number from 1 to 4294967295", tick))?,
            cargo: self.cargo(needed("cargo")?)?,
            to: self.site(needed("to")?)?,
            amount: self.number(needed("amount")?)?,
            company: self.located(company.map(|it| self.number(it)).transpose()?, company.unwrap_or(item)),
        })
    }

    fn cargo(&self, value: &Value) -> Result<Located<String>, Diagnostic> {
        let label =
            value.get_ref().as_str().ok_or_else(|| self.expected("a label such as \"COAL\"", value))?;
        Ok(self.located(label.to_owned(), value))
    }

    fn site(&self, value: &Value) -> Result<Located<Site>, Diagnostic> {
        let site = match (value.get_ref().as_str(), value.get_ref().as_table()) {
            (Some(name), _) => Some(Site::Named(None, name.into())),
            (_, Some(table)) if table.len() == 1 => {
                table.iter().next().map(|(key, which)| self.site_of_kind(key, which)).transpose()?
            }
            _ => None,
        };
        Ok(self.located(site.ok_or_else(|| self.expected(SITE, value))?, value))
    }

    fn site_of_kind(&self, key: &Key, which: &Value) -> Result<Site, Diagnostic> {
        let kind = match key.get_ref().as_ref() {
            "town" => SiteKind::Town,
            "industry" => SiteKind::Industry,
            _ => return Err(self.unknown_key(key, &["town", "industry"])),
        };
        Ok(match which.get_ref().as_str() {
            Some(name) => Site::Named(Some(kind), name.into()),
            None => Site::Numbered(kind, self.number(which)?),
        })
    }

    fn number(&self, value: &Value) -> Result<u16, Diagnostic> {
        let number = integer(value).and_then(|number| number.try_into().ok());
        number.ok_or_else(|| self.expected("a whole number from 0 to 65535", value))
    }

    fn located<T>(&self, value: T, at: &Value) -> Located<T> {
        Located { value, place: Some(Place::new(self.source, at.span())) }
    }
}
