//! What the code of all operations is made of: checking tags, moving values with their counts, and handing over.
//!
//! A value on its way is in `rax`, with its tag in `rdx` unless that is known. Giving up a count uses `rdi`, and
//! preserves the other registers.

use std::mem::offset_of;

use super::Belongings;
use super::assembler::{Alu, Assembler, If, Label, Place, R};
use super::feedback::{Record, Tags};
use super::runtime::{self, Attempt, Exit, FUEL, REGS, RUN, Run, VM, WAY_OUT};
use crate::code::{Proto, Reg};
use crate::heap::COUNT;
use crate::value::Tag;
use crate::{Array, Instance, Table, Value, Vm, WeakRef};

/// The size of a value, and where it has its payload.
pub(super) const VALUE: usize = size_of::<Value>();
pub(super) const PAYLOAD: usize = 8;

/// Where objects have their parts.
pub(super) struct Layout {
    pub items: usize,
    pub slots: usize,
    pub keys: usize,
    pub delegate: usize,
    pub class: usize,
    pub fields: usize,
    pub target: usize,
}

pub(super) struct Writer<'a> {
    pub asm: Assembler,
    pub vm: &'a Vm,
    pub proto: &'a Proto,
    pub layout: Layout,
    pub belongings: Belongings,
    /// The types that each register of the frame can have at this point.
    pub facts: Vec<Tags>,
    /// For each register, the constant that was last loaded into it further up in the function. It is a guess.
    pub loaded: Vec<Option<u32>>,
    /// The operation that is being written, and how many of its block come after it.
    pub pc: u32,
    pub ahead: u32,
    pub record: Record,
    /// The register whose integer or boolean the operation before has left in `rax`, and the same for this one.
    pub in_rax: Option<Reg>,
    pub leaves_in_rax: Option<Reg>,
    /// The integer that the operation before has loaded.
    pub literal: Option<(Reg, i32)>,
    failure: Option<Label>,
    way_out: Label,
    free: Label,
}

pub(super) fn tag(register: impl Into<usize>) -> Place {
    REGS.at(register.into() * VALUE)
}

pub(super) fn payload(register: impl Into<usize>) -> Place {
    REGS.at(register.into() * VALUE + PAYLOAD)
}

pub(super) fn address<T>(of: &T) -> u64 {
    std::ptr::from_ref(of).expose_provenance() as u64
}

impl<'a> Writer<'a> {
    pub fn new(vm: &'a Vm, proto: &'a Proto) -> Self {
        let ([slots, keys, delegate], [class, fields]) = (Table::offsets(vm.heap()), Instance::offsets());
        let (items, target) = (Array::items_offset(), WeakRef::target_offset());
        let mut asm = Assembler::default();
        let (way_out, free) = (asm.label(), asm.label());
        let mut writer = Self {
            asm,
            vm,
            proto,
            layout: Layout { items, slots, keys, delegate, class, fields, target },
            belongings: Belongings::default(),
            facts: vec![Tags::ANY; proto.frame_size],
            loaded: vec![None; proto.frame_size],
            pc: 0,
            ahead: 0,
            record: Record::default(),
            in_rax: None,
            leaves_in_rax: None,
            literal: None,
            failure: None,
            way_out,
            free,
        };
        writer.aside_at(way_out, |w| {
            w.asm.load(R::Rsp, WAY_OUT);
            w.asm.ret();
        });
        writer.aside_at(free, |w| {
            // An odd number, which with the return address keeps the stack aligned.
            let saved = [R::Rax, R::Rcx, R::Rdx, R::Rsi, R::R8];
            saved.iter().for_each(|&register| w.asm.push(register));
            w.call_function(runtime::free as *const ());
            saved.iter().rev().for_each(|&register| w.asm.pop(register));
            w.asm.ret();
        });
        writer
    }

    pub fn begin_operation(&mut self, pc: u32, ahead: u32, record: Record) {
        (self.pc, self.ahead, self.record, self.failure) = (pc, ahead, record, None);
        self.in_rax = self.leaves_in_rax.take();
    }

    /// Writes code out of the way. It must end in a jump, and leave the facts as they are.
    pub fn aside_at(&mut self, label: Label, write: impl FnOnce(&mut Self)) {
        self.asm.section += 1;
        self.asm.bind(label);
        write(self);
        self.asm.section -= 1;
    }

    pub fn aside(&mut self, write: impl FnOnce(&mut Self)) -> Label {
        let label = self.asm.label();
        self.aside_at(label, write);
        label
    }

