//! The outdoors of one landblock. Its terrain and static objects are uploaded once, and drawn by ranges.

use glam::IVec2;
use rustc_hash::FxHashMap;

use super::prop::{Placer, props};
use super::{Assets, Detail, Prop, Static};
use crate::content::Building;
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
    /// What moves or blends, and so must be listed afresh in each frame.
    pub loose: Vec<Static>,
    /// The outsides of its buildings, which are among the above too.
    pub shells: Vec<Prop>,
    _held: [Lease; 2],
}

/// All copies of one part, whose instances are consecutive.
pub struct Group {
    pub detail: Detail,
    pub first_instance: u32,
    /// The bounds and scale of each.
    pub members: Vec<(Sphere, f32)>,
    pub bounds: Sphere,
    /// The least and the greatest.
    pub scales: (f32, f32),
}

impl Group {
    fn new(props: &[Prop], first_instance: u32) -> Self {
        let members: Vec<_> = props.iter().map(|prop| (prop.bounds, Detail::scale_of(&prop.transform))).collect();
        Self {
            detail: props[0].detail.clone(),
            first_instance,
            bounds: enclose(members.iter().map(|&(bounds, _)| bounds)),
            scales: members.iter().fold((f32::MAX, 0.0), |(low, high), &(_, scale)| (low.min(scale), scale.max(high))),
            members,
        }
    }
}

impl Assets {
    pub fn exterior(&self, id: LandblockId) -> Option<Exterior> {
        let subject = format_args!("landblock {id}");
        let outdoors = self.or_report(subject, self.library.outdoors(id))??;
        let ground = self.ground()?;
        let squares = ground.squares(&outdoors.terrain, |point| self.height_beyond(id, point));

        let shell_of = |building: &Building| props(&self.shell_look(&building.shell.model), &building.shell).collect();
        let shells = outdoors.buildings.iter().map(shell_of).collect::<Vec<Vec<_>>>().concat();
        let mut placer = Placer::new(self);
        let placed = outdoors.statics.iter().chain(&outdoors.scenery).flat_map(|placed| placer.place(placed));
        let statics: Vec<_> = shells.iter().cloned().map(Static::Prop).chain(placed).collect();
        let grid = (0..=CELLS_PER_SIDE).flat_map(|x| (0..=CELLS_PER_SIDE).map(move |y| IVec2::new(x, y)));
        let land = enclose_points(grid.map(|point| outdoors.terrain.point(point)));
        let bounds = enclose(statics.iter().map(Static::bounds).chain([land]));

        let (alike, loose) = group_alike(statics);
        let instances: Vec<_> = alike.iter().flatten().map(|prop| Instance::new(id, &prop.transform)).collect();
        let instances = self.or_report(subject, self.memory.instances.add(&instances))?;
        let squares = self.or_report(subject, self.memory.squares.add(&squares))?;
        let groups = alike.iter().scan(instances.start(), |next, props| {
            Some(Group::new(props, std::mem::replace(next, *next + props.len() as u32)))
        });
        Some(Exterior {
            ground: (ground.run.state, ground.run.command(squares.start(), squares.range().len() as u32)),
            bounds,
            groups: groups.collect(),
            loose,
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

/// Groups opaque props by their meshes, in order of first appearance, and returns the rest apart.
fn group_alike(statics: Vec<Static>) -> (Vec<Vec<Prop>>, Vec<Static>) {
    let (mut groups, mut places, mut rest) = (Vec::<Vec<Prop>>::new(), FxHashMap::default(), Vec::new());
    for item in statics {
        match item {
            Static::Prop(prop) if !prop.detail.has_blending() => {
                let place = *places.entry(prop.detail.identity()).or_insert(groups.len());
                groups.resize_with(groups.len().max(place + 1), Vec::new);
                groups[place].push(prop);
            }
            other => rest.push(other),
        }
    }
    (groups, rest)
}
