//! The floors of a dungeon or a building, sorted into levels and drawn one level at a time.

use std::collections::{BTreeMap, BTreeSet};

use glam::{Vec2, Vec3};
use image::{Rgba, RgbaImage};
use smallvec::SmallVec;

use super::chart::{Extent, LONGEST_SIDE, opaque};
use crate::content::{Cell, Landblock};
use crate::space::CellId;

/// Floors nearer in height than this, in metres, are one level.
const LEAST_STOREY: f32 = 2.5;
/// A flat face of fewer square metres is a step or a ledge, and makes no level.
const LEAST_LANDING: f32 = 4.0;
/// The most pixels to a metre.
const FINEST: f32 = 12.0;

const OTHER_LEVELS: Rgba<u8> = Rgba([30, 33, 44, 255]);
const FLOOR: Vec3 = Vec3::new(112.0, 96.0, 70.0);
const WALL: Rgba<u8> = Rgba([236, 214, 160, 255]);

/// A convex polygon of a cell, in its landblock's frame.
struct Face {
    corners: SmallVec<[Vec3; 4]>,
    /// Towards the room, and as long as twice the area.
    normal: Vec3,
    bottom: f32,
    top: f32,
}

impl Face {
    /// All but the openings.
    fn of(cell: &Cell) -> impl Iterator<Item = Self> {
        let shape = cell.shape();
        (0..=u16::MAX).zip(&shape.polygons).filter(|(id, _)| !shape.portals.contains(id)).filter_map(|(_, polygon)| {
            let place = |&vertex: &u16| cell.record.frame.to_parent(shape.vertices[usize::from(vertex)].position);
            let corners: SmallVec<[Vec3; 4]> = polygon.vertices.iter().map(place).collect();
            let first = *corners.first()?;
            let normal: Vec3 = corners.windows(2).map(|pair| (pair[0] - first).cross(pair[1] - first)).sum();
            let heights = || corners.iter().map(|corner| corner.z);
            let (bottom, top) = (heights().fold(first.z, f32::min), heights().fold(first.z, f32::max));
            normal.try_normalize().map(|_| Self { corners, normal, bottom, top })
        })
    }

    /// 1 for a level floor, 0 for a wall and -1 for a ceiling.
    fn upwardness(&self) -> f32 {
        self.normal.z / self.normal.length()
    }

    fn edges(&self) -> impl Iterator<Item = (Vec3, Vec3)> {
        self.corners.iter().copied().zip(self.corners.iter().copied().cycle().skip(1))
    }
}

/// The cells that are joined to one of them.
pub struct Plan {
    cells: BTreeSet<CellId>,
    floors: Vec<Face>,
    /// Each with the floor that it stands on.
    walls: Vec<(Face, usize)>,
    /// Their heights, from the top down. There is always one.
    pub levels: Vec<f32>,
    pub extent: Extent,
}

impl Plan {
    pub fn around(block: &Landblock, start: CellId) -> Self {
        let (mut cells, mut ahead) = (BTreeSet::new(), vec![start]);
        let (mut floors, mut walls) = (Vec::<Face>::new(), Vec::new());
        while let Some(id) = ahead.pop() {
            let Some(cell) = block.cell(id).filter(|_| cells.insert(id)) else { continue };
            ahead.extend(cell.record.portals.iter().filter_map(|portal| portal.leads_to(id)));
            let (own, rest): (Vec<_>, Vec<_>) = Face::of(cell).partition(|face| face.upwardness() > 0.5);
            for wall in rest.into_iter().filter(|face| face.upwardness() > -0.5) {
                // The wall above a door does not reach down to a floor, and must not close the door on the map.
                let under =
                    own.iter().position(|floor| wall.bottom < floor.bottom + 1.0 && wall.top > floor.bottom + 0.5);
                walls.extend(under.map(|index| (wall, floors.len() + index)));
            }
            floors.extend(own);
        }
        let points = floors.iter().flat_map(|floor| &floor.corners).map(|corner| corner.truncate());
        let extent = Extent::around(points).unwrap_or(Extent { south_west: Vec2::ZERO, north_east: Vec2::ZERO });
        Self { levels: levels(&floors), extent: extent.grown(3.0), cells, floors, walls }
    }

    pub fn holds(&self, cell: CellId) -> bool {
        self.cells.contains(&cell)
    }

    /// The one nearest to a height.
    pub fn level_at(&self, height: f32) -> usize {
        self.levels.windows(2).take_while(|pair| height < pair[0].midpoint(pair[1])).count()
    }

