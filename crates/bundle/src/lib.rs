//! Links several Game Scripts into one that the stock game runs.

pub mod link;
mod pack;

pub use pack::{Bundle, Game, LOCK_FILE, Lock, Name, RECIPE_FILE, Request, Script, Tree, Work, build};
