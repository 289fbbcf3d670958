//! Special effects: particle emitters, the scripts that start them, and the tables that choose a script.

use binrw::binrw;
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::Hook;
use crate::codec::{DataId, open_enum};
use crate::dat::layout::{List, Map, Switch, or_zero};

/// A spread is how far each particle's value can stray either way.
#[binrw]
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ParticleEmitter {
    #[bw(calc = 0)]
    _unused: u32,
    pub trigger: EmitTrigger,
    pub motion: ParticleMotion,
    /// What the software renderer drew.
    #[br(map = DataId::some)]
    #[bw(map = or_zero)]
    pub model: Option<DataId>,
    #[br(map = DataId::some)]
    #[bw(map = or_zero)]
    pub hardware_model: Option<DataId>,
    /// Seconds or metres between particles.
    pub birth_rate: f64,
    /// Alive at once.
    pub max_particles: u32,
    pub initial_particles: u32,
    /// Zero for no limit, as with the seconds.
    pub total_particles: u32,
    pub total_seconds: f64,
    pub lifespan: f64,
    pub lifespan_spread: f64,
    pub offset: RandomVector,
    /// What these three mean depends on `motion`; most often velocity, acceleration and spin.
    pub a: RandomVector,
    pub b: RandomVector,
    pub c: RandomVector,
    pub start_scale: f32,
    pub final_scale: f32,
    pub scale_spread: f32,
    pub start_translucency: f32,
    pub final_translucency: f32,
    pub translucency_spread: f32,
    /// Whether particles move with the object after their birth.
    pub follows_parent: Switch,
}

open_enum! {
    pub struct EmitTrigger(u32) {
        PER_SECOND = 1,
        PER_METRE = 2,
    }
}

open_enum! {
    /// The letters say whether velocity (V), acceleration (A) and rotation (R) are local (L) or global (G).
    pub struct ParticleMotion(u32) {
        STILL = 1,
        LOCAL_VELOCITY = 2,
        PARABOLIC_LVGA = 3,
        PARABOLIC_LVGA_GR = 4,
        SWARM = 5,
        EXPLODE = 6,
        IMPLODE = 7,
        PARABOLIC_LVLA = 8,
        PARABOLIC_LVLA_LR = 9,
        PARABOLIC_GVGA = 10,
        PARABOLIC_GVGA_GR = 11,
        GLOBAL_VELOCITY = 12,
    }
}

/// A vector, and the range of a random factor for it.
#[binrw]
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct RandomVector {
    #[br(map = Vec3::from_array)]
    #[bw(map = Vec3::to_array)]
    pub direction: Vec3,
    pub min: f32,
    pub max: f32,
}

#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PhysicsScript {
    pub steps: List<ScriptStep>,
}

#[binrw]
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct ScriptStep {
    /// Seconds after the script began.
    pub start: f64,
    pub hook: Hook,
}

/// An object's scripts, by the effect number that the server sends.
#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ScriptTable {
    pub effects: Map<u32, List<ScriptChoice>>,
}

#[binrw]
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ScriptChoice {
    /// The highest intensity that this script is for.
    pub intensity: f32,
    pub script: DataId,
}
