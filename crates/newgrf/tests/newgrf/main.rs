//! NewGRFs, through the crate's public interface.

mod loading;
