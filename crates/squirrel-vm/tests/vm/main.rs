//! The VM by itself. What the language means is tested against the game, in `tests/cases/language`.

mod budgets;
mod idle;
mod limits;
mod memory;
mod script;
mod tiers;
