//! The few x86-64 instructions that are needed, as bytes. Operands have 64 bits unless a name says otherwise.

#[derive(Clone, Copy, PartialEq)]
pub(super) enum R {
    Rax,
    Rcx,
    Rdx,
    Rbx,
    Rsp,
    Rbp,
    Rsi,
    Rdi,
    R8,
    R9,
    R12 = 12,
    R13,
    R14,
    R15,
}

/// A register, or the memory at a distance from where one points.
#[derive(Clone, Copy)]
pub(super) struct Place(R, Option<i32>);

impl R {
    pub fn at(self, offset: usize) -> Place {
        self.plus(offset as i32)
    }

    pub fn plus(self, offset: i32) -> Place {
        Place(self, Some(offset))
    }
}

impl From<R> for Place {
    fn from(register: R) -> Self {
        Self(register, None)
    }
}

/// A state of the flags, by its code. `Below` and `Above` are without sign.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum If {
    Below = 2,
    NotBelow,
    Equal,
    NotEqual,
    NotAbove,
    Above,
    Less = 12,
    NotLess,
    NotGreater,
    Greater,
}

#[derive(Clone, Copy)]
pub(super) enum Alu {
    Add,
    Or,
    And = 4,
    Sub,
    Xor,
    Compare,
}

#[derive(Clone, Copy)]
pub(super) enum Shift {
    Left = 4,
    Right,
    RightSigned = 7,
}

/// The last two work on `rdx` and `rax` as one number with a sign.
#[derive(Clone, Copy)]
pub(super) enum Unary {
    Not = 2,
    Negate,
    Multiply = 5,
    Divide = 7,
}

#[derive(Clone, Copy)]
pub(super) enum FloatOp {
    Add = 0x58,
    Multiply = 0x59,
    Sub = 0x5C,
    Divide = 0x5E,
}

#[derive(Clone, Copy)]
pub(super) struct Label(usize);

/// A section, and an offset in it.
type Spot = (usize, usize);

/// Code that runs rarely goes to later sections, out of the way of the first.
#[derive(Default)]
pub(super) struct Assembler {
    sections: [Vec<u8>; 4],
    pub section: usize,
    labels: Vec<Option<Spot>>,
    /// Where each jump ends, and where it leads.
    jumps: Vec<(Spot, Label)>,
}

impl Assembler {
    fn bytes(&mut self, bytes: &[u8]) {
        self.sections[self.section].extend_from_slice(bytes);
    }

    fn here(&self) -> Spot {
        (self.section, self.sections[self.section].len())
    }

    fn encode(&mut self, is_wide: bool, opcode: &[u8], register: u8, place: impl Into<Place>) {
        let Place(base, offset) = place.into();
        let prefix = u8::from(is_wide) << 3 | register >> 3 << 2 | base as u8 >> 3;
        if prefix != 0 {
            self.bytes(&[0x40 | prefix]);
        }
        self.bytes(opcode);
        let (fields, base) = ((register & 7) << 3, base as u8 & 7);
        let Some(offset) = offset else { return self.bytes(&[0xC0 | fields | base]) };
        let width = if i8::try_from(offset).is_ok() { 1 } else { 4 };
        self.bytes(&[if width == 1 { 0x40 } else { 0x80 } | fields | base]);
        if base == R::Rsp as u8 {
            self.bytes(&[0x24]);
        }
        self.bytes(&offset.to_le_bytes()[..width]);
    }

    pub fn load(&mut self, to: R, from: impl Into<Place>) {
        self.encode(true, &[0x8B], to as u8, from);
    }

    pub fn load32(&mut self, to: R, from: impl Into<Place>) {
        self.encode(false, &[0x8B], to as u8, from);
    }

    pub fn load32_signed(&mut self, to: R, from: impl Into<Place>) {
        self.encode(true, &[0x63], to as u8, from);
    }

    pub fn load8(&mut self, to: R, from: impl Into<Place>) {
        self.encode(false, &[0x0F, 0xB6], to as u8, from);
    }

    pub fn load8_signed(&mut self, to: R, from: Place) {
        self.encode(true, &[0x0F, 0xBE], to as u8, from);
    }

    pub fn load_if(&mut self, condition: If, to: R, from: impl Into<Place>) {
        self.encode(true, &[0x0F, 0x40 | condition as u8], to as u8, from);
    }

    pub fn load_address(&mut self, to: R, of: Place) {
        self.encode(true, &[0x8D], to as u8, of);
    }

    /// Leaves the flags as they are.
    pub fn load_number(&mut self, to: R, number: u64) {
        let is_wide = number > u32::MAX.into();
        self.bytes(&[0x40 | u8::from(is_wide) << 3 | to as u8 >> 3, 0xB8 | to as u8 & 7]);
        self.bytes(&number.to_le_bytes()[..if is_wide { 8 } else { 4 }]);
    }

    /// Sets `rax` to 1 or 0.
    pub fn load_flag(&mut self, condition: If) {
        self.encode(false, &[0x0F, 0x90 | condition as u8], 0, R::Rax);
        self.load8(R::Rax, R::Rax);
    }

    pub fn store(&mut self, to: Place, from: R) {
        self.encode(true, &[0x89], from as u8, to);
    }

    pub fn store32(&mut self, to: Place, from: R) {
        self.encode(false, &[0x89], from as u8, to);
    }

    pub fn store_number(&mut self, to: Place, number: i32) {
        self.encode(true, &[0xC7], 0, to);
        self.bytes(&number.to_le_bytes());
    }

    pub fn store_number32(&mut self, to: Place, number: u32) {
        self.encode(false, &[0xC7], 0, to);
        self.bytes(&number.to_le_bytes());
    }

