//! Physics cases: questions put to the game's own physics, one to a line of JSON. `docs/physics.md` has the format.

mod answer;
mod capture_file;
mod case;
mod motion;
mod walk;

use std::path::Path;

use anyhow::{Context, Result, ensure};
use rustc_hash::FxHashSet;
use serde_json::Value;

pub use self::answer::Answer;
pub use self::capture_file::CaptureFile;
pub use self::case::Case;
use self::case::{Mover, Question};
use crate::codec::ObjectId;
use crate::content::Library;
use crate::physics::{BodyId, BodySpec, Physics, Role};
use crate::space::{LandblockId, Position};

pub fn read_cases(path: &Path) -> Result<Vec<Case>> {
    let text = std::fs::read_to_string(path).with_context(|| format!("cannot read the cases in {}", path.display()))?;
    let parse = |(line, number): (&str, u64)| {
        parse_case(line)
            .with_context(|| format!("line {number} of {} is not a case as docs/physics.md describes", path.display()))
    };
    // Some editors start a file with a byte order mark.
    text.trim_start_matches('\u{FEFF}')
        .lines()
        .zip(1..)
        .filter(|(line, _)| !line.trim().is_empty())
        .map(parse)
        .collect()
}

fn parse_case(line: &str) -> Result<Case> {
    let value: Value = serde_json::from_str(line)?;
    check_numbers(&value["input"])?;
    Ok(serde_json::from_value(value)?)
}

/// A number too large for an `f32` would be read as infinity without a word.
fn check_numbers(value: &Value) -> Result<()> {
    match value {
        Value::Array(items) => items.iter().try_for_each(check_numbers),
        Value::Object(fields) => fields.values().try_for_each(check_numbers),
        _ => {
            ensure!(value.as_f64().is_none_or(|number| (number as f32).is_finite()), "{value} is too large a number");
            Ok(())
        }
    }
}

/// Holds the landblocks that cases need. A case's body is in the world only while that case runs.
pub struct Simulator {
    library: Option<Library>,
    physics: Physics,
    loaded: FxHashSet<LandblockId>,
}

/// A case whose landblocks are loaded and whose body, if it has one, is made.
pub struct Ready {
    pub id: String,
    question: Question,
    body: BodyId,
}

impl Simulator {
    /// Only captured cases can do without a library.
    pub fn new(library: Option<Library>) -> Self {
        Self { library, physics: Physics::default(), loaded: FxHashSet::default() }
    }

    pub fn prepare(&mut self, Case { id, question }: Case) -> Result<Ready> {
        let body = self.set_stage(&question).with_context(|| format!("cannot set up case {id:?}"))?;
        Ok(Ready { id, question, body })
    }

    /// Gives the same answer however often it is called.
    #[inline]
    pub fn run(&mut self, case: &Ready) -> Result<Answer> {
        let (physics, body) = (&mut self.physics, case.body);
        let answer = match &case.question {
            Question::CellList(input) => return Ok(input.answer(physics)),
            Question::Transition(input) => return Ok(input.answer(physics, body)),
            Question::Place(input) => input.answer(physics, body),
            Question::Terrain(input) => input.answer(game_files(&self.library)?),
            Question::Scenery(input) => input.answer(game_files(&self.library)?),
            Question::Walk(input) => input.walker.walk(physics, body, |physics| input.run(physics, body)),
            Question::Motion(input) => {
                input.walker.walk(physics, body, |physics| input.run(game_files(&self.library)?, physics, body))
            }
            Question::Captured(capture) => Ok(capture.replay().into()),
        };
        answer.with_context(|| format!("cannot run case {:?}", case.id))
    }

    fn set_stage(&mut self, question: &Question) -> Result<BodyId> {
        let (mover, position, radius) = match question {
            Question::CellList(input) => (None, &input.position, 1),
            Question::Transition(input) => (Some(&input.mover), &input.from, 1),
            Question::Place(input) => (Some(&input.mover), &input.position, 1),
            Question::Walk(walk::Input { walker, .. }) | Question::Motion(motion::Input { walker, .. }) => {
                (Some(&walker.mover), &walker.start, 2)
            }
            Question::Terrain(_) | Question::Scenery(_) | Question::Captured(_) => return Ok(BodyId::default()),
        };
        self.load_around(position, radius)?;
        mover.map_or(Ok(BodyId::default()), |mover| self.create(mover))
    }

    /// A position's origin may lie in another landblock than its cell, so both are loaded.
    fn load_around(&mut self, position: &Position, radius: u8) -> Result<()> {
        let centres = [Some(*position), position.to_outdoors()].into_iter().flatten();
        for id in centres.flat_map(|centre| centre.cell.landblock().within(radius)) {
            if self.loaded.insert(id) {
                match game_files(&self.library)?.landblock(id)? {
                    Some(landblock) => self.physics.landblock_arrived(landblock.collision.clone()),
                    None => self.physics.landblock_absent(id),
                }
            }
        }
        Ok(())
    }

    fn create(&mut self, &Mover { setup, scale, state }: &Mover) -> Result<BodyId> {
        let spec = BodySpec::new(ObjectId::NONE, game_files(&self.library)?.model(setup)?.collision.clone());
        Ok(self.physics.create(BodySpec { scale, state, role: Role::Creature, ..spec }))
    }
}

fn game_files(library: &Option<Library>) -> Result<&Library> {
    library.as_ref().context("it needs game files; name their folder with --dat-dir")
}
