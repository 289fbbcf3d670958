//! What a newcomer can do in the sandbox, by typed commands on a whole client.

use std::sync::{Arc, LazyLock};

use acdream::codec::ObjectId;
use acdream::content::Library;
use acdream::game::{Event, combat};
use acdream::sandbox::server::Server;
use acdream::sandbox::world::World;
use serde_json::{Value, json};

use super::{POPULATION, start};
use crate::player::Player;

static LIBRARY: LazyLock<Arc<Library>> = LazyLock::new(|| Library::new(World::build().unwrap().dats).unwrap().into());

fn arrive(server: &Server, account: &str) -> Player {
    let mut player = Player::log_in(&server.address().to_string(), (account, "secret"), None, &LIBRARY).unwrap();
    player.hear("Welcome to Larkhollow");
    player
}

#[track_caller]
fn play(player: &mut Player, lines: &[&str]) {
    lines.iter().for_each(|line| player.run(line));
    let refusals = player.events.iter().filter(|event| matches!(event, Event::Chat(line) if line.is_refusal()));
    assert_eq!(Vec::from_iter(refusals), Vec::<&Event>::new());
}

/// The size of each stack of that name, in `carried` or in `worn`.
fn stacks(player: &mut Player, list: &str, name: &str) -> Vec<Value> {
    let inventory = player.query("inventory");
    inventory[list].as_array().unwrap().iter().filter(|it| it["name"] == name).map(|it| it["amount"].clone()).collect()
}

fn await_combat(player: &mut Player, awaited: &str, wanted: impl Fn(&combat::Event) -> bool) {
    player.await_event(awaited, |event| matches!(event, Event::Combat(event) if wanted(event)).then_some(()));
}

fn await_kill(player: &mut Player) {
    await_combat(player, "the kill", |event| matches!(event, combat::Event::Killed { .. }));
}

#[test]
fn a_newcomer_kills_with_a_sword_loots_and_grows() {
    let server = start();
    let mut ann = arrive(&server, "ann");
    play(&mut ann, &["/shortcut 1", "/combat", "/target monster", "/attack"]);
    await_kill(&mut ann);
    assert_eq!(stacks(&mut ann, "worn", "Short Sword"), [1]);
    let corpse =
        ann.until("a corpse", |ann| Some(ann.entities().iter().find(|it| it.name() == "Corpse of Field Fox")?.id()));
    play(&mut ann, &["/peace", &format!("/use {corpse}"), "/loot", "/close", "/spend strength"]);
    assert_eq!(stacks(&mut ann, "carried", "Fox Pelt"), [1]);
    ann.until("the empty corpse to go", |ann| ann.sees(corpse).is_none().then_some(()));

    let sheet = ann.query("sheet");
    assert_eq!([&sheet["level"], &sheet["unspent_experience"], &sheet["pyreals"]], [2, 200, 212]);
    assert_eq!(ann.query("attributes")["Strength"]["base"], 61);
}

#[test]
fn a_fox_that_is_shot_at_runs_up_and_bites_and_each_shot_takes_an_arrow() {
    let server = start();
    let mut ann = arrive(&server, "ann");
    play(&mut ann, &["/option repeat attacks off", "/equip bow", "/combat", "/target monster", "/attack"]);
    await_combat(&mut ann, "a bite", |event| {
        matches!(event, combat::Event::Wounded { .. } | combat::Event::Evaded { .. })
    });
    assert_eq!(stacks(&mut ann, "worn", "Arrow"), [99]);
    play(&mut ann, &["/option repeat attacks on", "/attack"]);
    await_kill(&mut ann);
}

#[test]
fn spells_strengthen_and_kill_and_cost_mana() {
    let server = start();
    let mut ann = arrive(&server, "ann");
    play(&mut ann, &["/equip wand", "/combat", "/cast bull"]);
    assert_eq!(ann.query("attributes")["Strength"]["buffed"], 80);
    assert!(ann.query("vitals")["Mana"]["current"].as_u64() < Some(30));
    play(&mut ann, &["/target monster", "/cast ember"]);
    ann.until("the burn", |ann| ann.query("selection")["health"].as_f64().filter(|&health| health < 0.5));
}

