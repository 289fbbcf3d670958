//! The queue of reported positions that a remote body hurries through to catch up with the server.

use std::collections::VecDeque;

use crate::space::{Frame, Position};

const MOST_NODES: usize = 20;
/// In metres: a node this near is reached, and two nodes this near each other are one.
const REACHED: f32 = 0.05;
/// A body that is blocked this near to a node has still reached it.
const NEARLY_REACHED: f32 = 0.2;
/// In m/s, for a body whose top speed is unknown.
const DEFAULT_SPEED: f32 = 7.5;
const STEPS_PER_CHECK: u8 = 5;
/// The share of the catch-up speed that counts as progress.
const LEAST_PROGRESS: f32 = 0.3;
const MOST_FAILURES: u8 = 3;
// A node this many metres from the one before is not worth walking to.
const BLIP_OUTDOORS: f32 = 100.0;
const BLIP_INDOORS: f32 = 20.0;

/// What the queue asks of its body.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Correction {
    /// Take this step, in the body's axes, instead of the animation's.
    Step(Frame),
    /// It cannot get there on foot: place it.
    Blip(Position),
}

/// The steps since progress was last checked.
#[derive(Debug, Clone, Copy)]
struct Stretch {
    steps: u8,
    seconds: f32,
    from_distance: f32,
}

#[derive(Debug, Default)]
pub(super) struct Interpolation {
    nodes: VecDeque<Position>,
    stretch: Option<Stretch>,
    failures: u8,
}

impl Interpolation {
    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    pub fn clear(&mut self) {
        self.nodes.clear();
        (self.stretch, self.failures) = (None, 0);
    }

    /// Queues a node, or says what to do instead: with the body there already, a step that only turns it.
    pub fn push(&mut self, body: &Position, node: Position) -> Option<Correction> {
        let limit = if body.cell.is_outdoor() { BLIP_OUTDOORS } else { BLIP_INDOORS };
        if self.nodes.back().unwrap_or(body).distance(&node) > limit {
            return self.blip(node);
        }
        if body.distance(&node) <= REACHED {
            self.clear();
            return Some(Correction::Step(step_towards(body, &node, 0.0)));
        }
        while self.nodes.pop_back_if(|last| last.distance(&node) < REACHED).is_some() {}
        if self.nodes.len() == MOST_NODES {
            self.next_node();
        }
        self.nodes.push_back(node);
        None
    }

    /// One step of a body that has contact. One that is `stuck` to a target need make no progress.
    pub fn step(&mut self, body: &Position, top_speed: Option<f32>, stuck: bool, dt: f32) -> Option<Correction> {
        let node = *self.nodes.front()?;
        let distance = body.distance(&node);
        let speed = top_speed.map_or(DEFAULT_SPEED, |speed| 2.0 * speed);
        let stalled = self.stretch.take_if(|stretch| stretch.steps == STEPS_PER_CHECK).is_some_and(|stretch| {
            !stuck && stretch.from_distance - distance < LEAST_PROGRESS * speed * stretch.seconds
        });
        if distance < REACHED || stalled && distance < NEARLY_REACHED {
            self.next_node();
            return None;
        }
        if stalled {
            return self.fail();
        }
        let stretch = self.stretch.get_or_insert(Stretch { steps: 0, seconds: 0.0, from_distance: distance });
        stretch.steps += 1;
        stretch.seconds += dt;
        Some(Correction::Step(step_towards(body, &node, speed * dt)))
    }

    fn fail(&mut self) -> Option<Correction> {
        self.failures += 1;
        if self.failures > MOST_FAILURES || self.nodes.len() == 1 {
            return self.blip(*self.nodes.back()?);
        }
        self.next_node();
        None
    }

    fn next_node(&mut self) {
        self.nodes.pop_front();
        self.stretch = None;
        if self.nodes.is_empty() {
            self.clear();
        }
    }

    fn blip(&mut self, to: Position) -> Option<Correction> {
        self.clear();
        Some(Correction::Blip(to))
    }
}

/// At most `reach` metres of the way, and all of the turn.
fn step_towards(body: &Position, node: &Position, reach: f32) -> Frame {
    let to_body = body.frame.rotation.conjugate();
    Frame { origin: to_body * body.offset_to(node).clamp_length_max(reach), rotation: to_body * node.frame.rotation }
}
