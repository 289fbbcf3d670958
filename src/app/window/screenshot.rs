//! Saves pictures of the world.

use std::fs::File;
use std::io::{BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use image::{ImageFormat, RgbImage};

/// Takes the first free name of `acdream-1.png`, `acdream-2.png` and so on.
pub fn save(image: &RgbImage, folder: &Path) -> anyhow::Result<PathBuf> {
    std::fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))?;
    let mut number = 0u64;
    loop {
        number += 1;
        let path = folder.join(format!("acdream-{number}.png"));
        let mut file = match File::create_new(&path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => continue,
            created => BufWriter::new(created.with_context(|| format!("cannot create {}", path.display()))?),
        };
        image.write_to(&mut file, ImageFormat::Png)?;
        file.flush()?;
        return Ok(path);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_screenshot_never_replaces_a_file() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("acdream-1.png"), "mine").unwrap();
        let picture = RgbImage::from_pixel(3, 2, [1, 2, 3].into());
        let path = save(&picture, folder.path()).unwrap();
        assert!(path.ends_with("acdream-2.png") && image::open(path).unwrap().to_rgb8() == picture);
        assert_eq!(std::fs::read(folder.path().join("acdream-1.png")).unwrap(), b"mine");
    }
}
