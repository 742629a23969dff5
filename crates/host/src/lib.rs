//! Runs Game Scripts side by side on a world.
