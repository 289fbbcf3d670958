//! Buying and selling. A vendor's wares never run out, and what it buys is gone.

use super::realm::Realm;
use super::signs::Sound;
use super::store::{Item, Place};
use crate::codec::ObjectId;
use crate::protocol::{ChatEvent, ItemEvent, ItemType, Lot, TradeAction, TradeEvent, Vendor, Ware, WeenieError};
use crate::sandbox::world::Shop;

/// ACE's allowance in rounding a price, in pyreals.
const ROUNDING: f32 = 0.1;

impl Realm {
    pub fn show_wares(&mut self, id: ObjectId, vendor: ObjectId) {
        let Some(&Shop { pays, asks, .. }) = self.shops.get(&vendor) else { return };
        let ware = |(object, item): (ObjectId, &Item)| Ware { stock: None, object, weenie: item.weenie() };
        let list = Vendor {
            object: vendor,
            item_types: !ItemType::MONEY,
            max_value: 100_000,
            buys_magic: true,
            buy_rate: pays,
            sell_rate: asks,
            wares: self.store.all(vendor).map(ware).collect(),
            ..Vendor::default()
        };
        self.notify(id, TradeEvent::ApproachVendor(list.into()));
    }

    pub fn handle_trade(&mut self, id: ObjectId, action: TradeAction) {
        let (vendor, deal) = match action {
            TradeAction::Buy { vendor, lots, .. } => (vendor, self.buy(id, vendor, &lots)),
            TradeAction::Sell { vendor, lots } => (vendor, self.sell(id, vendor, &lots)),
            _ => return self.decline(id),
        };
        match deal {
            Ok(()) => {
                self.tell_load(id);
                self.sound(id, Sound::PickUp);
                self.show_wares(id, vendor);
            }
            Err(reason) => {
                self.notify(id, ChatEvent::TransientString { text: reason.into() });
                self.refuse_move(id, id, WeenieError::NONE);
            }
        }
        self.notify(id, ItemEvent::UseDone { error: WeenieError::NONE });
    }

    fn shop(&self, vendor: ObjectId) -> Result<&Shop, &'static str> {
        self.shops.get(&vendor).ok_or("That is no vendor.")
    }

    fn buy(&mut self, id: ObjectId, vendor: ObjectId, lots: &[Lot]) -> Result<(), &'static str> {
        let (asks, mut left, mut stacks) = (self.shop(vendor)?.asks, self.pyreals(id), Vec::new());
        for lot in lots {
            let ware = self.store.get(lot.object).filter(|ware| ware.place() == Place::In(vendor));
            for stack in stacks_of(ware.ok_or("That is not for sale.")?, lot.amount) {
                let price = ((asks * stack.value() as f32 - ROUNDING).ceil() as u32).max(1);
                left = left.checked_sub(price).ok_or("You do not have enough money.")?;
                self.free_pack(id, stack.kind()).ok_or("You have no room for that.")?;
                stacks.push(stack);
            }
        }
        self.pay(id, self.pyreals(id) - left);
        stacks.into_iter().for_each(|stack| self.grant(id, stack));
        Ok(())
    }

    fn pay(&mut self, id: ObjectId, mut owed: u32) {
        let coins = self.store.all(id).filter(|(_, item)| item.goods.item_type == ItemType::MONEY);
        for (stack, amount) in Vec::from_iter(coins.map(|(stack, item)| (stack, u32::from(item.amount)))) {
            let taken = amount.min(owed);
            if taken > 0 {
                self.use_up(id, stack, taken as u16);
                owed -= taken;
            }
        }
    }

    /// As with ACE, a stack goes whole, whatever its lot's amount.
    fn sell(&mut self, id: ObjectId, vendor: ObjectId, lots: &[Lot]) -> Result<(), &'static str> {
        let (pays, mut payout) = (self.shop(vendor)?.pays, 0);
        for &Lot { object, .. } in lots {
            let for_sale = |item: &&Item| item.goods.item_type != ItemType::MONEY && item.worn_in().is_none();
            let is_loose = self.store.owner(object) == id && self.store.contents(object).next().is_none();
            let Some(item) = self.store.get(object).filter(for_sale).filter(|_| is_loose) else { continue };
            payout += ((pays * item.value() as f32 + ROUNDING) as u32).max(1);
            let kind = item.kind();
            self.store.destroy(object);
            self.notify(id, ItemEvent::InventoryPutObjInContainer { object, container: vendor, place: 0, kind });
        }
        let lore = &self.rules.lore;
        let coin = lore.goods.get(&lore.money).filter(|_| payout > 0).ok_or("That cannot be sold.")?;
        let coin = Item::new(coin.clone(), 1);
        stacks_of(&coin, payout).for_each(|stack| self.grant(id, stack));
        Ok(())
    }
}

/// So many of a thing, in as few stacks as will hold them.
fn stacks_of(sample: &Item, amount: u32) -> impl Iterator<Item = Item> {
    let full = u32::from(sample.goods.stack.unwrap_or(1));
    (0..amount).step_by(full as usize).map(move |made| Item::new(sample.goods.clone(), full.min(amount - made) as u16))
}