#[test]
fn others_see_what_is_worn_wielded_and_dropped() {
    let server = start();
    let (mut ann, mut bob) = (arrive(&server, "ann"), arrive(&server, "bob"));
    let id = ann.id();
    let parts = |bob: &Player| Some(bob.entities().get(id)?.figure(0.0)?.appearance.parts.len());
    let bare_headed = bob.until("Ann", |bob| parts(bob));
    play(&mut ann, &["/use chest", "/loot", "/equip helm", "/equip sword", "/equip shield", "/drop 2 apple"]);
    let held = |bob: &Player| bob.entities().iter().filter(|it| it.holder().is_some_and(|(by, _)| by == id)).count();
    bob.until("her gear", |bob| (held(bob) == 2 && parts(bob) == Some(bare_headed + 1)).then_some(()));

    play(&mut ann, &["/equip bow"]);
    bob.until("the bow alone", |bob| (held(bob) == 1).then_some(()));
    let on_the_ground = |bob: &mut Player| -> Option<ObjectId> {
        bob.entities().iter().find(|it| it.name() == "Apple" && it.position().is_some()).map(|it| it.id())
    };
    let apples = bob.until("the apples", on_the_ground);
    play(&mut bob, &[&format!("/get {apples}")]);
    assert_eq!([stacks(&mut ann, "carried", "Apple"), stacks(&mut bob, "carried", "Apple")], [[3], [7]]);
}

#[test]
fn belongings_shortcuts_bars_and_enchantments_last_through_a_logout() {
    let server = start();
    let mut ann = arrive(&server, "ann");
    let lines =
        ["/split 2 apple", "/put bow, pack", "/use healing draught", "/shortcut 9, sword", "/spellbar 2 add ember"];
    play(&mut ann, &lines);
    play(&mut ann, &["/equip wand", "/combat", "/cast hare"]);
    assert_eq!(
        [stacks(&mut ann, "carried", "Apple"), stacks(&mut ann, "carried", "Healing Draught")],
        [vec![2, 3], vec![2]]
    );
    let kept =
        |ann: &mut Player| ["inventory", "shortcuts", "spellbars", "skills", "sheet"].map(|name| ann.query(name));
    let before = kept(&mut ann);
    assert_ne!(before[1][8], json!(null));
    ann.log_out();
    let mut ann = arrive(&server, "ann");
    assert_eq!(kept(&mut ann), before);
}

#[test]
fn the_wolf_kills_whoever_stands_still_who_then_wakes_at_the_lifestone() {
    let server = start();
    let mut ann = arrive(&server, "ann");
    play(&mut ann, &["/use lifestone"]);
    let home = ann.position();
    assert!(home.distance(&POPULATION.start) > 5.0);
    ann.teleport(&POPULATION.places["wolf"]);
    await_combat(&mut ann, "death", |event| *event == combat::Event::Died);
    assert!(ann.await_teleport().distance(&home) < 2.0);
    let health = ann.until("health", |ann| ann.query("vitals")["Health"]["current"].as_u64().filter(|&it| it > 0));
    assert_eq!(health, 25 * 3 / 4);
}

#[test]
fn what_the_sandbox_does_not_serve_is_answered_at_once() {
    let server = start();
    let mut ann = arrive(&server, "ann");
    for line in ["/fellowship create Band", "/marketplace", "/age", "/friends add Bob"] {
        ann.run(line);
        ann.hear("It needs a real server");
    }
    ["/house", "/house guest list", "/give apple, pedlar", "/examine pedlar"]
        .into_iter()
        .for_each(|line| ann.run(line));
    let gave_up = |event: &&Event| matches!(event, Event::Chat(line) if line.text.starts_with("The server did not"));
    assert_eq!(ann.events.iter().find(gave_up), None);
}

#[test]
fn the_pedlar_buys_and_sells_at_the_prices_that_it_states() {
    let server = start();
    let mut ann = arrive(&server, "ann");
    play(&mut ann, &["/vendor pedlar", "/sell hunting bow", "/buy 2 mana tonic, scroll"]);
    assert_eq!(ann.query("sheet")["pyreals"], 200 + 56 - 48 - 120);
    assert_eq!(
        [stacks(&mut ann, "carried", "Hunting Bow"), stacks(&mut ann, "carried", "Mana Tonic")],
        [vec![], vec![2]]
    );
    play(&mut ann, &["/use scroll of frost shard"]);
    assert_eq!(ann.query("spells frost")[0]["name"], "Frost Shard");
}
