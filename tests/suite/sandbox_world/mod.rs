//! The sandbox's world: its files, walking in it, and exporting it.

mod export;
mod files;
mod walking;

use std::sync::LazyLock;

use acdream::content::Library;
use acdream::sandbox::world::{Population, World};

static SANDBOX: LazyLock<(Library, Population)> = LazyLock::new(|| {
    let World { dats, population } = World::build().unwrap();
    (Library::new(dats).unwrap(), population)
});
