//! The line from a player to the eye that follows them.

use glam::{Quat, Vec3, Vec3A};

use super::path::count_strides;
use super::{Mover, Probe, Sweep};
use crate::physics::Physics;
use crate::space::{Frame, Position};

/// The eye keeps this far from surfaces, in metres.
const RADIUS: f32 = 0.3;
/// The stride that is blocked is halved this often, which leaves the eye within a millimetre of the surface.
const HALVINGS: usize = 9;

impl Physics {
    /// Sweeps a sphere from `pivot` towards `eye`, both in the frame of the player's landblock, and returns where it
    /// stops. That position's cell is the one that drawing starts from. Creatures and ethereal bodies do not stop it.
    pub fn sweep_camera(&self, player: &Position, pivot: Vec3, eye: Vec3) -> Position {
        let near_player = |point| self.resolve_cell(Position { cell: player.cell, frame: Frame::at(point) }, point);
        let swept = near_player(pivot).and_then(|(cell, start)| {
            Sweep::new(self, Mover::camera(RADIUS), cell, start.frame.origin.into(), Quat::IDENTITY)
                .look_along((eye - pivot).into())
        });
        swept.or_else(|| near_player(eye).map(|(_, eye)| eye)).unwrap_or(*player)
    }
}

impl Sweep<'_> {
    fn look_along(&mut self, offset: Vec3A) -> Option<Position> {
        let strides = count_strides(offset, RADIUS)?;
        let mut stride = offset / strides.max(1) as f32;
        if !(0..strides).all(|_| self.glide(stride)) {
            for _ in 0..HALVINGS {
                stride /= 2.0;
                self.glide(stride);
            }
        }
        Some(Position { cell: self.from.id, frame: Frame::at(self.from.origin.into()) })
    }

    /// Takes the stride if the eye is then clear of everything and still in some cell.
    fn glide(&mut self, stride: Vec3A) -> bool {
        self.take_back();
        self.at.origin += stride;
        let verdict = self.ask_cells(Probe::Sight, 1);
        self.keep_if(verdict)
    }
}
