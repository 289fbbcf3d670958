//! One new character's evening, from creation to logout. It needs a server that runs on the sandbox's exported files.
//!
//! Admin commands only set the scene: they supply gear, spells, monsters, the vendor and extra experience, heal between
//! tries, and carry the player back to open ground.

use acdream::codec::ObjectId;
use acdream::game::items::{self, ItemType};
use acdream::game::magic::Ending;
use acdream::game::sheet::Attribute;

use super::Live;
use super::sheet::unused_name;
use crate::player::Player;

const BUFF: &str = "Bull's Vigour";
const BOLT: &str = "Ember Dart";

/// With it in the pack, a war spell needs only scarabs and prismatic tapers.
const WAR_FOCUS: u32 = 15271;

struct Evening<'a> {
    live: &'a Live,
    player: Player,
}

#[test]
#[ignore = "needs a server on the sandbox's files"]
fn live_an_evening_of_play() {
    let live = Live::from_env();
    let mut evening = Evening { player: live.log_in(0), live: &live };
    evening.create();
    let wand = evening.equip();
    evening.buff(wand);
    evening.hunt(wand);
    evening.shop();
    evening.level_up();
    evening.take_the_portal();
    evening.die_and_recover();
    evening.keep_company();
    evening.player.delete_character();
    evening.player.log_out();
}

impl Evening<'_> {
    fn conjure(&mut self, class: &str, amount: u32) -> ObjectId {
        self.player.conjure(self.live.world.classes[class], amount)
    }

    fn summon(&mut self, class: &str) -> ObjectId {
        self.player.summon(self.live.world.classes[class])
    }

    fn go_to_open_ground(&mut self) {
        self.player.events.clear();
        self.player.teleport(&self.live.world.travel.open_ground());
        self.player.clear_the_ground();
    }

    fn create(&mut self) {
        let choices = "sex female, template wanderer, untrain melee defense, train creature enchantment";
        self.player.create_character(&format!("{}, {choices}", unused_name()));
        assert_eq!(self.player.game().sheet().level(), 1);
        self.go_to_open_ground();
    }

    fn equip(&mut self) -> ObjectId {
        for (class, amount) in [("helm", 1), ("arrow", 100)] {
            let gear = self.conjure(class, amount);
            self.player.equip(gear);
        }
        self.conjure("wand", 1)
    }

    fn buff(&mut self, wand: ObjectId) {
        let player = &mut self.player;
        player.learn(BUFF, "creature enchantment");
        player.stock_up_for(BUFF);
        player.take_stance(wand, "magic");
        assert_eq!(player.cast(BUFF), Ending::Finished, "{:?}", player.events);
        let strength = player.game().figures().attribute(Attribute::STRENGTH);
        assert_eq!(strength.buffed, strength.base + 20);
    }

    fn hunt(&mut self, wand: ObjectId) {
        self.player.learn(BOLT, "war magic");
        self.player.conjure(WAR_FOCUS, 1);
        self.player.stock_up_for(BOLT);
        let (sword, bow) = (self.conjure("sword", 1), self.conjure("bow", 1));
        let cast = format!("/cast {BOLT}");
        for (weapon, mode, line) in [(sword, "melee", "/attack"), (bow, "missile", "/attack"), (wand, "magic", &cast)] {
            self.go_to_open_ground();
            self.player.take_stance(weapon, mode);
            let (prey, money) = (self.summon("prey"), self.player.game().sheet().pyreals());
            let corpse = self.player.slay(prey, line);
            self.player.run("/peace");
            assert!(!self.player.loot(corpse).is_empty() && self.player.game().sheet().pyreals() > money);
        }
    }

    fn shop(&mut self) {
        self.go_to_open_ground();
        // It stays, so it is put out of the way of later fights.
        self.player.run("/face 200");
        let (vendor, classes) = (self.summon("vendor"), &self.live.world.classes);
        let player = &mut self.player;
        player.open_vendor(vendor);
        let dagger = player.game().belongings().carried().find(|it| it.name().contains("Dagger")).unwrap().id();
        assert!(player.sell(dagger) > 0 && player.buy(classes["food"], 2) > 0);
        player.run("/vendor close");
    }

    /// Only from level 21 on does every death cost an item, so the kills' experience is topped up.
    fn level_up(&mut self) {
        assert!(self.player.game().sheet().level() > 1, "the three kills were worth a level");
        self.player.level_up();
        self.player.check_figures();
        assert!(self.player.game().sheet().level() > 20);
    }

    fn take_the_portal(&mut self) {
        self.go_to_open_ground();
        let home = self.player.attune();
        let of_class = |player: &mut Player| {
            let mut all = player.entities().iter();
            all.find(|it| it.weenie().class == self.live.world.classes["portal"]).map(|it| it.id())
        };
        let portal = self.player.until("the portal", of_class);
        self.player.run(&format!("/use {portal}"));
        assert!(!self.player.await_teleport().cell.is_outdoor());
        self.player.run("/lifestone");
        assert!(self.player.await_teleport().distance(&home) < 2.0);
    }

    fn die_and_recover(&mut self) {
        self.go_to_open_ground();
        let owned = possessions(&self.player);
        self.summon("slayer");
        let player = &mut self.player;
        // Monsters notice a player only when it moves.
        player.type_line("/step forward 0.5");
        player.die_and_wake();
        player.clear_the_ground();
        assert!(player.game().sheet().vitae() < 1.0 && possessions(player) < owned);
        assert!(!player.query("enchantments").to_string().contains(BUFF));

        let own = |player: &mut Player| {
            let is_own = |&corpse: &ObjectId| player.entities().get(corpse).unwrap().name().ends_with(player.name());
            player.corpses().find(is_own)
        };
        let corpse = player.until("the corpse", own);
        player.loot(corpse);
        assert_eq!(possessions(player), owned);
        player.run("@grantxp 500000");
        player.until("the vitae to go", |player| (player.game().sheet().vitae() == 1.0).then_some(()));
    }

    fn keep_company(&mut self) {
        self.go_to_open_ground();
        let mut friend = self.live.log_in(1);
        let mut beside = self.player.position();
        beside.frame.origin.x += 1.5;
        friend.teleport(&beside);
        let (one, other) = (self.player.id(), friend.id());
        friend.until("sight of the player", |friend| friend.sees(one));
        self.player.until("sight of the friend", |player| player.sees(other));
        let (gift, gift_back) = (self.conjure("pebble", 1), friend.conjure(self.live.world.classes["helm"], 1));
        self.player.trade_with(&mut friend, gift, gift_back);
        self.player.fellow_with(&mut friend);
        friend.swear_to(&mut self.player);
        friend.break_with(&mut self.player);
        friend.log_out();
    }
}

/// How many things the player carries and wears, but for money, which a death destroys.
fn possessions(player: &Player) -> u32 {
    let belongings = player.game().belongings();
    let all = belongings.carried().chain(belongings.equipment().map(|(item, _)| item));
    all.map(|item| item.weenie()).filter(|item| item.item_type != ItemType::MONEY).map(items::amount).sum()
}
