//! Reads the chunks and tables of OpenTTD savegames.
