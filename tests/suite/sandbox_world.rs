//! Tests of `sandbox_world`.
