//! Casting, enchantments, and the spell book and its bars. Nobody needs components, and no spell fizzles.

use super::realm::Realm;
use crate::codec::{MotionCommand, ObjectId};
use crate::dat::Spell;
use crate::protocol::{
    ChatKind, CombatMode, Enchantment, ItemEvent, LayeredSpell, MagicAction, MagicEvent, Vital, WeenieError,
};
use crate::sandbox::world::Effect;

/// Seconds from the start of the gesture to the spell, and from there until the caster is free.
const GESTURE: f32 = 0.9;
const RECOIL: f32 = 0.4;
const THRUST: MotionCommand = MotionCommand(0x4000_002B);
/// The bit of an enchantment's effect that says that it helps.
const HELPFUL: u32 = 0x200_0000;
const NOT_IN_BOOK: WeenieError = WeenieError(0x3FE);
const LACKS_MANA: WeenieError = WeenieError(0x401);
const BAD_TARGET: WeenieError = WeenieError(0x42C);
const OUT_OF_RANGE: WeenieError = WeenieError(0x406);

impl Realm {
    pub fn handle_magic(&mut self, id: ObjectId, action: MagicAction) {
        let sheet = self.sheet(id);
        match action {
            MagicAction::CastUntargetedSpell { spell } => self.cast(id, spell, id),
            MagicAction::CastTargetedSpell { target, spell } => self.cast(id, spell, target),
            MagicAction::RemoveSpell { spell } => {
                sheet.spells.remove(&spell);
                self.notify(id, MagicEvent::MagicRemoveSpell { spell: LayeredSpell { id: spell as u16, layer: 0 } });
            }
            MagicAction::AddSpellFavorite { spell, place, bar } => {
                let bar = sheet.options.spell_bars.get_mut(bar as usize);
                if let Some(bar) = bar.filter(|bar| sheet.spells.contains(&spell) && !bar.contains(&spell)) {
                    let place = bar.len().min(place as usize);
                    bar.0.insert(place, spell);
                }
            }
            MagicAction::RemoveSpellFavorite { spell, bar } => {
                if let Some(bar) = sheet.options.spell_bars.get_mut(bar as usize) {
                    bar.0.retain(|&kept| kept != spell);
                }
            }
            MagicAction::SpellbookFilter { filters } => sheet.options.spell_filters = Some(filters),
            MagicAction::SetDesiredComponentLevel { .. } => {}
        }
    }

    /// Says whether the spell was new.
    pub fn learn(&mut self, id: ObjectId, spell: u32) -> bool {
        let is_new = self.sheet(id).spells.insert(spell);
        let name = self.rules.spells.spells.get(&spell).map_or("", |spell| &spell.name);
        let line = if is_new { format!("You learn the {name} spell.") } else { format!("You know {name} already.") };
        if is_new {
            self.notify(id, MagicEvent::MagicUpdateSpell { spell: LayeredSpell { id: spell as u16, layer: 0 } });
        }
        self.inform(id, ChatKind::BROADCAST, line);
        is_new
    }

    fn cast(&mut self, id: ObjectId, spell: u32, target: ObjectId) {
        let (spell, effect) = match self.check_cast(id, spell, target) {
            Ok(allowed) => allowed,
            Err(error) => return self.notify(id, ItemEvent::UseDone { error }),
        };
        self.player(id).is_casting = true;
        let turning = if matches!(effect, Effect::Bolt { .. }) { self.face(id, target) } else { 0.0 };
        self.after(id, turning, move |realm| {
            if !realm.sheets[&id].is_dead() {
                realm.change(id, |thing| thing.hold(THRUST));
            }
        });
        self.after(id, turning + GESTURE, move |realm| {
            if !realm.sheets[&id].is_dead() {
                realm.adjust(id, Vital::MANA, -spell.mana.cast_signed());
                realm.work(id, spell, effect, target);
            }
            realm.relax(id);
        });
        self.after(id, turning + GESTURE + RECOIL, move |realm| {
            realm.player(id).is_casting = false;
            realm.notify(id, ItemEvent::UseDone { error: WeenieError::NONE });
        });
    }

    fn check_cast(&self, id: ObjectId, spell: u32, target: ObjectId) -> Result<(Spell, Effect), WeenieError> {
        let (player, sheet) = (&self.players[&id], &self.sheets[&id]);
        let known = self.rules.spells.spells.get(&spell).zip(self.rules.lore.effects.get(&spell));
        let (spell, &effect) = known.filter(|_| sheet.spells.contains(&spell)).ok_or(NOT_IN_BOOK)?;
        let flies = matches!(effect, Effect::Bolt { .. });
        match () {
            _ if player.is_casting || player.mode != CombatMode::MAGIC => Err(WeenieError::TOO_BUSY),
            _ if flies && !self.foes.contains_key(&target) => Err(BAD_TARGET),
            _ if flies && self.things[&id].gap(&self.things[&target]) > spell.range => Err(OUT_OF_RANGE),
            _ if sheet.current(Vital::MANA) < spell.mana => Err(LACKS_MANA),
            _ => Ok((spell.clone(), effect)),
        }
    }

    /// All but bolts work on the caster.
    fn work(&mut self, id: ObjectId, spell: Spell, effect: Effect, target: ObjectId) {
        match effect {
            Effect::Bolt { model, damage } => {
                return self.launch(id, target, model, move |realm| {
                    let damage = realm.roll(damage);
                    if realm.wound(id, target, damage) {
                        let name = realm.things[&target].name();
                        realm.inform(
                            id,
                            ChatKind::MAGIC,
                            format!("{} hits the {name} for {damage} points.", spell.name),
                        );
                    }
                });
            }
            Effect::Boost(boost) => self.boost(id, boost, &spell.name, ChatKind::MAGIC),
            Effect::Enchantment { kind, key, amount } => {
                let enchantment = Enchantment {
                    spell: LayeredSpell { id: spell.id as u16, layer: 1 },
                    category: spell.category as u16,
                    power: spell.power,
                    duration: spell.enchantment.unwrap_or_default().seconds,
                    caster: id,
                    effect: kind | HELPFUL,
                    key,
                    amount,
                    ..Enchantment::default()
                };
                let in_force = &mut self.sheet(id).enchantments;
                in_force.retain(|other| other.spell != enchantment.spell);
                in_force.push(enchantment);
                self.notify(id, MagicEvent::MagicUpdateEnchantment(enchantment));
                self.inform(id, ChatKind::MAGIC, format!("You cast {} on yourself.", spell.name));
            }
        }
        self.effect(id, spell.target_effect);
    }

    pub fn age_enchantments(&mut self, id: ObjectId, seconds: f64) {
        let in_force = &mut self.sheet(id).enchantments;
        in_force.iter_mut().for_each(|enchantment| enchantment.start -= seconds);
        for Enchantment { spell, .. } in Vec::from_iter(in_force.extract_if(.., |it| -it.start >= it.duration)) {
            self.notify(id, MagicEvent::MagicRemoveEnchantment { spell });
        }
    }
}
