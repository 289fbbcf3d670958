//! One character's play.
