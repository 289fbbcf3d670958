//! The UDP connection.
