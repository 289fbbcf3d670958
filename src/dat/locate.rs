//! Finding the game files when the user has not said where they are.

use std::env;
use std::path::{Path, PathBuf};

use super::DatFile;
use super::files::{list, named};

/// Under a Windows drive, be it real, mounted or Wine's. In all patterns, `*` is any folder and case does not matter.
const ON_A_DRIVE: &[&str] = &[
    "Turbine/Asheron's Call",
    "Games/Asheron's Call",
    "Games/AC",
    "ACE/Dats",
    "Program Files (x86)/Turbine/Asheron's Call",
    "Program Files/Turbine/Asheron's Call",
];

const AT_HOME: &[&str] = &["Documents/Asheron's Call", "Games/Asheron's Call", "Asheron's Call"];

/// Where Wine, Lutris, Proton, Bottles, CrossOver and Whisky keep their prefixes, under the home folder.
const PREFIXES: &[&str] = &[
    ".wine",
    "Games/*",
    ".local/share/wineprefixes/*",
    ".local/share/Steam/steamapps/compatdata/*/pfx",
    ".steam/steam/steamapps/compatdata/*/pfx",
    ".var/app/com.valvesoftware.Steam/data/Steam/steamapps/compatdata/*/pfx",
    ".local/share/bottles/bottles/*",
    ".var/app/com.usebottles.bottles/data/bottles/bottles/*",
    "Library/Application Support/CrossOver/Bottles/*",
    "Library/Containers/com.isaacmarovitz.Whisky/Bottles/*",
];

/// Removable disks, such as a handheld's SD card, and under WSL the first Windows drive.
const MOUNTS: &[&str] = &["run/media/*", "run/media/*/*", "media/*/*", "mnt/c"];

/// The first of the usual places that has the game files.
pub fn locate() -> Option<PathBuf> {
    let program_folder = env::current_exe().ok().and_then(|program| program.parent().map(Path::to_owned));
    let drives = if cfg!(windows) {
        ["C:\\", "D:\\", "E:\\"].map(PathBuf::from).into()
    } else {
        expand_all(vec!["/".into()], MOUNTS).collect()
    };
    let places = Places {
        nearby: env::current_dir().into_iter().chain(program_folder).collect(),
        home: env::home_dir(),
        wine_prefix: env::var_os("WINEPREFIX").map(PathBuf::from),
        drives,
    };
    places.search()
}

#[derive(Default)]
struct Places {
    nearby: Vec<PathBuf>,
    home: Option<PathBuf>,
    wine_prefix: Option<PathBuf>,
    drives: Vec<PathBuf>,
}

impl Places {
    /// A whole set wins. Failing that, part of one is returned, so that opening it can name what is missing.
    fn search(self) -> Option<PathBuf> {
        let mut partial = None;
        for folder in self.candidates() {
            let paths = list(&folder).unwrap_or_default();
            match [DatFile::Portal, DatFile::Cell, DatFile::Language].map(|file| named(&paths, file.name()).is_some()) {
                [true, true, true] => return Some(folder),
                [true, ..] => partial = partial.or(Some(folder)),
                _ => {}
            }
        }
        partial
    }

    fn candidates(self) -> impl Iterator<Item = PathBuf> {
        let home = Vec::from_iter(self.home);
        let prefixes = (self.wine_prefix.into_iter())
            .chain(expand_all(home.clone(), PREFIXES))
            .chain(expand_all(self.drives.clone(), &["steamapps/compatdata/*/pfx"]));
        let in_wine = prefixes.flat_map(|prefix| expand_all(vec![prefix.join("drive_c")], ON_A_DRIVE));
        (self.nearby.into_iter())
            .chain(expand_all(self.drives, ON_A_DRIVE))
            .chain(in_wine)
            .chain(expand_all(home, AT_HOME))
    }
}

/// What exists under `roots` and matches one of `patterns`. The disk is read only as results are asked for.
fn expand_all(roots: Vec<PathBuf>, patterns: &'static [&str]) -> impl Iterator<Item = PathBuf> {
    patterns.iter().flat_map(move |pattern| pattern.split('/').fold(roots.clone(), children_matching))
}

fn children_matching(folders: Vec<PathBuf>, name: &str) -> Vec<PathBuf> {
    let children = folders.iter().flat_map(|folder| list(folder).unwrap_or_default());
    children.filter(|path| name == "*" || path.file_name().is_some_and(|n| n.eq_ignore_ascii_case(name))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const WHOLE: &[&str] = &["client_portal.dat", "CLIENT_CELL_1.DAT", "client_Local_English.dat"];

    fn install(folder: PathBuf, names: &[&str]) -> Option<PathBuf> {
        std::fs::create_dir_all(&folder).unwrap();
        names.iter().for_each(|name| std::fs::write(folder.join(name), "").unwrap());
        Some(folder)
    }

    #[test]
    fn installs_are_found_in_any_letter_case() {
        for place in [
            "home/.wine/drive_c/Turbine/Asheron's Call",
            "home/Games/asherons-call é/drive_c/games/ac",
            "home/.local/share/Steam/steamapps/compatdata/31/pfx/drive_c/TURBINE/asheron's call",
            "home/Documents/Asheron's Call",
            "disk/ACE/dats",
            "disk/steamapps/compatdata/7/pfx/drive_c/Games/Asheron's Call",
            "prefix/drive_c/Games/AC",
        ] {
            let temp = tempfile::tempdir().unwrap();
            let at = |path| temp.path().join(path);
            let folder = install(at(place), WHOLE);
            let (home, wine_prefix) = (Some(at("home")), Some(at("prefix")));
            assert_eq!(Places { nearby: vec![at("")], home, wine_prefix, drives: vec![at("disk")] }.search(), folder);
        }
    }

    #[test]
    fn part_of_a_set_is_found_only_when_there_is_no_whole_one() {
        let temp = tempfile::tempdir().unwrap();
        let search = || Places { home: Some(temp.path().into()), ..Default::default() }.search();
        assert_eq!(search(), None);
        let partial = install(temp.path().join(".wine/drive_c/Games/AC"), &WHOLE[..2]);
        assert_eq!(search(), partial);
        let whole = install(temp.path().join("Asheron's Call"), WHOLE);
        assert_eq!(search(), whole);
    }
}
