//! Tests of `dat`.
