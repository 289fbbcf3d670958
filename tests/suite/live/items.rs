//! Carrying, wearing and using things on a real server, by typed lines.

use acdream::codec::ObjectId;
use acdream::game::items::{self, Place, Report, Slots};
use acdream::game::{Event, magic};

use super::Live;
use crate::player::Player;

/// Steps.
impl Player {
    pub fn owns(&self, object: ObjectId) -> bool {
        self.game().belongings().owns(object)
    }

    /// Whatever is in the way goes into the pack. Returns where it went.
    #[track_caller]
    pub fn equip(&mut self, object: ObjectId) -> Slots {
        self.run(&format!("/equip {object}"));
        let place = self.game().belongings().place(object);
        let Some(Place::Worn(slots)) = place else { panic!("{object} is {place:?}; {:?}", self.events) };
        slots
    }

    /// Opens a corpse or a chest, takes everything and closes it. Returns the names of what was in it.
    #[track_caller]
    pub fn loot(&mut self, container: ObjectId) -> Vec<String> {
        self.run(&format!("/use {container}"));
        self.until("its opening", |player| player.game().belongings().opened());
        let inside = |player: &Self| {
            Vec::from_iter(player.game().belongings().contents(container).map(|it| it.name().to_owned()))
        };
        let found = inside(self);
        self.run("/loot");
        assert!(inside(self).is_empty(), "{:?} is left; {:?}", inside(self), self.events);
        self.run("/close");
        found
    }

    #[track_caller]
    pub fn examine(&mut self, object: ObjectId) -> Report {
        self.run(&format!("/examine {object}"));
        self.game().items().report().filter(|report| report.object == object).unwrap().clone()
    }

    fn amount_of(&self, object: ObjectId) -> u32 {
        items::amount(self.entities().get(object).unwrap().weenie())
    }

    fn ids_carried(&self) -> Vec<ObjectId> {
        self.game().belongings().carried().map(|it| it.id()).collect()
    }
}

/// With empty packs, on open ground.
fn begin(live: &Live) -> Player {
    let mut player = live.log_in(0);
    player.teleport(&live.world.travel.open_ground());
    for object in player.ids_carried().into_iter().rev() {
        player.examine(object);
        player.run("@delete");
    }
    assert_eq!(player.ids_carried(), []);
    player
}

#[test]
#[ignore = "needs an ACE server"]
fn live_stacks_packs_and_shortcuts_are_as_the_server_keeps_them() {
    let live = Live::from_env();
    let (mut player, class) = (begin(&live), |name: &str| live.world.classes[name]);
    let [apples, pebble, pack, sword] =
        [("food", 20), ("pebble", 1), ("pack", 1), ("sword", 1)].map(|(name, n)| player.conjure(class(name), n));
    player.run(&format!("/split 6 {apples}"));
    assert_eq!((player.amount_of(apples), player.game().belongings().count(class("food"))), (14, 20));
    player.run(&format!("/merge 4 {apples}"));
    player.run(&format!("/put {apples}, {pack}"));
    player.run(&format!("/put {pebble}, {pack}, 2"));
    player.run(&format!("/put {sword}, me, 9"));
    player.run(&format!("/shortcut 12, {apples}"));
    player.run("/shortcut 12");
    assert_eq!((player.game().belongings().items_in(pack), player.amount_of(apples)), (&[apples, pebble][..], 9));

    player.run(&format!("/drop 2 {apples}"));
    player.run(&format!("/get {}", player.entities().get(apples).unwrap().name()));
    assert_eq!(player.game().belongings().count(class("food")), 19);
    player.run(&format!("/drop {pack}"));
    assert!(player.sees(pack).is_some() && player.entities().get(pebble).is_none());
    player.run(&format!("/get {pack}"));
    assert!(player.owns(pebble));

    let before = (player.query("inventory")["carried"].clone(), player.query("shortcuts"));
    player.log_out();
    let mut player = live.log_in(0);
    player.run("/loc");
    assert_eq!((player.query("inventory")["carried"].clone(), player.query("shortcuts")), before);
    assert_eq!(player.game().shortcut(11), Some(apples));
    player.log_out();
}

#[test]
#[ignore = "needs an ACE server"]
fn live_weapons_and_jewellery_swap() {
    let live = Live::from_env();
    let (mut player, class) = (begin(&live), |name: &str| live.world.classes[name]);
    let names = ["sword", "sword", "shield", "two_hander", "bow", "wand", "ring", "ring", "ring", "helm", "too_fine"];
    let [sword, second, shield, pike, bow, wand, one, two, three, helm, too_fine] =
        names.map(|name| player.conjure(class(name), 1));
    let worn = |player: &Player, things: &[ObjectId]| {
        Vec::from_iter(things.iter().copied().filter(|&it| player.game().belongings().is_worn(it)))
    };
    let arms = [sword, second, shield, pike, bow, wand, too_fine];
    for (line, held) in [
        (format!("/equip {sword}"), &[sword][..]),
        (format!("/equip {shield}"), &[sword, shield]),
        (format!("/equip {second}, left"), &[sword, second]),
        (format!("/equip {pike}"), &[pike]),
        (format!("/equip {shield}"), &[shield]),
        (format!("/equip {wand}"), &[wand]),
        (format!("/unequip {wand}"), &[]),
        (format!("/equip {too_fine}"), &[]),
        (format!("/equip {bow}"), &[bow]),
    ] {
        player.run(&line);
        assert_eq!(worn(&player, &arms), held, "{line}: {:?}", player.events);
    }
    player.hear("level");

    let arrows = player.conjure(class("arrow"), 50);
    player.run(&format!("/equip 20 {arrows}"));
    player.run(&format!("/equip {arrows}"));
    let quiver = player.game().belongings().wielded(Slots::AMMUNITION).unwrap().id();
    assert!(player.amount_of(quiver) >= 50 && !player.owns(arrows));
    assert_eq!(player.equip(one) | player.equip(two), Slots::LEFT_FINGER | Slots::RIGHT_FINGER);
    player.equip(three);
    assert_eq!(worn(&player, &[one, two, three]), [two, three]);
    assert_eq!(player.equip(helm), Slots::HEAD);
    [bow, quiver, two, three, helm].iter().for_each(|it| player.run(&format!("/unequip {it}")));
    player.log_out();
}

