//! What a player wears and wields, how that looks, and the stance that goes with it.

use super::realm::{Realm, UNCOUNTED};
use super::sheet::Sheet;
use super::signs::Sound;
use super::store::{Item, Place};
use crate::codec::{Appearance, MotionCommand, ObjectId};
use crate::protocol::{
    CombatMode, Equipped, IntProperty, ItemEvent, Looks, ObjectIdProperty, ObjectMessage, PropertyMessage, Shortcut,
    Slots,
};

/// The slots of which a player can fill only one.
pub const MAIN_HAND: Slots =
    Slots::MELEE_WEAPON.union(Slots::MISSILE_WEAPON).union(Slots::HELD).union(Slots::TWO_HANDED);

const SWORD: MotionCommand = MotionCommand(0x8000_003E);
const BOW: MotionCommand = MotionCommand(0x8000_003F);
const SWORD_AND_SHIELD: MotionCommand = MotionCommand(0x8000_0040);
const TWO_HANDED: MotionCommand = MotionCommand(0x8000_0044);
const MAGIC: MotionCommand = MotionCommand(0x8000_0049);

impl Realm {
    /// Gives a new character the clothes that it chose, and the kit.
    pub fn outfit(&mut self, id: ObjectId) {
        let rules = self.rules.clone();
        let (sheet, lore) = (&self.sheets[&id], &rules.lore);
        let Looks { headgear, shirt, trousers, footwear, shades: [_, _, shades @ ..], .. } = sheet.choices.looks;
        let racks = sheet.gender().map(|it| [&it.headgear, &it.shirts, &it.trousers, &it.footwear]);
        let chosen = racks.into_iter().flatten().zip([headgear, shirt, trousers, footwear]).zip(shades);
        let clothes = chosen.filter_map(|((rack, garment), shade)| {
            let class = rack.get(garment.style as usize)?.class;
            let mut item = Item::new(lore.goods.values().find(|goods| goods.class == class)?.clone(), 1);
            item.dye = (garment.colour, shade);
            Some(item)
        });
        let equipped = lore.unpack(&lore.equipped).into_iter().map(|(goods, amount)| Item::new(goods, amount));
        for item in Vec::from_iter(clothes.chain(equipped)) {
            let (object, slots) = (self.new_id(), item.goods.slots.unwrap_or_default());
            self.store.add(object, item, Place::Worn(id, slots));
        }
        self.stock(id, &lore.kit);
        let shortcuts = (0..).zip(&lore.shortcuts).filter_map(|(index, name)| {
            let (object, _) = self.store.all(id).find(|(_, item)| lore.goods.get(name) == Some(&item.goods))?;
            Some(Shortcut { index, object, ..Shortcut::default() })
        });
        self.sheet(id).options.shortcuts = Some(shortcuts.collect());
    }

    pub fn equipment(&self, id: ObjectId) -> impl Iterator<Item = Equipped> {
        self.store.worn(id).map(|(object, item)| Equipped {
            object,
            slots: item.worn_in().unwrap_or_default(),
            coverage: item.goods.coverage.unwrap_or(0),
        })
    }

    pub fn armour(&self, id: ObjectId) -> u32 {
        self.store.worn(id).filter_map(|(_, item)| item.goods.armour).sum::<u32>() + self.sheets[&id].magic_armour()
    }

    pub fn can_wear(&self, id: ObjectId, object: ObjectId, item: &Item, slots: Slots) -> bool {
        let clashes = |other: &Item| {
            let worn = other.worn_in().unwrap_or_default();
            let both = worn | slots;
            match item.goods.coverage.zip(other.goods.coverage) {
                Some((ours, theirs)) => ours & theirs != 0,
                None if both.contains(Slots::SHIELD) && both.intersects(MAIN_HAND) => {
                    !both.contains(Slots::MELEE_WEAPON)
                }
                None => worn.intersects(slots) || worn.intersects(MAIN_HAND) && slots.intersects(MAIN_HAND),
            }
        };
        let fits = !slots.is_empty() && item.goods.slots.is_some_and(|valid| valid.contains(slots));
        fits && !self.store.worn(id).any(|(other, worn)| other != object && clashes(worn))
    }

    /// Tells of a thing that is now worn.
    pub fn put_on(&mut self, id: ObjectId, object: ObjectId, slots: Slots) {
        self.clear_wielder(id, object);
        self.notify(id, ItemEvent::WieldObject { object, slots });
        if let Some(item) = self.store.get(object)
            && let Some((grip, placement)) = item.grip()
        {
            let (location, child_position, parent_instance) =
                (grip.location, item.moves(), self.things[&id].instance());
            let create = ObjectMessage::ObjectCreate(item.describe(object, self.rules.sack).into());
            self.show_others(id, create);
            let held = ObjectMessage::ParentEvent {
                parent: id,
                child: object,
                location,
                placement,
                parent_instance,
                child_position,
            };
            self.tell(id, held);
        }
        self.sound(id, Sound::Wield);
        self.change_gear(id);
    }

