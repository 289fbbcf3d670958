//! What shows through portals, and that culling hides nothing.

use acdream::codec::ObjectId;
use acdream::content::{Cell, Landblock};
use acdream::dat::{DatFile, EnvCell, PortalFlags};
use acdream::render::{Camera, Scene, Settings, Viewpoint};
use acdream::space::{CellId, LandblockId, Position, heading_of, rotation_to_heading};
use fastrand::Rng;
use glam::{Vec2, Vec3};
use image::RgbImage;

use super::kit::{column, original};
use super::rig::*;

const TOWN: LandblockId = LandblockId(0xA9B4);
const DUNGEON: LandblockId = LandblockId(0x0163);
const VESTIBULE: CellId = TOWN.cell(0x170);
/// From the feet to the point that decides a body's cell.
const KNEE: Vec3 = Vec3::new(0.0, 0.0, 0.475);

/// A slow reference that shares no code with the renderer: it follows single rays from cell to cell.
struct Tracer(Vec<Face>);

struct Face {
    cell: CellId,
    /// Anticlockwise from inside the cell.
    corners: Vec<Vec3>,
    /// For a portal, the other cell's number: 0xFFFF outdoors.
    leads_to: Option<u16>,
}

impl Face {
    fn all(cell: &Cell) -> impl Iterator<Item = Self> {
        (0..).zip(&cell.shape().polygons).filter(|(_, polygon)| polygon.vertices.len() > 2).map(|(id, polygon)| {
            let place = |&index: &u16| cell.record.frame.to_parent(cell.shape().vertices[usize::from(index)].position);
            let mut corners: Vec<_> = polygon.vertices.iter().map(place).collect();
            let portal = cell.record.portals.iter().find(|portal| portal.polygon == id);
            if portal.is_some_and(|portal| !portal.flags.contains(PortalFlags::FACES_OWNER)) {
                corners.reverse();
            }
            Self { cell: cell.id, corners, leads_to: portal.map(|portal| portal.other_cell) }
        })
    }

    fn normal(&self) -> Vec3 {
        (self.corners[1] - self.corners[0]).cross(self.corners[2] - self.corners[0]).normalize()
    }

    /// How far along the ray it is met, from inside or else from outside.
    fn meet(&self, eye: Vec3, ray: Vec3, from_inside: bool) -> Option<f32> {
        let normal = Some(self.normal()).filter(|normal| (normal.dot(ray) < 0.0) == from_inside)?;
        let distance = normal.dot(self.corners[0] - eye) / normal.dot(ray);
        let mut edges = self.corners.iter().zip(self.corners.iter().cycle().skip(1));
        edges.all(|(&a, &b)| (b - a).cross(eye + ray * distance - a).dot(normal) >= 0.0).then_some(distance)
    }
}

impl Tracer {
    fn new(block: &Landblock, cells: std::ops::RangeInclusive<u16>) -> Self {
        Self(cells.flat_map(|index| Face::all(block.cell(block.id.cell(index)).unwrap())).collect())
    }

    /// Whether a ray ends on the wall of a cell.
    fn ends_indoors(&self, mut cell: CellId, eye: Vec3, ray: Vec3) -> bool {
        let mut travelled = 0.0;
        loop {
            let faces = self
                .0
                .iter()
                .filter(|face| if cell.is_outdoor() { face.leads_to == Some(0xFFFF) } else { face.cell == cell });
            let hits = faces
                .filter_map(|face| Some((face.meet(eye, ray, !cell.is_outdoor()).filter(|&d| d > travelled)?, face)));
            let Some((distance, face)) = hits.min_by(|a, b| a.0.total_cmp(&b.0)) else { return false };
            travelled = distance;
            cell = match face.leads_to {
                None => return true,
                Some(_) if cell.is_outdoor() => face.cell,
                Some(0xFFFF) => cell.landblock().cell(1),
                Some(other) => cell.landblock().cell(other),
            };
        }
    }

