//! Puts the meshes that can be seen into the right stages of the draw list.

use glam::Vec3;

use super::assets::{Exterior, Group, Interior, Mesh, Prop};
use super::draw_list::{DrawList, Stage};
use super::gpu::layout::{Instance, Role};
use super::landscape::Landscape;
use super::view::{Frustum, Showing, Sight, shifted};
use crate::space::{LandblockId, Sphere};

/// Nearer than this, in metres, static objects are culled one by one. Beyond, the GPU culls them for less.
const CLOSE: f32 = 50.0;

pub struct Canvas<'a> {
    pub list: &'a mut DrawList,
    pub sight: &'a Sight,
    pub landscape: &'a Landscape,
}

impl Canvas<'_> {
    /// The eye in a landblock's frame.
    #[inline]
    pub fn eye_in(&self, block: LandblockId) -> Vec3 {
        let lens = self.sight.lens();
        lens.eye - lens.block.offset_to(block)
    }

    /// An instance that is lit and clipped to suit where it shows.
    #[inline]
    pub fn confine(&self, mut instance: Instance, showing: Showing) -> Instance {
        if let Some((cell, rect)) = showing.indoors {
            let room = self.landscape.room(cell);
            (instance.clip, instance.lamps) = (rect.edges(), room.map(|room| room.lamps).unwrap_or_default());
        }
        instance
    }

    /// Adds one copy of a mesh. A mesh in a doorway is drawn on both sides, but blended only on the viewer's.
    #[inline]
    pub fn mesh(&mut self, mesh: &Mesh, instance: &Instance, showing: Showing, distance: f32) {
        let mut blended = &mesh.runs[..];
        if instance.opacity == u8::MAX {
            blended = &blended[blended.iter().take_while(|run| !run.blended).count()..];
            if showing.outdoors {
                self.list.add_opaque(Stage::Outdoors, mesh, instance);
            }
            if showing.indoors.is_some() {
                self.list.add_opaque(Stage::Indoors, mesh, instance);
            }
        }
        if !blended.is_empty() && showing.is_anywhere() {
            let indoors = showing.indoors.is_some() && (self.sight.is_indoors() || !showing.outdoors);
            let stage = if indoors { Stage::IndoorsBlended } else { Stage::OutdoorsBlended };
            self.list.add_blended(stage, blended, instance, distance);
        }
    }

    /// Adds the terrain, cells and static objects.
    pub fn landscape(&mut self) {
        let (landscape, sight) = (self.landscape, self.sight);
        if let Some(frustum) = sight.outside_frustum() {
            landscape.exteriors().for_each(|(block, exterior)| self.exterior(block, exterior, frustum));
            landscape.interiors().for_each(|interior| self.protruding_furniture(interior));
        }
        for seen in sight.cells() {
            let block = seen.cell.landblock();
            let Some(interior) = landscape.interior(block) else { continue };
            let Some(room) = interior.room(seen.cell) else { continue };
            if let Some(walls) = &room.walls {
                let showing = Showing { outdoors: false, indoors: Some((seen.cell, seen.rect)) };
                let mut instance = Instance::new(block, &room.transform);
                (instance.role, instance.clip, instance.lamps) = (Role::WALLS, seen.rect.edges(), room.lamps);
                self.mesh(walls, &instance, showing, self.eye_in(block).distance(room.transform.translation.into()));
            }
            for furniture in room.furniture.iter().map(|&index| &interior.furniture[index]) {
                let showing =
                    sight.showing_in(&furniture.cells, furniture.protrudes, self.local(block, furniture.prop.bounds));
                // Of the cells that it reaches into, only one draws it.
                if showing.indoors.is_some_and(|(cell, _)| cell == seen.cell) {
                    self.prop(block, &furniture.prop, showing);
                }
            }
        }
    }

    fn protruding_furniture(&mut self, interior: &Interior) {
        let block = interior.rooms.block();
        for furniture in interior.protruding.iter().map(|&index| &interior.furniture[index]) {
            let showing = self.sight.showing_in(&furniture.cells, true, self.local(block, furniture.prop.bounds));
            if showing == Showing::OUTDOORS {
                self.prop(block, &furniture.prop, showing);
            }
        }
    }

    fn exterior(&mut self, block: LandblockId, exterior: &Exterior, frustum: &Frustum) {
        if !frustum.touches(self.local(block, exterior.bounds)) {
            return;
        }
        self.list.add_resident(Stage::Ground, exterior.ground.0, exterior.ground.1);
        let offset = self.sight.lens().block.offset_to(block);
        for group in exterior.groups.iter().filter(|group| frustum.touches(shifted(group.bounds, offset))) {
            self.group(group, offset, frustum);
        }
        for prop in exterior.blended.iter().filter(|prop| frustum.touches(shifted(prop.bounds, offset))) {
            self.prop(block, prop, Showing::OUTDOORS);
        }
    }

    /// Draws each stretch of members that are at one level of detail as a range of instances.
    #[inline]
    fn group(&mut self, group: &Group, offset: Vec3, frustum: &Frustum) {
        let mut draw = |level: Option<usize>, start: usize, end: usize| {
            for run in level.and_then(|level| group.detail.mesh(level)).iter().flat_map(|mesh| &mesh.runs) {
                let command = run.command(group.first_instance + start as u32, (end - start) as u32);
                self.list.add_resident(Stage::Scenery, run.state, command);
            }
        };
        let eye = self.sight.lens().eye - offset;
        let middle = eye.distance(group.bounds.center);
        let (near, far) = (middle - group.bounds.radius, middle + group.bounds.radius);
        if near > CLOSE && group.detail.level_at(near) == group.detail.level_at(far) {
            return draw(Some(group.detail.level_at(near)), 0, group.members.len());
        }
        let (mut level, mut start) = (None, 0);
        for (index, &member) in group.members.iter().enumerate() {
            let own =
                frustum.touches(shifted(member, offset)).then(|| group.detail.level_at(eye.distance(member.center)));
            if own != level {
                draw(level, start, index);
                (level, start) = (own, index);
            }
        }
        draw(level, start, group.members.len());
    }

    fn prop(&mut self, block: LandblockId, prop: &Prop, showing: Showing) {
        let distance = self.eye_in(block).distance(prop.bounds.center);
        if let Some(mesh) = prop.detail.mesh_at(distance) {
            self.mesh(mesh, &self.confine(Instance::new(block, &prop.transform), showing), showing, distance);
        }
    }

    /// A sphere in `block`, in the frame of the viewer's landblock.
    #[inline]
    pub fn local(&self, block: LandblockId, sphere: Sphere) -> Sphere {
        shifted(sphere, self.sight.lens().block.offset_to(block))
    }
}
