//! The camera that follows the player and stays out of walls.

use glam::{Quat, Vec3};

use super::Viewpoint;
use crate::physics::Physics;
use crate::space::{Position, rotation_to_heading};

/// The point that the camera turns about, above the feet.
const PIVOT: Vec3 = Vec3::new(0.0, 0.0, 1.5);
const LAMP: Vec3 = Vec3::new(0.0, 0.0, 2.0);
/// The original's 2.5 m back and 0.75 m up, times 1.1.
const HOME: Boom = Boom { yaw: 0.0, pitch: 16.7, length: 2.87 };
const STEEPEST: f32 = 85.0;
const LENGTHS: (f32, f32) = (0.8, 30.0);
/// One step of zoom changes the distance by this factor.
const ZOOM_STEP: f32 = 1.15;
/// How fast the camera backs out again after a wall has pushed it in, per second.
const RECOVERY: f32 = 6.0;
/// Nearer to the pivot than this, in metres, the eye is inside the player's head.
const INSIDE_HEAD: f32 = 0.45;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum CameraMode {
    #[default]
    Chase,
    FirstPerson,
    LookDown,
    Overhead,
}

/// Where the eye is from the pivot.
#[derive(Debug, Clone, Copy, PartialEq)]
struct Boom {
    /// How far the view is turned clockwise from the player's heading, in degrees.
    yaw: f32,
    /// How far the view looks down, in degrees.
    pitch: f32,
    length: f32,
}

#[derive(Debug, Clone)]
pub struct Camera {
    mode: CameraMode,
    /// As the player has set it.
    boom: Boom,
    /// How far from the pivot the eye was in the last frame.
    distance: f32,
}

impl Default for Camera {
    fn default() -> Self {
        Self { mode: CameraMode::Chase, boom: HOME, distance: HOME.length }
    }
}

impl Camera {
    /// Turns the view to the right and upwards, in degrees.
    pub fn orbit(&mut self, right: f32, up: f32) {
        self.boom.yaw = (self.boom.yaw + right + 180.0).rem_euclid(360.0) - 180.0;
        self.boom.pitch = (self.boom.pitch - up).clamp(-STEEPEST, STEEPEST);
    }

    /// Positive steps move nearer.
    pub fn zoom(&mut self, steps: f32) {
        self.boom.length = (self.boom.length / ZOOM_STEP.powf(steps)).clamp(LENGTHS.0, LENGTHS.1);
    }

    pub fn reset(&mut self) {
        *self = Self { distance: self.distance, ..Self::default() };
    }

    /// Enters a mode, or leaves it if it is on.
    pub fn toggle(&mut self, mode: CameraMode) {
        self.mode = if self.mode == mode { CameraMode::Chase } else { mode };
    }

    /// Swings the camera behind the player, and returns the degrees clockwise that the player must turn to keep the view.
    pub fn take_yaw(&mut self) -> f32 {
        std::mem::take(&mut self.boom.yaw)
    }

    /// Whether the player's own body would be in the way.
    pub fn hides_player(&self) -> bool {
        self.distance < INSIDE_HEAD
    }

    /// Sweeps from the player to the eye. `seconds` have passed since the last frame.
    pub fn follow(&mut self, physics: &Physics, player: &Position, seconds: f32) -> Viewpoint {
        let Boom { yaw, pitch, length } = self.boom_in_mode();
        let forward =
            rotation_to_heading(player.frame.heading() + yaw) * Quat::from_rotation_x(-pitch.to_radians()) * Vec3::Y;
        let wanted = length.min(length + (self.distance - length) * (-RECOVERY * seconds).exp());
        let pivot = player.frame.origin + PIVOT;
        let Position { cell, frame } = physics.sweep_camera(player, pivot, pivot - forward * wanted);
        let offset = cell.landblock().offset_to(player.cell.landblock());
        self.distance = frame.origin.distance(pivot + offset);
        Viewpoint {
            cell,
            eye: frame.origin,
            target: frame.origin + forward * 100.0,
            lamp: player.frame.origin + offset + LAMP,
        }
    }

    fn boom_in_mode(&self) -> Boom {
        match self.mode {
            CameraMode::Chase => self.boom,
            CameraMode::FirstPerson => {
                Boom { pitch: (self.boom.pitch - HOME.pitch).max(-STEEPEST), length: 0.0, ..self.boom }
            }
            CameraMode::LookDown => Boom { pitch: 60.0, length: 2.0 * self.boom.length, ..self.boom },
            CameraMode::Overhead => Boom { pitch: STEEPEST, length: 14.0 * self.boom.length, ..self.boom },
        }
    }
}
