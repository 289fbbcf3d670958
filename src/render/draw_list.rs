//! Collects what a frame shows, in any order, and sorts it into a few batches of instanced draws.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::assets::Run;
use super::gpu::layout::{Command, Instance, State};

/// The most calls that one stage of blended draws may take before exact order gives way.
const BLENDED_CALLS: usize = 36;

/// The groups of draws that the painter orders.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    Ground,
    /// Static objects outdoors, whose instances stay on the GPU.
    Scenery,
    Outdoors,
    Indoors,
    Sky,
    OutdoorsBlended,
    IndoorsBlended,
}

impl Stage {
    const OPAQUE: [Self; 4] = [Self::Ground, Self::Scenery, Self::Outdoors, Self::Indoors];
    const BLENDED: [Self; 3] = [Self::Sky, Self::OutdoorsBlended, Self::IndoorsBlended];
}

/// One indirect call.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Batch {
    pub state: State,
    pub first: u32,
    pub count: u32,
}

/// The opaque copies of one mesh in one stage.
struct Crowd {
    stage: Stage,
    runs: Range<usize>,
    count: u32,
    /// The next of its places in `order`, once the crowds are laid out.
    next: u32,
}

#[derive(Clone, Copy)]
struct Blended {
    distance: f32,
    /// Into `instances`, so also the order of adding.
    first: u32,
    count: u32,
    run: Run,
}

/// All of its storage is reused from frame to frame.
#[derive(Default)]
pub struct DrawList {
    crowds: Vec<Crowd>,
    crowd_runs: Vec<Run>,
    /// By stage and the mesh's first index.
    crowd_places: FxHashMap<(u8, u32), u32>,
    /// Each opaque copy, and its crowd.
    members: Vec<Instance>,
    member_crowds: Vec<u32>,
    /// The members' numbers, crowd by crowd.
    order: Vec<u32>,
    opaque: [[Vec<Command>; State::COUNT]; Stage::OPAQUE.len()],
    blended: [Vec<Blended>; Stage::BLENDED.len()],

    instances: Vec<Instance>,
    commands: Vec<Command>,
    batches: [Vec<Batch>; Stage::OPAQUE.len() + Stage::BLENDED.len()],
}

impl DrawList {
    pub fn clear(&mut self) {
        self.crowds.clear();
        self.crowd_runs.clear();
        self.crowd_places.clear();
        self.members.clear();
        self.member_crowds.clear();
        self.opaque.as_flattened_mut().iter_mut().for_each(Vec::clear);
        self.blended.iter_mut().for_each(Vec::clear);
        self.instances.clear();
        self.commands.clear();
        self.batches.iter_mut().for_each(Vec::clear);
    }

    /// Adds a draw whose instances are already on the GPU.
    #[inline]
    pub fn add_resident(&mut self, stage: Stage, state: State, command: Command) {
        self.opaque[stage as usize][state.index()].push(command);
    }

    /// Adds the opaque runs of one copy of a mesh.
    #[inline]
    pub fn add_opaque(&mut self, stage: Stage, runs: &[Run], instance: &Instance) {
        let Some(first) = runs.first() else { return };
        let crowd = *self.crowd_places.entry((stage as u8, first.first_index)).or_insert_with(|| {
            let start = self.crowd_runs.len();
            self.crowd_runs.extend_from_slice(runs);
            self.crowds.push(Crowd { stage, runs: start..self.crowd_runs.len(), count: 0, next: 0 });
            self.crowds.len() as u32 - 1
        });
        self.crowds[crowd as usize].count += 1;
        self.members.push(*instance);
        self.member_crowds.push(crowd);
    }

    /// Adds the copies that `push` appends. They are drawn from far to near, and at equal distances in the order of adding.
    #[inline]
    pub fn add_blended(&mut self, stage: Stage, runs: &[Run], distance: f32, push: impl FnOnce(&mut Vec<Instance>)) {
        let first = self.instances.len() as u32;
        push(&mut self.instances);
        let count = self.instances.len() as u32 - first;
        let runs = runs.iter().filter(|_| count > 0).map(|&run| Run { state: run.state.discarding(), ..run });
        self.blended[stage as usize - Stage::OPAQUE.len()].extend(runs.map(|run| Blended {
            distance,
            first,
            count,
            run,
        }));
    }

