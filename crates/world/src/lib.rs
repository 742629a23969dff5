//! The state, clock and commands of a game.
