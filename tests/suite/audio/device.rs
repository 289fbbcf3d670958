//! The built program against a sound server of the test's own, on a private socket.

use std::fs::File;
use std::io::{BufRead, BufReader, ErrorKind, Read};
use std::os::unix::net::UnixListener;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use acdream::audio::RATE;

use crate::support::acdream;
use crate::window::Running;

/// Far more than any step takes, so that only a step that never ends fails.
const PATIENCE: Duration = Duration::from_secs(180);

struct Studio(tempfile::TempDir);

impl Studio {
    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// It can find no other sound server, bus or settings.
    fn confine<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        let folders =
            ["HOME", "XDG_RUNTIME_DIR", "XDG_CONFIG_HOME", "ACDREAM_CONFIG_DIR"].map(|name| (name, self.0.path()));
        let nowhere = format!("unix:path={}", self.path("no-bus").display());
        let buses = ["DBUS_SESSION_BUS_ADDRESS", "DBUS_SYSTEM_BUS_ADDRESS"].map(|name| (name, &nowhere));
        command.envs(folders).envs(buses).env("PULSE_SERVER", format!("unix:{}", self.path("socket").display()))
    }

    fn start_server(&self) -> Running {
        _ = std::fs::remove_file(self.path("socket"));
        let mut server = Command::new("pulseaudio");
        server.args(["-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no", "--realtime=no"]);
        server.args(["-L", "module-null-sink sink_name=speakers format=float32le rate=48000", "-L"]);
        server.arg(format!("module-native-protocol-unix auth-anonymous=1 socket={}", self.path("socket").display()));
        let server = Running(self.confine(&mut server).stderr(Stdio::null()).spawn().expect("pulseaudio is installed"));
        until("the sound server", || self.path("socket").exists());
        server
    }

    /// Records until five seconds have passed with no millisecond of silence in them, and returns their loudest sample.
    /// A busy machine may interrupt the first few tries, but a fault interrupts all.
    fn record_unbroken(&self) -> f32 {
        let mut parec = Command::new("parec");
        parec.args([
            "-d",
            "speakers.monitor",
            "--format=float32le",
            "--rate=48000",
            "--channels=1",
            "--latency-msec=200",
        ]);
        let mut parec = Running(self.confine(&mut parec).stdout(Stdio::piped()).spawn().expect("parec is installed"));
        let (mut samples, start) = (BufReader::new(parec.0.stdout.take().unwrap()), Instant::now());
        let (mut unbroken, mut peak, mut millisecond) = (0, 0.0_f32, [0.0_f32; RATE as usize / 1000]);
        while unbroken < 5000 {
            assert!(start.elapsed() < PATIENCE, "the sound has gaps, or there is none");
            samples.read_exact(bytemuck::cast_slice_mut(&mut millisecond)).unwrap();
            let level = millisecond.iter().fold(0.0, |level, sample| sample.abs().max(level));
            (unbroken, peak) = if level == 0.0 { (0, 0.0) } else { (unbroken + 1, peak.max(level)) };
        }
        peak
    }
}

#[track_caller]
fn until(awaited: &str, has_come: impl Fn() -> bool) {
    let start = Instant::now();
    while !has_come() {
        assert!(start.elapsed() < PATIENCE, "gave up on {awaited}");
        std::thread::sleep(Duration::from_millis(50));
    }
}

/// A display of its own, so that the window takes no other test's keys.
fn display() -> (Running, String) {
    let mut xvfb = Command::new("Xvfb");
    xvfb.args(["-displayfd", "1", "-screen", "0", "640x400x24"]).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut xvfb = Running(xvfb.spawn().expect("Xvfb is installed"));
    let number = BufReader::new(xvfb.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    (xvfb, format!(":{number}"))
}

fn notices(log: &Path) -> [usize; 2] {
    let log = std::fs::read_to_string(log).unwrap();
    ["There is no sound", "Sound is back"].map(|words| log.matches(words).count())
}

#[test]
#[ignore = "needs a GPU, Xvfb and PulseAudio"]
fn gpu_the_window_is_heard_without_gaps_and_finds_its_server_whenever_that_returns() {
    let (studio, (_xvfb, display)) = (Studio(tempfile::tempdir().unwrap()), display());
    std::fs::write(studio.path("options.toml"), "sound.mute_unfocused = false").unwrap();
    let (mut play, log) = (acdream(), studio.path("log"));
    play.args(["play", "--frame-cap", "5"]).env("DISPLAY", display).env_remove("WAYLAND_DISPLAY");
    play.stderr(File::create(&log).unwrap());
    let mut window = Running(studio.confine(&mut play).spawn().unwrap());

    for round in 1..=2 {
        until("word that there is no sound", || notices(&log)[0] == round);
        std::thread::sleep(Duration::from_secs(3));
        let _server = studio.start_server();
        let peak = studio.record_unbroken();
        assert!((0.02..1.0).contains(&peak), "{peak}");
        assert_eq!(notices(&log), [round; 2]);
    }
    assert!(window.0.try_wait().unwrap().is_none());
}

#[test]
fn a_headless_client_opens_no_device() {
    let studio = Studio(tempfile::tempdir().unwrap());
    let listener = UnixListener::bind(studio.path("socket")).unwrap();
    listener.set_nonblocking(true).unwrap();
    let played = studio.confine(acdream().args(["play", "--headless"])).stdin(Stdio::null()).output().unwrap();
    assert!(played.status.success(), "{played:?}");
    assert_eq!(listener.accept().err().map(|error| error.kind()), Some(ErrorKind::WouldBlock));
}
