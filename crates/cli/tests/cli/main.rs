//! Tests of the `coupler` binary, as a user runs it.

mod api_page;
mod cases;
mod config;
mod demo;
mod failures;
mod files;
mod output;
mod support;
mod together;
