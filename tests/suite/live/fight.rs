//! Killing with each kind of weapon, casting, dying and recalling. Those that cast need the sandbox's exported files.

use acdream::codec::{MotionCommand, ObjectId, PhysicsState};
use acdream::entity::Controls;
use acdream::game::chat::Topic;
use acdream::game::magic::{self, Ending};
use acdream::game::selection::{self, Kind};
use acdream::game::{Command, Event, combat};
use acdream::space::Position;
use serde_json::json;

use super::Live;
use crate::player::Player;

/// A new character misses and fizzles often.
const MOST_TRIES: usize = 30;

impl Player {
    /// Wields the weapon, and enters the mode that suits it.
    #[track_caller]
    pub fn take_stance(&mut self, weapon: ObjectId, mode: &str) {
        self.run("/peace");
        self.run(&format!("/equip {weapon}"));
        self.run("/combat");
        assert_eq!(self.query("combat")["mode"], mode, "{:?}", self.events);
    }

    /// Repeats the line, which attacks the selection, until the monster is dead. Returns its corpse.
    #[track_caller]
    pub fn slay(&mut self, monster: ObjectId, line: &str) -> ObjectId {
        let before: Vec<_> = self.corpses().collect();
        self.run(&format!("/select {monster}"));
        assert_eq!(self.query("selection")["health"], 1.0);
        let has_fallen =
            |player: &Self| player.entities().get(monster).is_none_or(|it| player.game().selection().is_dying(it));
        for _ in 0..MOST_TRIES {
            self.heal();
            if has_fallen(self) {
                break;
            }
            self.run(line);
            self.until("the attack to end", |player| player.game().combat().opponent().is_none().then_some(()));
            self.run("/wait 0.5");
        }
        self.await_event("the kill", |event| {
            matches!(event, Event::Combat(combat::Event::Killed { .. })).then_some(())
        });
        self.until("its corpse", |player| player.corpses().find(|corpse| !before.contains(corpse)))
    }

    /// Learns a spell of the files, and trains its school.
    #[track_caller]
    pub fn learn(&mut self, name: &str, school: &str) {
        let mut spells = self.game().tables().spells.spells.iter();
        let id = *spells.find(|(_, spell)| spell.name == name).expect("the server runs on the sandbox's export").0;
        self.run(&format!("@addspell {id}"));
        self.run(&format!("/train {school}"));
        assert!(self.game().magic().knows(magic::SpellId(id)));
    }

    /// Casts until it does not fizzle.
    #[track_caller]
    pub fn cast(&mut self, spell: &str) -> Ending {
        let attempt = |_| {
            self.heal();
            self.run(&format!("/cast {spell}"));
            self.await_event(spell, |event| match event {
                Event::Magic(magic::Event::CastEnded { ending, .. }) => Some(*ending),
                _ => None,
            })
        };
        (0..MOST_TRIES).map(attempt).find(|&ending| ending != Ending::Fizzled).unwrap()
    }

    /// Carries exactly what the client says that the spell needs, so that the server checks the formula.
    #[track_caller]
    pub fn stock_up_for(&mut self, spell: &str) {
        for ingredient in self.query(&format!("spell {spell}"))["components"].as_array().unwrap() {
            let class = magic::stock(self.game()).iter().find(|it| ingredient["name"] == it.name).unwrap().class;
            self.conjure(class, ingredient["needed"].as_u64().unwrap() as u32 * MOST_TRIES as u32);
        }
    }

    /// Waits for the fatal blow, and for health to return at the lifestone. Returns where that is.
    #[track_caller]
    pub fn die_and_wake(&mut self) -> Position {
        self.await_event("death", |event| (*event == combat::Event::Died.into()).then_some(()));
        let woke = self.await_teleport();
        self.until("health", |player| (player.query("combat")["dead"] == false).then_some(()));
        assert_eq!(self.game().combat().mode(), combat::Mode::Peace);
        assert_eq!(self.entities().player().unwrap().intent().stance, MotionCommand::NON_COMBAT);
        woke
    }

    /// Returns where the player then stands, which is where it will wake.
    #[track_caller]
    pub fn attune(&mut self) -> Position {
        self.events.clear();
        self.run("/use lifestone");
        self.await_event("its answer", |event| {
            matches!(event, Event::Chat(line) if line.topic == Topic::Magic).then_some(())
        });
        self.position()
    }

