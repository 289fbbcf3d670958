//! Transitions, placement and bodies.
