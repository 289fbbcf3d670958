//! `acdream sandbox export`.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;
use std::path::Path;
use std::process::Output;

use acdream::dat::{DatFile, Dats, Region};

use super::SANDBOX;
use crate::support::acdream;

fn export(dir: &Path) -> Output {
    acdream().args(["sandbox", "export"]).arg(dir).output().unwrap()
}

fn contents(dir: &Path) -> BTreeMap<OsString, Vec<u8>> {
    let entries = fs::read_dir(dir).unwrap().map(Result::unwrap);
    entries.map(|entry| (entry.file_name(), fs::read(entry.path()).unwrap())).collect()
}

fn assert_refused(dir: &Path, culprit: &str) {
    let (before, output) = (contents(dir), export(dir));
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(message.contains(culprit) && message.contains("empty folder") && message.lines().count() == 1, "{message}");
    assert!(contents(dir) == before);
}

#[test]
fn an_export_is_the_same_each_time_and_replaces_only_itself() {
    let parent = tempfile::tempdir().unwrap();
    let dir = parent.path().join("new folder/it's here");
    assert!(export(&dir).status.success());
    let (first, region) = (contents(&dir), |dats: &Dats| dats.bytes(DatFile::Portal, Region::ID).unwrap().into_owned());
    assert_eq!(first.len(), DatFile::ALL.len() + 1);
    assert_eq!(region(&Dats::open(&dir).unwrap()), region(SANDBOX.0.dats()));
    assert!(export(&dir).status.success());
    assert!(contents(&dir) == first);

    // Once someone has edited a file it is theirs, though its name and length are the same.
    let (name, mut edited) = (DatFile::Cell.name(), fs::read(dir.join(DatFile::Cell.name())).unwrap());
    *edited.last_mut().unwrap() ^= 1;
    fs::write(dir.join(name), edited).unwrap();
    assert_refused(&dir, name);
}

#[test]
fn a_folder_with_other_dat_files_is_left_alone() {
    for name in ["client_portal.dat", "Client_Cell_1.DAT", "portal.dat"] {
        let dir = tempfile::tempdir().unwrap();
        fs::write(dir.path().join(name), "a player's own").unwrap();
        assert_refused(dir.path(), name);
    }
}

#[test]
fn a_path_that_cannot_be_a_folder_is_named() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let output = export(file.path());
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8(output.stderr).unwrap().contains(file.path().to_str().unwrap()));
}
