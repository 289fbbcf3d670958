//! For someone who has the end-of-retail files: `ACDREAM_DAT_DIR=... cargo test -- --ignored dat::retail`.
//!
//! The figures are those that OpenAC, dereth and holtburger publish.

use std::collections::BTreeMap;

use acdream::codec::DataId;
use acdream::dat::{self, DatFile, Dats, Kind, PixelFormat, Texture};
use acdream::space::LandblockId;

fn retail_files() -> Dats {
    let folder = std::env::var_os("ACDREAM_DAT_DIR").expect("ACDREAM_DAT_DIR names the retail files");
    Dats::open(folder.as_ref()).unwrap()
}

const PORTAL_COUNTS: [(Kind, usize); 25] = [
    (Kind::GfxObj, 15_318),
    (Kind::Setup, 5_935),
    (Kind::Animation, 2_066),
    (Kind::Palette, 4_521),
    (Kind::SurfaceTexture, 7_221),
    (Kind::Texture, 20_684),
    (Kind::Surface, 6_152),
    (Kind::MotionTable, 436),
    (Kind::Wave, 786),
    (Kind::Environment, 772),
    (Kind::PaletteSet, 2_681),
    (Kind::Clothing, 1_917),
    (Kind::DegradeInfo, 4_131),
    (Kind::Scene, 179),
    (Kind::Region, 1),
    (Kind::SoundTable, 190),
    (Kind::EnumNames, 40),
    (Kind::IdMap, 22),
    (Kind::DualIdMap, 5),
    (Kind::CombatTable, 71),
    (Kind::LanguageString, 28),
    (Kind::ParticleEmitter, 2_051),
    (Kind::PhysicsScript, 4_248),
    (Kind::ScriptTable, 164),
    (Kind::Iterations, 1),
];

#[test]
#[ignore = "needs the retail game files"]
fn retail_records_all_parse_and_number_as_published() {
    let report = dat::verify(&retail_files(), |_, _| ());
    for file in &report.files {
        assert_eq!(file.problems.first().map(ToString::to_string), None, "{}", file.file);
        let (records, iteration, counts): (_, _, &[_]) = match file.file {
            DatFile::Portal => (79_694, 2072, &PORTAL_COUNTS),
            // The copy that ACE's own tests count.
            DatFile::Cell if file.records == 805_003 => continue,
            DatFile::Cell => {
                (805_348, 982, &[(Kind::Landblock, 65_025), (Kind::LandblockInfo, 5_346), (Kind::EnvCell, 734_976)])
            }
            DatFile::Language => (118, 994, &[(Kind::StringTable, 15)]),
            DatFile::HighRes => (2_295, 497, &[(Kind::Texture, 2_294)]),
        };
        assert_eq!((file.records, file.iteration), (records, iteration), "{}", file.file);
        for (kind, count) in counts {
            assert_eq!(file.kinds[kind].parsed + file.kinds[kind].skipped, *count, "{kind:?}");
        }
    }
}

#[test]
#[ignore = "needs the retail game files"]
fn retail_values_are_as_published() {
    let dats = retail_files();
    let human: dat::Setup = dats.read(DataId(0x0200_0001)).unwrap();
    let [lower, upper] = human.spheres[..] else { panic!("a human has two spheres") };
    let sizes = [lower.radius, lower.center.z, upper.center.z, human.height, human.step_up, human.step_down];
    assert!(sizes.iter().zip([0.48, 0.475, 1.35, 1.835, 0.6, 1.5]).all(|(a, b)| (a - b).abs() < 0.001), "{sizes:?}");

    let dat::Region { land, calendar, sky, .. } = dats.read(dat::Region::ID).unwrap();
    assert_eq!([land.heights[100], land.heights[255]], [200.0, 700.0]);
    assert_eq!((calendar.day_length, calendar.days_per_year, calendar.hours.len()), (7620.0, 360, 16));
    assert_eq!((calendar.zero_year, sky.unwrap().day_groups.len()), (10, 20));

    let holtburg: dat::LandblockInfo = dats.read(LandblockId(0xA9B4)).unwrap();
    assert_eq!((holtburg.cell_count, holtburg.buildings.len()), (123, 12));

    let table: dat::SpellTable = dats.read(dat::SpellTable::ID).unwrap();
    assert_eq!((table.spells.len(), table.sets.len()), (6_266, 139));
    assert!(table.spells.values().flat_map(|spell| spell.formula).all(|component| component <= 198));
}

/// Adds up what `measure` gives for every record of one kind.
fn totals<T: dat::Record, const N: usize>(dats: &Dats, measure: impl Fn(&T) -> [usize; N]) -> [usize; N] {
    let directory = dats.directories().find(|directory| directory.file == T::KIND.file()).unwrap();
    directory.records().filter(|record| record.kind == T::KIND).fold([0; N], |sums, record| {
        let (parsed, _) = record.kind.decode(&record.bytes().unwrap()).unwrap().unwrap();
        let more = measure(parsed.downcast().unwrap());
        std::array::from_fn(|index| sums[index] + more[index])
    })
}

#[test]
#[ignore = "needs the retail game files"]
fn retail_contents_add_up_as_published() {
    let dats = retail_files();
    assert_eq!(totals(&dats, |model: &dat::GfxObj| [model.vertices.len()]), [615_119]);
    assert_eq!(totals(&dats, |environment: &dat::Environment| [environment.shapes.len()]), [3_168]);
    let hooks = |animation: &dat::Animation| animation.frames.iter().map(|frame| frame.hooks.len()).sum();
    let animations = totals(&dats, |a: &dat::Animation| [a.root_frames.len(), a.frames.len(), hooks(a)]);
    assert_eq!(animations, [9_878, 95_006, 6_419]);
    let motions =
        totals(&dats, |table: &dat::MotionTable| [table.cycles.len(), table.modifiers.len(), table.links.len()]);
    assert_eq!(motions, [18_451, 1_222, 14_481]);
    let cells = totals(&dats, |cell: &dat::EnvCell| [cell.portals.len(), cell.visible_cells.len(), cell.objects.len()]);
    assert_eq!(cells, [1_867_699, 56_600_648, 597_863]);
}

#[test]
#[ignore = "needs the retail game files"]
fn retail_textures_all_decode() {
    let dats = retail_files();
    let mut formats = BTreeMap::new();
    for record in dats.directories().next().unwrap().records().filter(|record| record.kind == Kind::Texture) {
        let texture: Texture = dats.read(record.id).unwrap();
        texture.to_rgba(&[]).unwrap_or_else(|error| panic!("{}: {error}", record.id));
        *formats.entry(texture.format).or_insert(0) += 1;
    }
    let published = [
        (PixelFormat::A8R8G8B8, 12_984),
        (PixelFormat::INDEX16, 4_182),
        (PixelFormat::DXT1, 1_971),
        (PixelFormat::R8G8B8, 1_190),
        (PixelFormat::DXT5, 127),
        (PixelFormat::A8, 86),
        (PixelFormat::JPEG, 79),
        (PixelFormat::LANDSCAPE_RGB, 33),
        (PixelFormat::LANDSCAPE_ALPHA, 16),
        (PixelFormat::P8, 6),
        (PixelFormat::DXT3, 5),
        (PixelFormat::R5G6B5, 3),
        (PixelFormat::A4R4G4B4, 2),
    ];
    assert_eq!(formats, published.into());
}
