//! The entity runtime.
