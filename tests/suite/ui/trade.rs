//! The panels of `ui::trade`.
