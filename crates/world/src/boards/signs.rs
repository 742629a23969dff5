//! Signs. Those that a script builds are its own, and players' signs are there for every script.

use coupler_savegame::{Record, Result, Savegame};
use serde::{Deserialize, Serialize};

use super::Board;
use crate::command::ensure;
use crate::{CompanyId, ErrorCode, Issuer, Map, Owner, Refusal, ScriptId, TileIndex, World};

pub const MAX_SIGN_CHARS: usize = 31;

/// Savegames place signs in sixteenths of a tile.
const STEPS_PER_TILE: i32 = 16;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sign {
    pub tile: TileIndex,
    pub name: String,
    /// Whose colour it has.
    pub owner: Owner,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum SignCommand {
    Build(TileIndex, String),
    Rename(u32, String),
    Remove(u32),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Signs(Board<Sign>);

impl Signs {
    /// The sign of that ID, if the issuer can see it. As in the game, a company's sign is seen only by
    /// those who act as that company. A player or an AI sees the signs of every script.
    pub fn get(&self, viewer: Issuer, id: u32) -> Option<&Sign> {
        let (builder, sign) = self.0.any(id)?;
        let is_players = builder.is_none() && sign.owner != Owner::Deity;
        let is_of_company = viewer.company.is_some_and(|company| sign.owner == Owner::Company(company));
        let sees_all_scripts = viewer.script.map_or(viewer.company.is_some(), |it| it.sees(builder));
        ((is_players || sees_all_scripts || builder == viewer.script)
            && (sign.owner == Owner::Deity || is_of_company))
            .then_some(sign)
    }

    /// Every sign with the script that built it.
    pub fn board(&self) -> &Board<Sign> {
        &self.0
    }

    /// A savegame does not say who built a company's sign, so those count as players'.
    pub(super) fn bequeath(&mut self, heir: ScriptId) {
        self.0.bequeath(heir, |sign| sign.owner == Owner::Deity);
    }

    /// The signs of a company that closes become nobody's, which hides them from scripts.
    pub(super) fn disown(&mut self, company: CompanyId) {
        for id in self.0.ids_where(|sign| sign.owner == Owner::Company(company)) {
            self.0.change(id, |sign| sign.owner = Owner::Nobody);
        }
    }

    pub(super) fn load(save: &Savegame, map: &Map) -> Result<Self> {
        let read = |record: &Record| {
            let along = |axis| Ok((record.int::<i32>(axis)? / STEPS_PER_TILE) as u32);
            Ok(Sign {
                tile: map
                    .index(along("x")?, along("y")?)
                    .ok_or_else(|| record.damaged("a sign is off the map"))?,
                name: Some(record.text("name")?)
                    .filter(|name| !name.is_empty())
                    .unwrap_or_else(|| "Sign".into()),
                owner: Owner::from_byte(record.int("owner")?),
            })
        };
        Board::load(save, "SIGN", read).map(Self)
    }
}

impl SignCommand {
    pub(super) fn check(&self, world: &World, issuer: Issuer) -> std::result::Result<(), Refusal> {
        let signs = &world.boards.signs;
        let fits = |name: &str| (1..=MAX_SIGN_CHARS).contains(&name.chars().count());
        let may_change = |id| signs.get(issuer, id).is_some_and(|sign| sign.owner == owner(issuer));
        let is_allowed = match self {
            Self::Build(tile, name) => {
                ensure(signs.0.has_room(), ErrorCode::TooManySigns)?;
                world.map().is_valid(*tile) && fits(name)
            }
            Self::Rename(id, name) => may_change(*id) && fits(name),
            Self::Remove(id) => may_change(*id),
        };
        ensure(is_allowed, ErrorCode::Unknown)
    }

    pub(super) fn execute(self, signs: &mut Signs, issuer: Issuer) -> Option<u32> {
        match self {
            Self::Build(tile, name) => {
                return signs.0.add(issuer.script, Sign { tile, name, owner: owner(issuer) });
            }
            Self::Rename(id, name) => signs.0.change(id, |sign| sign.name = name),
            Self::Remove(id) => _ = signs.0.remove(id),
        }
        None
    }
}

fn owner(issuer: Issuer) -> Owner {
    issuer.company.map_or(Owner::Deity, Owner::Company)
}