    /// Code that runs if the condition holds, which it rarely does.
    pub fn rarely(&mut self, condition: If, write: impl FnOnce(&mut Self)) {
        let back = self.asm.label();
        let detour = self.aside(|w| {
            write(w);
            w.asm.jump(back);
        });
        self.asm.jump_if(condition, detour);
        self.asm.bind(back);
    }

    pub fn unless(&mut self, condition: If, write: impl FnOnce(&mut Self)) {
        let after = self.asm.label();
        self.asm.jump_if(condition, after);
        write(self);
        self.asm.bind(after);
    }

    pub fn call_function(&mut self, function: *const ()) {
        self.asm.load_number(R::Rax, function.expose_provenance() as u64);
        self.asm.call_address(R::Rax);
    }

    /// Hands over before the operation at `pc`, and gives back what was paid in advance.
    pub fn exit_at(&mut self, exit: Exit, pc: u32, refund: u32) {
        self.asm.store_number32(RUN.at(offset_of!(Run, exit)), exit as u32);
        self.asm.store_number32(RUN.at(offset_of!(Run, pc)), pc);
        self.asm.alu_number(Alu::Add, FUEL, refund as i32);
        self.asm.jump(self.way_out);
    }

    /// Hands over before this operation, which must not have changed anything yet.
    pub fn exit(&mut self, exit: Exit) {
        self.exit_at(exit, self.pc, self.ahead + 1);
    }

    /// Where to go when a check fails.
    pub fn failure(&mut self) -> Label {
        let label = self.failure.unwrap_or_else(|| self.aside(|w| w.exit(Exit::Failed)));
        *self.failure.insert(label)
    }

    pub fn fail_if(&mut self, condition: If) {
        let failure = self.failure();
        self.asm.jump_if(condition, failure);
    }

    /// Calls [`runtime::step`] or [`runtime::call`], whose last argument is in `rcx`.
    pub fn call_helper(&mut self, helper: *const ()) {
        self.asm.load(R::Rdi, RUN);
        self.asm.load_address(R::Rsi, FUEL.plus(self.ahead as i32));
        self.asm.load_number(R::Rdx, self.pc.into());
        self.call_function(helper);
        self.asm.compare(R::Rdx, 0);
        self.asm.jump_if(If::Equal, self.way_out);
        self.asm.load(REGS, R::Rdx);
        self.asm.load(FUEL, R::Rax);
        if self.ahead > 0 {
            self.pay(self.pc + 1, self.ahead);
        }
    }

    /// Pays for so many operations from `pc` on, or hands over.
    pub fn pay(&mut self, pc: u32, ops: u32) {
        let short = self.aside(|w| w.exit_at(Exit::Step, pc, ops));
        self.asm.alu_number(Alu::Sub, FUEL, ops as i32);
        self.asm.jump_if(If::NotGreater, short);
    }

    /// Has a helper run the operation: its common case, or else `step` and then `after_step`. The caller sees to
    /// the facts.
    pub fn call_attempt(&mut self, after_step: impl FnOnce(&mut Self)) {
        self.asm.load(R::Rdi, VM);
        self.asm.load(R::Rsi, REGS);
        self.asm.load_number(R::Rdx, address(&self.proto.ops[self.pc as usize]));
        self.asm.load_number(R::Rcx, address(self.proto));
        self.call_function(runtime::attempt as *const ());
        self.asm.compare32(R::Rax, Attempt::Jumped as u32);
        self.rarely(If::Above, |w| {
            w.asm.load32(R::Rcx, R::Rax);
            w.call_helper(runtime::step as *const ());
            after_step(w);
        });
    }

    /// Native functions and metamethods use the registers past the frame, so nothing is known of those.
    pub fn fact(&self, register: impl Into<usize>) -> Tags {
        self.facts.get(register.into()).copied().unwrap_or(Tags::ANY)
    }

    /// Notes that a register has been written.
    pub fn wrote(&mut self, register: impl Into<usize>, tags: impl Into<Tags>) {
        let register = register.into();
        if register < self.facts.len() {
            (self.facts[register], self.loaded[register]) = (tags.into(), None);
        }
        self.leaves_in_rax.take_if(|&mut held| usize::from(held) == register);
    }

    /// The one type that a register is likely to have.
    pub fn likely(&self, register: Reg, seen: Tags) -> Option<Tag> {
        (self.fact(register) & seen).single()
    }

