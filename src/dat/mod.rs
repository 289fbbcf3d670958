//! The DAT container and its records.
