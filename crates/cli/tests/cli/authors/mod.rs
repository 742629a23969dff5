//! What authors use: lints, `coupler test`, `coupler new`, the profile and the page.

mod driving;
mod lints;
mod new;
mod page;
mod profile;
mod runner;
mod saving;