    /// Checks that no pixel is a hole, and that no wall shows sky or ground. Returns how many rays met a wall.
    fn check(&self, image: &RgbImage, view: &Viewpoint) -> usize {
        let forward = (view.target - view.eye).normalize();
        let right = forward.cross(Vec3::Z).normalize();
        let focal = SIZE.y as f32 / 2.0 / 30f32.to_radians().tan();
        let ray = |pixel: Vec2| forward * focal + right * pixel.x + forward.cross(right) * pixel.y;
        let grid = (3..SIZE.x).step_by(8).flat_map(|x| (3..SIZE.y).step_by(8).map(move |y| (x, y)));
        let indoors = |pixel: Vec2| self.ends_indoors(view.cell, view.eye, ray(pixel + 0.5 - SIZE.as_vec2() / 2.0));
        let walls: Vec<_> = grid.filter(|&(x, y)| indoors(Vec2::new(x as f32, y as f32))).collect();
        let leaks = walls.iter().filter(|&&(x, y)| shows(image, x, y) != Shows::Other).count();
        // Rounding can put a ray on the other side of an edge, or leave a pixel between two walls.
        assert!(
            leaks <= 1 && count(image, Shows::Hole) <= 2,
            "{leaks} leaks, {} holes from {view:?}",
            count(image, Shows::Hole)
        );
        walls.len()
    }
}

fn cottage() -> (Rig, Tracer) {
    let rig = Rig::new(&plain_world(), SETTINGS);
    let tracer = Tracer::new(&rig.library.landblock(TOWN).unwrap().unwrap(), 0x170..=0x175);
    (rig, tracer)
}

fn any_direction(random: &mut Rng) -> Vec3 {
    Vec2::from_angle(random.f32() * std::f32::consts::TAU).extend(1.4 * random.f32() - 0.7)
}

fn from_knee(feet: &Position, direction: Vec3) -> Viewpoint {
    Viewpoint::new(feet.cell, feet.frame.origin + KNEE, feet.frame.origin + KNEE + direction)
}

fn outdoor_pixels(image: &RgbImage) -> usize {
    count(image, Shows::Sky) + count(image, Shows::Ground)
}

#[test]
#[ignore = "needs a GPU"]
fn gpu_v1_the_outdoors_shows_only_through_exits() {
    let ((mut rig, tracer), mut random) = (cottage(), Rng::with_seed(1));
    let (mut open, mut sealed) = (0, 0);
    for feet in walks(|about| about == "cottage_round_trip").iter().filter(|feet| !feet.cell.is_outdoor()).step_by(3) {
        let view = from_knee(feet, any_direction(&mut random));
        let shot = rig.capture(SIZE, &Scene::new(view, rig.time));
        tracer.check(&shot.image, &view);
        assert!(shot.stats.outside_drawn || outdoor_pixels(&shot.image) == 0, "{view:?}");
        assert!(feet.cell.index() != 0x174 || !shot.stats.outside_drawn, "{view:?}");
        *(if outdoor_pixels(&shot.image) > 20 { &mut open } else { &mut sealed }) += 1;
    }
    assert!(open > 5 && sealed > 30, "{open} {sealed}");
}

#[test]
#[ignore = "needs a GPU"]
fn gpu_v2_interiors_show_through_doors_and_open_the_ground() {
    // Sunk by a metre, the cottage has terrain running through every room.
    let mut files = plain_world();
    for id in (0x170..=0x175).map(|index| TOWN.cell(index)) {
        let mut cell: EnvCell = original().read(id).unwrap();
        cell.frame.origin.z -= 1.0;
        files.put(DatFile::Cell, id, &cell);
    }
    let mut rig = Rig::new(&files, SETTINGS);
    let tracer = Tracer::new(&rig.library.landblock(TOWN).unwrap().unwrap(), 0x170..=0x175);
    let from_the_door = view(0xA9B4_0031, [154.0, 17.2, 94.9], [155.6, 12.0, 93.8]);
    let image = rig.look(from_the_door);
    let above_ground =
        |face: &Face| Face { corners: face.corners.iter().map(|c| c.with_z(c.z.max(94.0))).collect(), ..*face };
    let tracer = Tracer(
        tracer
            .0
            .into_iter()
            .map(|face| if face.leads_to == Some(0xFFFF) { above_ground(&face) } else { face })
            .collect(),
    );
    let (walls, ground) = (tracer.check(&image, &from_the_door), count(&image, Shows::Ground));
    assert!(walls > 20 && ground > 100, "{walls} {ground}");
}