    /// The other levels show faintly under it. A ramp shows on each level that it joins, lighter as it rises.
    pub fn draw(&self, level: usize) -> RgbaImage {
        let is_on_level = |floor: &Face| (self.level_at(floor.top)..=self.level_at(floor.bottom)).contains(&level);
        let mut sheet = Sheet::new(self.extent);
        self.floors.iter().filter(|floor| !is_on_level(floor)).for_each(|floor| sheet.fill(floor, |_| OTHER_LEVELS));
        let shade = |height: f32| opaque(FLOOR * (1.0 + 0.08 * (height - self.levels[level]).clamp(-7.0, 7.0)));
        self.floors.iter().filter(|floor| is_on_level(floor)).for_each(|floor| sheet.fill(floor, shade));
        for (wall, _) in self.walls.iter().filter(|&&(_, floor)| is_on_level(&self.floors[floor])) {
            wall.edges().for_each(|(from, to)| sheet.line(from, to));
        }
        sheet.picture
    }
}

/// The heights that have the most flat floor, leaving out any that are close to one with more.
fn levels(floors: &[Face]) -> Vec<f32> {
    let mut areas = BTreeMap::<i32, f32>::new();
    for floor in floors.iter().filter(|floor| floor.upwardness() > 0.99 && floor.normal.z >= 2.0 * LEAST_LANDING) {
        *areas.entry((2.0 * floor.bottom).round() as i32).or_default() += floor.normal.z;
    }
    let mut by_area = Vec::from_iter(areas);
    by_area.sort_by(|a, b| b.1.total_cmp(&a.1));
    let mut levels = Vec::<f32>::new();
    for height in by_area.into_iter().map(|(halves, _)| halves as f32 / 2.0) {
        if levels.iter().all(|level| (level - height).abs() >= LEAST_STOREY) {
            levels.push(height);
        }
    }
    levels.sort_by(|a, b| b.total_cmp(a));
    if levels.is_empty() { vec![floors.first().map_or(0.0, |floor| floor.bottom)] } else { levels }
}

struct Sheet {
    picture: RgbaImage,
    north_west: Vec2,
    /// Pixels to a metre east and to a metre north.
    scale: Vec2,
}

impl Sheet {
    fn new(extent: Extent) -> Self {
        let pixels = extent.size() * FINEST.min(LONGEST_SIDE as f32 / extent.size().max_element());
        let size = pixels.as_uvec2().max(glam::UVec2::ONE);
        Self {
            picture: RgbaImage::new(size.x, size.y),
            north_west: Vec2::new(extent.south_west.x, extent.north_east.y),
            scale: size.as_vec2() / extent.size() * Vec2::new(1.0, -1.0),
        }
    }

    /// A point's place in pixels, and its height.
    fn locate(&self, point: Vec3) -> Vec3 {
        ((point.truncate() - self.north_west) * self.scale).extend(point.z)
    }

    /// `ink` is given each pixel's height.
    fn fill(&mut self, face: &Face, ink: impl Fn(f32) -> Rgba<u8>) {
        let edges: SmallVec<[_; 4]> = face.edges().map(|(from, to)| (self.locate(from), self.locate(to))).collect();
        let [top, bottom] = [f32::min, f32::max].map(|pick| edges.iter().map(|edge| edge.0.y).reduce(pick));
        let whole = |pixels: f32, most: u32| (pixels.round() as u32).min(most);
        let (width, height) = self.picture.dimensions();
        for row in whole(top.unwrap_or(0.0), height)..whole(bottom.unwrap_or(0.0), height) {
            let middle = row as f32 + 0.5;
            let crossing = edges.iter().filter(|(from, to)| (from.y < middle) != (to.y < middle));
            let mut crossings = crossing.map(|&(from, to)| from.lerp(to, (middle - from.y) / (to.y - from.y)));
            let (Some(one), Some(other)) = (crossings.next(), crossings.next()) else { continue };
            for column in whole(one.x.min(other.x), width)..whole(one.x.max(other.x), width) {
                let along = (column as f32 + 0.5 - one.x) / (other.x - one.x);
                self.picture.put_pixel(column, row, ink(one.z + (other.z - one.z) * along));
            }
        }
    }

    /// A wall, two pixels thick.
    fn line(&mut self, from: Vec3, to: Vec3) {
        let [from, to] = [from, to].map(|point| self.locate(point).truncate() - 0.5);
        let steps = ((to - from).abs().max_element().ceil() as u32).clamp(1, 2 * LONGEST_SIDE);
        for at in (0..=steps).map(|step| from.lerp(to, step as f32 / steps as f32).as_uvec2()) {
            for (x, y) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
                let pixel = self.picture.get_pixel_mut_checked(at.x.saturating_add(x), at.y.saturating_add(y));
                pixel.into_iter().for_each(|pixel| *pixel = WALL);
            }
        }
    }
}
