//! Code for operators on numbers, and for `==`.

use coupler_squirrel_syntax::ast::{BinaryOp, UnaryOp};

use super::assembler::{Alu, FloatOp, If, R, Shift, Unary};
use super::feedback::Tags;
use super::writer::{Writer, payload, tag};
use crate::code::{Change, Operand, Reg};
use crate::value::Tag;

/// The right operand of arithmetic on integers.
#[derive(Clone, Copy)]
pub(super) enum Integer {
    Literal(i32),
    Register(Reg),
}

fn order(op: BinaryOp) -> Option<If> {
    Some(match op {
        BinaryOp::Lt => If::Less,
        BinaryOp::Le => If::NotGreater,
        BinaryOp::Gt => If::Greater,
        BinaryOp::Ge => If::NotLess,
        _ => return None,
    })
}

impl Writer<'_> {
    /// Checks that a register holds an integer.
    pub fn integer(&mut self, register: Reg) -> Integer {
        self.expect(register, Tag::Int);
        match self.literal {
            Some((loaded, value)) if loaded == register => Integer::Literal(value),
            _ => Integer::Register(register),
        }
    }

    /// The same, and loads it into `rax`.
    pub fn load_integer(&mut self, register: Reg) {
        self.expect(register, Tag::Int);
        if self.in_rax != Some(register) {
            self.asm.load(R::Rax, payload(register));
        }
    }

    fn alu(&mut self, op: Alu, with: Integer) {
        match with {
            Integer::Literal(value) => self.asm.alu_number(op, R::Rax, value),
            Integer::Register(register) => self.asm.alu(op, R::Rax, payload(register)),
        }
    }

    fn load_rcx(&mut self, value: Integer) {
        match value {
            Integer::Literal(value) => self.asm.load_number(R::Rcx, i64::from(value) as u64),
            Integer::Register(register) => self.asm.load(R::Rcx, payload(register)),
        }
    }

    fn shift(&mut self, op: Shift, by: Integer) {
        if let Integer::Literal(bits) = by {
            return self.asm.shift(op, R::Rax, bits as u32);
        }
        self.load_rcx(by);
        self.asm.shift_by_rcx(op, R::Rax);
    }

    /// Changes `rax` by an arithmetic operator. It uses `rcx` and `rdx`, and may fail.
    pub fn calculate(&mut self, op: BinaryOp, with: Integer) {
        match (op, with) {
            (BinaryOp::Add, _) => self.alu(Alu::Add, with),
            (BinaryOp::Sub, _) => self.alu(Alu::Sub, with),
            (BinaryOp::BitAnd, _) => self.alu(Alu::And, with),
            (BinaryOp::BitOr, _) => self.alu(Alu::Or, with),
            (BinaryOp::BitXor, _) => self.alu(Alu::Xor, with),
            (BinaryOp::ShiftLeft, _) => self.shift(Shift::Left, with),
            (BinaryOp::ShiftRight, _) => self.shift(Shift::RightSigned, with),
            (BinaryOp::ShiftRightUnsigned, _) => self.shift(Shift::Right, with),
            (BinaryOp::Mul, Integer::Literal(value)) => self.asm.multiply_number(R::Rax, R::Rax, value),
            (BinaryOp::Mul, Integer::Register(register)) => self.asm.multiply(R::Rax, payload(register)),
            (BinaryOp::Div | BinaryOp::Mod, Integer::Literal(divisor @ 2..)) => {
                self.asm.load(R::Rcx, R::Rax);
                self.divide_by(divisor);
                if op == BinaryOp::Mod {
                    self.asm.multiply_number(R::Rax, R::Rax, -divisor);
                    self.asm.alu(Alu::Add, R::Rax, R::Rcx);
                }
            }
            (BinaryOp::Div | BinaryOp::Mod, _) => {
                // 0 throws, and -1 can overflow.
                self.load_rcx(with);
                self.asm.load_address(R::Rdx, R::Rcx.plus(1));
                self.asm.compare(R::Rdx, 1);
                self.fail_if(If::NotAbove);
                self.asm.extend_sign();
                self.asm.unary(Unary::Divide, R::Rcx);
                if op == BinaryOp::Mod {
                    self.asm.load(R::Rax, R::Rdx);
                }
            }
            _ => unreachable!("{op:?} is no arithmetic"),
        }
    }

    /// Divides `rax`, of which `rcx` is a copy, towards zero. Other divisors than powers of two become a product
    /// with their rounded-up reciprocal (Granlund and Montgomery's method).
    fn divide_by(&mut self, divisor: i32) {
        let bits = (divisor as u32).next_power_of_two().ilog2();
        if divisor == 1 << bits {
            self.asm.alu_number(Alu::Add, R::Rax, divisor - 1);
            self.asm.compare(R::Rcx, 0);
            self.asm.load_if(If::NotLess, R::Rax, R::Rcx);
            return self.asm.shift(Shift::RightSigned, R::Rax, bits);
        }
        self.asm.load_number(R::Rdx, ((1u128 << (63 + bits)) / divisor as u128 + 1) as u64);
        self.asm.unary(Unary::Multiply, R::Rdx);
        self.asm.alu(Alu::Add, R::Rdx, R::Rcx);
        self.asm.shift(Shift::RightSigned, R::Rdx, bits - 1);
        self.asm.load(R::Rax, R::Rcx);
        self.asm.shift(Shift::Right, R::Rax, 63);
        self.asm.alu(Alu::Add, R::Rax, R::Rdx);
    }

    /// The types of two operands, if each has always been the same kind of number.
    fn numbers(&self, left: Reg, right: Reg) -> Option<[Tag; 2]> {
        let kinds = [self.likely(left, self.record.seen.left)?, self.likely(right, self.record.seen.right)?];
        kinds.iter().all(|kind| matches!(kind, Tag::Int | Tag::Float)).then_some(kinds)
    }

    pub fn load_float(&mut self, to: u8, register: Reg, kind: Tag) {
        self.expect(register, kind);
        match kind {
            Tag::Int => self.asm.load_int_as_float(to, payload(register)),
            _ => self.asm.load_float(to, payload(register)),
        }
    }

    /// Leaves the result of arithmetic in `rax`, and returns its type.
    fn arithmetic(&mut self, op: BinaryOp, left: Reg, right: Reg) -> Option<Tag> {
        let kinds = self.numbers(left, right)?;
        if kinds == [Tag::Int; 2] {
            let commutes = matches!(
                op,
                BinaryOp::Add | BinaryOp::Mul | BinaryOp::BitAnd | BinaryOp::BitOr | BinaryOp::BitXor
            );
            let (left, right) =
                if commutes && self.in_rax == Some(right) { (right, left) } else { (left, right) };
            let with = self.integer(right);
            self.load_integer(left);
            self.calculate(op, with);
            return Some(Tag::Int);
        }
        let op = match op {
            BinaryOp::Add => FloatOp::Add,
            BinaryOp::Sub => FloatOp::Sub,
            BinaryOp::Mul => FloatOp::Multiply,
            BinaryOp::Div => FloatOp::Divide,
            _ => return None,
        };
        self.load_float(0, left, kinds[0]);
        self.load_float(1, right, kinds[1]);
        self.asm.float_op(op);
        self.asm.load_float_bits();
        Some(Tag::Float)
    }

    pub fn put_number(&mut self, register: Reg, kind: Tag) {
        if kind == Tag::Int { self.put_result(register, kind) } else { self.put(register, kind) }
    }

    pub fn binary(&mut self, op: BinaryOp, dst: Reg, left: Reg, right: Reg) -> Option<()> {
        if matches!(op, BinaryOp::Eq | BinaryOp::Ne | BinaryOp::In | BinaryOp::InstanceOf) {
            return None;
        }
        let Some(condition) = order(op) else {
            let kind = self.arithmetic(op, left, right)?;
            self.put_number(dst, kind);
            return Some(());
        };
        match self.numbers(left, right)? {
            [Tag::Int, Tag::Int] => {
                let with = self.integer(right);
                self.load_integer(left);
                self.alu(Alu::Compare, with);
                self.asm.load_flag(condition);
            }
            kinds => self.compare_floats(op, [left, right], kinds),
        }
        self.put_result(dst, Tag::Bool);
        Some(())
    }

    /// Two floats are equal if their bits are, and one that is neither equal nor below counts as above.
    fn compare_floats(&mut self, op: BinaryOp, [left, right]: [Reg; 2], kinds: [Tag; 2]) {
        self.load_float(0, left, kinds[0]);
        self.load_float(1, right, kinds[1]);
        self.asm.compare_floats();
        let (or_equal, is_mixed) = (matches!(op, BinaryOp::Le | BinaryOp::Gt), kinds[0] != kinds[1]);
        self.asm.load_flag(if or_equal && is_mixed { If::NotBelow } else { If::Above });
        if or_equal && !is_mixed {
            self.asm.load(R::Rdx, R::Rax);
            self.asm.load32(R::Rcx, payload(left));
            self.asm.alu32(Alu::Compare, R::Rcx, payload(right));
            self.asm.load_flag(If::Equal);
            self.asm.alu(Alu::Or, R::Rax, R::Rdx);
        }
        if matches!(op, BinaryOp::Gt | BinaryOp::Ge) {
            self.asm.alu_number(Alu::Xor, R::Rax, 1);
        }
    }

    /// There is code where the right operand has one type, and no integer meets a float.
    pub fn equal(&mut self, expected: bool, dst: Reg, left: Reg, right: Operand) -> Option<()> {
        let seen = self.record.seen;
        let kind = match right {
            Operand::Register(right) => self.likely(right, seen.right)?,
            Operand::Constant(index) => Tags::of(&self.proto.constants[index as usize]).single()?,
        };
        if kind == Tag::Float || kind == Tag::Int && seen.left.has(Tag::Float) {
            return None;
        }
        if let Operand::Register(right) = right {
            self.expect(right, kind);
        }
        if kind != Tag::Null && self.likely(left, seen.left) == Some(kind) {
            self.expect(left, kind);
        }
        let done = self.asm.label();
        if self.fact(left) != kind.into() || kind == Tag::Null {
            if kind == Tag::Int {
                self.asm.compare(tag(left), Tag::Float as i32);
                self.fail_if(If::Equal);
            }
            self.asm.compare(tag(left), kind as i32);
            if kind != Tag::Null {
                self.asm.jump_if(If::NotEqual, done);
            }
        }
        match (kind, right) {
            (Tag::Null, _) => {}
            (Tag::Int, Operand::Register(right)) if self.fact(left) == kind.into() => {
                let with = self.integer(right);
                self.load_integer(left);
                self.alu(Alu::Compare, with);
            }
            _ => {
                let load = |w: &mut Self, to, register| match kind {
                    Tag::Bool => w.asm.load8(to, payload(register)),
                    _ => w.asm.load(to, payload(register)),
                };
                match right {
                    Operand::Register(right) => load(self, R::Rcx, right),
                    Operand::Constant(it) => {
                        self.asm.load_number(R::Rcx, self.proto.constants[it as usize].identity())
                    }
                }
                load(self, R::Rax, left);
                self.asm.alu(Alu::Compare, R::Rax, R::Rcx);
            }
        }
        self.asm.bind(done);
        self.asm.load_flag(if expected { If::Equal } else { If::NotEqual });
        self.put_result(dst, Tag::Bool);
        Some(())
    }

    pub fn unary(&mut self, op: UnaryOp, dst: Reg, src: Reg) -> Option<()> {
        let kind = self.likely(src, self.record.seen.left)?;
        match (op, kind) {
            (UnaryOp::Negate | UnaryOp::Complement, Tag::Int) => {
                self.load_integer(src);
                self.asm.unary(if op == UnaryOp::Negate { Unary::Negate } else { Unary::Not }, R::Rax);
            }
            (UnaryOp::Negate, Tag::Float) => {
                self.expect(src, kind);
                self.asm.load32(R::Rax, payload(src));
                self.asm.alu_number(Alu::Xor, R::Rax, i32::MIN);
            }
            _ => return None,
        }
        self.put_number(dst, kind);
        Some(())
    }

    pub fn change_local(&mut self, dst: Reg, local: Reg, change: Change) -> Option<()> {
        match change {
            Change::By(op, amount) => {
                let kind = self.arithmetic(op, local, amount)?;
                self.put(dst, kind);
                self.put_number(local, kind);
            }
            Change::Step { by, postfix } => {
                self.likely(local, self.record.seen.left).filter(|&kind| kind == Tag::Int)?;
                self.load_integer(local);
                if postfix {
                    self.put(dst, Tag::Int);
                }
                self.asm.alu_number(Alu::Add, R::Rax, by.into());
                if !postfix {
                    self.put(dst, Tag::Int);
                }
                self.put_result(local, Tag::Int);
            }
        }
        Some(())
    }
}
