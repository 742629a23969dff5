//! Finds and reads add-ons, their language files and configuration.
