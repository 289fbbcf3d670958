//! Animation and movement.
