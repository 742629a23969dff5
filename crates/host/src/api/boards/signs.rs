//! `GSSign` and `GSSignList`.

use coupler_world::boards::{Command, MAX_SIGN_CHARS, Sign, SignCommand};
use coupler_world::{Issuer, TileIndex};

use super::{COMPANY_INVALID, INVALID_ID, command, create};
use crate::bind::prelude::*;

/// What `GetOwner` answers for a sign of no company.
const OWNER_DEITY: u8 = 18;

pub(super) fn bind(b: &mut Bindings) {
    b.bind("GSSign.IsValidSign", |cx: &mut Ctx, id: u16| sign(cx, id).map(|_| true));
    b.bind("GSSign.GetName", |cx: &mut Ctx, id: u16| sign(cx, id).map(|sign| sign.name.clone()));
    b.bind_or("GSSign.GetLocation", -1, |cx: &mut Ctx, id: u16| sign(cx, id).map(|sign| sign.tile.0));
    b.bind_or("GSSign.GetOwner", COMPANY_INVALID, |cx: &mut Ctx, id: u16| {
        sign(cx, id).map(|sign| sign.owner.company().map_or(OWNER_DEITY, |company| company.0))
    });
    b.bind_or("GSSign.BuildSign", INVALID_ID, |cx: &mut Ctx, tile: u32, text: TextArg| {
        cx.require_deity_or_company()?;
        cx.require(cx.world.map().is_valid(TileIndex(tile)))?;
        let name = name(cx, &text)?;
        create(cx, Command::Sign(SignCommand::Build(TileIndex(tile), name)))
    });
    b.bind("GSSign.SetName", |cx: &mut Ctx, id: u16, text: TextArg| {
        require_sign(cx, id)?;
        let name = name(cx, &text)?;
        command(cx, Command::Sign(SignCommand::Rename(id.into(), name)))
    });
    b.bind("GSSign.RemoveSign", |cx: &mut Ctx, id: u16| {
        require_sign(cx, id)?;
        command(cx, Command::Sign(SignCommand::Remove(id.into())))
    });
    b.filtered_list("GSSignList", |cx: &mut Ctx| -> Answer<Vec<u32>> {
        let (viewer, signs) = (viewer(cx)?, &cx.world.boards().signs);
        Ok(signs.board().all().map(|(id, ..)| id).filter(|&id| signs.get(viewer, id).is_some()).collect())
    });
}

fn viewer(cx: &Ctx) -> Answer<Issuer> {
    cx.require_deity_or_company().map(|_| cx.issuer())
}

/// Asking about a missing sign sets no error.
fn sign<'c>(cx: &'c Ctx, id: u16) -> Answer<&'c Sign> {
    cx.world.boards().signs.get(viewer(cx)?, id.into()).ok_or(Stop::Declined)
}

fn require_sign(cx: &Ctx, id: u16) -> Answer<()> {
    viewer(cx)?;
    cx.require(sign(cx, id).is_ok())
}

/// A sign holds finished text, not a string with parameters.
fn name(cx: &mut Ctx, text: &TextArg) -> Answer<String> {
    let text = cx.required_text(text)?;
    let name = cx.render_name(&text, MAX_SIGN_CHARS)?;
    cx.require(!name.is_empty()).map(|()| name)
}
