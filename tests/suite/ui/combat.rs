//! The panels of `ui::combat`.