    /// Kills whatever monsters are left here. They come into view a second after a teleport.
    pub fn clear_the_ground(&mut self) {
        self.run("/wait 2");
        self.run("@smite all");
        self.events.clear();
    }

    pub fn corpses(&self) -> impl Iterator<Item = ObjectId> {
        self.entities().iter().filter(|entity| Kind::of(entity.weenie()) == Kind::Corpse).map(|entity| entity.id())
    }

    /// `@heal` goes to whoever is selected.
    fn heal(&mut self) {
        let selected = self.game().selection().object();
        self.run("/select none");
        self.run("@heal");
        self.client.command(selection::Command::Select(selected));
    }

    fn has_seen(&self, wanted: impl Fn(&combat::Event) -> bool) -> bool {
        self.events.iter().any(|event| matches!(event, Event::Combat(event) if wanted(event)))
    }

    /// Shoots or casts at the selection, and returns how far from it the missile is drawn at each turn of the loop.
    fn watch_flight(&mut self, line: &str) -> Vec<f32> {
        let (target, mut distances) = (self.game().selected().unwrap().position().unwrap(), Vec::new());
        self.type_line(line);
        self.until("the end of the flight", |player| {
            let mut missiles = player.entities().iter().filter(|it| it.state().contains(PhysicsState::MISSILE));
            let drawn = missiles.find_map(|missile| missile.figure(1.0));
            distances.extend(drawn.map(|figure| figure.position.offset_to(&target).truncate().length()));
            (drawn.is_none() && player.game().is_caught_up()).then_some(())
        });
        distances.dedup();
        distances
    }
}

fn on_open_ground(live: &Live, which: usize) -> Player {
    let mut player = live.log_in(which);
    player.teleport(&live.world.travel.open_ground());
    player.clear_the_ground();
    player
}

#[track_caller]
fn assert_closes_in(distances: &[f32]) {
    assert!(distances.len() >= 5 && distances[0] > 8.0 && distances.iter().any(|&it| it < 3.0), "{distances:?}");
    assert!(distances[..5].is_sorted_by(|a, b| a > b), "{distances:?}");
}

#[test]
#[ignore = "needs a server"]
fn live_a_sword_repeats_changes_target_stops_and_kills() {
    let live = Live::from_env();
    let (classes, mut player) = (&live.world.classes, on_open_ground(&live, 0));
    let sword = player.conjure(classes["sword"], 1);
    player.take_stance(sword, "melee");
    player.run("/option repeat attacks on");
    let other = player.summon(classes["creature"]);
    player.run("/step left 2");
    let dummy = player.summon(classes["creature"]);

    player.run("/power 10");
    player.run(&format!("/attack low {dummy}"));
    player.events.clear();
    let is_blow = |event: &combat::Event| matches!(event, combat::Event::Hit { .. } | combat::Event::Missed { .. });
    player.until("a repeat", |player| player.has_seen(is_blow).then_some(()));
    player.run(&format!("/attack high {other}"));
    player.until("the new target", |player| (player.game().combat().opponent() == Some(other)).then_some(()));
    player.until("its wound", |player| (player.query("selection")["health"].as_f64()? < 1.0).then_some(()));
    player.hear("of slashing damage!");
    player.run("/cancel");
    player.run("/wait 2");
    player.events.clear();
    player.run("/wait 3");
    assert!(!player.has_seen(is_blow));

    player.run("@smite all");
    let prey = player.summon(classes["prey"]);
    player.events.clear();
    player.slay(prey, "/attack middle");
    player.log_out();
}

#[test]
#[ignore = "needs a server"]
fn live_others_see_the_stance_kept_on_the_move() {
    let live = Live::from_env();
    let (mut player, mut watcher) = (on_open_ground(&live, 0), on_open_ground(&live, 1));
    let (id, sword) = (player.id(), player.conjure(live.world.classes["sword"], 1));
    player.take_stance(sword, "melee");
    player.client.command(Command::Hold(Controls { forward: 1, run: true, ..Controls::default() }));
    let seen = watcher.until("the run", |watcher| {
        player.update();
        Some(*watcher.entities().get(id)?.intent()).filter(|it| it.forward.command == MotionCommand::RUN_FORWARD)
    });
    assert_ne!(seen.stance, MotionCommand::NON_COMBAT);
    assert_eq!(seen.stance, player.entities().player().unwrap().intent().stance);
    player.client.command(Command::Hold(Controls::default()));

    watcher.run("/consent on");
    player.run(&format!("/permit add {}", watcher.name()));
    watcher.hear("permission to loot");
    watcher.events.clear();
    watcher.run("/consent who");
    watcher.hear(player.name());
    watcher.run("/consent clear");
    player.log_out();
    watcher.log_out();
}

