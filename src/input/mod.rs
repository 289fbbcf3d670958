//! Keys and mouse.
