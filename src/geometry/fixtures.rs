//! The objects in a cell that never move, and which of them a body is near.

use glam::Vec4;
use serde::{Deserialize, Serialize};

use super::{Collider, Disc, Picked, lanes};

/// One piece of an object that never moves.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(from = "Collider", into = "Collider")]
pub struct Fixture {
    pub disc: Disc,
    pub collider: Collider,
}

impl From<Collider> for Fixture {
    fn from(collider: Collider) -> Self {
        let disc = match &collider {
            Collider::Mesh(mesh) => mesh.disc(),
            Collider::Round(round) => round.disc(),
        };
        Self { disc, collider }
    }
}

impl From<Fixture> for Collider {
    fn from(fixture: Fixture) -> Self {
        fixture.collider
    }
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(from = "Vec<Fixture>", into = "Vec<Fixture>")]
pub struct Fixtures {
    list: Vec<Fixture>,
    /// The x, y and radius of their discs, by fours.
    discs: Vec<[Vec4; 3]>,
}

impl Fixtures {
    pub fn push(&mut self, fixture: Fixture) {
        let full = self.list.len() / 4;
        self.list.push(fixture);
        let last = &self.list[4 * full..];
        let each = |part: fn(&Disc) -> f32| lanes(last, |fixture| part(&fixture.disc));
        self.discs.truncate(full);
        self.discs.push([each(|disc| disc.center.x), each(|disc| disc.center.y), each(|disc| disc.radius)]);
    }

    /// Offers `visit` each fixture whose disc overlaps `disc`, in order, until it gives something.
    #[inline(always)]
    pub fn find_near<'a, T>(&'a self, disc: &Disc, mut visit: impl FnMut(&'a Fixture) -> Option<T>) -> Option<T> {
        for (four, [x, y, radius]) in self.discs.iter().enumerate() {
            let (x, y, reach) = (x - disc.center.x, y - disc.center.y, radius + disc.radius);
            for lane in Picked((x * x + y * y).cmple(reach * reach).bitmask().into()) {
                if let Some(found) = visit(&self.list[4 * four + lane]) {
                    return Some(found);
                }
            }
        }
        None
    }
}

impl std::ops::Deref for Fixtures {
    type Target = [Fixture];

    #[inline]
    fn deref(&self) -> &[Fixture] {
        &self.list
    }
}

impl From<Vec<Fixture>> for Fixtures {
    fn from(list: Vec<Fixture>) -> Self {
        let mut fixtures = Self::default();
        list.into_iter().for_each(|fixture| fixtures.push(fixture));
        fixtures
    }
}

impl From<Fixtures> for Vec<Fixture> {
    fn from(fixtures: Fixtures) -> Self {
        fixtures.list
    }
}
