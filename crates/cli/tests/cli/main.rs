//! Tests of the `coupler` binary, as a user runs it.

mod ais;
mod api_page;
mod authors;
mod bridge;
mod cases;
mod config;
mod demo;
mod excess;
mod failures;
mod files;
mod flows;
mod fuzzed;
mod getters;
mod guesses;
mod help;
mod industries;
mod interrupted;
mod linked;
mod newgrf_lists;
mod output;
mod packing;
mod reported;
mod run_saves;
mod seeds;
mod support;
mod together;
