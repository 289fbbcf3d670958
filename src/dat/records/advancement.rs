//! Skills, vitals and what it costs to raise them.

use binrw::binrw;
use serde::{Deserialize, Serialize};

use crate::codec::{DataId, read_exactly};
use crate::dat::layout::{HashTable, PaddedText, Switch};

#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SkillTable {
    pub skills: HashTable<u32, Skill>,
}

#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Skill {
    pub description: PaddedText,
    pub name: PaddedText,
    pub icon: DataId,
    /// In skill credits.
    pub trained_cost: i32,
    /// The cost of training it included.
    pub specialized_cost: i32,
    /// 1 combat, 2 other, 3 magic.
    pub category: u32,
    pub offered_at_creation: Switch,
    /// 1 if it can be used untrained, 2 if not.
    pub min_level: u32,
    pub formula: Formula,
    pub upper_bound: f64,
    pub lower_bound: f64,
    pub learn_rate: f64,
}

/// What attributes add to a skill or a vital: the bonus plus each attribute times its weight, over the divisor.
#[binrw]
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Formula {
    pub bonus: i32,
    pub weights: [i32; 2],
    pub divisor: i32,
    /// The server's attribute numbers; 0 for none.
    pub attributes: [u32; 2],
}

impl Formula {
    /// As ACE works it out: with no bonus, and with the first weight only as a switch.
    pub fn apply(self, attribute: impl Fn(u32) -> u32) -> u32 {
        let sum: f32 = self.attributes.iter().filter(|&&id| id != 0).map(|&id| attribute(id) as f32).sum();
        if self.weights[0] != 0 && self.divisor > 0 { (sum / self.divisor as f32).round() as u32 } else { 0 }
    }
}

#[binrw]
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct VitalTable {
    pub health: Formula,
    pub stamina: Formula,
    pub mana: Formula,
}

/// The total experience needed for each rank or level. Every list starts with rank 0.
#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[bw(assert(skill_credits.len() == levels.len(), "each level needs its number of skill credits"))]
pub struct ExperienceTable {
    #[bw(try_calc = top_rank(attributes))]
    top_attribute: u32,
    #[bw(try_calc = top_rank(vitals))]
    top_vital: u32,
    #[bw(try_calc = top_rank(trained_skills))]
    top_trained: u32,
    #[bw(try_calc = top_rank(specialized_skills))]
    top_specialized: u32,
    #[bw(try_calc = top_rank(levels))]
    top_level: u32,
    #[br(parse_with = read_exactly, args(top_attribute.saturating_add(1)))]
    pub attributes: Vec<u32>,
    #[br(parse_with = read_exactly, args(top_vital.saturating_add(1)))]
    pub vitals: Vec<u32>,
    #[br(parse_with = read_exactly, args(top_trained.saturating_add(1)))]
    pub trained_skills: Vec<u32>,
    #[br(parse_with = read_exactly, args(top_specialized.saturating_add(1)))]
    pub specialized_skills: Vec<u32>,
    #[br(parse_with = read_exactly, args(top_level.saturating_add(1)))]
    pub levels: Vec<u64>,
    /// Gained on reaching each level.
    #[br(parse_with = read_exactly, args(top_level.saturating_add(1)))]
    pub skill_credits: Vec<u32>,
}

fn top_rank<T>(ranks: &[T]) -> Result<u32, &'static str> {
    (ranks.len() as u32).checked_sub(1).ok_or("a list of experience lacks rank 0")
}
