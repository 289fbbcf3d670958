//! The panels of `ui::items`.
