//! What all panels stand on: windows, keys, the mouse, options and settings.

mod desk;
mod import;
mod keymap;
mod look;
mod options;
mod routing;
mod seats;
mod settings;

use acdream::entity::Controls;

use crate::ui::Rig;

fn controls(rig: &Rig) -> Controls {
    rig.game.entities().controls()
}

/// The camera's whole state, to compare.
fn camera(rig: &mut Rig) -> String {
    format!("{:?}", rig.shell.camera(0.0))
}

/// Quits, and starts again with the same files.
fn restarted(rig: Rig) -> Rig {
    Rig::in_folder(crate::harness::Harness::in_world(), rig.folder)
}
