//! A vendor's wares and terms, and the prices that follow from them.

use super::Order;
use crate::codec::ObjectId;
use crate::game::items::{amount, is_note};
use crate::game::{Game, Outcome, number};
use crate::protocol::{ItemType, Vendor, Ware, WeenieDescription};

/// Whatever a vendor's own rates, a trade note costs this multiple of its value, and is taken back at its value.
const NOTE_RATE: f32 = 1.15;
/// A price within this of a whole number is not rounded against the player.
const GRACE: f64 = 0.1;
const NO_LIMIT: u32 = u32::MAX;

const CATEGORIES: [(ItemType, &str); 15] = [
    (ItemType::MELEE_WEAPON.union(ItemType::MISSILE_WEAPON), "Weapons"),
    (ItemType::CASTER, "Casters"),
    (ItemType::ARMOUR, "Armour"),
    (ItemType::CLOTHING, "Clothing"),
    (ItemType::JEWELLERY, "Jewellery"),
    (ItemType::SPELL_COMPONENT, "Components"),
    (ItemType::MANA_STONE, "Mana stones"),
    (ItemType::WRITABLE, "Books and scrolls"),
    (ItemType::FOOD.union(ItemType::COOKING_BASE), "Food"),
    (ItemType::GEM, "Gems"),
    (ItemType::CONTAINER, "Packs"),
    (ItemType::KEY.union(ItemType::TINKERING_TOOL), "Keys and tools"),
    (
        ItemType::ALCHEMY_BASE
            .union(ItemType::ALCHEMY_INTERMEDIATE)
            .union(ItemType::FLETCHING_BASE)
            .union(ItemType::FLETCHING_INTERMEDIATE)
            .union(ItemType::TINKERING_MATERIAL),
        "Crafting",
    ),
    (ItemType::TRADE_NOTE, "Trade notes"),
    (ItemType::SERVICE, "Services"),
];

pub fn category(weenie: &WeenieDescription) -> &'static str {
    CATEGORIES.get(shelf(weenie)).map_or("Other", |(_, name)| name)
}

fn shelf(weenie: &WeenieDescription) -> usize {
    CATEGORIES.iter().take_while(|(types, _)| !types.intersects(weenie.item_type)).count()
}

pub struct Shop {
    terms: Vendor,
    shopping_list: Vec<Order>,
}

impl Shop {
    /// What is still sold of an earlier list stays on it.
    pub(super) fn new(mut terms: Vendor, earlier: Vec<Order>) -> Self {
        terms.wares.sort_by_key(|ware| shelf(&ware.weenie));
        let mut shop = Self { terms, shopping_list: Vec::new() };
        earlier.into_iter().for_each(|order| _ = shop.list(order));
        shop
    }

    pub fn vendor(&self) -> ObjectId {
        self.terms.object
    }

    /// By category, and within one in the vendor's own order.
    pub fn wares(&self) -> &[Ware] {
        &self.terms.wares
    }

    pub fn ware(&self, object: ObjectId) -> Option<&Ware> {
        self.wares().iter().find(|ware| ware.object == object)
    }

    pub fn shopping_list(&self) -> &[Order] {
        &self.shopping_list
    }

    /// In the plural. It is what wares cost; the vendor always pays in pyreals.
    pub fn currency(&self) -> &str {
        if self.terms.currency == 0 { "pyreals" } else { &self.terms.currency_name }
    }

    /// 0 for pyreals.
    pub(super) fn currency_class(&self) -> u32 {
        self.terms.currency
    }

    /// How much of the currency the player has.
    pub fn purse(&self, game: &Game) -> u64 {
        match self.terms.currency {
            0 => game.sheet().pyreals().into(),
            class => game.belongings().count(class).into(),
        }
    }

    /// Each full stack is priced and rounded by itself, and then what is left over.
    pub fn price(&self, ware: &Ware, count: u32) -> u64 {
        let rate = if is_note(&ware.weenie) { NOTE_RATE } else { self.terms.sell_rate };
        let of_stack = |size: u32| {
            let value = unit_value(&ware.weenie).saturating_mul(size);
            u64::from(((f64::from(rate * value as f32) - GRACE).ceil() as u32).max(1))
        };
        let full = u32::from(ware.weenie.max_stack_size.unwrap_or(1).max(1));
        u64::from(count / full) * of_stack(full) + if count.is_multiple_of(full) { 0 } else { of_stack(count % full) }
    }

    pub fn total(&self, orders: &[Order]) -> u64 {
        let prices = orders.iter().filter_map(|order| Some(self.price(self.ware(order.ware)?, order.amount)));
        prices.fold(0, u64::saturating_add)
    }

    /// What the vendor pays for the whole stack, or why they will not take it.
    pub fn bid(&self, weenie: &WeenieDescription) -> Outcome<u64> {
        let Vendor { item_types, min_value, max_value, buy_rate, .. } = self.terms;
        let (name, each, value) = (&weenie.name, unit_value(weenie), weenie.value.unwrap_or(0));
        let rate = if is_note(weenie) { 1.0 } else { buy_rate };
        let refusal = match () {
            _ if !item_types.intersects(weenie.item_type) => format!("This vendor does not deal in the {name}."),
            _ if each == 0 => format!("The {name} has no value."),
            _ if each > max_value && !is_note(weenie) => {
                format!("The {name} is worth more than this vendor's limit of {} pyreals.", number(max_value))
            }
            _ if each < min_value && min_value != NO_LIMIT => {
                format!("The {name} is worth less than this vendor's least of {} pyreals.", number(min_value))
            }
            _ => return Ok(u64::from(((f64::from(rate * value as f32) + GRACE).floor() as u32).max(1))),
        };
        Err(refusal.into())
    }

    pub(super) fn check(&self, order: Order) -> Outcome<&Ware> {
        let ware = self.ware(order.ware).ok_or("The vendor no longer has that.")?;
        match ware.stock.map(|stock| stock.max(1)).filter(|&stock| order.amount > stock) {
            Some(stock) => Err(format!("The vendor has only {} of the {}.", number(stock), ware.weenie.name).into()),
            None => Ok(ware),
        }
    }

    /// An amount of 0 strikes it off.
    pub(super) fn list(&mut self, order: Order) -> Outcome {
        self.check(order)?;
        match self.shopping_list.iter_mut().find(|listed| listed.ware == order.ware) {
            Some(listed) => *listed = order,
            None => self.shopping_list.push(order),
        }
        self.shopping_list.retain(|listed| listed.amount > 0);
        Ok(())
    }
}

fn unit_value(weenie: &WeenieDescription) -> u32 {
    weenie.value.unwrap_or(0) / amount(weenie)
}
