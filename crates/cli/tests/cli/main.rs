//! Tests of the `coupler` binary, as a user runs it.

mod ais;
mod api_page;
mod cases;
mod config;
mod demo;
mod excess;
mod failures;
mod files;
mod flows;
mod getters;
mod output;
mod packing;
mod reported;
mod run_saves;
mod support;
mod together;