#[test]
#[ignore = "needs a server on the sandbox's files"]
fn live_an_arrow_flies_at_its_target_and_kills() {
    let live = Live::from_env();
    let (classes, mut player) = (&live.world.classes, on_open_ground(&live, 0));
    let (bow, arrows) = (player.conjure(classes["bow"], 1), player.conjure(classes["arrow"], 100));
    player.run(&format!("/equip {arrows}"));
    player.take_stance(bow, "missile");
    player.run("/option repeat attacks off");
    let dummy = player.summon(classes["creature"]);
    player.run("/step back 3");
    player.run(&format!("/select {dummy}"));
    assert_closes_in(&player.watch_flight("/attack"));

    player.run("/option repeat attacks on");
    let prey = player.summon(classes["prey"]);
    player.slay(prey, "/attack");
    player.log_out();
}

#[test]
#[ignore = "needs a server on the sandbox's files"]
fn live_spells_need_the_components_that_the_client_names_and_the_bars_are_kept() {
    let live = Live::from_env();
    let (classes, mut player) = (&live.world.classes, on_open_ground(&live, 0));
    let wand = player.conjure(classes["charged_wand"], 1);
    player.take_stance(wand, "magic");
    player.learn("Frost Shard", "war magic");
    player.learn("Fleeting Grace", "creature enchantment");
    let dummy = player.summon(classes["creature"]);
    player.run("/step back 3");
    player.run(&format!("/select {dummy}"));
    assert_closes_in(&player.watch_flight("/cast wand"));
    player.events.clear();

    if magic::stock(player.game()).iter().all(|stock| stock.carried == 0) {
        assert_eq!(player.cast("frost shard"), Ending::Refused);
        player.hear("For Frost Shard you lack");
    }
    player.stock_up_for("frost shard");
    assert_eq!(player.cast("frost shard"), Ending::Finished);
    player.stock_up_for("fleeting grace");
    assert_eq!(player.cast("fleeting grace"), Ending::Finished);
    assert!(player.query("enchantments").to_string().contains("Fleeting Grace"));

    let stock = magic::stock(player.game())[0].name.to_owned();
    let lines =
        ["/spellbar 3 add frost", "/spellbar 3 add fleeting", "/spellbar 8 add fleeting", "/spellbar 3 add frost"];
    lines.into_iter().for_each(|line| player.run(line));
    player.run(&format!("/want 77 {stock}"));
    player.client.command(magic::Command::SetFilters(magic::Filters::level(2)));
    let (bars, components) = (player.query("spellbars")["bars"].clone(), player.query("components"));
    player.log_out();

    let mut player = live.log_in(0);
    assert_eq!((&player.query("spellbars")["bars"], &player.query("components")), (&bars, &components));
    assert_eq!(player.game().magic().filters(), magic::Filters::level(2));
    player.run("/forget fleeting");
    player.run("/yes");
    assert_eq!((player.query("spells fleeting"), &player.query("spellbars")["bars"][7]), (json!([]), &json!([])));
    player.log_out();
}

#[test]
#[ignore = "needs a server"]
fn live_a_recall_and_a_death_both_end_at_the_lifestone() {
    let live = Live::from_env();
    let mut player = on_open_ground(&live, 0);
    let home = player.attune();
    player.run("/marketplace");
    assert!(player.await_teleport().distance(&home) > 100.0);
    player.run("/hom");
    assert!(player.events.iter().any(|event| matches!(event, Event::Chat(line) if line.is_refusal())));
    player.run("/lifestone");
    assert!(player.await_teleport().distance(&home) < 2.0);

    player.teleport(&live.world.travel.open_ground());
    player.run("/combat");
    player.run("/die");
    player.run("/yes");
    assert!(player.die_and_wake().distance(&home) < 2.0);
    player.run("/corpse");
    player.hear("your corpse was at");
    player.log_out();
}
