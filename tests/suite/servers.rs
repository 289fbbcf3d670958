//! The server list, saved groups, and launchers' flags.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::process::{Command, Stdio};

use tempfile::TempDir;

use crate::play::{Remote, Run, run};
use crate::support::{acdream, data};
use crate::window::Running;

struct Home(TempDir);

impl Home {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = acdream();
        command.args(arguments).env("ACDREAM_CONFIG_DIR", self.0.path());
        // So that no test reaches the keyring of whoever runs it.
        command.env("DBUS_SESSION_BUS_ADDRESS", format!("unix:path={}/no-bus", self.0.path().display()));
        command
    }

    fn run(&self, arguments: &[&str]) -> Run {
        run(&mut self.command(arguments), "")
    }

    fn import(&self, bytes: &[u8]) -> Run {
        let file = self.0.path().join("Servers.xml");
        std::fs::write(&file, bytes).unwrap();
        self.run(&["servers", "import", file.to_str().unwrap()])
    }

    fn saved(&self) -> String {
        std::fs::read_to_string(self.0.path().join("servers.toml")).unwrap()
    }
}

const LISTED: &str = "Café & Crown\tcafe.invalid:9050\tACE\t\nOld Style\told.invalid:9000\tGDL\t\nbare.invalid:9000\tbare.invalid:9000\t\t\n";

fn list() -> String {
    std::fs::read_to_string(data("Servers.xml")).unwrap()
}

#[test]
fn a_list_is_read_however_it_was_saved() {
    let utf16 = [0xFEFF].into_iter().chain(list().encode_utf16()).flat_map(u16::to_le_bytes).collect();
    let windows = format!("\u{FEFF}{}", list().replace('\n', "\r\n"));
    let shouted = list().replace("server_host>", "Server_Host>").replace("ServerItem", "serveritem");
    for bytes in [list().into(), utf16, windows.into(), shouted.into_bytes()] {
        let home = Home::new();
        assert!(home.import(&bytes).stderr.contains("entry 3 is left out, since it has no server_host;"));
        assert_eq!(home.run(&["servers", "list"]).stdout, LISTED);
    }
}

#[test]
fn an_entry_with_no_usable_address_is_named_and_the_rest_are_imported() {
    let entry = |host: &str, port: &str| {
        format!("<Item><name/><server_host a='b'> {host} </server_host><server_port>{port}</server_port></Item>")
    };
    let entries = [entry("a.invalid", ""), entry("", "1"), entry("b.invalid:7", "9000"), entry("c.invalid", "0")];
    let run = Home::new().import(format!("<List>{}</List>", entries.concat()).as_bytes());
    assert_eq!(run.stdout, "a.invalid:9000\ta.invalid:9000\t\t\nb.invalid:7\tb.invalid:7\t\t\n");
    assert!(run.stderr.contains("entry 2 is left out") && run.stderr.contains("1 more"), "{}", run.stderr);
}

#[test]
fn a_list_is_fetched_from_a_web_address() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}/Servers.xml", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        let (mut stream, _) = listener.accept().unwrap();
        _ = stream.read(&mut [0; 4096]);
        write!(stream, "HTTP/1.1 200 OK\r\nContent-Length: {}\r\n\r\n{}", list().len(), list()).unwrap();
    });
    let mut import = Home::new().command(&["servers", "import", &url]);
    let settings = TempDir::new().unwrap();
    assert_eq!(run(import.env("NO_PROXY", "*").env("ACDREAM_CONFIG_DIR", settings.path()), "").stdout, LISTED);
}

#[test]
fn a_bad_list_is_refused_and_changes_nothing() {
    let home = Home::new();
    home.import(list().as_bytes());
    let (before, nested) = (home.saved(), "<a>".repeat(200_000));
    for bad in ["", "<html><body>Not found</body></html>", &list()[..400], &nested, &" ".repeat(2 << 20)] {
        home.import(bad.as_bytes()).assert_refused(&["Servers.xml"]);
    }
    assert_eq!(home.saved(), before);
}

