//! Tests of `physics`.
