//! A Squirrel compiler and virtual machine that counts operations as OpenTTD does.
