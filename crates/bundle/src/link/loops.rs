//! Tells loops that count their way to an end from those that may go on for good.

use coupler_squirrel_syntax::ast::{AssignOp, BinaryOp, Expr, ExprKind, Literal, Stmt, StmtKind, UnaryOp};

use super::search::Node;
use super::survey::{Names, call_in, last_name};

/// A count this high takes months of play.
const VAST: i64 = 10_000_000;

/// A loop that names one of these waits for time to pass, or crosses the whole map.
const SLOW: [&str; 8] = [
    "GetTick",
    "GetCurrentDate",
    "GetSystemTime",
    "GetOpsTillSuspend",
    "IsPaused",
    "GetMapSize",
    "GetMapSizeX",
    "GetMapSizeY",
];

/// A loop whose condition calls one of these works through a container.
const DRAINS: [&str; 7] = ["IsEnd", "IsEmpty", "Count", "len", "HasNext", "IsEventWaiting", "GetNextEvent"];

pub fn body_of(stmt: &Stmt) -> Option<&Stmt> {
    match &stmt.kind {
        StmtKind::While { body, .. }
        | StmtKind::DoWhile { body, .. }
        | StmtKind::For { body, .. }
        | StmtKind::Foreach { body, .. } => Some(body),
        _ => None,
    }
}

/// Whether a loop that counts up to this value is as good as endless. `names` are known to hold such values.
pub fn is_vast(expr: &Expr, names: &Names) -> bool {
    match &expr.kind {
        ExprKind::Literal(Literal::Int(value)) => *value >= VAST,
        ExprKind::Paren(inner) => is_vast(inner, names),
        ExprKind::Binary(first, rest) => {
            let shifts_far = |(op, by): &(BinaryOp, Expr)| {
                *op == BinaryOp::ShiftLeft && matches!(by.kind, ExprKind::Literal(Literal::Int(24..)))
            };
            let keeps_size = |op: &BinaryOp| matches!(op, BinaryOp::Add | BinaryOp::Sub | BinaryOp::Mul);
            rest.iter().any(shifts_far)
                || rest.iter().all(|(op, _)| keeps_size(op))
                    && (is_vast(first, names) || rest.iter().any(|(_, operand)| is_vast(operand, names)))
        }
        ExprKind::Call(callee, _) => last_name(callee).is_some_and(|name| SLOW.contains(&name)),
        _ => last_name(expr).is_some_and(|name| names.contains(name)),
    }
}

/// Whether nothing in a loop shows that it ends soon.
pub fn is_open(stmt: &Stmt, vast: &Names) -> bool {
    let condition = match &stmt.kind {
        StmtKind::While { condition, .. } | StmtKind::DoWhile { condition, .. } => Some(condition),
        StmtKind::For { condition, .. } => condition.as_deref(),
        _ => return false,
    };
    !condition.is_some_and(|condition| ends(condition, stmt, vast))
}

fn ends(condition: &Expr, stmt: &Stmt, vast: &Names) -> bool {
    match &condition.kind {
        ExprKind::Literal(literal) => {
            matches!(literal, Literal::Null | Literal::Bool(false) | Literal::Int(0))
        }
        ExprKind::Paren(inner) | ExprKind::Unary(UnaryOp::Not, inner) => ends(inner, stmt, vast),
        ExprKind::Assign { value, .. } => ends(value, stmt, vast),
        ExprKind::Step { by, .. } => *by < 0,
        ExprKind::And(parts) => parts.iter().any(|part| ends(part, stmt, vast)),
        ExprKind::Or(parts) => parts.iter().all(|part| ends(part, stmt, vast)),
        ExprKind::Binary(left, rest) => {
            let Some((op, right)) = rest.last() else { return false };
            if is_vast(left, vast) || is_vast(right, vast) {
                return false;
            }
            // The direction in which the left side has to move.
            let way = match op {
                BinaryOp::Lt | BinaryOp::Le => 1,
                BinaryOp::Gt | BinaryOp::Ge => -1,
                BinaryOp::Ne => 0,
                _ => return false,
            };
            moves(left, way, stmt) || moves(right, -way, stmt)
        }
        _ => drains(condition),
    }
}

fn drains(expr: &Expr) -> bool {
    call_in(expr).and_then(|(callee, _)| last_name(callee)).is_some_and(|name| DRAINS.contains(&name))
}

/// Whether the loop changes one side of its comparison in a way that can end it.
fn moves(side: &Expr, way: i8, stmt: &Stmt) -> bool {
    let mut names = Vec::new();
    let is_draining = Node::Expr(side).any_expr(|part| {
        names.extend(last_name(part).filter(|&name| name != "this"));
        drains(part)
    });
    let changes = |expr: &Expr| {
        let (target, direction) = match &expr.kind {
            ExprKind::Step { target, by, .. } => (target, *by),
            ExprKind::Assign { target, op: AssignOp::Compound(BinaryOp::Add), value } => {
                (target, sign(value))
            }
            ExprKind::Assign { target, op: AssignOp::Compound(BinaryOp::Sub), value } => {
                (target, -sign(value))
            }
            ExprKind::Assign { target, .. } => (target, 0),
            _ => return false,
        };
        direction * way >= 0 && last_name(target).is_some_and(|name| names.contains(&name))
    };
    is_draining || Node::Stmt(stmt).any_expr(changes)
}

fn sign(amount: &Expr) -> i8 {
    i8::from(matches!(amount.kind, ExprKind::Literal(Literal::Int(1..))))
}
