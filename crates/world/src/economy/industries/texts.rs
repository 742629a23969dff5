//! What NewGRFs have to say about their industries: callbacks 37, 38 and 3A.

use coupler_newgrf::callbacks::Call;
use coupler_newgrf::{Argument, Arguments, TextId};

use super::callbacks::numbers::{CARGO_TEXT, Callback, FUNDING_TEXT, WINDOW_TEXT};
use super::callbacks::{About, evaluate};
use super::cargo_lists::{self, Side};
use crate::economy::{IndustryType, Trait};
use crate::{Calendar, CargoId, Date, IndustryId, World};

/// Results below this are texts, counted from D000.
const NO_TEXT: u16 = 0x400;
const FIRST_TEXT: u16 = 0xD000;
/// The registers that hold a text's arguments.
const ARGUMENTS: [u32; 6] = [0x100, 0x101, 0x102, 0x103, 0x104, 0x105];

/// The window that callback 37 is asked for.
#[derive(Clone, Copy)]
enum Window {
    Funding,
    Industry,
}

/// The texts of an industry's window, or of a type in the funding window.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct IndustryTexts {
    pub text: Option<String>,
    /// What follows each cargo's name.
    pub inputs: Vec<Option<String>>,
    pub outputs: Vec<Option<String>>,
}

impl About<'_> {
    /// Whether its NewGRF defines the text that a result stands for.
    pub fn has_text(&self, result: u16) -> bool {
        self.text(result, &[]).is_some()
    }

    fn text(&self, result: u16, arguments: &[u32]) -> Option<String> {
        let data = self.world.base_data();
        let name = |slot: Option<u8>| data.cargo(CargoId(slot?)).map(|cargo| cargo.name.clone());
        let mut show = |argument: Argument| {
            let worded = match argument {
                Argument::CargoName { slot } => name(slot),
                Argument::CargoAmount { slot, amount, has_name: true, .. } => {
                    name(slot).map(|it| format!("{amount} {it}"))
                }
                Argument::Date { days, .. } => Some(Calendar::Gregorian.split(Date(days as i32)).to_string()),
                _ => None,
            };
            worded.unwrap_or_else(|| argument.to_string())
        };
        let id = TextId { grf: self.source()?.grf, id: FIRST_TEXT + result };
        data.newgrfs()?.render(id, Arguments::Stack(arguments), &mut show)
    }

    fn wording(self, callback: Callback, var18: u32) -> Option<String> {
        let call = Call { callback: callback.number, var10: 0, var18 };
        let ask = || {
            evaluate(self, call.callback, |run| Ok((run.value(call)?, ARGUMENTS.map(|it| run.register(it)))))
        };
        let (result, arguments) = self.uses(callback).then(ask)??;
        let (is_for_cargo, is_old) = (callback == CARGO_TEXT, self.version() < 8);
        let text = match result? {
            result if is_for_cargo && is_old && result as u8 == 0xFF => return None,
            result @ ..NO_TEXT => result,
            NO_TEXT => return None,
            // These two ask that the amount be left out.
            0x401 if is_for_cargo && !is_old => return None,
            result @ 0x800..0xC00 if is_for_cargo && !is_old => result - 0x800,
            result => {
                self.unknown_result(callback, result);
                return None;
            }
        };
        self.text(text, &arguments).filter(|text| !text.trim().is_empty())
    }

    /// With the many-cargo flag the callback is told the cargo, and otherwise one of five slots.
    fn cargo_text(self, window: Window, side: Side, slot: u8, cargo: CargoId) -> Option<String> {
        let which = match side {
            _ if self.kind.has(Trait::ManyCargoes) => {
                let index = self.world.base_data().cargo_index(self.source()?.grf, cargo);
                // The game numbers the sides the other way round from the design.
                let is_design = cargo_lists::follows_design(self.world, self.kind);
                u32::from(index) << 16 | u32::from((side == Side::Input) != is_design)
            }
            _ if usize::from(slot) >= side.limit(self.kind) => return None,
            Side::Input => slot.into(),
            Side::Output => u32::from(slot) + 3,
        };
        let is_design =
            self.kind.has(Trait::ManyCargoes) && cargo_lists::follows_design(self.world, self.kind);
        self.wording(CARGO_TEXT, if is_design { which } else { (window as u32) << 8 | which })
    }
}

impl World {
    pub fn industry_texts(&self, id: IndustryId) -> Option<IndustryTexts> {
        let about = About::industry(self, id)?;
        let (industry, text) =
            (about.industry?, |side, slot, cargo| about.cargo_text(Window::Industry, side, slot, cargo));
        Some(IndustryTexts {
            text: about.wording(WINDOW_TEXT, 0),
            inputs: industry.inputs.iter().map(|it| text(Side::Input, it.slot, it.cargo)).collect(),
            outputs: industry.outputs.iter().map(|it| text(Side::Output, it.slot, it.cargo)).collect(),
        })
    }

    /// The cargoes are those of [`type_cargoes`](Self::type_cargoes).
    pub fn industry_type_texts(&self, kind: &IndustryType) -> IndustryTexts {
        let about = About::kind(self, kind);
        let [inputs, outputs] = [Side::Input, Side::Output].map(|side| {
            let slots = (0..).zip(cargo_lists::of_type(self, kind, side));
            slots
                .filter_map(|(slot, cargo)| Some(about.cargo_text(Window::Funding, side, slot, cargo?)))
                .collect()
        });
        IndustryTexts { text: about.wording(FUNDING_TEXT, 0), inputs, outputs }
    }
}
