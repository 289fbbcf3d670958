//! The panels of `ui::society`.
