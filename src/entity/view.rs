//! Entities as drawing and the interface read them. A view borrows, and copies nothing that could go stale.

use std::sync::Arc;

use super::object::Entity;
use super::{Entities, TICK};
use crate::codec::{Appearance, DataId, ObjectId, PhysicsState};
use crate::content::Model;
use crate::motion::{Intent, Pose};
use crate::protocol::WeenieDescription;
use crate::space::{CellId, Frame, Position};

#[derive(Clone, Copy)]
pub struct EntityView<'a> {
    entities: &'a Entities,
    entity: &'a Entity,
}

/// What to draw for one object.
#[derive(Debug, Clone, Copy)]
pub struct Figure<'a> {
    pub id: ObjectId,
    pub model: &'a Arc<Model>,
    /// It is another `Arc` whenever it changes.
    pub appearance: &'a Arc<Appearance>,
    pub scale: f32,
    pub translucency: f32,
    /// Between the last two ticks, in the later one's cell.
    pub position: Position,
    /// Every cell that it reaches into.
    pub cells: &'a [CellId],
    pose: Pose<'a>,
}

impl Figure<'_> {
    /// A part's frame within `position`, before any scale. A part that the model lacks is at its origin.
    pub fn part(&self, index: usize) -> Frame {
        self.pose.part(index).or_else(|| Some(self.model.parts.get(index)?.rest)).unwrap_or_default()
    }

    /// Where it holds things. `None` if the model has no such location.
    fn grip(&self, location: u32) -> Option<Position> {
        let grip = self.model.setup.as_ref()?.holding_locations.get(&location)?;
        let part = usize::try_from(grip.part).map_or(Frame::IDENTITY, |index| self.part(index));
        let frame = self.position.frame.then(&Frame { origin: part.origin * self.scale, ..part }).then(&grip.frame);
        Some(Position { frame, ..self.position })
    }
}

impl<'a> EntityView<'a> {
    pub fn id(self) -> ObjectId {
        self.entity.id
    }

    pub fn name(self) -> &'a str {
        &self.entity.weenie.name
    }

    pub fn weenie(self) -> &'a WeenieDescription {
        &self.entity.weenie
    }

    /// `None` leaves it to the model.
    pub fn motion_table(self) -> Option<DataId> {
        self.entity.key.motion_table
    }

    pub fn state(self) -> PhysicsState {
        self.entities.physics[self.entity.body].state()
    }

    /// Its stance, and whether it rests, runs, sits or is dead.
    pub fn intent(self) -> &'a Intent {
        self.entity.mover.intent()
    }

    /// Whether it is between two poses, or in the middle of an action.
    pub fn is_in_transition(self) -> bool {
        self.entity.mover.is_busy()
    }

    /// As of the last tick, whether or not its cell has loaded. A held object's is its holder's. `None` in a pack.
    pub fn position(self) -> Option<Position> {
        self.entities.position_of(self.entity)
    }

    /// Where the server's last update put it, and how many seconds ago.
    pub fn last_heard(self) -> Option<(Position, f32)> {
        self.entity.heard.map(|heard| (heard.position, (self.entities.now - heard.tick) as f32 * TICK))
    }

    pub fn sound_table(self) -> Option<DataId> {
        self.entity.sound_table.or_else(|| self.entity.assets.as_ref()?.model.setup.as_ref()?.default_sound_table)
    }

    /// Who holds it, and at which holding location.
    pub fn holder(self) -> Option<(ObjectId, u32)> {
        self.entity.holder.map(|holder| (holder.object, holder.location))
    }

    /// `blend` is how far the frame is from the last tick to the next, from 0 to 1.
    /// `None` if it is hidden or in a pack, or its model or cell has not loaded.
    pub fn figure(self, blend: f32) -> Option<Figure<'a>> {
        let (entity, body) = (self.entity, &self.entities.physics[self.entity.body]);
        let shown = !body.state().intersects(PhysicsState::HIDDEN | PhysicsState::NO_DRAW);
        let model = entity.assets.as_ref().map(|assets| &assets.model);
        let model = model.or_else(|| self.entities.catalogue.placeholder(entity.key)).filter(|_| shown)?;
        let (position, cells) = match entity.holder {
            Some(holder) => {
                // It also bounds how deep this goes.
                self.entities.carrier(entity)?;
                let holding = self.entities.get(holder.object)?.figure(blend)?;
                (holding.grip(holder.location)?, holding.cells)
            }
            None => {
                let position = *body.cell().and(body.position())?;
                (entity.trail.map_or(position, |trail| trail.at(blend)), body.cells())
            }
        };
        let stepped = || if self.entities.roster.is_awake(entity.id) { blend * TICK } else { 0.0 };
        let pose = entity.pose(entity.idled(self.entities.now, blend).unwrap_or_else(stepped));
        let (id, appearance, translucency) = (entity.id, &entity.appearance, entity.translucency);
        Some(Figure { id, model, appearance, scale: body.scale(), translucency, position, cells, pose })
    }
}

impl Entities {
    pub fn get(&self, id: ObjectId) -> Option<EntityView<'_>> {
        self.roster.get(id).map(|entity| EntityView { entities: self, entity })
    }

    pub fn player(&self) -> Option<EntityView<'_>> {
        self.get(self.pilot.id?)
    }

    pub fn iter(&self) -> impl Iterator<Item = EntityView<'_>> {
        self.roster.iter().map(|entity| EntityView { entities: self, entity })
    }

    /// Everything that shows. See [`EntityView::figure`].
    pub fn figures(&self, blend: f32) -> impl Iterator<Item = Figure<'_>> {
        self.iter().filter_map(move |view| view.figure(blend))
    }
}