    pub fn alu(&mut self, op: Alu, to: R, with: impl Into<Place>) {
        self.encode(true, &[(op as u8) << 3 | 3], to as u8, with);
    }

    pub fn alu32(&mut self, op: Alu, to: R, with: impl Into<Place>) {
        self.encode(false, &[(op as u8) << 3 | 3], to as u8, with);
    }

    fn with_number(&mut self, is_wide: bool, op: Alu, to: impl Into<Place>, number: i32) {
        let is_short = i8::try_from(number).is_ok();
        self.encode(is_wide, &[if is_short { 0x83 } else { 0x81 }], op as u8, to);
        self.bytes(&number.to_le_bytes()[..if is_short { 1 } else { 4 }]);
    }

    pub fn alu_number(&mut self, op: Alu, to: impl Into<Place>, number: i32) {
        self.with_number(true, op, to, number);
    }

    pub fn compare(&mut self, place: impl Into<Place>, number: i32) {
        self.with_number(true, Alu::Compare, place, number);
    }

    pub fn compare32(&mut self, place: impl Into<Place>, number: u32) {
        self.with_number(false, Alu::Compare, place, number as i32);
    }

    pub fn compare8(&mut self, place: Place, number: u8) {
        self.encode(false, &[0x80], Alu::Compare as u8, place);
        self.bytes(&[number]);
    }

    pub fn multiply(&mut self, to: R, with: impl Into<Place>) {
        self.encode(true, &[0x0F, 0xAF], to as u8, with);
    }

    pub fn multiply_number(&mut self, to: R, from: R, number: i32) {
        self.encode(true, &[0x69], to as u8, from);
        self.bytes(&number.to_le_bytes());
    }

    pub fn unary(&mut self, op: Unary, register: R) {
        self.encode(true, &[0xF7], op as u8, register);
    }

    /// Fills `rdx` with the sign of `rax`.
    pub fn extend_sign(&mut self) {
        self.bytes(&[0x48, 0x99]);
    }

    pub fn shift(&mut self, op: Shift, register: R, bits: u32) {
        self.encode(true, &[0xC1], op as u8, register);
        self.bytes(&[bits as u8 & 63]);
    }

    pub fn shift_by_rcx(&mut self, op: Shift, register: R) {
        self.encode(true, &[0xD3], op as u8, register);
    }

    /// Floats are in the SSE registers 0 and 1.
    pub fn load_float(&mut self, to: u8, from: Place) {
        self.bytes(&[0xF3]);
        self.encode(false, &[0x0F, 0x10], to, from);
    }

    pub fn load_int_as_float(&mut self, to: u8, from: Place) {
        // Clearing the register first spares the wait for what it held.
        self.bytes(&[0x0F, 0x57, 0xC0 | to << 3 | to, 0xF3]);
        self.encode(true, &[0x0F, 0x2A], to, from);
    }

    /// What does not fit gives the lowest integer.
    pub fn load_float_as_int(&mut self, to: R, from: Place) {
        self.bytes(&[0xF3]);
        self.encode(true, &[0x0F, 0x2C], to as u8, from);
    }

    /// Changes float 0 by float 1.
    pub fn float_op(&mut self, op: FloatOp) {
        self.bytes(&[0xF3, 0x0F, op as u8, 0xC1]);
    }

    /// Sets `rax` to the bits of float 0.
    pub fn load_float_bits(&mut self) {
        self.bytes(&[0x66, 0x0F, 0x7E, 0xC0]);
    }

    /// Compares float 1 with float 0. Where there is no order, it is `Below`.
    pub fn compare_floats(&mut self) {
        self.bytes(&[0x0F, 0x2E, 0xC8]);
    }

    pub fn push(&mut self, register: R) {
        self.bytes(&[0x40 | register as u8 >> 3, 0x50 | register as u8 & 7]);
    }

    pub fn pop(&mut self, register: R) {
        self.bytes(&[0x40 | register as u8 >> 3, 0x58 | register as u8 & 7]);
    }

    pub fn label(&mut self) -> Label {
        self.labels.push(None);
        Label(self.labels.len() - 1)
    }

    pub fn bind(&mut self, label: Label) {
        self.labels[label.0] = Some(self.here());
    }

    fn transfer(&mut self, opcode: &[u8], to: Label) {
        self.bytes(opcode);
        self.bytes(&[0; 4]);
        self.jumps.push((self.here(), to));
    }

    pub fn jump(&mut self, to: Label) {
        self.transfer(&[0xE9], to);
    }

    pub fn jump_if(&mut self, condition: If, to: Label) {
        self.transfer(&[0x0F, 0x80 | condition as u8], to);
    }

    pub fn call(&mut self, to: Label) {
        self.transfer(&[0xE8], to);
    }

    pub fn jump_to_address(&mut self, address: impl Into<Place>) {
        self.encode(false, &[0xFF], 4, address);
    }

    pub fn call_address(&mut self, address: impl Into<Place>) {
        self.encode(false, &[0xFF], 2, address);
    }

    pub fn ret(&mut self) {
        self.bytes(&[0xC3]);
    }

    /// The code, and what tells the offset of a label in it.
    pub fn finish(self) -> (Vec<u8>, impl Fn(Label) -> usize) {
        let starts = [0, 1, 2, 3].map(|section| self.sections[..section].iter().map(Vec::len).sum::<usize>());
        let offset_of = move |label: Label| {
            let (section, offset) = self.labels[label.0].expect("every label that is used is bound");
            starts[section] + offset
        };
        let mut code = self.sections.concat();
        for ((section, offset), label) in self.jumps {
            let end = starts[section] + offset;
            code[end - 4..end].copy_from_slice(&(offset_of(label).wrapping_sub(end) as u32).to_le_bytes());
        }
        (code, offset_of)
    }
}