    pub fn expect(&mut self, register: Reg, expected: Tag) {
        if self.fact(register) != expected.into() {
            self.asm.compare(tag(register), expected as i32);
            self.fail_if(If::NotEqual);
            self.facts.get_mut(usize::from(register)).into_iter().for_each(|fact| *fact = expected.into());
        }
    }

    /// Takes a count of the value on its way.
    pub fn retain(&mut self, tags: Tags) {
        let add = |w: &mut Self| w.asm.alu_number(Alu::Add, R::Rax.at(COUNT), 1);
        if !tags.has(Tags::PLAIN) {
            add(self);
        } else if tags.has_objects() {
            self.asm.compare(R::Rdx, Tag::Str as i32);
            self.unless(If::Below, add);
        }
    }

    /// Gives up a count of the object in `rdi`.
    pub fn release(&mut self) {
        self.asm.alu_number(Alu::Sub, R::Rdi.at(COUNT), 1);
        self.rarely(If::Equal, |w| w.asm.call(w.free));
    }

    /// Runs `write` if a register holds an object.
    fn if_object(&mut self, register: usize, write: impl FnOnce(&mut Self)) {
        let tags = self.fact(register);
        if !tags.has(Tags::PLAIN) {
            write(self);
        } else if tags.has_objects() {
            self.asm.compare(tag(register), Tag::Str as i32);
            self.unless(If::Below, write);
        }
    }

    /// Gives up a register's count and gives it a new tag, so that only its payload is left to write. Nothing that
    /// runs when an object dies can see the registers.
    pub fn prepare(&mut self, register: Reg, tags: impl Into<Tags>) {
        let tags = tags.into();
        self.if_object(register.into(), |w| {
            w.asm.load(R::Rdi, payload(register));
            w.release();
        });
        if tags.single().is_none() || self.fact(register) != tags {
            self.store_tag(tag(register), tags);
        }
        self.wrote(register, tags);
    }

    pub fn store_tag(&mut self, to: Place, tags: Tags) {
        match tags.single() {
            Some(known) => self.asm.store_number(to, known as i32),
            None => self.asm.store(to, R::Rdx),
        }
    }

    /// Moves the value on its way into a register.
    pub fn put(&mut self, register: Reg, tags: impl Into<Tags>) {
        let tags = tags.into();
        self.prepare(register, tags);
        self.asm.store(payload(register), R::Rax);
    }

    /// The same for an integer, or a boolean that fills `rax`. It must be the operation's last use of `rax`.
    pub fn put_result(&mut self, register: Reg, tag: Tag) {
        self.put(register, tag);
        self.leaves_in_rax = Some(register);
    }

    /// Sets a register's value on its way, without a count.
    pub fn peek(&mut self, register: Reg) -> Tags {
        let tags = self.fact(register);
        self.asm.load(R::Rax, payload(register));
        if tags.single().is_none() {
            self.asm.load(R::Rdx, tag(register));
        }
        tags
    }

    pub fn get(&mut self, register: Reg) -> Tags {
        let tags = self.peek(register);
        self.retain(tags);
        tags
    }

    /// Sets a value on its way that lives as long as the code.
    pub fn get_constant(&mut self, value: &Value) -> Tags {
        self.asm.load_number(R::Rax, value.identity());
        self.retain(Tags::of(value));
        Tags::of(value)
    }

    pub fn copy(&mut self, dst: Reg, src: Reg) {
        if dst != src {
            let tags = self.get(src);
            self.put(dst, tags);
        }
    }

    /// Moves the value on its way to where `rsi` points. It uses `rcx`.
    pub fn put_in_slot(&mut self, tags: Tags) {
        self.asm.load(R::Rcx, R::Rsi.at(0));
        self.asm.load(R::Rdi, R::Rsi.at(PAYLOAD));
        self.store_tag(R::Rsi.at(0), tags);
        self.asm.store(R::Rsi.at(PAYLOAD), R::Rax);
        self.asm.compare(R::Rcx, Tag::Str as i32);
        self.unless(If::Below, Self::release);
    }

    /// Clears a register that holds an object. The caller sees to the facts.
    pub fn clear_object(&mut self, register: usize) {
        self.asm.load(R::Rdi, payload(register));
        self.asm.store_number(tag(register), Tag::Null as i32);
        self.release();
    }

    /// The same as [`Value::let_go`], for a frame that ends.
    pub fn let_go(&mut self, register: usize) {
        self.if_object(register, |w| w.clear_object(register));
    }
}
