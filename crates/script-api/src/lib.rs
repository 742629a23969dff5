//! The Game Script API as a table, with capabilities and their inference.
