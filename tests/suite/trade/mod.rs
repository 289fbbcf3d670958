//! Vendors and secure trade.
