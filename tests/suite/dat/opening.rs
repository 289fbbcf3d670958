//! Opening a folder, and reading as play does.

use std::fs;

use acdream::codec::DataId;
use acdream::dat::{DatFile, Dats, EnvCell, Kind, PaletteSet, ReadFault, Setup, SpellTable, Texture};
use acdream::space::CellId;

use super::{portal_record, write_files};
use crate::support::data;

#[test]
fn records_hold_their_published_values() {
    let dats = Dats::open(&data("physics/dats")).unwrap();
    let human: Setup = dats.read(DataId(0x0200_0001)).unwrap();
    assert_eq!((human.parts.len(), human.step_up, human.step_down), (17, 0.6, 1.5));
    assert!(human.spheres.iter().map(|sphere| sphere.radius).eq([0.48; 2]));
    let room: EnvCell = dats.read(CellId(0xA9B4_0171)).unwrap();
    assert_eq!(room.id, CellId(0xA9B4_0171));
    assert!(room.portals.iter().any(|portal| portal.other_cell == 0x170));
    assert!(dats.read::<Texture>(DataId(0x0600_1000)).is_ok(), "it is only in the high-resolution file");

    let table: SpellTable = Dats::open(&data("ace/dats")).unwrap().read(SpellTable::ID).unwrap();
    assert_eq!((&*table.spells[&6].name, table.spells[&6].formula), ("Test Mend", [1, 7, 25, 37, 49, 0, 0, 0]));
}

#[test]
fn names_match_in_any_case_and_high_resolution_is_optional() {
    let temp = tempfile::tempdir().unwrap();
    let folder = temp.path().join("wine/Asheron's Call (é 中) %s");
    fs::create_dir_all(&folder).unwrap();
    for file in [DatFile::Portal, DatFile::Cell, DatFile::Language] {
        let copy = folder.join(file.name().to_uppercase());
        fs::copy(data("physics/dats").join(file.name()), &copy).unwrap();
        let mut permissions = fs::metadata(&copy).unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(&copy, permissions).unwrap();
    }
    assert!(Dats::open(&temp.path().join("WINE/asheron's CALL (é 中) %s")).is_ok());
    let dats = Dats::open(&folder).unwrap();
    assert!(dats.iterations(DatFile::Cell).unwrap().is_complete());
    assert_eq!(dats.iteration(DatFile::HighRes), None);
    assert!(dats.read::<Texture>(DataId(0x0600_1000)).unwrap_err().is_missing());
}

#[test]
fn a_folder_that_cannot_be_used_gets_a_cause_and_a_remedy() {
    let temp = tempfile::tempdir().unwrap();
    let path = |name| temp.path().join(name);
    let expect = |folder: &str, cause: &str, remedy: &str| {
        let message = Dats::open(&temp.path().join(folder)).err().unwrap().to_string();
        assert!(message.contains(cause) && message.contains(remedy), "{message}");
    };
    expect("nowhere", "nowhere", "--dat-dir");
    expect("", "client_portal.dat is missing", "copy it there");
    fs::write(path("Portal.dat"), "").unwrap();
    expect("", "Throne of Destiny", "end-of-retail");
    fs::remove_file(path("Portal.dat")).unwrap();

    write_files(temp.path(), &[]);
    let cell = fs::read(path("client_cell_1.dat")).unwrap();
    fs::write(path("client_cell_1.dat"), &cell[..1500]).unwrap();
    expect("", "client_cell_1.dat: it is cut short, at byte 1500", "copy it again");
    fs::remove_file(path("client_cell_1.dat")).unwrap();
    expect("", "client_cell_1.dat is missing", "copy it there");
    fs::create_dir(path("client_cell_1.dat")).unwrap();
    expect("", "client_cell_1.dat: it is not a regular file", "check that");
    expect("client_portal.dat", "client_portal.dat", "--dat-dir");
    fs::write(path("client_portal.dat"), "").unwrap();
    expect("", "client_portal.dat: it is empty", "copy it again");
    fs::write(path("client_portal.dat"), &cell).unwrap();
    expect("", "belongs in client_cell_1.dat", "copy it again");
}

#[test]
fn play_tolerates_extra_bytes_and_loses_only_the_bad_record() {
    let temp = tempfile::tempdir().unwrap();
    write_files(temp.path(), &[portal_record(0x0F00_0001, &[1, 5, 99]), portal_record(0x0F00_0002, &[u32::MAX, 5])]);
    let dats = Dats::open(temp.path()).unwrap();
    assert_eq!(dats.read::<PaletteSet>(DataId(0x0F00_0001)).unwrap().palettes[..], [DataId(5)]);
    let error = dats.read::<PaletteSet>(DataId(0x0F00_0002)).unwrap_err();
    assert_eq!(error.to_string(), "client_portal.dat: record 0x0F000002: the data ends early at byte 12");
    assert_eq!(dats.read::<Setup>(DataId(0x0F00_0001)).unwrap_err().fault, ReadFault::WrongKind(Kind::Setup));
}
