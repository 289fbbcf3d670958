//! The sandbox's world.
