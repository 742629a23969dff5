//! The story book: pages, their elements, and clicks on their buttons.

use coupler_savegame::{Record, Result, Savegame};
use serde::{Deserialize, Serialize};

use super::{Board, Event, is_audience, saved_audience};
use crate::{CompanyId, Date, ScriptId, Text, TileIndex, VehicleId, World};

const MAX_ELEMENTS_PER_PAGE: usize = 128;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Story {
    pub pages: Board<Page>,
    pub elements: Board<Element>,
    next_page_order: u32,
    next_element_order: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Page {
    /// `None` for a page that every company can read.
    pub company: Option<CompanyId>,
    pub title: Option<Text>,
    /// -1 shows no date.
    pub date: Date,
    /// Later pages have higher numbers, whatever their IDs.
    pub order: u32,
    /// From top to bottom.
    pub elements: Vec<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Element {
    pub page: u32,
    pub kind: ElementKind,
    pub content: Content,
    pub order: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ElementKind {
    Text,
    Location,
    Goal,
    PushButton,
    TileButton,
    VehicleButton,
}

impl ElementKind {
    /// Reads one of the `SPET_` constants.
    pub fn from_number(number: u8) -> Option<Self> {
        let all =
            [Self::Text, Self::Location, Self::Goal, Self::PushButton, Self::TileButton, Self::VehicleButton];
        all.get(usize::from(number)).copied()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Content {
    /// A tile, a goal or a packed [`Button`], as the element's kind has it.
    pub reference: u32,
    /// A goal element shows the goal's text instead.
    pub text: Option<Text>,
}

/// How a button looks, and what it lets the player select.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Button {
    pub colour: u8,
    pub cursor: u8,
    pub vehicle_type: u8,
    pub flags: u8,
}

impl Button {
    pub fn unpack(reference: u32) -> Self {
        let [colour, cursor, vehicle_type, flags] = reference.to_le_bytes();
        Self { colour, cursor, vehicle_type, flags }
    }

    pub fn pack(self) -> u32 {
        u32::from_le_bytes([self.colour, self.cursor, self.vehicle_type, self.flags])
    }

    /// Whether the parts that such an element uses are in range. A button floats left or right, not both.
    pub fn suits(self, kind: ElementKind) -> bool {
        let has_cursor = kind == ElementKind::PushButton || self.cursor < 55;
        let has_vehicles = kind != ElementKind::VehicleButton || matches!(self.vehicle_type, 0..4 | 0xFF);
        self.colour < 16 && self.flags < 3 && has_cursor && has_vehicles
    }
}

/// What a player picked after clicking a button.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Selection {
    Nothing,
    Tile(TileIndex),
    Vehicle(VehicleId),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum StoryCommand {
    CreatePage {
        company: Option<CompanyId>,
        title: Option<Text>,
    },
    SetTitle(u32, Option<Text>),
    SetDate(u32, Date),
    /// Opens the page on its readers' screens, which the world does not have.
    Show(u32),
    RemovePage(u32),
    CreateElement {
        page: u32,
        kind: ElementKind,
        content: Content,
    },
    UpdateElement(u32, Content),
    RemoveElement(u32),
}

impl Content {
    /// Whether the tile or goal that it names exists. A page for everyone cannot show one company's goal.
    pub fn is_in_reach(&self, world: &World, script: ScriptId, page: u32, kind: ElementKind) -> bool {
        let is_private =
            || world.boards.story.pages.get(script, page).is_some_and(|page| page.company.is_some());
        match kind {
            ElementKind::Location => world.map().is_valid(TileIndex(self.reference)),
            ElementKind::Goal => world
                .boards
                .goals
                .get(script, self.reference)
                .is_some_and(|goal| goal.company.is_none() || is_private()),
            _ => true,
        }
    }

    fn is_allowed(&self, world: &World, script: ScriptId, page: u32, kind: ElementKind) -> bool {
        self.is_in_reach(world, script, page, kind)
            && match kind {
                ElementKind::Text | ElementKind::Location => self.text.is_some(),
                ElementKind::Goal => true,
                _ => Button::unpack(self.reference).suits(kind),
            }
    }
}

impl StoryCommand {
    pub(super) fn is_allowed(&self, world: &World, script: ScriptId) -> bool {
        let Story { pages, elements, .. } = &world.boards.story;
        match self {
            Self::CreatePage { company, .. } => pages.has_room() && is_audience(world, *company),
            Self::SetTitle(id, _) | Self::SetDate(id, _) | Self::Show(id) | Self::RemovePage(id) => {
                pages.get(script, *id).is_some()
            }
            Self::CreateElement { page, kind, content } => {
                elements.has_room()
                    && pages
                        .get(script, *page)
                        .is_some_and(|page| page.elements.len() < MAX_ELEMENTS_PER_PAGE)
                    && content.is_allowed(world, script, *page, *kind)
            }
            Self::UpdateElement(id, content) => elements
                .get(script, *id)
                .is_some_and(|it| content.is_allowed(world, script, it.page, it.kind)),
            Self::RemoveElement(id) => elements.get(script, *id).is_some(),
        }
    }

    pub(super) fn execute(self, story: &mut Story, script: ScriptId, today: Date) -> Option<u32> {
        match self {
            Self::CreatePage { company, title } => {
                let order = take_order(&mut story.next_page_order, story.pages.is_empty());
                return story
                    .pages
                    .add(Some(script), Page { company, title, date: today, order, elements: Vec::new() });
            }
            Self::SetTitle(id, title) => story.pages.change(id, |page| page.title = title),
            Self::SetDate(id, date) => story.pages.change(id, |page| page.date = date),
            Self::Show(_) => {}
            Self::RemovePage(id) => story.remove_page(id),
            Self::CreateElement { page, kind, content } => {
                let order = take_order(&mut story.next_element_order, story.elements.is_empty());
                let id = story.elements.add(Some(script), Element { page, kind, content, order })?;
                story.pages.change(page, |page| page.elements.push(id));
                return Some(id);
            }
            Self::UpdateElement(id, content) => {
                story.elements.change(id, |element| element.content = content)
            }
            Self::RemoveElement(id) => {
                let page = story.elements.remove(id)?.page;
                story.pages.change(page, |page| page.elements.retain(|&element| element != id));
            }
        }
        None
    }
}

/// The next sort value. The count starts again when nothing is left to sort.
fn take_order(next: &mut u32, is_first: bool) -> u32 {
    let order = if is_first { 0 } else { *next };
    *next = order.wrapping_add(1);
    order
}

/// The event for the owner of a button, if the company can click it and has selected what it asks for.
pub(super) fn click(world: &World, company: CompanyId, id: u32, selection: Selection) -> Option<Event> {
    let story = &world.boards.story;
    let (script, element) = story.elements.any(id)?;
    let is_readable = story.pages.any(element.page)?.1.company.is_none_or(|reader| reader == company);
    let fits = match (element.kind, selection) {
        (ElementKind::PushButton, Selection::Nothing) => true,
        (ElementKind::TileButton, Selection::Tile(tile)) => world.map().is_valid(tile),
        (ElementKind::VehicleButton, Selection::Vehicle(vehicle)) => {
            world.transport().vehicles.contains(vehicle)
        }
        _ => false,
    };
    let event = Event::ButtonClicked { script: script?, company, page: element.page, element: id, selection };
    (is_readable && fits).then_some(event)
}

impl Story {
    pub(super) fn remove_page(&mut self, id: u32) {
        for element in self.pages.remove(id).into_iter().flat_map(|page| page.elements) {
            self.elements.remove(element);
        }
    }

    pub(super) fn load(save: &Savegame) -> Result<Self> {
        let mut pages = Board::load(save, "STPA", Page::load)?;
        let elements = Board::load(save, "STPE", Element::load)?;
        let mut placed: Vec<_> =
            elements.all().map(|(id, _, element)| (element.order, id, element.page)).collect();
        placed.sort_unstable();
        for &(_, id, page) in &placed {
            pages.change(page, |page| page.elements.push(id));
        }
        pages.mark_as_saved();
        let next_page_order = pages.all().map(|(_, _, page)| page.order).max().unwrap_or(0).wrapping_add(1);
        let next_element_order = placed.last().map_or(0, |&(order, ..)| order.wrapping_add(1));
        Ok(Self { pages, elements, next_page_order, next_element_order })
    }
}

impl Page {
    fn load(record: &Record) -> Result<Self> {
        Ok(Self {
            company: saved_audience(record)?,
            title: Text::from_saved(&record.text("title")?),
            // Some versions store the date unsigned.
            date: Date(record.int::<i64>("date")? as i32),
            order: record.int("sort_value")?,
            elements: Vec::new(),
        })
    }
}

impl Element {
    fn load(record: &Record) -> Result<Self> {
        let kind = ElementKind::from_number(record.int("type")?);
        Ok(Self {
            page: record.int("page")?,
            kind: kind.ok_or_else(|| record.invalid("type", "is not a kind of story element"))?,
            content: Content {
                reference: record.int("referenced_id")?,
                text: Text::from_saved(&record.text("text")?),
            },
            order: record.int("sort_value")?,
        })
    }
}