#[test]
#[ignore = "needs an ACE server"]
fn live_corpses_chests_keys_and_gifts() {
    let live = Live::from_env();
    let (mut player, class) = (begin(&live), |name: &str| live.world.classes[name]);
    let prey = player.summon(class("prey"));
    assert!(player.examine(prey).to_string().contains("Health: 12 of 12"));
    player.run(&format!("/select {prey}"));
    player.run("@smite");
    let corpse = player.until("a corpse", |player| {
        let corpses = player.entities().iter().filter(|it| it.weenie().flags.contains(items::ObjectFlags::CORPSE));
        corpses.map(|it| it.id()).max()
    });
    assert_eq!(player.loot(corpse).len(), 3);

    let (chest, key) = (player.summon(class("locked_chest")), player.conjure(class("key"), 1));
    assert!(player.examine(chest).to_string().contains("Lock: Locked"));
    player.run(&format!("/useon {key}, {chest}"));
    assert_eq!(player.entities().get(key).unwrap().weenie().structure, Some(4));
    player.run(&format!("/use {chest}"));
    player.run(&format!("/put {key}, {chest}"));
    assert_eq!(player.game().belongings().place(key), Some(Place::In(chest)));
    player.run("/loot");
    assert_eq!((player.owns(key), player.game().belongings().count(class("pyreal"))), (true, 125));
    player.run("/close");
    player.examine(chest);
    player.run("@delete");

    let [pebble, heirloom] = ["pebble", "attuned"].map(|name| player.conjure(class(name), 1));
    let collector = player.summon(class("collector"));
    player.run(&format!("/drop {heirloom}"));
    player.hear("attuned");
    player.run(&format!("/give {key}, {collector}"));
    player.run(&format!("/give {pebble}, {collector}"));
    assert_eq!([heirloom, key, pebble].map(|it| player.owns(it)), [true, true, false]);
    player.run(&format!("/select {collector}"));
    player.run("@delete");

    let mut friend = live.log_in(1);
    friend.teleport(&player.position());
    friend.run("/option accept_gifts on");
    let other = player.until("the friend", |player| player.sees(friend.id()).map(|_| friend.id()));
    assert!(player.examine(other).to_string().contains("Status: Not a player killer"));
    player.run(&format!("/give {key}, {other}"));
    friend.until("the gift", |friend| friend.owns(key).then_some(()));
    assert!(!player.owns(key));
    friend.log_out();
    player.log_out();
}

#[test]
#[ignore = "needs an ACE server"]
fn live_crafting_books_mana_and_salvage() {
    let live = Live::from_env();
    let (mut player, class) = (begin(&live), |name: &str| live.world.classes[name]);
    let names = ["sword", "ring", "mana_stone", "book", "ust", "craft_tool", "craft_target", "scroll", "kit"];
    let [sword, ring, stone, book, _, knife, stick, scroll, kit] = names.map(|name| player.conjure(class(name), 1));

    player.run(&format!("/inscribe {sword}, Noon, 9 o'clock"));
    let report = player.game().items().report().unwrap().clone();
    assert!(report.to_string().contains("Damage: 7 to 10"), "{report}");
    assert_eq!(report.inscription.unwrap().text, "Noon, 9 o'clock");
    player.run(&format!("/useon {stone}, {ring}"));
    player.run(&format!("/mana {ring}"));
    player.hear("has 75% of its mana");
    player.run(&format!("/salvage {sword}, {ring}"));
    player.hear("Iron (workmanship 5.00)");
    assert!(!player.owns(sword) && !player.owns(ring));

    for line in [&format!("/read {book}"), "/addpage", "/addpage", "/write 4, The end", "/deletepage 3"] {
        player.run(line);
    }
    let pages = player.game().items().book().unwrap().pages.iter().map(|page| page.text.clone().unwrap());
    assert_eq!(pages.skip(2).collect::<Vec<_>>(), ["The end"]);

    player.run("/option confirm_crafting on");
    for (answer, kept) in [("/no", true), ("/yes", false)] {
        player.run(&format!("/useon {knife}, {stick}"));
        player.await_event("the odds", |it| matches!(it, Event::Items(items::Event::Question { .. })).then_some(()));
        player.run(answer);
        assert_eq!(player.owns(stick), kept);
    }

    // A god has every skill.
    player.run("@god");
    player.run("@removespell 24");
    player.run(&format!("/use {scroll}"));
    player.until("the spell", |player| player.game().magic().knows(magic::SpellId(24)).then_some(()));
    player.run("@setvital health 5");
    player.run(&format!("/useon {kit}, me"));
    assert_eq!((player.owns(scroll), player.entities().get(kit).unwrap().weenie().structure), (false, Some(19)));
    player.run("@ungod");
    player.log_out();
}
