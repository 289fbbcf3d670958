//! Dungeons of any size, built as the original's are: many cells that are copies of a few shapes.

use glam::{IVec2, Vec3};

use crate::codec::DataId;
use crate::dat::{CellPortal, EnvCell, Environment, PortalFlags, StaticObject};
use crate::sandbox::world::WorldError;
use crate::sandbox::world::catalog::{Catalog, Type};
use crate::sandbox::world::description::Description;
use crate::sandbox::world::mesh::{Face, corners};

use crate::sandbox::world::plan::{FIRST_CELL, Room, Space};
use crate::space::{Frame, rotation_to_heading};

const ROOM: f32 = 10.0;
/// West, east, south and north. Bit `n` of a shape's number says that side `n` has a doorway; `n ^ 1` is opposite.
const SIDES: [IVec2; 4] = [IVec2::NEG_X, IVec2::X, IVec2::NEG_Y, IVec2::Y];
/// How often a room has a second way back towards the entrance. It gives the original's 2.5 portals a cell.
const LOOPS: f32 = 0.33;
/// As many as the original's dungeon cells list, on average.
const VISIBLE: usize = 80;

pub struct Pieces {
    environment: DataId,
    /// For each shape.
    surfaces: Vec<Vec<DataId>>,
    torch: StaticObject,
}

/// Both rooms' polygons face east or north, and so into the room whose west or south side they are on.
fn faces_owner(side: usize) -> bool {
    side.is_multiple_of(2)
}

fn doorways(shape: u16) -> impl Iterator<Item = usize> {
    (0..SIDES.len()).filter(move |side| shape >> side & 1 == 1)
}

impl Pieces {
    pub fn add(description: &Description, catalog: &mut Catalog) -> Result<Self, WorldError> {
        let mut space = |centre: Vec3, width: f32, height: f32| {
            let half = Vec3::new(width, width, 0.0) / 2.0;
            let room = Room {
                from: centre - half,
                to: centre + half + Vec3::Z * height,
                style: "dungeon".into(),
                ..Room::default()
            };
            room.space(description, catalog)
        };
        let room = space(Vec3::ZERO, ROOM, 5.0)?;
        // A doorway is where a smaller room would lie against the wall.
        let beyond = SIDES.iter().map(|side| space(side.as_vec2().extend(0.0) * (ROOM / 2.0 + 2.0), 4.0, 4.0));
        let beyond: Vec<Space> = beyond.collect::<Result<_, _>>()?;
        let (mut environment, mut surfaces) = (Environment::default(), Vec::new());
        for number in 0..1 << SIDES.len() {
            let walls = room.walls(None, doorways(number).map(|side| &beyond[side]));
            let opening = |side| {
                room.opening_to(&beyond[side]).map(|face| if faces_owner(side) { face } else { face.reversed() })
            };
            let portals: Vec<Face> = doorways(number).filter_map(opening).collect();
            let (shape, used) = room.shape(&walls, &portals, &corners(walls.iter()), catalog);
            environment.shapes.insert(number.into(), shape);
            surfaces.push(used);
        }
        let frame = Frame { origin: Vec3::new(3.5, 4.95, 2.6), rotation: rotation_to_heading(180.0) };
        let torch = StaticObject { model: catalog.id(Type::Setup, "torch"), frame };
        Ok(Self { environment: catalog.add(Type::Environment, "maze", &environment)?, surfaces, torch })
    }

    /// The cells of a maze, with no ids yet. The first is around (10, -10, 0), and rows run southwards from it.
    pub fn maze(&self, rooms: usize) -> Vec<EnvCell> {
        let grid = Grid::new(rooms);
        let cell = |room: usize| {
            let shape = grid.shapes[room];
            let frame = Frame::at(((grid.place(room) + IVec2::new(1, -1)).as_vec2() * ROOM).extend(0.0));
            let portals = (0..).zip(doorways(shape)).map(|(polygon, side)| {
                let other = grid.next(room, side);
                let mut flags = PortalFlags::EXACT_MATCH;
                flags.set(PortalFlags::FACES_OWNER, faces_owner(side));
                let other_portal = doorways(grid.shapes[other]).take_while(|&theirs| theirs != side ^ 1).count() as u16;
                CellPortal { flags, polygon, other_cell: FIRST_CELL + other as u16, other_portal }
            });
            let torch = StaticObject { frame: frame.then(&self.torch.frame), ..self.torch };
            EnvCell {
                surfaces: self.surfaces[usize::from(shape)].as_slice().into(),
                environment: self.environment,
                shape,
                frame,
                portals: portals.collect(),
                visible_cells: grid.nearest(room).into_iter().map(|other| FIRST_CELL + other as u16).collect(),
                objects: room.is_multiple_of(2).then_some(torch).into_iter().collect(),
                ..EnvCell::default()
            }
        };
        (0..rooms).map(cell).collect()
    }
}

struct Grid {
    width: usize,
    shapes: Vec<u16>,
}

impl Grid {
    /// Every room opens to the west or the north, or both, so all are connected to the first.
    fn new(rooms: usize) -> Self {
        let (mut grid, mut random) =
            (Self { width: rooms.isqrt(), shapes: vec![0; rooms] }, fastrand::Rng::with_seed(rooms as u64));
        for room in 1..rooms {
            let ways: &[usize] = match grid.place(room).to_array() {
                [0, _] => &[3],
                [_, 0] => &[0],
                _ if random.f32() < LOOPS => &[0, 3],
                _ if random.bool() => &[0],
                _ => &[3],
            };
            for &side in ways {
                let other = grid.next(room, side);
                grid.shapes[room] |= 1 << side;
                grid.shapes[other] |= 1 << (side ^ 1);
            }
        }
        grid
    }

    fn place(&self, room: usize) -> IVec2 {
        IVec2::new((room % self.width) as i32, -((room / self.width) as i32))
    }

    fn next(&self, room: usize, side: usize) -> usize {
        let place = self.place(room) + SIDES[side];
        -place.y as usize * self.width + place.x as usize
    }

    /// The rooms that are fewest doorways away.
    fn nearest(&self, room: usize) -> Vec<usize> {
        let (mut found, mut searched) = (vec![room], 0);
        while searched < found.len() && found.len() <= VISIBLE {
            let from = found[searched];
            for other in doorways(self.shapes[from]).map(|side| self.next(from, side)) {
                if !found.contains(&other) {
                    found.push(other);
                }
            }
            searched += 1;
        }
        found.into_iter().skip(1).take(VISIBLE).collect()
    }
}
