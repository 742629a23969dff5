//! The actions that bring text: Action 4, translations of other files, and messages to the player.

use super::{Loader, Result, Stage, State};
use crate::definitions::Changed;
use crate::reader::Reader;
use crate::text::{self, ANY_LANGUAGE, Key};
use crate::{Level, Message, Reason, TextId, feature};

/// In the language byte of Action 4: the ID is that of a text, not of a vehicle.
const GENERIC: u8 = 0x80;
/// The feature of texts that belong to none.
const NO_FEATURE: u8 = 0x48;
/// The number of a message that brings its own text.
const CUSTOM: u8 = 0xFF;

impl Loader {
    /// Action 4.
    pub(super) fn define_texts(&mut self, mut body: Reader<'_>) -> Result {
        let feature = body.byte()?;
        if feature != NO_FEATURE && !self.knows(feature) {
            return Ok(());
        }
        let [language, count] = body.array()?;
        let (is_generic, is_vehicle) = (language & GENERIC != 0, feature::is_vehicle(feature));
        let first = match feature {
            _ if is_generic => body.word()?,
            feature::TRAINS..=feature::AIRCRAFT | feature::BADGES => self.shifted(body.extended()?),
            _ => body.byte()?.into(),
        };
        let (format, user) = (self.grf().format, self.loaded.environment.language);
        for id in first..first.wrapping_add(count.into()) {
            if body.is_empty() {
                break;
            }
            let words = body.text();
            let key = match id {
                _ if is_vehicle && !is_generic => {
                    self.record(feature, id, Changed::Name);
                    Key::Vehicle(feature, id)
                }
                _ if is_vehicle => Key::Text(id),
                0xD000..0xD400 | 0xD800.. => Key::Text(id),
                0xC900..0xCA00 if self.name_house(id) => Key::Text(id),
                _ => continue,
            };
            self.grf().strings.add(key, language & !GENERIC, format, words, user);
        }
        Ok(())
    }

    /// Texts C9xx name the houses with those IDs, unless a property does. False if there is no such house.
    fn name_house(&mut self, id: u16) -> bool {
        let Some(&place) = self.own().defined.get(&(feature::HOUSES, id & 0xFF)) else { return false };
        self.loaded.houses[place].name.get_or_insert(TextId { grf: self.pass.origin.grf, id });
        true
    }

    /// Action 13.
    pub(super) fn translate(&mut self, mut body: Reader<'_>) -> Result {
        let Some(other) = self.ask(body.dword()?, u32::MAX) else { return Ok(()) };
        match self.progress[other].state {
            State::Active => {}
            State::Waiting => return Err(Reason::TranslatesLater(other)),
            _ => return Ok(()),
        }
        let language = if self.grf().format >= 8 { body.byte()? } else { ANY_LANGUAGE };
        let (count, first) = (u16::from(body.byte()?), body.word()?);
        let end = first.saturating_add(count);
        if !(first >= 0xD000 && end <= 0xD400 || first >= 0xD800 && end <= 0xE000) {
            return Ok(());
        }
        let user = self.loaded.environment.language;
        for id in first..end {
            let words = body.text();
            if !words.is_empty() {
                self.loaded.grfs[other].strings.add(Key::Text(id), language, 8, words, user);
            }
        }
        Ok(())
    }

    /// Action B.
    pub(super) fn message(&mut self, mut body: Reader<'_>) -> Result {
        let [severity, language, number] = body.array()?;
        let (sprite, user) = (self.pass.origin.sprite, self.loaded.environment.language);
        let is_early = self.stage == Stage::Initialisation && severity & 0x80 == 0;
        if is_early || !user.is_addressed(language, self.grf().format) {
            return Ok(());
        }
        let level = match severity & 0x7F {
            0 => Level::Notice,
            1 => Level::Warning,
            3 => Level::Fatal,
            _ => Level::Error,
        };
        let text = self.word(number, body);
        if let Some(text) = text.clone()
            && (self.own().heard.insert(sprite) || level == Level::Fatal)
        {
            self.grf().messages.push(Message { sprite, level, text });
        }
        if level == Level::Fatal { Err(Reason::Fatal(text.unwrap_or_default())) } else { Ok(()) }
    }

    /// `None` where the game shows nothing.
    fn word(&mut self, number: u8, mut body: Reader<'_>) -> Option<String> {
        if body.remaining() <= 1 {
            return None;
        }
        let custom = (number == CUSTOM).then(|| body.text());
        let detail = text::plain(body.text());
        let grf = self.grf();
        let values: Vec<u32> = body.rest().iter().take(2).map(|&it| grf.parameter(it)).collect();
        let file = &grf.file.filename;
        Some(match number {
            0x00 => format!("{file} needs TTDPatch {detail}, which is newer than the game claims to be"),
            0x01 => format!("{file} is made for the {detail} edition of Transport Tycoon"),
            0x02 => format!("{file} is meant for use with {detail}"),
            0x03 => format!("parameter {detail} of {file} cannot be {}", values.first().unwrap_or(&0)),
            0x04 => format!("{file} has to come before {detail} in the list"),
            0x05 => format!("{file} has to come after {detail} in the list"),
            0x06 => format!("{file} needs OpenTTD {detail} or later"),
            _ => text::message(custom?, &[file, &detail], &values),
        })
    }
}
