//! The store behind every saved file.

use std::collections::BTreeSet;
use std::fs;

use acdream::app::settings::{Fault, Folder, Stored, safe_name};
use acdream::ui::Options;
use acdream::ui::start::Servers;
use serde::{Deserialize, Serialize};
use tempfile::TempDir;

#[derive(Debug, Default, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct List {
    numbers: Vec<u32>,
}

impl Stored for List {
    const VERSION: u32 = 2;
}

fn folder() -> (TempDir, Folder) {
    let temporary = TempDir::new().unwrap();
    let folder = Folder::at(temporary.path());
    (temporary, folder)
}

#[test]
fn a_file_is_made_only_when_there_is_something_to_save_and_states_its_version() {
    let (_kept, root) = folder();
    let folder = root.within("Asheron's Server");
    let mut saved = folder.open::<List>("list");
    assert!(saved.problem().is_none() && !folder.path().exists());
    saved.update(|list| list.numbers.push(7)).unwrap();
    assert_eq!(fs::read_to_string(folder.path().join("list.toml")).unwrap(), "version = 2\n\nnumbers = [7]\n");
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let (_kept, folder) = folder();
    for text in
        ["numbers=[7]", "\u{FEFF}version = 1\r\n\r\n  numbers = [ 7 ]  # mine\r\n", "numbers = [7]\nversion = 2"]
    {
        fs::write(folder.path().join("list.toml"), text).unwrap();
        assert_eq!(folder.open::<List>("LIST").get().numbers, [7], "{text}");
    }
}

