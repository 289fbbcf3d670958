//! Saving a record in a form that other programs read.

use std::io::Cursor;
use std::path::PathBuf;

use anyhow::{Context, ensure};

use super::Found;
use crate::dat::{Dats, Kind, Palette, SurfaceTexture, Texture, Wave};

/// Returns the path that it wrote.
pub fn save(dats: &Dats, found: &Found, path: Option<PathBuf>, raw: bool) -> anyhow::Result<PathBuf> {
    let converted = if raw { None } else { convert(dats, found)? };
    let (extension, bytes) = converted.unwrap_or_else(|| ("bin", found.bytes.to_vec()));
    let path = path.unwrap_or_else(|| format!("{}.{extension}", found.id).into());
    let is_game_file = path.canonicalize().is_ok_and(|p| p.extension().is_some_and(|e| e.eq_ignore_ascii_case("dat")));
    ensure!(!is_game_file, "{} may be a game file, which is never overwritten; choose another --out", path.display());
    std::fs::write(&path, bytes)
        .map_err(|e| anyhow::anyhow!("cannot write {}: {e}; choose another --out", path.display()))?;
    Ok(path)
}

/// A file's extension and contents, for the kinds that have a common format.
fn convert(dats: &Dats, found: &Found) -> anyhow::Result<Option<(&'static str, Vec<u8>)>> {
    if !matches!(found.kind, Kind::Texture | Kind::SurfaceTexture | Kind::Wave) {
        return Ok(None);
    }
    let record = found.parse()?;
    let png = if let Some(SurfaceTexture { images, .. }) = record.downcast() {
        let best = images.iter().find(|&&id| dats.contains::<Texture>(id)).context("none of its images is present");
        best.and_then(|&id| to_png(dats, &dats.read(id)?))
    } else if let Some(texture) = record.downcast() {
        to_png(dats, texture)
    } else {
        return Ok(record.downcast().map(|wave: &Wave| ("wav", wave.to_wav())));
    };
    let png = png.map_err(|error| anyhow::anyhow!("cannot draw {}: {error}; --raw saves its bytes", found.id))?;
    Ok(Some(("png", png)))
}

fn to_png(dats: &Dats, texture: &Texture) -> anyhow::Result<Vec<u8>> {
    let palette = texture.palette.map(|id| dats.read::<Palette>(id)).transpose()?.unwrap_or_default();
    let mut png = Cursor::new(Vec::new());
    texture.to_rgba(&palette.colors)?.write_to(&mut png, image::ImageFormat::Png)?;
    Ok(png.into_inner())
}
