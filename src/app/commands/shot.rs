//! `acdream shot`: one frame, with no window.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, ensure};
use glam::{UVec2, Vec3};

use crate::app::dat_dir::{DatDir, open_library};
use crate::dat::{Dats, EnvCell, Landblock};
use crate::probe::Probes;
use crate::render::{self, Gpu, NO_OBJECTS, Renderer, Scene, Settings, Viewpoint};
use crate::space::CellId;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    dats: DatDir,
    /// The cell that holds the eye, such as 0xA9B40171
    #[arg(long)]
    cell: CellId,
    /// In metres from the south-west corner of the cell's landblock
    #[arg(long, value_name = "X,Y,Z", value_parser = point, allow_hyphen_values = true)]
    eye: Vec3,
    #[arg(long, value_name = "X,Y,Z", value_parser = point, allow_hyphen_values = true)]
    look_at: Vec3,
    #[arg(long, value_name = "FILE.png", value_parser = png_path)]
    out: PathBuf,
    /// In pixels
    #[arg(long, value_name = "WxH", value_parser = size, default_value = "1280x720")]
    size: UVec2,
    /// From 0 to 1: 0.5 is noon
    #[arg(long, value_name = "FRACTION", value_parser = fraction, default_value_t = 0.5)]
    time_of_day: f32,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let Args { cell, eye, look_at, .. } = args;
    ensure!(eye != look_at, "--eye and --look-at are the same point; move one of them");
    let dats = Dats::open(&args.dats.path()?)?;
    let exists =
        if cell.is_outdoor() { dats.contains::<Landblock>(cell.landblock()) } else { dats.contains::<EnvCell>(cell) };
    ensure!(exists && cell.is_valid(), "the game files have no cell {cell}; `acdream dat list` shows what they hold");
    let library = open_library(dats)?;
    let time = render::time_of_day(&library.region().calendar, args.time_of_day);

    let gpu = Gpu::headless()?;
    let settings = Settings { anisotropy: Settings::for_gpu(&gpu).anisotropy, ..Settings::default() };
    let mut renderer = Renderer::new(&gpu, library, wgpu::TextureFormat::Rgba8Unorm, settings, Probes::from_env());
    let shot = renderer.capture(args.size, &Scene::new(Viewpoint::new(cell, eye, look_at), time), || NO_OBJECTS)?;
    let saved = shot.image.save_with_format(&args.out, image::ImageFormat::Png);
    saved.with_context(|| format!("cannot write {}; choose another --out", args.out.display()))?;

    let render::Stats { draw_calls, cells_drawn, outside_drawn, .. } = shot.stats;
    let summary =
        serde_json::json!({ "draw_calls": draw_calls, "cells_drawn": cells_drawn, "outside_drawn": outside_drawn });
    Ok(writeln!(std::io::stdout(), "{summary}")?)
}

fn point(text: &str) -> Result<Vec3, &'static str> {
    let point = numbers(text, ',').map(Vec3::from_array);
    point.filter(|point| point.is_finite()).ok_or("expected three numbers, such as 150,27,97")
}

fn fraction(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|number| (0.0..=1.0).contains(number)).ok_or("expected a number from 0 to 1")
}

/// A slip must not overwrite a game file.
fn png_path(text: &str) -> Result<PathBuf, &'static str> {
    text.to_ascii_lowercase().ends_with(".png").then(|| text.into()).ok_or("expected a name that ends in .png")
}

fn size(text: &str) -> Result<UVec2, &'static str> {
    numbers(text, 'x').map(UVec2::from_array).ok_or("expected a width and a height, such as 1280x720")
}

fn numbers<T: std::str::FromStr, const N: usize>(text: &str, separator: char) -> Option<[T; N]> {
    text.split(separator).map(|number| number.trim().parse().ok()).collect::<Option<Vec<T>>>()?.try_into().ok()
}
