//! All that the main thread does in a frame, while a player runs over the edges of landblocks and takes portals
//! between the heavy scenes. Each frame holds a tick, which is the worst case, and they come in real time so that
//! loads keep pace as they would in play.

use std::sync::Arc;
use std::time::{Duration, Instant};

use acdream::app::settings::Folder;
use acdream::app::{Seat, Shell, Watched};
use acdream::codec::{DataId, MotionCommand, ObjectId, PhysicsState};
use acdream::content::Loader;
use acdream::entity::{Controls, PortalTiming, TICK};
use acdream::game::{Command, Cue, Game, Loaded, Options, Output, Stage as Step};
use acdream::probe::thread_time;
use acdream::protocol::*;
use acdream::render::{self, Camera, Scene, Stats};
use acdream::space::{Position, rotation_to_heading};
use glam::{Vec2, Vec3};

use super::scenes::{FOREST, Scenes, TOWN};
use super::{Stage, spread};

const PLAYER: ObjectId = ObjectId(0x5000_0001);
/// The frames from arriving to the next portal.
const LEG: u32 = 150;
const WALKING: PhysicsState = PhysicsState::GRAVITY.union(PhysicsState::EDGE_SLIDE);

/// The main thread's CPU time in one frame.
struct Cost {
    /// Messages, finished loads, the tick and the camera.
    game: Duration,
    /// Laying out the panels and cutting them into triangles.
    interface: Duration,
    drawing: Stats,
}

impl Cost {
    fn own(&self) -> Duration {
        self.game + self.interface + self.drawing.own_time
    }
}

pub struct Journey {
    game: Game,
    loader: Loader<Loaded>,
    shell: Shell,
    _settings: tempfile::TempDir,
    camera: Camera,
    portals: u16,
    frames_left: u32,
    /// How often the player has run into another landblock.
    crossings: u32,
    costs: Vec<Cost>,
}

impl Journey {
    pub fn new(scenes: &Scenes) -> Self {
        let (library, portals) = (scenes.library.clone(), PortalTiming::INSTANT);
        let mut game = Game::new(
            &library,
            Options {
                character: None,
                recalled: false,
                lobby: false,
                interactive: false,
                portals,
                probes: Default::default(),
            },
        );
        let characters = vec![CharacterEntry { id: PLAYER, name: "Runner".into(), seconds_deleted: 0 }].into();
        let greeting: [ServerMessage; 5] = [
            LoginMessage::CharacterList(CharacterList { characters, ..Default::default() }).into(),
            PatchMessage::DddEnd.into(),
            LoginMessage::EnterWorldServerReady.into(),
            ObjectMessage::PlayerCreate { object: PLAYER }.into(),
            ObjectMessage::ObjectCreate(creature(PLAYER, DataId(0x0200_0001), destination(0)).into()).into(),
        ];
        greeting.iter().for_each(|message| game.receive(&message.encode().unwrap()));
        let settings = tempfile::tempdir().unwrap();
        let mut shell = Shell::new(Folder::at(settings.path()), |_| ());
        shell.watch(Some(Seat { id: 0, server: "bench".into(), library: library.clone() }), None);
        let (loader, camera) = (Loader::new(library, Arc::new(|| ())), Camera::default());
        Self {
            game,
            loader,
            shell,
            _settings: settings,
            camera,
            portals: 0,
            frames_left: LEG,
            crossings: 0,
            costs: Vec::new(),
        }
    }

    /// Returns our own CPU time in it.
    pub fn frame(&mut self, stage: &mut Stage) -> Duration {
        let end = Instant::now() + Duration::from_secs_f32(TICK);
        let (inbound, before) = (self.next_messages(stage), self.position());
        let start = thread_time();
        self.update(&inbound, stage);
        let viewpoint = self.camera.follow(self.game.entities().physics(), &self.position(), TICK);
        let updated = thread_time();

        stage.time += f64::from(TICK);
        let entities = self.game.entities();
        let scene = Scene { veil: render::veil(entities.portal_space()), ..Scene::new(viewpoint, stage.time) };
        let drawing = stage.renderer.draw(&stage.target, &scene, entities.figures(0.5).map(render::object));
        let drawn = thread_time();
        self.lay_out_panels();
        let cost = Cost { game: updated - start, interface: thread_time() - drawn, drawing };
        self.crossings += u32::from(inbound.is_empty() && before.cell.landblock() != self.position().cell.landblock());
        stage.gpu.finish().unwrap();
        std::thread::sleep(end.saturating_duration_since(Instant::now()));
        self.costs.push_mut(cost).own()
    }

    /// Three times round.
    pub fn has_gone_far(&self) -> bool {
        self.portals > 9
    }

    pub fn report(&self) {
        assert_eq!(self.game.stage(), Step::Playing);
        let of = |time: fn(&Cost) -> Duration| spread(self.costs.iter().map(time));
        println!(
            "render/journey: {} frames, {} portals, {} landblock edges, up to {} indirect draws; \
             own CPU {}: game {}, interface {}, renderer {}; wgpu {}\n",
            self.costs.len(),
            self.portals,
            self.crossings,
            self.costs.iter().map(|cost| cost.drawing.indirect_draws).max().unwrap_or(0),
            of(Cost::own),
            of(|cost| cost.game),
            of(|cost| cost.interface),
            of(|cost| cost.drawing.own_time),
            of(|cost| cost.drawing.driver_time),
        );
    }

