//! Shared, ready-to-use game data.
