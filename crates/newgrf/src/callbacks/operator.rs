//! The arithmetic of switches, in each of their three sizes.

/// The bytes in which a switch computes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Size {
    Byte = 1,
    Word = 2,
    Dword = 4,
}

impl Size {
    /// How many of a dword's bits it lacks.
    pub(super) fn spare_bits(self) -> u32 {
        32 - 8 * self as u32
    }

    pub(super) fn cut(self, value: u32) -> u32 {
        value & (u32::MAX >> self.spare_bits())
    }

    pub(super) fn signed(self, value: u32) -> i32 {
        ((value << self.spare_bits()) as i32) >> self.spare_bits()
    }
}

/// In the order of their numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    SignedMin,
    SignedMax,
    Min,
    Max,
    SignedDivide,
    SignedRemainder,
    Divide,
    Remainder,
    Multiply,
    And,
    Or,
    Xor,
    /// Writes the value so far to the register that the operand names.
    StoreRegister,
    Replace,
    /// Writes the value so far to persistent storage.
    StorePersistent,
    RotateRight,
    SignedCompare,
    Compare,
    ShiftLeft,
    ShiftRight,
    SignedShiftRight,
}

impl Operator {
    /// An unknown number replaces the value, as in the game.
    pub(super) fn new(number: u8) -> Self {
        use Operator::*;
        const ALL: [Operator; 23] = [
            Add,
            Subtract,
            SignedMin,
            SignedMax,
            Min,
            Max,
            SignedDivide,
            SignedRemainder,
            Divide,
            Remainder,
            Multiply,
            And,
            Or,
            Xor,
            StoreRegister,
            Replace,
            StorePersistent,
            RotateRight,
            SignedCompare,
            Compare,
            ShiftLeft,
            ShiftRight,
            SignedShiftRight,
        ];
        ALL.get(usize::from(number)).copied().unwrap_or(Replace)
    }

    /// The new value, from two of the given size. Stores, and division by zero, keep the old one.
    pub(super) fn apply(self, size: Size, value: u32, operand: u32) -> u32 {
        use Operator::*;
        let (left, right) = (size.signed(value), size.signed(operand));
        size.cut(match self {
            StoreRegister | StorePersistent => value,
            SignedDivide | SignedRemainder | Divide | Remainder if operand == 0 => value,
            Replace => operand,
            Add => value.wrapping_add(operand),
            Subtract => value.wrapping_sub(operand),
            Multiply => value.wrapping_mul(operand),
            Divide => value / operand,
            Remainder => value % operand,
            Min => value.min(operand),
            Max => value.max(operand),
            Compare => (value.cmp(&operand) as i32 + 1) as u32,
            And => value & operand,
            Or => value | operand,
            Xor => value ^ operand,
            // Always through 32 bits, so a narrow switch loses the bits that leave on the right.
            RotateRight => value.rotate_right(operand),
            ShiftLeft => value.wrapping_shl(operand),
            ShiftRight => value.wrapping_shr(operand),
            SignedDivide => left.wrapping_div(right) as u32,
            SignedRemainder => left.wrapping_rem(right) as u32,
            SignedMin => left.min(right) as u32,
            SignedMax => left.max(right) as u32,
            SignedCompare => (left.cmp(&right) as i32 + 1) as u32,
            SignedShiftRight => left.wrapping_shr(operand) as u32,
        })
    }
}
