//! Pure functions over shapes.
