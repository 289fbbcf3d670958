//! The ground of one landblock: a 9 by 9 grid of points, with each square between them cut into two triangles.

use std::hint::select_unpredictable;

use glam::{IVec2, Vec2, Vec3, Vec3A};
use serde::{Deserialize, Serialize};

use crate::space::{CELL_SIZE, CELLS_PER_SIDE, CellId, LandblockId, Plane};

pub const POINTS_PER_SIDE: usize = 9;
pub const POINTS: usize = POINTS_PER_SIDE * POINTS_PER_SIDE;
const CELLS: usize = (CELLS_PER_SIDE * CELLS_PER_SIDE) as usize;

/// A square's corners from its south-west one, anticlockwise.
pub const CORNERS: [IVec2; 4] = [IVec2::ZERO, IVec2::X, IVec2::ONE, IVec2::Y];

/// The terrain type whose texture roads use.
pub const ROAD: u32 = 32;

/// How far a road reaches to either side of the line between its points, in metres.
const ROAD_REACH: f32 = 5.0;

/// What covers the ground at one grid point.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Cover(pub u16);

impl Cover {
    /// Non-zero on a road.
    pub const fn road(self) -> u8 {
        (self.0 & 3) as u8
    }

    /// Grass, rock, sand and so on: an index into the region's terrain types.
    pub const fn kind(self) -> u8 {
        (self.0 >> 2 & 0x1F) as u8
    }

    /// Which of that terrain type's lists of scenes grows here.
    pub const fn scene(self) -> u8 {
        (self.0 >> 11) as u8
    }

    pub const fn is_water(self) -> bool {
        matches!(self.kind(), 16..=20)
    }
}

/// How many of a cell's corners are water.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Water {
    None,
    Partly,
    Entirely,
}

/// Points are in the landblock's frame. A `CellId` argument names one of its outdoor cells; only the low half is read.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(from = "Plan", into = "Plan")]
pub struct Terrain {
    block: LandblockId,
    heights: [f32; POINTS],
    covers: [Cover; POINTS],
    squares: [Square; CELLS],
    is_sea: bool,
}

#[derive(Debug, Clone, Copy)]
struct Square {
    /// The triangle along the southern edge, then the one along the northern edge.
    planes: [Plane; 2],
    /// Its south-west corner.
    corner: Vec3A,
    rising: bool,
    water: Water,
}

/// Whether the square at these world-wide cell coordinates is cut from south-west to north-east.
/// The cut is not stored: every client and server derives it from this hash.
pub fn diagonal_rises(coords: IVec2) -> bool {
    let (x, y) = (std::num::Wrapping(coords.x as u32), std::num::Wrapping(coords.y as u32));
    let [xy, dx, dy, offset] = [0x0CCA_C033, 0x421B_E3BD, 0x6C1A_C587, 0x519B_8F25].map(std::num::Wrapping);
    (x * y * xy - x * dx + y * dy - offset).0 >> 31 == 1
}

/// The southern and northern triangle of a square, as indices into [`CORNERS`], anticlockwise from above.
pub const fn triangles(rising: bool) -> [[usize; 3]; 2] {
    if rising { [[0, 1, 2], [0, 2, 3]] } else { [[0, 1, 3], [2, 3, 1]] }
}

const fn point_index(point: IVec2) -> usize {
    point.x as usize * POINTS_PER_SIDE + point.y as usize
}

impl Terrain {
    /// Both arrays run northwards first, then eastwards. Heights are in metres.
    pub fn new(block: LandblockId, heights: [f32; POINTS], covers: [Cover; POINTS]) -> Self {
        let squares = std::array::from_fn(|index| {
            let cell = block.cell(index as u16 + 1);
            let corners = CORNERS.map(|corner| cell.local_coords() + corner);
            let points = corners.map(|at| (at.as_vec2() * CELL_SIZE).extend(heights[point_index(at)]));
            let rising = diagonal_rises(cell.coords());
            let planes = triangles(rising).map(|triangle| {
                let [a, b, c] = triangle.map(|corner| points[corner]);
                let normal = (b - a).cross(c - a).normalize_or(Vec3::Z);
                Plane::through((a + b + c) / 3.0, normal)
            });
            let water = match corners.iter().filter(|&&at| covers[point_index(at)].is_water()).count() {
                0 => Water::None,
                4 => Water::Entirely,
                _ => Water::Partly,
            };
            Square { planes, corner: points[0].into(), rising, water }
        });
        Self { block, heights, covers, squares, is_sea: covers.iter().all(|cover| cover.is_water()) }
    }

    /// Dry, level ground.
    pub fn flat(block: LandblockId, height: f32) -> Self {
        Self::new(block, [height; POINTS], [Cover::default(); POINTS])
    }

    pub fn block(&self) -> LandblockId {
        self.block
    }

    /// The grid point at a column and row, each from 0 to 8.
    pub fn point(&self, at: IVec2) -> Vec3 {
        (at.as_vec2() * CELL_SIZE).extend(self.heights[point_index(at)])
    }

    pub fn cover(&self, at: IVec2) -> Cover {
        self.covers[point_index(at)]
    }

    /// Whether the whole landblock is water, which bodies cannot enter.
    #[inline]
    pub fn is_sea(&self) -> bool {
        self.is_sea
    }

    #[inline]
    pub fn water(&self, cell: CellId) -> Water {
        self.square(cell).water
    }

