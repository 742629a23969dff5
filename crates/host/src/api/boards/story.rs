//! `GSStoryPage` and its lists.

use coupler_world::boards::{Button, Command, Content, Element, ElementKind, Page, StoryCommand};
use coupler_world::{CompanyId, Date};

use super::{COMPANY_INVALID, INVALID_ID, audience, company_number, create};
use crate::bind::prelude::*;

pub(super) fn bind(b: &mut Bindings) {
    bind_pages(b);
    bind_elements(b);
    bind_buttons(b);
}

fn bind_pages(b: &mut Bindings) {
    b.bind("GSStoryPage.IsValidStoryPage", |cx: &mut Ctx, id: u32| page(cx, id).is_ok());
    b.bind_or("GSStoryPage.New", INVALID_ID, |cx: &mut Ctx, company: i32, title: TextArg| {
        cx.require_deity()?;
        let (company, title) = (audience(cx, company)?, cx.text(&title)?);
        create(cx, Command::Story(StoryCommand::CreatePage { company, title }))
    });
    b.bind_or("GSStoryPage.GetPageSortValue", 0, |cx: &mut Ctx, id: u32| {
        page(cx, id).map(|it| i64::from(it.order))
    });
    b.bind_or("GSStoryPage.GetCompany", COMPANY_INVALID, |cx: &mut Ctx, id: u32| {
        page(cx, id).map(|page| company_number(page.company))
    });
    b.bind_or("GSStoryPage.GetDate", -1, |cx: &mut Ctx, id: u32| deitys_page(cx, id).map(|page| page.date.0));
    b.bind("GSStoryPage.SetDate", |cx: &mut Ctx, id: u32, date: i32| {
        deitys_page(cx, id)?;
        command(cx, StoryCommand::SetDate(id, Date(date)))
    });
    b.bind("GSStoryPage.SetTitle", |cx: &mut Ctx, id: u32, title: TextArg| {
        deitys_page(cx, id)?;
        let title = cx.text(&title)?;
        command(cx, StoryCommand::SetTitle(id, title))
    });
    b.bind("GSStoryPage.Show", |cx: &mut Ctx, id: u32| {
        let reader = deitys_page(cx, id)?.company;
        let player = cx.world.companies().iter().find(|(_, company)| !company.is_ai).map(|(id, _)| id);
        if !cx.is_test_mode() && (reader.is_none() || reader == player) {
            cx.script.open_story_book = player;
        }
        command(cx, StoryCommand::Show(id))
    });
    b.bind("GSStoryPage.Remove", |cx: &mut Ctx, id: u32| {
        cx.require_deity()?;
        page(cx, id)?;
        command(cx, StoryCommand::RemovePage(id))
    });
    b.list("GSStoryPageList", |cx: &mut Ctx, company: u8| -> Vec<u32> {
        let pages = cx.world.boards().story.pages.of(cx.id());
        let readable =
            pages.filter(|(_, page)| page.company.is_none_or(|reader| reader == CompanyId(company)));
        readable.map(|(id, _)| id).collect()
    });
}