    /// Only in the forest. Elsewhere the player stands and watches all of the scene arrive.
    fn runs(&self) -> bool {
        self.portals.is_multiple_of(3)
    }

    fn position(&self) -> Position {
        self.game.entities().player().unwrap().position().unwrap()
    }

    /// What the client's own turn of the loop does, but for the socket.
    fn update(&mut self, inbound: &[Vec<u8>], stage: &mut Stage) {
        inbound.iter().for_each(|message| self.game.receive(message));
        self.loader.finished().for_each(|loaded| self.game.loaded(loaded));
        self.game.command(Command::Hold(Controls { forward: self.runs().into(), ..Controls::default() }));
        self.game.advance(self.game.until_next_tick());
        while let Some(output) = self.game.poll() {
            match output {
                Output::Send(message) => _ = std::hint::black_box(message.encode()),
                Output::Load(load) => self.loader.spawn(|library| load.run(library)),
                Output::Event(event) => self.shell.hear(0, &event),
                Output::Cue(Cue::Hook { object, action }) => stage.renderer.play(object, action),
                Output::Cue(_) => {}
            }
        }
    }

    fn lay_out_panels(&mut self) {
        let (pixels, context) = (Vec2::new(2560.0, 1440.0), self.shell.desk.context().clone());
        let points = egui::vec2(pixels.x, pixels.y) / context.zoom_factor();
        let input = egui::RawInput {
            screen_rect: Some(egui::Rect::from_min_size(egui::Pos2::ZERO, points)),
            ..Default::default()
        };
        let mut output = self.shell.show(input, pixels, Watched { game: Some(&self.game), pick: &|_| None }, |_| ());
        output.textures_delta.clear();
        std::hint::black_box(context.tessellate(output.shapes, output.pixels_per_point));
    }

    /// At the end of each leg, the next portal. The whole town is described in the frame that leads to it.
    fn next_messages(&mut self, stage: &Stage) -> Vec<Vec<u8>> {
        let is_there = self.game.entities().portal_space().is_none() && (self.runs() || !stage.renderer.is_loading());
        self.frames_left -= u32::from(is_there);
        if self.frames_left > 0 {
            return Vec::new();
        }
        (self.portals, self.frames_left) = (self.portals.wrapping_add(1), LEG);
        let (count, position) = (self.portals, destination(self.portals));
        let sequences = PositionSequences { position: count, teleport: count, ..Default::default() };
        let update =
            PositionUpdate { object: PLAYER, position, velocity: None, placement: None, grounded: true, sequences };
        // The dungeon's floors are only drawn, and would hold nobody up.
        let state = if position.cell.is_outdoor() { WALKING } else { PhysicsState::empty() };
        let portal = [
            ObjectMessage::PlayerTeleport { teleport: count },
            ObjectMessage::SetState { object: PLAYER, state, instance: 0, sequence: count },
            ObjectMessage::UpdatePosition(update),
        ];
        let townsfolk = (0x8000_0001..).zip(&stage.scenes.creatures).filter(|_| position.cell.landblock() == TOWN);
        let crowd = townsfolk.map(|(id, (model, appearance, position))| {
            let mut description = creature(ObjectId(id), model.id, *position);
            let [forward, turn] = [MotionCommand::WALK_FORWARD, MotionCommand::TURN_RIGHT].map(|it| Some(it.index()));
            let state = InterpretedMotion { forward, turn, ..Default::default() };
            let movement = Movement { kind: MovementKind::Interpreted { state, stick_to: None }, ..Default::default() };
            let physics = &mut description.physics;
            (physics.movement, physics.scale) = (Some(InitialMovement { movement, autonomous: false }), Some(0.3));
            (physics.sequences.instance, description.appearance) = (count, (**appearance).clone());
            ObjectMessage::ObjectCreate(description.into())
        });
        portal.into_iter().chain(crowd).map(|message| ServerMessage::from(message).encode().unwrap()).collect()
    }
}

/// In turn: the forest, just short of an edge; the town, facing its crowd; and the dungeon.
fn destination(portal: u16) -> Position {
    let places = [
        (FOREST.cell(0x3C), [189.0, 90.0, 0.005]),
        (TOWN.cell(0x19), [76.0, 15.0, 94.005]),
        (Scenes::room(1, 1), [8.0, 9.5, 0.005]),
    ];
    let (cell, origin) = places[usize::from(portal) % places.len()];
    Position::new(cell, Vec3::from(origin), rotation_to_heading(80.0))
}

fn creature(object: ObjectId, model: DataId, position: Position) -> ObjectDescription {
    let (setup, motion_table, position) = (Some(model), Some(DataId(0x0900_0001)), Some(position));
    let physics = PhysicsDescription { state: WALKING, setup, motion_table, position, ..Default::default() };
    let weenie = WeenieDescription { item_type: ItemType::CREATURE, radar_behaviour: Some(4), ..Default::default() };
    ObjectDescription { object, physics, weenie, ..Default::default() }
}