#[test]
fn importing_again_keeps_the_players_own_and_sends_no_password_to_a_new_host() {
    let home = Home::new();
    home.import(list().as_bytes());
    let own = "dat_dir = \"/games/cafe\"\n[[server.account]]\nname = \"ash\"\nremembered = true\n";
    let by_hand = format!("[[server]]\nid = \"7f1c\"\nname = \"Mine\"\naddress = \"cafe.invalid:9050\"\n{own}");
    std::fs::write(home.0.path().join("servers.toml"), by_hand).unwrap();
    home.import(list().as_bytes());
    assert!(["Café & Crown", "/games/cafe", "\"ash\"", "remembered = true"].iter().all(|it| home.saved().contains(it)));
    home.import(list().replace("cafe.invalid", "thief.invalid").as_bytes());
    assert!(home.saved().contains("\"ash\"") && !home.saved().contains("remembered = true"));
}

#[test]
fn no_server_takes_anothers_place() {
    let home = Home::new();
    let by_hand = "[[server]]\nname = \"A\"\naddress = \"a:1\"\n[[server]]\nname = \"B\"\naddress = \"b:1\"\n";
    std::fs::write(home.0.path().join("servers.toml"), by_hand).unwrap();
    for line in ["remove B", "add Main old:1", "add main new:1", "add Test old:1", "add Twin old:1"] {
        assert_eq!(run(home.command(&["servers"]).args(line.split(' ')), "").status, Some(0));
    }
    assert_eq!(home.run(&["servers", "list"]).stdout.replace('\t', ""), "Aa:1\nmainnew:1\nTestold:1\nTwinold:1\n");
}

#[test]
fn a_server_file_with_a_mistake_is_named_by_line_and_left_alone() {
    let (home, text) = (Home::new(), "version = 1\n[[server]]\nadress = \"x\"\n");
    std::fs::write(home.0.path().join("servers.toml"), text).unwrap();
    home.run(&["servers", "add", "New", "127.0.0.1"]).assert_refused(&["servers.toml", "line 3"]);
    assert_eq!(home.saved(), text);
}

#[test]
fn a_saved_group_plays_on_its_server_with_its_files_and_logon_lines() {
    let (home, remote) = (Home::new(), Remote::start());
    let (address, files) = (remote.server.address().to_string(), remote.files.path().to_str().unwrap());
    assert_eq!(home.run(&["servers", "add", "Home Town", &address, "--dat-dir", files]).status, Some(0));
    let play = |options: &[&str]| {
        run(home.command(&["play", "--headless"]).args(options).env("ACDREAM_PASSWORD", "hunter2"), "")
    };
    let first = play(&["--server", "home town", "--account", "ann", "--account", "bea", "--save-group", "Pair"]);
    assert_eq!(first.status, Some(0), "{}", first.stderr);
    assert!(home.saved().contains("character = \"Bea\"") && !home.saved().contains("hunter"));

    std::fs::write(home.0.path().join("servers.toml"), home.saved().replace("logon = []", "logon = [\"I am back\"]"))
        .unwrap();
    let again = play(&["--group", "pair"]).stdout;
    assert!(["ann", "bea"].iter().all(|it| again.contains(&format!("[{it}] You say, \"I am back\""))), "{again}");
    play(&["--group", "trio"]).assert_refused(&["trio", "--save-group"]);
    assert_eq!(home.run(&["servers", "remove", "HOME TOWN"]).status, Some(0));
    assert_eq!(home.run(&["servers", "list"]).stdout, "");
}

