//! The sandbox's server.
