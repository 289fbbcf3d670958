//! Where the player is, and what is around.

mod blip;
mod coordinates;

pub use self::blip::{Blip, Colour, Shape, blips, colour, range};
pub use self::coordinates::{Coordinates, world_metres};
use super::{Game, Line, Outcome, Query, Verb};

pub(super) const VERBS: &[Verb] = &[Verb { names: &["loc"], usage: "", help: "show where you are", run: locate }];

pub(super) const QUERIES: &[Query] = &[];

fn locate(game: &mut Game, _: &str) -> Outcome {
    let position = game.entities.player().and_then(|player| player.position());
    game.outbox.show(position.map(|position| Line::notice(format_args!("You are at {position}"))));
    Ok(())
}