    /// Tells of a thing that is no longer worn.
    pub fn take_off(&mut self, id: ObjectId, object: ObjectId, before: &Item, pickup: ObjectMessage) {
        self.clear_wielder(id, object);
        self.tell(id, pickup);
        if before.grip().is_some() {
            self.show_others(id, ObjectMessage::ObjectDelete { object, instance: 0 });
        }
        self.sound(id, Sound::Unwield);
        self.change_gear(id);
    }

    /// ACE says so even of a thing that is being put on.
    fn clear_wielder(&mut self, id: ObjectId, object: ObjectId) {
        let (sequence, key) = (UNCOUNTED, ObjectIdProperty::WIELDER);
        self.tell(id, PropertyMessage::PublicUpdateObjectId { sequence, object, key, value: ObjectId::NONE });
        self.tell(id, PropertyMessage::PublicUpdateInt { sequence, object, key: IntProperty::WIELDED_SLOTS, value: 0 });
    }

    fn change_gear(&mut self, id: ObjectId) {
        self.dress(id);
        if self.players[&id].mode != CombatMode::PEACE {
            self.enter_mode(id, self.readiness(id).0);
        }
    }

    pub fn dress(&mut self, id: ObjectId) {
        let appearance = self.appearance(id, &self.sheets[&id]).unwrap_or_default();
        let held = self.store.worn(id).filter(|(_, item)| item.grip().is_some());
        let held = held.map(|(object, item)| item.describe(object, self.rules.sack)).collect();
        self.change(id, |thing| thing.dress(appearance, held));
    }

    fn appearance(&self, id: ObjectId, sheet: &Sheet) -> Option<Appearance> {
        let (gender, wardrobe) = (sheet.gender()?, &self.rules.wardrobe);
        let mut appearance = wardrobe.body(gender, &sheet.choices.looks).appearance;
        let mut layers = Vec::from_iter(self.store.worn(id).map(|(_, item)| item));
        layers.sort_by_key(|item| item.goods.coverage);
        for Item { goods, dye: (dye, shade), .. } in layers {
            if let Some(clothing) = goods.clothing.and_then(|clothing| wardrobe.clothing(clothing)) {
                wardrobe.dress(&mut appearance, gender.setup, clothing, *dye, *shade);
            }
        }
        Some(appearance)
    }

    /// The mode and the stance that suit what is in a player's hands. A bow with no arrows keeps the peace.
    fn readiness(&self, id: ObjectId) -> (CombatMode, MotionCommand) {
        let holds = |slots| self.store.wielded(id, slots).is_some();
        match self.store.wielded(id, MAIN_HAND).and_then(|(_, item)| item.worn_in()) {
            Some(Slots::MISSILE_WEAPON) if holds(Slots::AMMUNITION) => (CombatMode::MISSILE, BOW),
            Some(Slots::MISSILE_WEAPON) => (CombatMode::PEACE, MotionCommand::NON_COMBAT),
            Some(Slots::HELD) => (CombatMode::MAGIC, MAGIC),
            Some(Slots::TWO_HANDED) => (CombatMode::MELEE, TWO_HANDED),
            Some(_) if holds(Slots::SHIELD) => (CombatMode::MELEE, SWORD_AND_SHIELD),
            Some(_) => (CombatMode::MELEE, SWORD),
            None => (CombatMode::MELEE, MotionCommand::HAND_COMBAT),
        }
    }

    /// A mode that does not suit the player's hands gives peace.
    pub fn enter_mode(&mut self, id: ObjectId, wanted: CombatMode) {
        let ready = Some(self.readiness(id)).filter(|&(mode, _)| mode == wanted && !self.sheets[&id].is_dead());
        let (mode, stance) = ready.unwrap_or((CombatMode::PEACE, MotionCommand::NON_COMBAT));
        self.player(id).mode = mode;
        self.cancel_attack(id);
        self.change(id, |thing| thing.take_stance(stance));
        self.tell_ints(id, [(IntProperty::COMBAT_MODE, mode.0.cast_signed())]);
    }

    pub fn make_peace(&mut self, id: ObjectId) {
        if self.players[&id].mode != CombatMode::PEACE {
            self.enter_mode(id, CombatMode::PEACE);
        }
    }
}
