//! The panels of `ui::chat`.
