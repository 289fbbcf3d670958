//! The panels of `ui::magic`.
