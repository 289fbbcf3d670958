//! Records that no player meets. They take the branches of the file formats that the island has no use for, so that an
//! export exercises the whole of a reader.

use glam::{Vec2, Vec3};

use super::WorldError;
use super::art::BASE_PALETTE;
use super::catalog::{Catalog, Type};
use super::mesh::{self, Face, Finish, Holes, bsp};
use super::plan::FIRST_CELL;
use super::site::dungeon_landblock;
use crate::codec::{DataId, ObjectId};
use crate::dat::{
    AnimationFrame, Attachment, BspNode, BspSplit, BspTree, CellShape, DatFile, DegradeInfo, DegradeLevel, EnvCell,
    Environment, Facing, GfxObj, Hook, HookAction, HookDirection, LandblockInfo, Paint, Scene, SceneObject, Setup,
    Sides, Surface, SurfaceFlags,
};
use crate::space::{Frame, LandblockId, Plane};

const NAME: &str = "specimen";
const LANDBLOCK: LandblockId = LandblockId(0x0165);
/// So far from the first mesh that a packed id takes four bytes. A hair style names it.
const DISTANT_MESH: DataId = DataId(0x0101_8000);
/// The deepest cell tree in the original's files.
const CELL_TREE_DEPTH: u16 = 63;

pub fn add_specimens(catalog: &mut Catalog) -> Result<(), WorldError> {
    let paint = Paint::Image {
        texture: catalog.id(Type::Texture, "tunic"),
        palette: Some(catalog.id(Type::Palette, BASE_PALETTE)),
    };
    let surface = Surface { flags: SurfaceFlags::IMAGE, paint, translucency: 0.0, luminosity: 0.0, diffuse: 1.0 };
    let finish = Finish { surface: catalog.add(Type::Surface, NAME, &surface)?, metres: Some(1.0), two_sided: false };
    let face = Face { finish: Some(finish), ..Face::through(Vec3::AXES) }.papered();

    // A first level that ends at once marks what only the original's editor drew.
    let level = DegradeLevel { facing: Facing::FIXED, ..DegradeLevel::default() };
    let levels = vec![DegradeLevel { model: Some(catalog.id(Type::Mesh, NAME)), ..level }, level];
    let degrade = catalog.add(Type::Degrade, NAME, &DegradeInfo { levels: levels.into() })?;
    let drawn = catalog.add(Type::Mesh, NAME, &two_faced_mesh(&face, degrade))?;
    let unseen = mesh::gfx_obj(&[Face { finish: None, solid: true, ..face }], &Holes::default(), None);
    catalog.put(DatFile::Portal, DISTANT_MESH, &unseen)?;

    let model = catalog.add(Type::Setup, NAME, &setup(drawn))?;
    let object = SceneObject { model, align: true.into(), server_owned: true.into(), ..SceneObject::default() };
    catalog.add(Type::Scene, NAME, &Scene { objects: vec![object].into() })?;
    add_guarded_cell(catalog)
}

fn two_faced_mesh(face: &Face, degrade: DataId) -> GfxObj {
    let mut mesh = mesh::gfx_obj(&[face.clone(), face.clone()], &Holes::default(), Some(degrade));
    if let Some(drawing) = &mut mesh.drawing {
        for polygon in &mut drawing.polygons {
            (polygon.sides, polygon.back_surface) = (Sides::DISTINCT, polygon.front_surface);
        }
        drawing.polygons[0].back_uvs = drawing.polygons[0].front_uvs.clone();
        drawing.tree = tree_of_every_tag(face.plane());
    }
    mesh.vertices[0].normal = Vec3::ZERO;
    mesh
}

/// A node's tag says which children it has, and whether it holds polygons.
fn tree_of_every_tag(plane: Plane) -> BspTree {
    let nodes: [(Option<u32>, Option<u32>, &[u16]); 9] = [
        (Some(1), Some(8), &[]),
        (Some(2), Some(7), &[0]),
        (Some(3), None, &[]),
        (Some(4), None, &[0]),
        (None, Some(5), &[]),
        (None, Some(6), &[0]),
        (None, None, &[]),
        (None, None, &[0]),
        (None, None, &[0, 1]),
    ];
    let node = |(front, back, polygons): (_, _, &[u16])| {
        BspNode::Split(BspSplit { plane, front, back, polygons: polygons.into(), ..BspSplit::default() })
    };
    BspTree { nodes: nodes.map(node).into() }
}

fn setup(part: DataId) -> Setup {
    let hook = Hook { direction: HookDirection::BOTH, action: HookAction::DefaultScript };
    let pose = AnimationFrame { parts: vec![Frame::IDENTITY], hooks: vec![hook].into() };
    Setup {
        parts: vec![part],
        scales: vec![Vec3::new(1.0, 2.0, 3.0)],
        connection_points: [(0, Attachment { part: -1, frame: Frame::IDENTITY })].into(),
        placements: [(0, pose.clone()), (1, pose)].into(),
        ..Setup::default()
    }
}

/// A house's cell, with a shape that has no drawing tree; and after it a cell that the landblock does not count.
fn add_guarded_cell(catalog: &mut Catalog) -> Result<(), WorldError> {
    let side = |n| Vec2::from_angle(std::f32::consts::TAU * f32::from(n) / f32::from(CELL_TREE_DEPTH - 1)).extend(0.0);
    let planes: Vec<Plane> = (1..CELL_TREE_DEPTH).map(|n| Plane { normal: side(n), d: 5.0 }).collect();
    let shape = CellShape { cell_tree: bsp::cell_tree(&planes), ..CellShape::default() };
    let environment = catalog.add(Type::Environment, NAME, &Environment { shapes: [(0, shape)].into() })?;
    let house = ObjectId(0x7016_5000);
    for id in [FIRST_CELL, FIRST_CELL + 1].map(|index| LANDBLOCK.cell(index)) {
        catalog.put(DatFile::Cell, id, &EnvCell { id, environment, restriction: Some(house), ..EnvCell::default() })?;
    }
    let restrictions = Some([(LANDBLOCK.cell(1), house)].into());
    catalog.put(
        DatFile::Cell,
        LANDBLOCK,
        &LandblockInfo { cell_count: 1, restrictions, ..LandblockInfo::default() },
    )?;
    catalog.put(DatFile::Cell, LANDBLOCK, &dungeon_landblock())
}