    /// The plane of the triangle under `point`, or `None` if the point is not over that cell. Edges count as inside.
    #[inline]
    pub fn ground(&self, cell: CellId, point: impl Into<Vec3A>) -> Option<Plane> {
        let point = point.into();
        let at = self.within(cell, point);
        let square = self.square(cell);
        let northern = select_unpredictable(square.rising, at.y > at.x, at.x + at.y > CELL_SIZE);
        self.is_over(cell, point).then(|| square.planes[usize::from(northern)])
    }

    /// Whether `point` is over or under that cell. Edges count as inside.
    #[inline]
    pub(super) fn is_over(&self, cell: CellId, point: Vec3A) -> bool {
        let at = self.within(cell, point);
        (at.cmpge(Vec3A::ZERO) & at.cmple(Vec3A::splat(CELL_SIZE))).bitmask() & 0b11 == 0b11
    }

    /// How far below the drawn ground a body stands, in metres. Along a shore the nearest grid point decides.
    #[inline]
    pub fn water_depth(&self, cell: CellId, point: Vec3) -> f32 {
        match self.water(cell) {
            Water::None => 0.0,
            Water::Entirely => 0.9,
            Water::Partly => {
                let nearest =
                    IVec2::from(self.within(cell, point.into()).truncate().cmpge(Vec2::splat(CELL_SIZE / 2.0)));
                if self.cover(cell.local_coords() + nearest).is_water() { 0.45 } else { 0.1 }
            }
        }
    }

    /// Whether a point over `cell` is on a road. Roads join neighbouring road points along the square's edges;
    /// failing that, across its diagonal; and a lone road point is a rounded end.
    pub fn is_road(&self, cell: CellId, point: Vec3) -> bool {
        let at = self.within(cell, point.into());
        let roads = CORNERS.map(|corner| self.cover(cell.local_coords() + corner).road() != 0);
        // Edge `i` runs from corner `i` to the next, so corner `i` lies between edge `i` and the one before.
        let to_edge = [at.y, CELL_SIZE - at.x, CELL_SIZE - at.y, at.x];
        let to_corner = |i: usize| to_edge[i] + to_edge[(i + 3) % 4];
        match roads {
            [true, true, true, true] => true,
            [true, false, true, false] => (at.x - at.y).abs() < ROAD_REACH,
            [false, true, false, true] => (at.x + at.y - CELL_SIZE).abs() < ROAD_REACH,
            _ => (0..4).any(|i| roads[i] && if roads[(i + 1) % 4] { to_edge[i] } else { to_corner(i) } < ROAD_REACH),
        }
    }

    /// Where a point lies from the south-west corner of a cell.
    #[inline]
    pub(super) fn within(&self, cell: CellId, point: Vec3A) -> Vec3A {
        point - self.square(cell).corner
    }

    #[inline]
    fn square(&self, cell: CellId) -> &Square {
        &self.squares[usize::from(cell.index().wrapping_sub(1)) % CELLS]
    }
}

/// Terrain as captures store it: column by column from the west, each from the south.
#[derive(Serialize, Deserialize)]
struct Plan {
    landblock: LandblockId,
    heights: [[f32; POINTS_PER_SIDE]; POINTS_PER_SIDE],
    covers: [[u16; POINTS_PER_SIDE]; POINTS_PER_SIDE],
}

impl From<Plan> for Terrain {
    fn from(Plan { landblock, heights, covers }: Plan) -> Self {
        Self::new(landblock, bytemuck::cast(heights), bytemuck::cast::<_, [u16; POINTS]>(covers).map(Cover))
    }
}

impl From<Terrain> for Plan {
    fn from(Terrain { block, heights, covers, .. }: Terrain) -> Self {
        Self { landblock: block, heights: bytemuck::cast(heights), covers: bytemuck::cast(covers.map(|cover| cover.0)) }
    }
}

/// The height of a plane of the ground at `point`'s x and y.
#[inline]
pub fn height_on(plane: &Plane, point: Vec3) -> f32 {
    -(plane.normal.truncate().dot(point.truncate()) + plane.d) / plane.normal.z
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A flat landblock whose first cell has roads at these corners, drawn as seen from above.
    fn road_map(roads: [bool; 4]) -> Vec<String> {
        let mut covers = [Cover(0); POINTS];
        for (corner, road) in CORNERS.into_iter().zip(roads) {
            covers[point_index(corner)] = Cover(road.into());
        }
        let terrain = Terrain::new(LandblockId(0x0101), [0.0; POINTS], covers);
        let mark = |x, y| if terrain.is_road(CellId(0x0101_0001), Vec3::new(x, y, 0.0)) { '#' } else { '.' };
        let samples = [2.0, 12.0, 22.0];
        samples.iter().rev().map(|&y| samples.iter().map(|&x| mark(x, y)).collect()).collect()
    }

    #[test]
    fn roads_follow_edges_then_diagonals() {
        assert_eq!(road_map([false, true, false, false]), ["...", "...", "..#"]);
        assert_eq!(road_map([true, false, false, true]), ["#..", "#..", "#.."]);
        assert_eq!(road_map([true, false, true, false]), ["..#", ".#.", "#.."]);
        assert_eq!(road_map([false, true, false, true]), ["#..", ".#.", "..#"]);
        assert_eq!(road_map([false, true, true, true]), ["###", "..#", "..#"]);
        assert_eq!(road_map([true; 4]), ["###"; 3]);
    }
}
