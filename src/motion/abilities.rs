//! How fast a character runs and how high it jumps.

use serde::{Deserialize, Serialize};

/// Twice the pull of gravity, in m/s².
const TWICE_GRAVITY: f32 = 19.6;
const LOWEST_JUMP: f32 = 0.35;

/// The burden that a character can carry with no penalty.
pub fn capacity(strength: u32, carrying_augmentations: u32) -> u32 {
    strength.saturating_mul(150 + 30 * carrying_augmentations.min(5))
}

/// What a character carries, as a share of its capacity.
pub fn load(burden: u32, capacity: u32) -> f32 {
    if capacity == 0 { 3.0 } else { burden as f32 / capacity as f32 }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Abilities {
    pub run_skill: u32,
    pub jump_skill: u32,
    /// See [`load`].
    pub load: f32,
}

impl Abilities {
    /// The speed of the run cycle, which covers 4 m/s at a rate of 1.
    pub fn run_rate(&self) -> f32 {
        // The original singles out exactly this skill, and gives less above it.
        if self.run_skill == 800 {
            return 4.5;
        }
        let skill = self.run_skill as f32;
        (self.vigour() * 11.0 * skill / (skill + 200.0) + 4.0) / 4.0
    }

    /// The upward speed of a jump charged to `extent`, from 0 to 1.
    pub fn jump_speed(&self, extent: f32) -> f32 {
        let skill = self.jump_skill as f32;
        let height = self.vigour() * (22.2 * skill / (skill + 1300.0) + 0.05) * extent;
        (TWICE_GRAVITY * height.max(LOWEST_JUMP)).sqrt()
    }

    pub fn is_overloaded(&self) -> bool {
        self.load >= 2.0
    }

    /// What the load leaves of a skill's effect: all of it up to a full load, and none at twice that.
    fn vigour(&self) -> f32 {
        (2.0 - self.load).clamp(0.0, 1.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn skilled(skill: u32, load: f32) -> Abilities {
        Abilities { run_skill: skill, jump_skill: skill, load }
    }

    #[test]
    fn run_rate_follows_skill_and_load() {
        for (skill, load, rate) in
            [(100, 0.9, 1.916_666_7), (300, 0.0, 2.65), (200, 1.5, 1.6875), (300, 2.5, 1.0), (800, 0.0, 4.5)]
        {
            assert!((skilled(skill, load).run_rate() - rate).abs() < 1e-5, "skill {skill}, load {load}");
        }
        assert!(skilled(801, 0.0).run_rate() < 3.3);
    }

    #[test]
    fn jump_height_follows_skill_charge_and_load() {
        let height = |abilities: Abilities, extent| abilities.jump_speed(extent).powi(2) / TWICE_GRAVITY;
        assert!((height(skilled(300, 0.0), 1.0) - 4.2125).abs() < 1e-4);
        assert!((height(skilled(300, 1.5), 0.5) - 1.053_125).abs() < 1e-4);
        assert!((height(skilled(300, 0.0), 0.01) - 0.35).abs() < 1e-4);
    }

    #[test]
    fn capacity_grows_with_strength_and_at_most_five_augmentations() {
        assert_eq!([capacity(100, 0), capacity(100, 1), capacity(100, 9)], [15_000, 18_000, 30_000]);
        assert_eq!([load(7500, 15_000), load(0, 0)], [0.5, 3.0]);
    }
}