#[test]
#[ignore = "needs a GPU"]
fn gpu_v3_a_dungeon_has_no_landscape() {
    let (mut rig, mut random) = (Rig::new(&plain_world(), SETTINGS), Rng::with_seed(3));
    let places: Vec<_> = walks(|_| true).into_iter().filter(|feet| feet.cell.landblock() == DUNGEON).collect();
    for _ in 0..40 {
        let view = from_knee(random.choice(&places).unwrap(), any_direction(&mut random));
        let shot = rig.capture(SIZE, &Scene::new(view, rig.time));
        assert!(!shot.stats.outside_drawn && shot.stats.cells_drawn < 12, "{view:?}: {:?}", shot.stats);
        assert!(outdoor_pixels(&shot.image) == 0 && count(&shot.image, Shows::Hole) <= 2, "{view:?}");
    }
}

#[test]
#[ignore = "needs a GPU"]
fn gpu_v4_objects_are_clipped_with_their_cells() {
    let mut files = plain_world();
    let surface = marker(&mut files, 1);
    let (mast, post) =
        (files.model(&column(4, 0.2, 1.0), &[surface], None), files.model(&column(4, 0.1, 1.0), &[surface], None));
    let mut rig = Rig::new(&files, SETTINGS);
    let (in_room, in_cellar) = (
        view(0xA9B4_0171, [157.5, 9.8, 95.7], [154.5, 9.5, 94.0]),
        view(0xA9B4_0174, [157.5, 9.8, 92.0], [154.5, 9.5, 93.5]),
    );
    let seen = |rig: &mut Rig, view| count(&rig.look(view), Shows::Marker(1)) > 0;

    // It belongs to the cellar, and pokes up through the floor of the room.
    rig.place(mast, at(0xA9B4_0174, [154.5, 9.5, 93.4]));
    assert_eq!([seen(&mut rig, in_cellar), seen(&mut rig, in_room)], [true, false]);

    // It belongs to the outdoors, like a branch that has grown through a wall.
    rig.things.clear();
    rig.place(post, at(0xA9B4_0031, [156.0, 11.0, 94.5]));
    let through_the_door = view(0xA9B4_0031, [153.6, 18.4, 95.0], [156.0, 11.0, 95.0]);
    assert!(!seen(&mut rig, through_the_door));
    rig.things[0].position.cell = TOWN.cell(0x171);
    assert!(seen(&mut rig, through_the_door));
}

#[test]
#[ignore = "needs a GPU"]
fn gpu_v5_the_cottage_walk_shows_no_hole_and_no_flash_of_sky() {
    let ((mut rig, tracer), physics, mut camera) = (cottage(), super::camera::town(), Camera::default());
    let mut cells = Vec::new();
    for step in walks(|about| about == "cottage_round_trip").windows(2) {
        let heading = rotation_to_heading(heading_of(step[0].offset_to(&step[1])));
        let view = camera.follow(&physics, &Position::new(step[0].cell, step[0].frame.origin, heading), 1.0 / 30.0);
        tracer.check(&rig.look(view), &view);
        cells.push(view.cell.index());
    }
    assert!([0x31, 0x170, 0x171, 0x175, 0x174].iter().all(|cell| cells.contains(cell)), "{cells:X?}");
}

#[test]
#[ignore = "needs a GPU"]
fn gpu_v5_an_eye_on_a_threshold_sees_the_same_from_either_cell() {
    let (mut rig, tracer) = cottage();
    for face in tracer.0.iter().filter(|face| face.cell == VESTIBULE && face.leads_to.is_some()) {
        let beyond = TOWN.cell(face.leads_to.filter(|&other| other != 0xFFFF).unwrap_or(0x31));
        let (middle, inwards) = (face.corners.iter().sum::<Vec3>() / face.corners.len() as f32, face.normal());
        for direction in [inwards, -inwards, inwards.cross(Vec3::Z) + 0.1 * inwards] {
            let from = |cell, depth: f32| Viewpoint::new(cell, middle + inwards * depth, middle + direction * 100.0);
            let expected = rig.look(from(VESTIBULE, 0.004));
            tracer.check(&expected, &from(VESTIBULE, 0.004));
            for view in [-0.001, 0.0, 0.001].into_iter().flat_map(|depth| [from(VESTIBULE, depth), from(beyond, depth)])
            {
                let wrong = differing(&rig.look(view), &expected);
                // Edges move by up to a pixel.
                assert!(wrong < 300, "{wrong} pixels differ from {view:?}");
            }
        }
    }
}

