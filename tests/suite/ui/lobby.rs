//! The panels of `ui::lobby`.
