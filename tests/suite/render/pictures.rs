//! `acdream shot` against reference pictures. `ACDREAM_TEST_BLESS=1` rewrites them: look at each before committing it.

use std::path::Path;
use std::process::{Command, Output};

use acdream::dat::DatFile;

use super::kit::Files;
use crate::support::{acdream, data};

/// A pixel differs if one of its channels is off by more than this, and this share of pixels may differ.
const CHANNEL_TOLERANCE: u8 = 24;
const OUTLIER_SHARE: f64 = 0.01;

/// A name, the cell, eye and target, the time of day, and whether the outdoors shows.
const VIEWS: [(&str, [&str; 3], &str, bool); 9] = [
    ("cottage-front", ["0xA9B40032", "150,27,97", "156,11,95"], "0.5", true),
    ("cottage-at-night", ["0xA9B40032", "150,27,97", "156,11,95"], "0", true),
    ("town-and-mesa", ["0xA9B30040", "190,172,135", "100,272,94"], "0.5", true),
    ("roads-and-lake", ["0xA9B40019", "84,20,170", "110,100,94"], "0.5", true),
    ("room", ["0xA9B40171", "157.5,9.8,95.7", "153,13.5,95"], "0.5", true),
    ("stairs", ["0xA9B40175", "159.4,14.9,95.7", "161.4,8.2,92"], "0.5", false),
    ("cellar", ["0xA9B40174", "158.5,7.3,92.7", "154.5,11.5,91.8"], "0.5", false),
    ("dungeon-platforms", ["0x01630103", "36.5,-13.5,2.5", "42,-7,0.5"], "0.5", false),
    ("dungeon-stairs", ["0x01630107", "23,-30,-4.2", "35,-30,-2.5"], "0.5", false),
];

fn shot([cell, eye, target]: [&str; 3], out: &Path) -> Command {
    let mut command = acdream();
    command.args(["shot", "--cell", cell, "--eye", eye, "--look-at", target, "--out"]).arg(out);
    command.env("ACDREAM_DAT_DIR", data("physics/dats"));
    command
}

fn stderr(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).into_owned()
}

#[test]
#[ignore = "needs a GPU"]
fn gpu_shots_match_the_reference_pictures() {
    let folder = tempfile::tempdir().unwrap();
    for (name, viewpoint, time, outside) in VIEWS {
        let (out, reference) = (folder.path().join("shot.png"), data(&format!("render/{name}.png")));
        let output = shot(viewpoint, &out).args(["--size", "176x120", "--time-of-day", time]).output().unwrap();
        assert!(output.status.success() && !stderr(&output).contains("warning"), "{name}: {}", stderr(&output));
        let summary: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!(summary["outside_drawn"], outside, "{name}");
        assert!((1..=20).contains(&summary["draw_calls"].as_u64().unwrap()), "{name}: {summary}");
        assert!(outside || (1..=6).contains(&summary["cells_drawn"].as_u64().unwrap()), "{name}: {summary}");

        let drawn = image::open(&out).unwrap().into_rgb8();
        if std::env::var_os("ACDREAM_TEST_BLESS").is_some() {
            drawn.save(&reference).unwrap();
        }
        let expected = image::open(&reference).unwrap().into_rgb8();
        let differs =
            |(a, b): &(&image::Rgb<u8>, &image::Rgb<u8>)| (0..3).any(|i| a[i].abs_diff(b[i]) > CHANNEL_TOLERANCE);
        let outliers = drawn.pixels().zip(expected.pixels()).filter(differs).count();
        assert_eq!(drawn.dimensions(), expected.dimensions());
        assert!(outliers as f64 <= OUTLIER_SHARE * drawn.pixels().len() as f64, "{name}: {outliers} pixels differ");
    }
}

#[test]
#[ignore = "needs a GPU"]
fn gpu_probes_report_the_sight_and_the_frame() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = shot(VIEWS[6].1, &folder.path().join("shot.png"));
    let log = stderr(
        &command
            .args(["--size", "64x64"])
            .envs([("ACDREAM_PROBE_VIS", "1"), ("ACDREAM_PROBE_FRAME", "1")])
            .output()
            .unwrap(),
    );
    assert!(log.lines().any(|line| line == "[vis] root=0xA9B40174 cells=[0xA9B40174] outside=false"), "{log}");
    assert!(log.lines().any(|line| line.starts_with("[frame] fps=") && line.ends_with("cells=1")), "{log}");
}

#[test]
#[ignore = "needs a GPU"]
fn gpu_each_missing_texture_is_reported_once() {
    let (mut files, folder) = (Files::new(), tempfile::tempdir().unwrap());
    files.records.retain(|(file, id), _| *file == DatFile::Cell || id.type_byte() != 0x06);
    DatFile::ALL
        .into_iter()
        .for_each(|file| std::fs::write(folder.path().join(file.name()), files.bytes(file)).unwrap());
    let mut command = shot(VIEWS[2].1, &folder.path().join("shot.png"));
    let output = command.args(["--size", "64x64", "--dat-dir"]).arg(folder.path()).output().unwrap();
    let log = stderr(&output);
    let warnings: Vec<_> = log.lines().filter(|line| line.starts_with("warning: cannot draw texture 0x05")).collect();
    assert!(output.status.success() && warnings.len() > 10, "{log}");
    assert_eq!(warnings.iter().collect::<std::collections::BTreeSet<_>>().len(), warnings.len(), "{log}");
}

#[test]
fn shot_names_what_is_wrong() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("shot.png");
    for (viewpoint, status, cause) in [
        (["0xA9B40999", "1,1,1", "2,2,2"], 1, "no cell 0xA9B40999"),
        (["0x11110001", "1,1,1", "2,2,2"], 1, "no cell 0x11110001"),
        (["0xA9B40001", "1,1,1", "1,1,1"], 1, "same point"),
        (["0xA9B40001", "1,NaN,1", "2,2,2"], 2, "three numbers"),
        (["0xA9B40001", "-1,1", "2,2,2"], 2, "three numbers"),
        (["0xA9B40001", "1,1,1", "2,2,2"], 1, "no GPU was found; install"),
    ] {
        let output = shot(viewpoint, &out).env("WGPU_BACKEND", "noop").output().unwrap();
        assert!(output.status.code() == Some(status) && stderr(&output).contains(cause), "{}", stderr(&output));
        assert!(output.stdout.is_empty() && !out.exists());
    }
    assert_eq!(shot(VIEWS[0].1, &folder.path().join("client_highres.dat")).output().unwrap().status.code(), Some(2));
}
