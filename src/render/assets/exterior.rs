//! The outdoors of one landblock. Its terrain and static objects are uploaded once, and drawn by ranges.

use std::sync::Arc;

use glam::IVec2;
use rustc_hash::FxHashMap;

use super::{Assets, Detail, Look, Prop};
use crate::codec::{Appearance, DataId};
use crate::dat;
use crate::geometry::terrain::POINTS_PER_SIDE;
use crate::render::gpu::Lease;
use crate::render::gpu::layout::{Command, Instance, State};
use crate::render::view::{enclose, enclose_points};
use crate::space::{CELLS_PER_SIDE, LandblockId, Sphere};

pub struct Exterior {
    pub ground: (State, Command),
    /// Around the terrain and all that stands on it.
    pub bounds: Sphere,
    pub groups: Vec<Group>,
    /// Parts that blend, and so must be sorted afresh in each frame.
    pub blended: Vec<Prop>,
    /// The outsides of its buildings, which are among the above too.
    pub shells: Vec<Prop>,
    _held: [Lease; 2],
}

/// All copies of one part, whose instances are consecutive.
pub struct Group {
    pub detail: Arc<Detail>,
    pub first_instance: u32,
    pub members: Vec<Sphere>,
    pub bounds: Sphere,
}

impl Assets {
    pub fn exterior(&self, id: LandblockId) -> Option<Exterior> {
        let subject = format_args!("landblock {id}");
        let outdoors = self.or_report(subject, self.library.outdoors(id))??;
        let ground = self.ground()?;
        let squares = ground.squares(&outdoors.terrain, |point| self.height_beyond(id, point));

        let mut looks = FxHashMap::<DataId, Look>::default();
        let mut shells = Vec::new();
        for building in &outdoors.buildings {
            shells.extend(self.shell_look(&building.shell.model).props(&building.shell));
        }
        let mut props = shells.clone();
        for placed in outdoors.statics.iter().chain(&outdoors.scenery) {
            let look = looks.entry(placed.model.id).or_insert_with(|| self.look(&placed.model, &Appearance::default()));
            props.extend(look.props(placed));
        }
        let grid = (0..=CELLS_PER_SIDE).flat_map(|x| (0..=CELLS_PER_SIDE).map(move |y| IVec2::new(x, y)));
        let land = enclose_points(grid.map(|point| outdoors.terrain.point(point)));
        let bounds = enclose(props.iter().map(|prop| prop.bounds).chain([land]));

        let (blended, opaque): (Vec<_>, Vec<_>) = props.into_iter().partition(|prop| prop.detail.has_blending());
        let alike = group_alike(opaque);
        let instances: Vec<_> = alike.iter().flatten().map(|prop| Instance::new(id, &prop.transform)).collect();
        let instances = self.or_report(subject, self.memory.instances.add(&instances))?;
        let squares = self.or_report(subject, self.memory.squares.add(&squares))?;
        let groups = alike.iter().scan(instances.start(), |next, props| {
            let members: Vec<_> = props.iter().map(|prop| prop.bounds).collect();
            let first_instance = std::mem::replace(next, *next + members.len() as u32);
            Some(Group {
                detail: props[0].detail.clone(),
                first_instance,
                bounds: enclose(members.iter().copied()),
                members,
            })
        });
        Some(Exterior {
            ground: (ground.run.state, ground.run.command(squares.start(), squares.range().len() as u32)),
            bounds,
            groups: groups.collect(),
            blended,
            shells,
            _held: [instances, squares],
        })
    }

    fn height_beyond(&self, block: LandblockId, point: IVec2) -> Option<f32> {
        let step = point.map(|n| i32::from(n > CELLS_PER_SIDE) - i32::from(n < 0));
        let neighbour = self.library.dats().read::<dat::Landblock>(LandblockId::at(block.coords() + step)?).ok()?;
        let point = (point - step * CELLS_PER_SIDE).as_usizevec2();
        Some(self.library.region().land.heights[usize::from(neighbour.heights[point.x * POINTS_PER_SIDE + point.y])])
    }
}

/// Groups props by their meshes, in order of first appearance.
fn group_alike(props: Vec<Prop>) -> Vec<Vec<Prop>> {
    let (mut groups, mut places) = (Vec::<Vec<Prop>>::new(), FxHashMap::default());
    for prop in props {
        let place = *places.entry(Arc::as_ptr(&prop.detail)).or_insert(groups.len());
        groups.resize_with(groups.len().max(place + 1), Vec::new);
        groups[place].push(prop);
    }
    groups
}
