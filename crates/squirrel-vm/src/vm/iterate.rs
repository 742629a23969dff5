//! `foreach`.

use super::{Host, Vm};
use crate::code::Reg;
use crate::value::{Meta, Status};
use crate::{Result, Value};

/// The next position, key and value of a container that holds its items itself, or none at its end.
#[inline(always)]
pub(super) fn next_item(container: &Value, position: &Value) -> Option<(i64, Value, Value)> {
    let index = if let Value::Int(index) = *position { index } else { 0 };
    let keyed = |(next, key, value)| (next as i64, key, value);
    match container {
        Value::Array(array) => array.at(index).map(|item| (index + 1, index.into(), item)),
        Value::Table(table) => table.next(index as usize).map(keyed),
        Value::Class(class) => class.next(index as usize).map(keyed),
        Value::Str(text) => text.at(index).map(|byte| (index + 1, index.into(), byte.into())),
        _ => None,
    }
}

impl Vm {
    pub(super) fn next_turn(
        &mut self,
        host: &mut dyn Host,
        container: Value,
        key: Reg,
        end: u32,
    ) -> Result<()> {
        let (value, position) = (key + 1, key + 2);
        match &container {
            Value::Array(_) | Value::Table(_) | Value::Class(_) | Value::Str(_) => {
                let Some((next, item_key, item)) = next_item(&container, &self.register(position)) else {
                    self.jump(end);
                    return Ok(());
                };
                self.write(key, item_key);
                self.write(value, item);
                self.write(position, next);
            }
            Value::Instance(_) => {
                let next = self.metamethod(host, &container, Meta::Next, &[self.register(position)])?;
                let next = next.ok_or_else(|| self.error("_nexti failed"))?;
                self.write(key, next.clone());
                self.write(position, next.clone());
                if next.is_null() {
                    self.jump(end);
                    return Ok(());
                }
                let item = self.get(host, &container, &next)?;
                self.write(value, item.ok_or_else(|| self.error("_nexti returned an invalid idx"))?);
            }
            Value::Generator(generator) if generator.status() == Status::Dead => {
                self.jump(end);
                return Ok(());
            }
            Value::Generator(generator) if generator.status() == Status::Suspended => {
                let index = self.register(position).to_int().map_or(0, |index| index.wrapping_add(1));
                self.write(key, index);
                self.write(position, index);
                return self.resume_generator(generator.clone(), self.index_of(value));
            }
            _ => return Err(self.error(format!("cannot iterate {}", container.type_name()))),
        }
        self.frame_mut().pc += 1;
        Ok(())
    }

    pub(super) fn after_turn(&mut self, generator: &Value, end: u32) {
        if matches!(generator, Value::Generator(generator) if generator.status() == Status::Dead) {
            self.jump(end);
        }
    }
}
