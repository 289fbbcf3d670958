//! Vertices and polygons, which models and cell shapes share.

use std::io::{Read, Seek, Write};

use binrw::{BinRead, BinResult, BinWrite, Endian, binrw};
use glam::{Vec2, Vec3};
use serde::Serialize;
use smallvec::SmallVec;

use crate::codec::{Count, flags, open_enum, refuse};
use crate::dat::layout::{bit_if, read_few, read_few_as};

/// The only kind of vertex that has a layout.
const VERTEX_TYPE: u32 = 1;
const NO_FRONT_UVS: u8 = 0x4;
const NO_BACK_UVS: u8 = 0x8;
const NO_SURFACE: u16 = 0xFFFF;

#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct Vertex {
    #[bw(try_calc = u16::try_from(uvs.len()))]
    uv_count: u16,
    #[br(map = Vec3::from_array)]
    #[bw(map = Vec3::to_array)]
    pub position: Vec3,
    /// Can be zero.
    #[br(map = Vec3::from_array)]
    #[bw(map = Vec3::to_array)]
    pub normal: Vec3,
    /// Each polygon that meets here picks one.
    #[br(parse_with = read_few_as, args(uv_count, Vec2::from_array))]
    #[bw(map = |uvs| bytemuck::cast_slice::<_, f32>(uvs.as_slice()).to_vec())]
    pub uvs: SmallVec<[Vec2; 2]>,
}

open_enum! {
    /// Which faces of a polygon are drawn.
    pub struct Sides(u32) {
        ONE = 0,
        /// The back looks the same as the front.
        BOTH = 1,
        /// The back has its own surface and texture coordinates.
        DISTINCT = 2,
    }
}

flags! {
    /// The faces whose texture repeats. On the others it is clamped.
    pub struct Wrap(u8) {
        FRONT = 0x1,
        BACK = 0x2,
    }
}

/// A convex fan, anticlockwise seen from the front.
#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[bw(assert([front_uvs, back_uvs].iter().all(|uvs| uvs.is_empty() || uvs.len() == vertices.len()),
    "a polygon needs texture coordinates for all of its corners or for none"))]
pub struct Polygon {
    #[bw(try_calc = u8::try_from(vertices.len()))]
    corners: u8,
    #[bw(calc = wrap.bits()
        | bit_if(front_uvs.is_empty(), NO_FRONT_UVS)
        | bit_if(*sides == Sides::DISTINCT && back_uvs.is_empty(), NO_BACK_UVS))]
    flags: u8,
    #[br(calc = Wrap::from_bits_truncate(flags))]
    #[bw(ignore)]
    pub wrap: Wrap,
    pub sides: Sides,
    /// An index into the surfaces of the model or the cell.
    #[br(map = surface_index)]
    #[bw(map = |index| index.unwrap_or(NO_SURFACE))]
    pub front_surface: Option<u16>,
    #[br(map = surface_index)]
    #[bw(map = |index| index.unwrap_or(NO_SURFACE))]
    pub back_surface: Option<u16>,
    /// Reading checks that these are in range. There can be fewer than three.
    #[br(parse_with = read_few, args(corners))]
    #[bw(map = SmallVec::as_slice)]
    pub vertices: SmallVec<[u16; 8]>,
    /// For each corner, an index into its vertex's `uvs`; or empty.
    #[br(if(flags & NO_FRONT_UVS == 0), parse_with = read_few, args(corners))]
    #[bw(map = SmallVec::as_slice)]
    pub front_uvs: SmallVec<[u8; 16]>,
    #[br(if(sides == Sides::DISTINCT && flags & NO_BACK_UVS == 0), parse_with = read_few, args(corners))]
    #[bw(if(*sides == Sides::DISTINCT), map = SmallVec::as_slice)]
    pub back_uvs: SmallVec<[u8; 16]>,
}

fn surface_index(stored: u16) -> Option<u16> {
    (stored != NO_SURFACE).then_some(stored)
}

#[binrw::parser(reader)]
pub(super) fn read_vertices() -> BinResult<Vec<Vertex>> {
    match <(u32, u32)>::read_le(reader)? {
        (VERTEX_TYPE, count) => read_numbered(reader, count.to_length()),
        (other, _) => Err(refuse(reader, format!("vertex type {other} is unknown"))),
    }
}

pub(super) fn write_vertices<W: Write + Seek>(
    vertices: &impl AsRef<[Vertex]>,
    writer: &mut W,
    _: Endian,
    (): (),
) -> BinResult<()> {
    (VERTEX_TYPE, vertices.as_ref().len() as u32).write_le(writer)?;
    write_numbered(vertices, writer, Endian::Little, ())
}

#[binrw::parser(reader)]
pub(super) fn read_polygons(count: usize, vertex_count: usize) -> BinResult<Vec<Polygon>> {
    let polygons: Vec<Polygon> = read_numbered(reader, count)?;
    match polygons.iter().flat_map(|polygon| polygon.vertices.as_slice()).max() {
        Some(&vertex) if usize::from(vertex) >= vertex_count => {
            Err(refuse(reader, format!("a polygon names vertex {vertex} of {vertex_count}")))
        }
        _ => Ok(polygons),
    }
}

/// Reads items that each follow their number, and puts each at that index.
/// Retail numbers them in order; editors can leave gaps, which are filled with empty items.
fn read_numbered<T, R: Read + Seek>(reader: &mut R, count: usize) -> BinResult<Vec<T>>
where
    T: Default + for<'a> BinRead<Args<'a> = ()>,
{
    /// How many more slots than items there may be, beyond a factor of four, so that gaps cannot waste much memory.
    const SLACK: usize = 256;
    let mut items = Vec::with_capacity(count.min(4096));
    let mut misplaced = Vec::new();
    for _ in 0..count {
        let number = usize::from(u16::read_le(reader)?);
        let item = T::read_le(reader)?;
        if number == items.len() { items.push(item) } else { misplaced.push((number, item)) }
    }
    for (number, item) in misplaced {
        if number >= 4 * count + SLACK {
            return Err(refuse(reader, format!("a list of {count} vertices or polygons has one numbered {number}")));
        }
        items.resize_with(items.len().max(number + 1), T::default);
        items[number] = item;
    }
    Ok(items)
}

pub(super) fn write_numbered<T, W: Write + Seek>(
    items: &impl AsRef<[T]>,
    writer: &mut W,
    _: Endian,
    (): (),
) -> BinResult<()>
where
    T: for<'a> BinWrite<Args<'a> = ()>,
{
    items.as_ref().iter().enumerate().try_for_each(|(index, item)| {
        let number = u16::try_from(index).map_err(|_| refuse(writer, "there are too many vertices or polygons"))?;
        (number, item).write_le(writer)
    })
}
