//! The real window on an X server or a Wayland compositor of its own, which a test can upset without disturbing anyone.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use crate::support::acdream;
use crate::window::Running;

struct Desktop {
    display: String,
    _server: Running,
}

impl Desktop {
    fn start() -> Self {
        let mut server = Command::new("Xvfb");
        server.args(["-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", "640x400x24"]);
        let mut server = server.stdout(Stdio::piped()).spawn().expect("Xvfb is installed");
        let number = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { display: format!(":{number}"), _server: Running(server) }
    }

    #[track_caller]
    fn run(&self, program: &str, arguments: &[&str]) -> String {
        let output = Command::new(program).args(arguments).env("DISPLAY", &self.display).output().expect(program);
        assert!(output.status.success(), "{program} {arguments:?}: {output:?}");
        String::from_utf8(output.stdout).unwrap()
    }
}

fn log_of(program: &mut Child) -> Receiver<String> {
    let (log, (sender, lines)) = (BufReader::new(program.stderr.take().unwrap()), mpsc::channel());
    std::thread::spawn(move || log.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
    lines
}

/// Two of the probe's lines, since the first may tell of frames from before.
#[track_caller]
fn await_frames(log: &Receiver<String>) {
    let fresh = std::iter::from_fn(|| log.recv_timeout(Duration::from_secs(120)).ok());
    let lines = log.try_iter().filter(|line| !line.starts_with("[frame]")).chain(fresh);
    let is_trouble = |line: &str| ["panicked", "GPU failed", "error:"].iter().any(|word| line.contains(word));
    let sound = lines.inspect(|line| assert!(!is_trouble(line), "{line}"));
    assert_eq!(sound.filter(|line| line.starts_with("[frame]")).take(2).count(), 2, "the frames stopped");
}

#[test]
#[ignore = "needs a GPU, Xvfb, xdotool and xprop"]
fn gpu_the_window_keeps_drawing_through_odd_sizes_scale_changes_and_hiding() {
    let (desktop, settings) = (Desktop::start(), tempfile::tempdir().unwrap());
    let mut play = acdream();
    play.args(["play", "--frame-cap", "3", "--view-distance", "1"]).stderr(Stdio::piped());
    play.env("DISPLAY", &desktop.display).env_remove("WAYLAND_DISPLAY").env_remove("WINIT_X11_SCALE_FACTOR");
    let mut program =
        Running(play.env("ACDREAM_PROBE_FRAME", "1").env("ACDREAM_CONFIG_DIR", settings.path()).spawn().unwrap());
    let log = log_of(&mut program.0);
    await_frames(&log);
    let window = desktop.run("xdotool", &["search", "--name", "acdream$"]);
    let tell = |verb, rest: &[&str]| desktop.run("xdotool", &[&[verb, window.trim()], rest].concat());

    for size in [["1", "1"], ["7680", "8"], ["8", "4320"], ["200", "120"]] {
        tell("windowsize", &size);
        await_frames(&log);
    }
    for (dots_per_inch, size) in [("192", "400x240"), ("120", "250x150")] {
        let resources = format!("Xft.dpi: {dots_per_inch}\n");
        let setting = ["-f", "RESOURCE_MANAGER", "8s", "-set", "RESOURCE_MANAGER", &resources];
        // winit reads it from the root, but with no settings daemon it is only told of changes to its own window.
        for target in [&["-root"][..], &["-id", window.trim()]] {
            desktop.run("xprop", &[target, &setting].concat());
        }
        await_frames(&log);
        assert!(tell("getwindowgeometry", &[]).contains(size), "{}", tell("getwindowgeometry", &[]));
    }
    tell("windowunmap", &["sleep", "1", "windowmap", window.trim()]);
    await_frames(&log);
}

#[test]
#[ignore = "needs a GPU and Weston"]
fn gpu_the_window_draws_on_wayland_and_says_when_the_compositor_has_gone() {
    let runtime = tempfile::tempdir().unwrap();
    let mut weston = Command::new("weston");
    weston.args(["--backend=headless-backend.so", "--socket=own", "--no-config", "--scale=2"]);
    weston.args(["--width=320", "--height=200"]).env("XDG_RUNTIME_DIR", runtime.path()).stderr(Stdio::null());
    let compositor = Running(weston.spawn().expect("Weston is installed"));
    let mut tries = (0..600).map(|_| std::thread::sleep(Duration::from_millis(50)));
    assert!(tries.any(|()| runtime.path().join("own").exists()), "Weston did not start");

    let mut play = acdream();
    play.args(["play", "--frame-cap", "3", "--view-distance", "1"]).stderr(Stdio::piped());
    play.env("XDG_RUNTIME_DIR", runtime.path()).env("WAYLAND_DISPLAY", "own").env_remove("DISPLAY");
    let mut program = Running(play.env("ACDREAM_PROBE_FRAME", "1").spawn().unwrap());
    let log = log_of(&mut program.0);
    await_frames(&log);

    drop(compositor);
    let last_words = Vec::from_iter(std::iter::from_fn(|| log.recv_timeout(Duration::from_secs(120)).ok())).join("\n");
    assert!(last_words.contains("connection to the desktop was lost"), "{last_words}");
    assert_eq!(program.0.wait().unwrap().code(), Some(1));
}