#[test]
fn names_may_be_in_any_letter_case_and_the_players_own_text_keeps_its() {
    let (_kept, folder) = folder();
    let options = |text: &[u8]| {
        fs::write(folder.path().join("options.toml"), text).unwrap();
        let saved = folder.open::<Options>("options");
        saved.check().map(|()| saved.get().clone()).unwrap()
    };
    let clean = "[graphics]\nview_distance = 3\nmsaa = true\n[interface]\npalette = \"red_green\"\n\
                 [keys]\npreset = \"modern\"\n[keys.changes]\nforward = [\"Ctrl+PageUp\"]\n";
    let loose = "Version = 1\n[Graphics]\nView-Distance = 3\nMSAA = True\n[INTERFACE]\nPalette = 'Red Green'\n\
                 [Keys]\nPreset = \"Modern\"\n[Keys.Changes]\nForward = [\"ctrl + PgUp\"]\n";
    let utf16: Vec<_> = [0xFEFF].into_iter().chain(clean.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    assert_ne!(options(clean.as_bytes()), Options::default());
    for text in [loose.as_bytes(), &utf16] {
        assert_eq!(options(text), options(clean.as_bytes()));
    }

    let server = |name| format!("[[Server]]\nName = \"{name}\"\n[[Server.Account]]\nNAME = \"Of {name}\"\n");
    fs::write(folder.path().join("servers.toml"), ["Café", "Old-Town", "Third"].map(server).concat()).unwrap();
    let servers = folder.open::<Servers>("servers");
    let names = servers.get().all.iter().map(|server| format!("{}: {}", server.name, server.accounts[0].name));
    assert_eq!(Vec::from_iter(names), ["Café: Of Café", "Old-Town: Of Old-Town", "Third: Of Third"]);
}

#[test]
fn a_mistake_is_reported_by_line_and_the_file_is_never_overwritten() {
    let mistakes = [
        ("version = 1\n[graphics]\nmsaa = maybe\n", 3, ""),
        ("\n\n[graphics]\nview_distance = 17\n", 4, "17 is not from 1 to 16"),
        ("[sound]\nvolume = -nan\n", 2, "nan is no number"),
        ("[graphics]\nframe_cap = \"fast\"\n", 2, "a whole number"),
        ("path = \"C:\\Games\"\n", 1, "write / for each"),
        ("[graphics]\r\nfullscreen = true\r\nmssa = true\r\n", 3, "mssa"),
        ("[keys.changes]\njump = [\"Space\"]\nforward = [\"Hyper+W\"]\n", 3, "Hyper+W"),
        ("[keys.changes]\nfly = []\n", 2, "fly"),
        ("\nversion = \"one\"\n", 2, "version"),
    ];
    let (_kept, folder) = folder();
    let path = folder.path().join("options.toml");
    for (text, line, words) in mistakes {
        fs::write(&path, text).unwrap();
        let mut saved = folder.open::<Options>("options");
        let said = saved.problem().expect(text).to_string();
        assert!(said.contains(&format!("options.toml, line {line}: ")) && said.contains(words), "{said}");
        assert_eq!(*saved.get(), Options::default());
        assert!(saved.update(|options| options.mouse.invert = true).is_err() && saved.get().mouse.invert);
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }
}

#[test]
fn a_file_that_goes_bad_or_is_newer_is_left_alone() {
    let (_kept, folder) = folder();
    let (path, mut saved) = (folder.path().join("list.toml"), folder.open::<List>("list"));
    for bytes in [&b"version = 3\nnumbers = { new = true }"[..], b"numbers = [", b"\xFF\xFEn\0", &vec![b'#'; 5 << 20]] {
        fs::write(&path, bytes).unwrap();
        let fault = saved.update(|list| list.numbers.push(1)).unwrap_err().fault;
        assert_eq!(fault == Fault::Newer(3), bytes.starts_with(b"version"), "{fault}");
        assert!(fs::read(&path).unwrap() == bytes);
    }
    fs::remove_file(&path).unwrap();
    saved.update(|_| ()).unwrap();
    assert_eq!(folder.open::<List>("list").get().numbers, [1; 4], "what was kept in memory meanwhile");
}

#[test]
fn writers_at_the_same_time_lose_nothing_and_a_reader_never_sees_half_a_file() {
    let (_kept, folder) = folder();
    std::thread::scope(|scope| {
        for writer in 0..3 {
            let (mut saved, folder) = (folder.open::<List>("list"), &folder);
            scope.spawn(move || {
                for number in 10 * writer..10 * writer + 10 {
                    saved.update(|list| list.numbers.push(number)).unwrap();
                    assert!(folder.open::<List>("list").get().numbers.contains(&number));
                }
            });
        }
    });
    assert_eq!(folder.open::<List>("list").get().numbers.len(), 30);
}

#[test]
fn two_windows_keep_each_others_options() {
    let (_kept, folder) = folder();
    let mut before = Options::default();
    before.graphics.frame_cap = Some(30);
    folder.open::<Options>("options").amend(&Options::default(), &before).unwrap();
    let (mut first, mut second) = (folder.open::<Options>("options"), folder.open::<Options>("options"));
    let (mut firsts, mut seconds) = (before.clone(), before.clone());
    (firsts.graphics.frame_cap, seconds.graphics.msaa) = (None, Some(false));
    first.amend(&before, &firsts).unwrap();
    second.amend(&before, &seconds).unwrap();
    let graphics = folder.open::<Options>("options").get().graphics;
    assert_eq!((graphics.frame_cap, graphics.msaa), (None, Some(false)));
}

#[test]
fn a_change_that_could_not_be_saved_goes_in_with_the_next() {
    let (_kept, folder) = folder();
    let (path, mut saved) = (folder.path().join("options.toml"), folder.open::<Options>("options"));
    let mut first = Options::default();
    first.mouse.invert = true;
    let mut second = first.clone();
    second.graphics.msaa = Some(true);
    fs::write(&path, "[").unwrap();
    saved.amend(&Options::default(), &first).unwrap_err();
    fs::write(&path, "").unwrap();
    saved.amend(&first, &second).unwrap();
    assert_eq!(*folder.open::<Options>("options").get(), second);
}

/// A file stands where the folder should be, since permissions would not stop an administrator.
#[test]
fn a_folder_that_cannot_be_written_leaves_changes_in_memory() {
    let (_kept, root) = folder();
    fs::write(root.path().join("taken"), "").unwrap();
    let mut saved = root.within("taken").open::<List>("list");
    for number in [1, 2] {
        assert!(matches!(saved.update(|list| list.numbers.push(number)).unwrap_err().fault, Fault::Unwritable(_)));
    }
    assert_eq!(saved.get().numbers, [1, 2]);
}

#[cfg(unix)]
#[test]
fn a_link_to_a_file_kept_elsewhere_stays_a_link() {
    let (_kept, folder) = folder();
    fs::write(folder.path().join("real.toml"), "").unwrap();
    std::os::unix::fs::symlink("real.toml", folder.path().join("list.toml")).unwrap();
    folder.open::<List>("list").update(|list| list.numbers.push(7)).unwrap();
    assert_eq!(folder.open::<List>("real").get().numbers, [7]);
}

#[test]
fn any_name_makes_a_plain_file_name_of_its_own() {
    let (long, longer) = ("x".repeat(300), "x".repeat(301));
    let names = [
        "", ".", "..", "../up", "/etc", "a\\b", "a/b", "a_b", "C:", "NUL", "com1", "+Admin", "Admin", "Admin ", "é",
        "è", "\0", &long, &longer,
    ];
    let safe: BTreeSet<_> = names.map(safe_name).into();
    assert_eq!(safe.len(), names.len());
    for name in safe {
        assert!((1..=57).contains(&name.len()) && !["nul", "com1"].contains(&&*name) && !name.ends_with(' '), "{name}");
        assert!(name.chars().all(|c| c.is_ascii_alphanumeric() || " -_~".contains(c)), "{name}");
    }
    assert_eq!(safe_name("Tall Al-Rashid"), "tall al-rashid");
}