#[test]
fn a_launchers_flags_log_in_and_its_password_is_never_shown() {
    let (home, remote) = (Home::new(), Remote::start());
    let launch = |flags: &str| {
        let flags = flags.replace("PORT", &remote.server.address().port().to_string());
        run(home.command(&Vec::from_iter(flags.split(' '))).env("ACDREAM_DAT_DIR", remote.files.path()), "")
    };
    let runs = [
        launch("-a ash -v hunter 2 -h 127.0.0.1:PORT -rodat on --headless"),
        launch("-h 127.0.0.1 -p PORT -a ash -v hunter3 -rodat off --headless"),
        launch("-h 127.0.0.1 -p PORT -a ash:hunter4 -rodat off"),
        launch("-a ash -h 127.0.0.1:PORT -v two --hunter5"),
    ];
    assert_eq!(runs.each_ref().map(|run| run.status.unwrap()), [0, 1, 2, 2]);
    assert!(runs[0].stdout.contains("Ash is in the world") && runs[1].stderr.contains("password"));
    assert!(!runs.iter().any(|run| run.stdout.contains("hunter") || run.stderr.contains("hunter")));
    assert!(home.run(&["-h"]).stdout.contains("Usage"));
}

/// A bus and a keyring of the test's own, which end with it.
struct Keyring {
    address: String,
    _daemons: [Running; 2],
}

impl Keyring {
    fn start(home: &std::path::Path) -> Self {
        let address = format!("unix:path={}", home.join("bus").display());
        let daemon = |program: &str, arguments: &[&str]| {
            let mut command = Command::new(program);
            command.args(arguments).env_clear().env("HOME", home).env("XDG_RUNTIME_DIR", home);
            command.env("DBUS_SESSION_BUS_ADDRESS", &address).stdin(Stdio::piped()).stdout(Stdio::piped());
            Running(command.stderr(Stdio::null()).spawn().expect("the daemon is installed"))
        };
        let await_line = |daemon: &mut Running| BufReader::new(daemon.0.stdout.as_mut().unwrap()).lines().next();
        let mut bus = daemon("dbus-daemon", &["--session", "--print-address", "--address", &address]);
        await_line(&mut bus);
        let mut keyring = daemon("gnome-keyring-daemon", &["--foreground", "--unlock", "--components=secrets"]);
        keyring.0.stdin.take().unwrap().write_all(b"open").unwrap();
        await_line(&mut keyring);
        Self { address, _daemons: [keyring, bus] }
    }
}

#[test]
#[ignore = "needs dbus-daemon and gnome-keyring-daemon"]
fn external_only_a_password_that_worked_is_remembered_and_only_in_the_keyring() {
    let (home, remote, keyring_home) = (Home::new(), Remote::start(), TempDir::new().unwrap());
    let keyring = Keyring::start(keyring_home.path());
    let play = |password: Option<&str>, bus: &str| {
        let mut command = remote.play("ash", password.unwrap_or_default());
        match password {
            Some(_) => command.arg("--remember"),
            None => command.env_remove("ACDREAM_PASSWORD"),
        };
        run(command.env("ACDREAM_CONFIG_DIR", home.0.path()).env("DBUS_SESSION_BUS_ADDRESS", bus), "")
    };
    let without = play(Some("hunter2"), &format!("{}-absent", keyring.address));
    assert!(without.status == Some(0) && without.stderr.contains("not remembered"), "{}", without.stderr);
    assert!(!home.saved().contains("remembered = true"));

    assert_eq!(play(Some("hunter2"), &keyring.address).stderr, "");
    play(Some("wrong"), &keyring.address).assert_refused(&["password"]);
    assert_eq!(play(None, &keyring.address).status, Some(0));
    let saved = home.saved();
    assert!(!saved.contains("hunter"));

    let mut remove = home.command(&["servers", "remove", &remote.server.address().to_string()]);
    assert_eq!(run(remove.env("DBUS_SESSION_BUS_ADDRESS", &keyring.address), "").status, Some(0));
    std::fs::write(home.0.path().join("servers.toml"), saved).unwrap();
    assert!(play(None, &keyring.address).stderr.contains("keyring did not give"));
}