fn differing(a: &RgbImage, b: &RgbImage) -> usize {
    a.enumerate_pixels().filter(|&(x, y, _)| shows(a, x, y) != shows(b, x, y)).count()
}

/// Where bodies can stand, in the town and in a dungeon that has been moved a kilometre from its landblock.
fn places_and_world() -> (Vec<Position>, super::kit::Files) {
    let (mut files, far) = (plain_world(), Vec3::new(900.0, -1000.0, 0.0));
    for id in (0x100..0x118).map(|index| DUNGEON.cell(index)) {
        let mut cell: EnvCell = original().read(id).unwrap();
        cell.frame.origin += far;
        cell.objects.iter_mut().for_each(|object| object.frame.origin += far);
        files.put(DatFile::Cell, id, &cell);
    }
    let mut places = walks(|_| true);
    places.iter_mut().filter(|feet| feet.cell.landblock() == DUNGEON).for_each(|feet| feet.frame.origin += far);
    (places, files)
}

#[test]
#[ignore = "needs a GPU"]
fn gpu_t2_culling_hides_nothing_and_what_shows_can_be_picked() {
    let ((places, mut files), mut random) = (places_and_world(), Rng::with_seed(2));
    let bodies: Vec<_> = (0..100)
        .map(|n| {
            let surface = marker(&mut files, n);
            files.model(&column(4, 0.3, 1.2), &[surface], None)
        })
        .collect();
    let [mut culled, mut reference] = [true, false].map(|culling| Rig::new(&files, Settings { culling, ..SETTINGS }));
    let thresholds: Vec<_> =
        places.windows(2).filter(|step| step[0].cell != step[1].cell).map(|step| step[0]).collect();
    for (number, &body) in bodies.iter().enumerate() {
        let mut feet = *random.choice(if number % 2 == 0 { &thresholds } else { &places }).unwrap();
        feet.frame.origin.z += 0.3;
        feet.frame.rotation = rotation_to_heading(360.0 * random.f32());
        culled.place(body, feet);
    }
    // A giant on the edge of a landblock, and a body that its animation has carried from its feet.
    (culled.things[0].position, culled.things[0].scale) = (at(0xA9B3_0028, [110.0, 191.9, 94.0]), 30.0);
    (culled.things[1].position, culled.things[1].lift) = (at(0xA9B4_0031, [150.0, 20.0, 94.0]), Vec3::Z * 3.0);
    reference.things = culled.things.clone();

    let mut sightings = 0;
    let mut eyes: Vec<_> =
        (0..150).map(|n| *random.choice(if n % 3 == 0 { &thresholds } else { &places }).unwrap()).collect();
    eyes.sort_by_key(|feet| feet.cell.landblock());
    for feet in eyes {
        let view = from_knee(&feet, any_direction(&mut random));
        let (image, expected) = (culled.look(view), reference.look(view));
        assert!(differing(&image, &expected) <= 4, "{} pixels differ from {view:?}", differing(&image, &expected));
        let mut seen = std::collections::BTreeMap::<_, Vec<_>>::new();
        for (x, y, _) in expected.enumerate_pixels() {
            if let Shows::Marker(number) = shows(&expected, x, y) {
                seen.entry(number).or_default().push(Vec2::new(x as f32, y as f32) + 0.5);
            }
        }
        for (number, pixels) in seen.into_iter().filter(|(_, pixels)| pixels.len() > 4) {
            let picked = |&pixel: &Vec2| culled.renderer.pick(pixel) == Some(ObjectId(number.into()));
            assert!(pixels.iter().any(picked), "{number} cannot be picked from {view:?}");
            sightings += 1;
        }
    }
    assert!(sightings > 150, "{sightings}");
}
