//! Tests of `sandbox_server`.
