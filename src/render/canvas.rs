//! Puts the meshes that can be seen into the right stages of the draw list.

use glam::{Affine3A, Vec3};

use super::assets::{Detail, Emitter, Exterior, Group, Interior, Look, Ornament, Run, Static};
use super::draw_list::{DrawList, Stage};
use super::effects::Volley;
use super::gpu::layout::{Instance, Role};
use super::landscape::Landscape;
use super::view::{Buildings, Frustum, Showing, Sight, shifted};
use crate::space::{CellId, Frame, LandblockId, Sphere};

/// Nearer than this, in metres, static objects are culled one by one. Beyond, the GPU culls them for less.
const CLOSE: f32 = 50.0;
/// Particles are drawn out to this many metres, as in the original.
const PARTICLE_RANGE: f32 = 100.0;

pub struct Canvas<'a> {
    pub list: &'a mut DrawList,
    pub sight: &'a Sight,
    pub landscape: &'a Landscape,
    /// The server's clock, in seconds.
    pub time: f64,
    /// Nothing shows through the fog beyond this many metres.
    pub horizon: f32,
}

impl Canvas<'_> {
    /// The eye in a landblock's frame.
    #[inline]
    fn eye_in(&self, block: LandblockId) -> Vec3 {
        let lens = self.sight.lens();
        lens.eye - lens.block.offset_to(block)
    }

    /// An instance that is lit and clipped to suit where it shows.
    #[inline]
    fn instance(&self, block: LandblockId, showing: Showing) -> Instance {
        let mut instance = Instance::new(block, &Affine3A::IDENTITY);
        if let Some((cell, rect)) = showing.indoors {
            let room = self.landscape.room(cell);
            (instance.clip, instance.lamps) = (rect.edges(), room.map(|room| room.lamps).unwrap_or_default());
        }
        instance
    }

    /// Adds one copy of a mesh. A mesh in a doorway is drawn on both sides, but blended only on the viewer's.
    #[inline]
    fn mesh(&mut self, runs: &[Run], instance: &Instance, showing: Showing, distance: f32) {
        let solid = if instance.opacity == u8::MAX { runs.iter().take_while(|run| !run.blended).count() } else { 0 };
        let (opaque, blended) = runs.split_at(solid);
        if showing.outdoors {
            self.list.add_opaque(Stage::Outdoors, opaque, instance);
        }
        if showing.indoors.is_some() {
            self.list.add_opaque(Stage::Indoors, opaque, instance);
        }
        if !blended.is_empty() && instance.opacity > 0 {
            let indoors = showing.indoors.is_some() && (self.sight.is_indoors() || !showing.outdoors);
            let stage = if indoors { Stage::IndoorsBlended } else { Stage::OutdoorsBlended };
            self.list.add_blended(stage, blended, distance, |copies| copies.push(*instance));
        }
    }

    /// Adds an object's parts, given each one's transform and bounds. `adjust` is given each part's number.
    #[inline]
    pub fn parts(
        &mut self,
        look: &Look,
        placed: impl Iterator<Item = (Affine3A, Sphere)>,
        block: LandblockId,
        showing: Showing,
        adjust: impl Fn(usize, &mut Instance),
    ) {
        let (eye, common) = (self.eye_in(block), self.instance(block, showing));
        for (index, (part, (transform, bounds))) in look.parts.iter().zip(placed).enumerate() {
            let distance = eye.distance(bounds.center);
            let mut instance = common.moved(&transform);
            adjust(index, &mut instance);
            self.mesh(part.detail.runs_at(distance / Detail::scale_of(&transform)), &instance, showing, distance);
        }
    }

    /// Whether any of a sphere is nearer than the end of the fog.
    #[inline]
    pub fn is_in_range(&self, block: LandblockId, sphere: Sphere) -> bool {
        self.eye_in(block).distance_squared(sphere.center) < (self.horizon + sphere.radius).powi(2)
    }

    pub fn shows_particles_at(&self, block: LandblockId, point: Vec3) -> bool {
        self.eye_in(block).distance_squared(point) < PARTICLE_RANGE * PARTICLE_RANGE
    }

    /// Adds an emitter's particles, each with the frame that it starts from. Walls stop them.
    pub fn particles(
        &mut self,
        emitter: &Emitter,
        home: CellId,
        bounds: Sphere,
        seed: u32,
        now: f64,
        volleys: impl Iterator<Item = (Volley, Frame)>,
    ) {
        let showing = self.sight.showing(home, bounds, |block| self.landscape.rooms(block));
        let (stage, shows) = match home.is_outdoor() {
            true => (Stage::OutdoorsBlended, showing.outdoors),
            false => (Stage::IndoorsBlended, showing.indoors.is_some()),
        };
        let distance = self.eye_in(home.landblock()).distance(bounds.center);
        let runs = emitter.detail.runs_at(distance);
        if !shows || runs.is_empty() {
            return;
        }
        let common = self.instance(home.landblock(), showing);
        let block = home.landblock();
        let walls = self.landscape.rooms(block).filter(|_| !home.is_outdoor());
        let near = self.landscape.interiors().filter(|_| home.is_outdoor()).map(|interior| &interior.rooms);
        let buildings = Buildings::touching(near, block, bounds);
        let is_open = walls.is_none() && buildings.is_empty();
        let is_free = |source: &Affine3A, point| match walls {
            _ if is_open => true,
            Some(rooms) => rooms.leads_freely(home, source.translation.into(), point),
            None => !buildings.stop(source.transform_point3(emitter.spawn.offset.origin), point),
        };
        let scatter = |copies: &mut _| emitter.scatter(volleys, seed, now, common, is_free, copies);
        self.list.add_blended(stage, runs, distance, scatter);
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
                self.mesh(
                    &walls.runs,
                    &instance,
                    showing,
                    self.eye_in(block).distance(room.transform.translation.into()),
                );
            }
            for furniture in room.furniture.iter().map(|&index| &interior.furniture[index]) {
                let showing =
                    sight.showing_in(&furniture.cells, furniture.protrudes, self.local(block, furniture.item.bounds()));
                // Of the cells that it reaches into, only one draws it.
                if showing.indoors.is_some_and(|(cell, _)| cell == seen.cell) {
                    self.item(block, &furniture.item, showing);
                }
            }
        }
    }

    fn protruding_furniture(&mut self, interior: &Interior) {
        let block = interior.rooms.block();
        for furniture in interior.protruding.iter().map(|&index| &interior.furniture[index]) {
            let showing = self.sight.showing_in(&furniture.cells, true, self.local(block, furniture.item.bounds()));
            if showing == Showing::OUTDOORS {
                self.item(block, &furniture.item, showing);
            }
        }
    }

    fn exterior(&mut self, block: LandblockId, exterior: &Exterior, frustum: &Frustum) {
        if !self.is_in_range(block, exterior.bounds) || !frustum.touches(self.local(block, exterior.bounds)) {
            return;
        }
        self.list.add_resident(Stage::Ground, exterior.ground.0, exterior.ground.1);
        let offset = self.sight.lens().block.offset_to(block);
        for group in exterior.groups.iter().filter(|group| frustum.touches(shifted(group.bounds, offset))) {
            self.group(group, offset, frustum);
        }
        for item in exterior.loose.iter().filter(|item| frustum.touches(shifted(item.bounds(), offset))) {
            self.item(block, item, Showing::OUTDOORS);
        }
    }

    /// Draws each stretch of members that are at one level of detail as a range of instances.
    #[inline]
    fn group(&mut self, group: &Group, offset: Vec3, frustum: &Frustum) {
        let mut draw = |level: Option<usize>, start: usize, end: usize| {
            for run in level.map_or(&[][..], |level| group.detail.runs(level)) {
                let command = run.command(group.first_instance + start as u32, (end - start) as u32);
                self.list.add_resident(Stage::Scenery, run.state, command);
            }
        };
        let eye = self.sight.lens().eye - offset;
        let middle = eye.distance(group.bounds.center);
        let (near, far) = (middle - group.bounds.radius, middle + group.bounds.radius);
        let finest = group.detail.level_at(near / group.scales.1);
        if near > CLOSE && finest == group.detail.level_at(far / group.scales.0) {
            return draw(Some(finest), 0, group.members.len());
        }
        let (mut level, mut start) = (None, 0);
        for (index, &(bounds, scale)) in group.members.iter().enumerate() {
            let own = frustum
                .touches(shifted(bounds, offset))
                .then(|| group.detail.level_at(eye.distance(bounds.center) / scale));
            if own != level {
                draw(level, start, index);
                (level, start) = (own, index);
            }
        }
        draw(level, start, group.members.len());
    }

    fn item(&mut self, block: LandblockId, item: &Static, showing: Showing) {
        match item {
            Static::Ornament(ornament) => self.ornament(ornament, showing),
            Static::Prop(prop) => {
                let distance = self.eye_in(block).distance(prop.bounds.center);
                let runs = prop.detail.runs_at(distance / Detail::scale_of(&prop.transform));
                self.mesh(runs, &self.instance(block, showing).moved(&prop.transform), showing, distance);
            }
        }
    }

    fn ornament(&mut self, ornament: &Ornament, showing: Showing) {
        let Ornament { look, position, scale, .. } = ornament;
        // Neighbours should not flicker or turn in step. Each has been playing for a while, even at time 0.
        let seed = position
            .frame
            .origin
            .to_array()
            .iter()
            .fold(0u32, |hash, n| (hash ^ n.to_bits()).wrapping_mul(0x0100_0193));
        let now = self.time + 60.0 + f64::from(seed >> 16) / 1000.0;
        let (block, frame) = (position.cell.landblock(), &ornament.frame(now));
        let placed = look.parts.iter().enumerate();
        let placed = placed.map(|(index, part)| part.place(frame, *scale, ornament.pose(index, now)));
        self.parts(look, placed, block, showing, |part, instance| look.script.tweak(part, now, instance));

        // One that stands outdoors can be listed a second time, by a cell that it reaches into.
        if self.shows_particles_at(block, frame.origin) && (showing.outdoors || !position.cell.is_outdoor()) {
            for emitter in &look.script.emitters {
                let source = look.source(emitter.spawn.part, frame, *scale, |part| ornament.pose(part, now));
                let volleys = emitter.schedule.volleys(now).map(|volley| (volley, source));
                let bounds = Sphere { center: source.origin, radius: emitter.reach };
                self.particles(emitter, position.cell, bounds, seed, now, volleys);
            }
        }
    }

    /// A sphere in `block`, in the frame of the viewer's landblock.
    #[inline]
    fn local(&self, block: LandblockId, sphere: Sphere) -> Sphere {
        shifted(sphere, self.sight.lens().block.offset_to(block))
    }
}
