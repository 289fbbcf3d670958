//! What all panels stand on: windows, keys, the mouse, options and settings.

mod desk;