    pub fn finish(&mut self) {
        self.lay_out_crowds();
        for stage in Stage::OPAQUE {
            for (state, commands) in State::all().zip(&self.opaque[stage as usize]).filter(|(_, list)| !list.is_empty())
            {
                self.batches[stage as usize].push(Batch {
                    state,
                    first: self.commands.len() as u32,
                    count: commands.len() as u32,
                });
                self.commands.extend_from_slice(commands);
            }
        }
        Stage::BLENDED.into_iter().for_each(|stage| self.lay_out_blended(stage));
    }

    /// A counting sort, which makes each crowd's instances consecutive.
    fn lay_out_crowds(&mut self) {
        let (first, mut next) = (self.instances.len() as u32, 0);
        for crowd in &mut self.crowds {
            for run in &self.crowd_runs[crowd.runs.clone()] {
                let state = if crowd.stage == Stage::Indoors { run.state.discarding() } else { run.state };
                self.opaque[crowd.stage as usize][state.index()].push(run.command(first + next, crowd.count));
            }
            crowd.next = next;
            next += crowd.count;
        }
        self.order.resize(self.members.len(), 0);
        for (member, &crowd) in (0..).zip(&self.member_crowds) {
            let next = &mut self.crowds[crowd as usize].next;
            self.order[*next as usize] = member;
            *next += 1;
        }
        self.instances.extend(self.order.iter().map(|&member| self.members[member as usize]));
    }

    fn lay_out_blended(&mut self, stage: Stage) {
        let (list, batches) =
            (&mut self.blended[stage as usize - Stage::OPAQUE.len()], &mut self.batches[stage as usize]);
        sort_blended(list);
        for alike in list.chunk_by(|a, b| a.run.state == b.run.state) {
            batches.push(Batch {
                state: alike[0].run.state,
                first: self.commands.len() as u32,
                count: alike.len() as u32,
            });
            self.commands.extend(alike.iter().map(|item| item.run.command(item.first, item.count)));
        }
    }

    pub fn instances(&self) -> &[Instance] {
        &self.instances
    }

    pub fn commands(&self) -> &[Command] {
        &self.commands
    }

    pub fn batches(&self, stage: Stage) -> &[Batch] {
        &self.batches[stage as usize]
    }
}

/// Far to near. If that would change state too often, each of a few slices of depth is grouped by state instead.
fn sort_blended(list: &mut [Blended]) {
    // The bits of floats that are not negative sort as their values do.
    let order =
        |item: &Blended| (u64::from(!item.distance.to_bits()) << 32 | u64::from(item.first), item.run.first_index);
    list.sort_unstable_by_key(order);
    if list.chunk_by(|a, b| a.run.state == b.run.state).count() > BLENDED_CALLS {
        let states = list.iter().fold(0u32, |set, item| set | 1 << item.run.state.index()).count_ones() as usize;
        for slice in list.chunks_mut(list.len().div_ceil(BLENDED_CALLS / states)) {
            slice.sort_unstable_by_key(|item| (item.run.state, order(item)));
        }
    }
}

#[cfg(test)]
mod tests {
    use glam::Affine3A;

    use super::*;
    use crate::space::LandblockId;

    /// Adds panes that take turns among all states, and returns their distances as drawn and the number of calls.
    fn draw_panes(distances: impl Iterator<Item = u16>) -> (Vec<u16>, usize) {
        let mut list = DrawList::default();
        for (distance, state) in distances.zip(State::all().collect::<Vec<_>>().into_iter().cycle()) {
            let run = Run { state, blended: true, first_index: 0, index_count: 3, base_vertex: 0 };
            let mut instance = Instance::new(LandblockId(0), &Affine3A::IDENTITY);
            instance.clip[0] = distance;
            list.add_blended(Stage::OutdoorsBlended, &[run], distance.into(), |copies| copies.push(instance));
        }
        list.finish();
        (
            list.commands().iter().map(|command| list.instances()[command.first_instance as usize].clip[0]).collect(),
            list.batches(Stage::OutdoorsBlended).len(),
        )
    }

    #[test]
    fn a_few_blended_draws_run_from_far_to_near() {
        assert_eq!(draw_panes([3, 9, 0, 5].into_iter()), (vec![9, 5, 3, 0], 4));
    }

    #[test]
    fn many_blended_draws_keep_their_rough_order_within_the_budget() {
        let (distances, calls) = draw_panes(0..900);
        assert!(calls <= BLENDED_CALLS, "{calls}");
        assert!(distances[..300].iter().all(|&distance| distance >= 600));
        assert!(distances[600..].iter().all(|&distance| distance < 300));
    }
}
