//! What examining a thing or a creature reveals. Nobody fails at it.

use super::realm::Realm;
use super::sheet::{Sheet, VITALS};
use super::store::Item;
use crate::codec::ObjectId;
use crate::protocol::{
    Appraisal, Attribute, CreatureDetails, CreatureProfile, IntProperty, ItemEvent, StringProperty, Table,
    WeaponProfile,
};
use crate::sandbox::world::Weapon;

/// How long every weapon takes, on ACE's scale.
const WEAPON_SPEED: u32 = 30;

impl Realm {
    pub fn appraise(&mut self, id: ObjectId, object: ObjectId) {
        let found = match (self.store.get(object), self.sheets.get(&object), self.foes.get(&object)) {
            (Some(item), ..) => of_item(item),
            (_, Some(sheet), _) => of_player(sheet),
            (.., Some(foe)) => Appraisal {
                ints: Some(Table::from_iter([(IntProperty::LEVEL, foe.prowess.level.cast_signed())])),
                creature: Some(CreatureProfile {
                    health: foe.health,
                    max_health: foe.prowess.health,
                    ..Default::default()
                }),
                ..Appraisal::default()
            },
            _ => Appraisal::default(),
        };
        let success = self.things.contains_key(&object) || self.store.get(object).is_some();
        self.notify(id, ItemEvent::IdentifyObjectResponse(Appraisal { object, success, ..found }.into()));
    }
}

fn of_item(item: &Item) -> Appraisal {
    let goods = &item.goods;
    let ints = [(IntProperty::VALUE, item.value().cast_signed()), (IntProperty::BURDEN, item.burden().into())];
    let armour = goods.armour.map(|level| (IntProperty::ARMOUR_LEVEL, level.cast_signed()));
    let description = goods.description.as_deref().map(|text| (StringProperty::LONG_DESCRIPTION, text.into()));
    let weapon = |Weapon { damage: [least, most], damage_type, skill }| WeaponProfile {
        damage_type,
        speed: WEAPON_SPEED,
        skill,
        max_damage: most,
        variance: 1.0 - f64::from(least) / f64::from(most),
        damage_multiplier: 1.0,
        attack_multiplier: 1.0,
        ..WeaponProfile::default()
    };
    Appraisal {
        ints: Some(ints.into_iter().chain(armour).collect()),
        strings: Some(description.into_iter().collect()),
        protection: goods.armour.map(|_| [1.0; 8]),
        weapon: goods.weapon.map(weapon),
        ..Appraisal::default()
    }
}

fn of_player(sheet: &Sheet) -> Appraisal {
    let [health, stamina, mana] = VITALS.map(|vital| sheet.current(vital));
    let [max_health, max_stamina, max_mana] = VITALS.map(|vital| sheet.maximum(vital));
    let attributes = [1, 2, 3, 4, 5, 6].map(|number| sheet.attribute(Attribute(number)));
    let details = Some(CreatureDetails { attributes, stamina, mana, max_stamina, max_mana });
    Appraisal {
        ints: Some(sheet.identity().into_iter().collect()),
        creature: Some(CreatureProfile { health, max_health, details, highlights: None }),
        ..Appraisal::default()
    }
}
