//! The panels of `ui::sheet`.
