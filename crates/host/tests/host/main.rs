//! The host as a library: what the game cannot be asked, such as diagnostics and several scripts.

mod admin_port;
mod arguments;
mod describing;
mod finding;
mod loading;
mod saving;
mod scheduling;
mod support;
