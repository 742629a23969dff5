//! The syntax tree. Every node keeps its span, and parentheses stay, since they change what a call's
//! `this` is.

use coupler_diagnostics::Span;

/// A parsed file.
#[derive(Clone, Debug)]
pub struct File {
    pub body: Vec<Stmt>,
    /// How many tokens it has, which is a measure of the tree's size.
    pub tokens: usize,
}

#[derive(Clone, Debug)]
pub struct Ident {
    pub text: Box<str>,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Literal {
    Null,
    Bool(bool),
    Int(i64),
    Float(f32),
    /// Strings are bytes, normally UTF-8.
    Str(Box<[u8]>),
}

#[derive(Clone, Debug)]
pub struct Stmt {
    pub kind: StmtKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum StmtKind {
    /// A lone `;`, which is also the body of a prototype: `function f();`.
    Empty,
    Expr(Expr),
    Block(Vec<Stmt>),
    Local(Vec<(Ident, Option<Expr>)>),
    /// `if`, with each `else if` as a further arm, so that long chains do not nest.
    If {
        arms: Vec<(Expr, Stmt)>,
        otherwise: Option<Box<Stmt>>,
    },
    While {
        condition: Expr,
        body: Box<Stmt>,
    },
    DoWhile {
        body: Box<Stmt>,
        condition: Expr,
    },
    /// `init` is a `Local` or an `Expr` statement.
    For {
        init: Option<Box<Stmt>>,
        condition: Option<Box<Expr>>,
        step: Option<Box<Expr>>,
        body: Box<Stmt>,
    },
    Foreach {
        key: Option<Ident>,
        value: Ident,
        container: Box<Expr>,
        body: Box<Stmt>,
    },
    Switch {
        subject: Expr,
        cases: Vec<(Expr, Vec<Stmt>)>,
        default: Option<Vec<Stmt>>,
    },
    Break,
    Continue,
    Return(Option<Expr>),
    Yield(Option<Expr>),
    Throw(Expr),
    Try {
        body: Box<Stmt>,
        name: Ident,
        handler: Box<Stmt>,
    },
    /// `function A::B::c() {}` has the path `A`, `B`, `c`.
    Function {
        path: Vec<Ident>,
        function: Box<Function>,
    },
    /// `name` is a `Name`, `Root`, `Field` or `Index` expression.
    Class {
        name: Expr,
        class: Box<Class>,
    },
    Const {
        name: Ident,
        value: Literal,
    },
    Enum {
        name: Ident,
        members: Vec<(Ident, Literal)>,
    },
}

#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

impl Expr {
    /// Its text, if it is a string of UTF-8.
    pub fn string_literal(&self) -> Option<&str> {
        match &self.kind {
            ExprKind::Literal(Literal::Str(bytes)) => str::from_utf8(bytes).ok(),
            _ => None,
        }
    }

    /// Whether this names a variable or a slot, and so can be assigned to.
    pub fn is_place(&self) -> bool {
        matches!(self.kind, ExprKind::Name(_) | ExprKind::Root(_) | ExprKind::Field(..) | ExprKind::Index(..))
    }

    /// The operand that ends this expression. The game looks only at that to decide whether `=` may follow.
    pub fn last_operand(&self) -> &Expr {
        let last = match &self.kind {
            ExprKind::Unary(_, operand) => Some(&**operand),
            ExprKind::Binary(_, rest) => rest.last().map(|(_, operand)| operand),
            ExprKind::And(operands) | ExprKind::Or(operands) => operands.last(),
            _ => None,
        };
        last.map_or(self, Expr::last_operand)
    }
}

#[derive(Clone, Debug)]
pub enum ExprKind {
    Literal(Literal),
    /// A local, a free variable, a constant, an enum or a slot of `this`. `this` itself is a name.
    Name(Ident),
    /// `::name`
    Root(Ident),
    /// `object.name`
    Field(Box<Expr>, Ident),
    /// `object[key]`
    Index(Box<Expr>, Box<Expr>),
    /// `parent` or `object.parent`
    Parent(Option<Box<Expr>>),
    Call(Box<Expr>, Vec<Expr>),
    Paren(Box<Expr>),
    /// `a, b, c`
    Comma(Vec<Expr>),
    Unary(UnaryOp, Box<Expr>),
    /// Operators applied from left to right: `a + b - c` is `a` with `[(Add, b), (Sub, c)]`.
    Binary(Box<Expr>, Vec<(BinaryOp, Expr)>),
    /// `a && b && c`
    And(Vec<Expr>),
    /// `a || b || c`
    Or(Vec<Expr>),
    /// `condition ? a : b`
    Ternary(Box<[Expr; 3]>),
    Assign {
        op: AssignOp,
        target: Box<Expr>,
        value: Box<Expr>,
    },
    /// `++` (by 1) and `--` (by -1)
    Step {
        target: Box<Expr>,
        by: i8,
        postfix: bool,
    },
    Delete(Box<Expr>),
    /// `delegate parent : table`
    Delegate {
        parent: Box<Expr>,
        table: Box<Expr>,
    },
    Array(Vec<Expr>),
    Table(Vec<Member>),
    Function(Box<Function>),
    Class(Box<Class>),
    VarArgCount,
    /// `vargv[index]`
    VarArg(Box<Expr>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnaryOp {
    Negate,
    Not,
    Complement,
    TypeOf,
    Resume,
    Clone,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BinaryOp {
    Add,
    Sub,
    Mul,
    Div,
    Mod,
    BitAnd,
    BitOr,
    BitXor,
    ShiftLeft,
    ShiftRight,
    ShiftRightUnsigned,
    Eq,
    Ne,
    Lt,
    Le,
    Gt,
    Ge,
    In,
    InstanceOf,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AssignOp {
    /// `=`
    Set,
    /// `<-`
    NewSlot,
    /// `+=`, `-=`, `*=`, `/=` and `%=`
    Compound(BinaryOp),
}

#[derive(Clone, Debug)]
pub struct Function {
    /// Each parameter with its default.
    pub params: Vec<(Ident, Option<Expr>)>,
    pub variadic: bool,
    /// The names in `:(a, b)`, which are copied when the closure is made.
    pub free: Vec<Ident>,
    pub body: Stmt,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Class {
    pub base: Option<Expr>,
    pub attributes: Option<Vec<Member>>,
    pub members: Vec<Member>,
}

/// A slot of a table, a class or an attribute list. A method's value is a `Function` expression.
#[derive(Clone, Debug)]
pub struct Member {
    pub key: Key,
    pub value: Expr,
    pub is_static: bool,
    pub attributes: Option<Vec<Member>>,
}

#[derive(Clone, Debug)]
pub enum Key {
    /// `name = value`, `function name() {}` or `constructor() {}`
    Name(Ident),
    /// `[key] = value`
    Computed(Expr),
}