fn bind_elements(b: &mut Bindings) {
    b.bind("GSStoryPage.IsValidStoryPageElement", |cx: &mut Ctx, id: u32| element(cx, id).is_ok());
    b.bind("GSStoryPage.IsValidStoryPageElementType", |_: &mut Ctx, kind: u8| {
        ElementKind::from_number(kind).is_some()
    });
    b.bind_or(
        "GSStoryPage.NewElement",
        INVALID_ID,
        |cx: &mut Ctx, id: u32, kind: u8, reference: u32, text: TextArg| {
            cx.require_deity()?;
            page(cx, id)?;
            let kind = ElementKind::from_number(kind).ok_or(Stop::PRECONDITION)?;
            let content = content(cx, id, kind, reference, &text)?;
            create(cx, Command::Story(StoryCommand::CreateElement { page: id, kind, content }))
        },
    );
    b.bind("GSStoryPage.UpdateElement", |cx: &mut Ctx, id: u32, reference: u32, text: TextArg| {
        cx.require_deity()?;
        let &Element { page, kind, .. } = element(cx, id)?;
        let content = content(cx, page, kind, reference, &text)?;
        command(cx, StoryCommand::UpdateElement(id, content))
    });
    b.bind_or("GSStoryPage.GetPageElementSortValue", 0, |cx: &mut Ctx, id: u32| {
        element(cx, id).map(|element| i64::from(element.order))
    });
    b.bind("GSStoryPage.RemoveElement", |cx: &mut Ctx, id: u32| {
        cx.require_deity()?;
        element(cx, id)?;
        command(cx, StoryCommand::RemoveElement(id))
    });
    b.list("GSStoryPageElementList", |cx: &mut Ctx, id: u32| {
        page(cx, id).map(|page| page.elements.clone()).unwrap_or_default()
    });
}

fn bind_buttons(b: &mut Bindings) {
    let plain = Button::default();
    let is_valid = |button: Button| button.suits(ElementKind::VehicleButton);
    let reference = move |cx: &Ctx, button| cx.require(is_valid(button)).map(|()| button.pack());
    b.bind("GSStoryPage.IsValidStoryPageButtonColour", move |_: &mut Ctx, colour: u8| {
        is_valid(Button { colour, ..plain })
    });
    b.bind("GSStoryPage.IsValidStoryPageButtonFlags", move |_: &mut Ctx, flags: u8| {
        is_valid(Button { flags, ..plain })
    });
    b.bind("GSStoryPage.IsValidStoryPageButtonCursor", move |_: &mut Ctx, cursor: u8| {
        is_valid(Button { cursor, ..plain })
    });
    b.bind_or("GSStoryPage.MakePushButtonReference", -1, move |cx: &mut Ctx, colour: u8, flags: u8| {
        reference(cx, Button { colour, flags, ..plain })
    });
    b.bind_or(
        "GSStoryPage.MakeTileButtonReference",
        -1,
        move |cx: &mut Ctx, colour: u8, flags: u8, cursor: u8| {
            reference(cx, Button { colour, flags, cursor, ..plain })
        },
    );
    b.bind_or(
        "GSStoryPage.MakeVehicleButtonReference",
        -1,
        move |cx: &mut Ctx, colour: u8, flags: u8, cursor: u8, vehicle_type: u32| {
            let vehicle_type = vehicle_type.try_into().map_err(|_| Stop::PRECONDITION)?;
            reference(cx, Button { colour, flags, cursor, vehicle_type })
        },
    );
}

fn command(cx: &mut Ctx, command: StoryCommand) -> Answer<bool> {
    super::command(cx, Command::Story(command))
}

fn page<'c>(cx: &'c Ctx, id: u32) -> Answer<&'c Page> {
    cx.world.boards().story.pages.get(cx.id(), id).ok_or(Stop::PRECONDITION)
}

/// A page, for a method that looks at the ID first and at the mode second.
fn deitys_page<'c>(cx: &'c Ctx, id: u32) -> Answer<&'c Page> {
    let page = page(cx, id)?;
    cx.require_deity().map(|()| page)
}

fn element<'c>(cx: &'c Ctx, id: u32) -> Answer<&'c Element> {
    cx.world.boards().story.elements.get(cx.id(), id).ok_or(Stop::PRECONDITION)
}

fn content(cx: &mut Ctx, page: u32, kind: ElementKind, reference: u32, text: &TextArg) -> Answer<Content> {
    let content = match kind {
        ElementKind::Goal => Content { reference: reference & 0xFFFF, text: None },
        ElementKind::Text => Content { reference: 0, text: Some(cx.required_text(text)?) },
        _ => Content { reference, text: Some(cx.required_text(text)?) },
    };
    cx.require(content.is_in_reach(cx.world, cx.id(), page, kind)).map(|()| content)
}
