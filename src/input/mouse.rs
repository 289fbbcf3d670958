//! The mouse: the left button selects and uses, the right one swings the camera, the middle one steers, and the wheel zooms.

use std::time::{Duration, Instant};

use glam::Vec2;
use winit::event::{ElementState, MouseButton, MouseScrollDelta, WindowEvent};

use super::Intent;
use crate::game::Command;

const DEGREES_PER_PIXEL: f32 = 0.25;

/// A touchpad scrolls by pixels; this many make one step of a wheel.
const PIXELS_PER_STEP: f32 = 40.0;

/// Two clicks this near in time, and in pixels, are a double click.
const DOUBLE_CLICK: (Duration, f32) = (Duration::from_millis(400), 6.0);

#[derive(Default)]
pub(super) struct Mouse {
    pointer: Option<Vec2>,
    last_click: Option<(Instant, Vec2)>,
    /// The button whose drag began over the world.
    dragging: Option<MouseButton>,
}

impl Mouse {
    pub fn handle(&mut self, event: &WindowEvent, over_interface: bool, now: Instant) -> Option<Intent> {
        match *event {
            WindowEvent::MouseInput { state: ElementState::Pressed, button, .. } if !over_interface => {
                self.dragging = Some(button);
                self.pointer.filter(|_| button == MouseButton::Left).map(|pointer| self.click(pointer, now))
            }
            WindowEvent::MouseInput { state: ElementState::Released, button, .. } => {
                self.dragging.take_if(|dragging| *dragging == button);
                None
            }
            WindowEvent::CursorMoved { position, .. } => {
                let position = Vec2::new(position.x as f32, position.y as f32);
                let Vec2 { x: right, y: down } = (position - self.pointer.replace(position)?) * DEGREES_PER_PIXEL;
                match self.dragging? {
                    MouseButton::Right => Some(Intent::Orbit { right, up: down }),
                    MouseButton::Middle => Some(Intent::Game(Command::Turn(right))),
                    _ => None,
                }
            }
            WindowEvent::MouseWheel { delta, .. } if !over_interface => Some(Intent::Zoom(match delta {
                MouseScrollDelta::LineDelta(_, steps) => steps,
                MouseScrollDelta::PixelDelta(pixels) => pixels.y as f32 / PIXELS_PER_STEP,
            })),
            _ => None,
        }
    }

    fn click(&mut self, pointer: Vec2, now: Instant) -> Intent {
        match self.last_click.take() {
            Some((then, there)) if now - then <= DOUBLE_CLICK.0 && there.distance(pointer) <= DOUBLE_CLICK.1 => {
                Intent::Game(crate::game::items::Command::UseSelected.into())
            }
            _ => {
                self.last_click = Some((now, pointer));
                Intent::Select(pointer)
            }
        }
    }
}
