//! Tests of `entity`.
