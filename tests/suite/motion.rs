//! Tests of `motion`.
