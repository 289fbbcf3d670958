//! The panels of `ui::map`.
