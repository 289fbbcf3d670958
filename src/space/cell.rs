//! The world's grid: 255 by 255 landblocks, each with 64 outdoor cells and any number of interior ones.

use glam::{IVec2, Vec3};

use crate::codec::hex_id;

pub const CELL_SIZE: f32 = 24.0;
pub const CELLS_PER_SIDE: i32 = 8;
pub const BLOCK_SIZE: f32 = 192.0;
const BLOCKS_PER_SIDE: i32 = 255;
const FIRST_INTERIOR: u16 = 0x100;

hex_id! {
    /// A 192 m square of the world. The high byte counts eastwards and the low byte northwards.
    pub struct LandblockId(u16);
}

impl LandblockId {
    /// `None` beyond the edge of the world.
    #[inline]
    pub fn at(coords: IVec2) -> Option<Self> {
        let on_map = |n| (0..BLOCKS_PER_SIDE).contains(&n);
        (on_map(coords.x) && on_map(coords.y)).then_some(Self((coords.x << 8 | coords.y) as u16))
    }

    #[inline]
    pub const fn coords(self) -> IVec2 {
        IVec2::new((self.0 >> 8) as i32, (self.0 & 0xFF) as i32)
    }

    #[inline]
    pub const fn cell(self, index: u16) -> CellId {
        CellId((self.0 as u32) << 16 | index as u32)
    }

    /// Where `other`'s origin lies in this landblock's frame.
    #[inline]
    pub fn offset_to(self, other: Self) -> Vec3 {
        ((other.coords() - self.coords()).as_vec2() * BLOCK_SIZE).extend(0.0)
    }

    /// How many steps, straight or diagonal, lead to `other`.
    pub fn steps_to(self, other: Self) -> u32 {
        self.coords().chebyshev_distance(other.coords())
    }

    /// The landblocks at most `radius` steps away, this one included, column by column from the south-west.
    pub fn within(self, radius: u8) -> impl Iterator<Item = Self> {
        let span = -i32::from(radius)..=i32::from(radius);
        span.clone().flat_map(move |x| span.clone().filter_map(move |y| Self::at(self.coords() + IVec2::new(x, y))))
    }
}

hex_id! {
    /// A landblock in the high half; in the low half an outdoor square (1 to 0x40) or an interior cell (0x100 and up).
    pub struct CellId(u32);
}

impl CellId {
    /// The outdoor cell at these world-wide cell coordinates, or `None` beyond the edge of the world.
    #[inline]
    pub fn at(coords: IVec2) -> Option<Self> {
        let local = coords & (CELLS_PER_SIDE - 1);
        Some(LandblockId::at(coords >> 3)?.cell((local.x * CELLS_PER_SIDE + local.y + 1) as u16))
    }

    #[inline]
    pub const fn landblock(self) -> LandblockId {
        LandblockId((self.0 >> 16) as u16)
    }

    /// The low half.
    #[inline]
    pub const fn index(self) -> u16 {
        self.0 as u16
    }

    #[inline]
    pub const fn is_outdoor(self) -> bool {
        self.index() < FIRST_INTERIOR
    }

    /// An interior cell's place among those of its landblock, from 0.
    #[inline]
    pub fn interior_index(self) -> Option<usize> {
        self.index().checked_sub(FIRST_INTERIOR).map(usize::from)
    }

    /// Whether a position may name this cell. 0xFFFF stands for the landblock as a whole.
    #[inline]
    pub fn is_valid(self) -> bool {
        matches!(self.index(), 1..=0x40 | FIRST_INTERIOR..=0xFFFD | 0xFFFF)
    }

    /// An outdoor cell's column and row in its landblock, each from 0 to 7.
    #[inline]
    pub fn local_coords(self) -> IVec2 {
        let index = i32::from(self.index()) - 1;
        IVec2::new(index >> 3, index) & (CELLS_PER_SIDE - 1)
    }

    /// An outdoor cell's world-wide coordinates, in cells.
    #[inline]
    pub fn coords(self) -> IVec2 {
        self.landblock().coords() * CELLS_PER_SIDE + self.local_coords()
    }
}
