//! The lobby, and the sheet's figures against the server's own. They need the sandbox's exported files, and an admin.

use std::collections::{BTreeMap, HashSet};
use std::time::SystemTime;

use acdream::codec::{Appearance, MotionCommand, ObjectId};
use acdream::entity::Controls;
use acdream::game::login::{self, Design};
use acdream::game::sheet::Switch;
use acdream::game::{Command, Event, Failure};
use acdream::motion::Motion;
use serde_json::{Value, json};
use strum::IntoEnumIterator;

use super::{ACCOUNT_RELEASE, Live};
use crate::player::Player;

/// One that no earlier run has taken.
pub fn unused_name() -> String {
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap().as_millis();
    format!("Fresh {}", String::from_iter((0..7).map(|place| char::from(b'a' + (now / 26u128.pow(place) % 26) as u8))))
}

impl Player {
    /// Leaves the world, and enters it again as a new character. `words` are those of `/newchar`.
    #[track_caller]
    pub fn create_character(&mut self, words: &str) {
        self.run("/characters");
        self.run(&format!("/newchar {words}"));
        assert!(self.game().character().is_some_and(|name| words.starts_with(name)), "{:?}", self.events);
    }

    /// Leaves the world, and deletes the character.
    #[track_caller]
    pub fn delete_character(&mut self) {
        let name = self.game().character().unwrap().to_owned();
        self.run("/characters");
        self.run(&format!("/deletechar {name}, confirm"));
        self.await_event("the deletion", |event| {
            matches!(event, Event::Login(login::Event::CharacterDeleted { .. })).then_some(())
        });
    }

    /// Gains levels, and buys one rank and then ten of an attribute, a vital and a skill.
    #[track_caller]
    pub fn level_up(&mut self) {
        let before = self.game().sheet().level();
        self.run("@grantxp 3000000");
        self.until("a new level", |player| (player.game().sheet().level() > before).then_some(()));
        for (query, name) in [("attributes", "Coordination"), ("attributes", "Stamina"), ("skills", "Run")] {
            for ranks in [1, 10] {
                let raised = self.query(query)[name]["base"].as_u64().unwrap() + ranks;
                self.run(&format!("/spend {name} {ranks}"));
                assert_eq!(self.query(query)[name]["base"], raised);
                self.hear(&format!(" is now {raised}!"));
            }
        }
    }

    /// Compares every attribute, maximum vital and skill with what the server prints. Returns how many there were.
    #[track_caller]
    pub fn check_figures(&mut self) -> usize {
        self.run("/examine me");
        self.run("@showstats");
        let printed = self.hear("\nEndurance: ").text;
        let answers = [self.query("attributes"), self.query("skills")];
        let ours: Vec<_> = answers.iter().flat_map(|answer| answer.as_object().unwrap()).collect();
        for (name, figures) in &ours {
            let start = format!("{}: ", name.replace(' ', ""));
            let line = printed.lines().find(|line| line.starts_with(&start));
            let theirs = line.and_then(|line| line.rsplit([' ', '/']).next());
            assert_eq!(Some(&*figures["buffed"].to_string()), theirs, "{name} in {printed}");
        }
        ours.len()
    }

    #[track_caller]
    fn enter_again(&mut self) {
        let name = self.game().character().unwrap().to_owned();
        self.run("/characters");
        self.run(&format!("/enter {name}"));
    }
}

#[test]
#[ignore = "needs a server on the sandbox's files"]
fn live_figures_equal_the_servers_under_spells_augmentations_and_vitae() {
    let live = Live::from_env();
    let mut player = live.log_in(0);
    let words =
        format!("{}, template hedge mage, untrain mana, strength 23, coordination 14, quickness 43", unused_name());
    player.run("/characters");
    let promised = player.query(&format!("creation {words}"));
    player.create_character(&words);
    let (attributes, skills) = (player.query("attributes"), player.query("skills"));
    for (name, figures) in [attributes, skills].iter().flat_map(|answer| answer.as_object().unwrap()) {
        assert_eq!(figures["base"], promised["values"][name], "{name}");
    }
    assert_eq!(player.query("sheet")["skill_credits"], promised["credits_left"]);
    let mut compared = player.check_figures();
    player.level_up();
    player.run("/train shield");
    assert_eq!(player.query("skills")["Shield"]["training"], "trained");

    let augment = |(name, count)| format!("@setproperty PropertyInt.{name} {count}");
    let augmentations = [
        ("Enlightenment", 3),
        ("LumAugAllSkills", 4),
        ("LumAugSkilledSpec", 2),
        ("AugmentationSkilledMelee", 1),
        ("AugmentationSkilledMissile", 2),
        ("AugmentationSkilledMagic", 3),
        ("AugmentationSpellsRemainPastDeath", 1),
    ];
    let cast = |spell| format!("@castspell {spell}");
    for line in [5, 1, 10, 8, 9, 16, 17, 18].map(cast).into_iter().chain(augmentations.map(augment)) {
        player.run(&line);
        compared += player.check_figures();
    }
    assert_eq!(player.game().sheet().effects().count(), 8);
    for vitae in [5, 10] {
        ["/die", "/yes"].into_iter().for_each(|line| player.run(line));
        player.die_and_wake();
        assert_eq!(player.query("sheet")["vitae"]["percent"], vitae);
        compared += player.check_figures();
    }
    assert_eq!(player.game().sheet().effects().count(), 6, "death takes only the curses");
    player.enter_again();
    compared += player.check_figures();

    let needed = player.query("sheet")["vitae"]["experience"].as_u64().unwrap();
    for (experience, vitae) in [(needed - 1, 10), (1, 9)] {
        ["@grantxp {}", "/wait 0.5"]
            .into_iter()
            .for_each(|line| player.run(&line.replace("{}", &experience.to_string())));
        assert_eq!(player.query("sheet")["vitae"]["percent"], vitae);
    }
    player.run(&cast(15));
    compared += player.check_figures();
    player.hear("Fleeting Grace has expired.");
    compared += player.check_figures();
    println!("{compared} figures are equal");
    player.delete_character();
    player.log_out();
}

#[test]
#[ignore = "needs a server on the sandbox's files"]
fn live_the_run_rate_is_the_one_that_the_server_shows_to_others() {
    let live = Live::from_env();
    let (mut runner, mut watcher) = (live.log_in(0), live.log_in(1));
    let (ground, mut rates) = (live.world.travel.open_ground(), Vec::new());
    runner.create_character(&unused_name());
    watcher.teleport(&ground);
    let changes: [&[&str]; 5] = [
        &[],
        &["/examine me", "@castspell 8", "@castspell 17"],
        &["@setproperty PropertyInt.EncumbranceVal 11000"],
        &["@castspell 5"],
        &["@setvital stamina 0"],
    ];
    for lines in changes {
        runner.teleport(&ground);
        watcher.until("the runner to stand", |it| {
            (forward(it, runner.id())?.command == MotionCommand::READY).then_some(())
        });
        lines.iter().for_each(|line| runner.run(line));
        rates.push(runner.game().figures().abilities().run_rate());
        runner.client.command(Command::Hold(Controls { forward: 1, run: true, ..Controls::default() }));
        let seen = watcher.until("the run", |watcher| {
            runner.update();
            forward(watcher, runner.id()).filter(|motion| motion.command == MotionCommand::RUN_FORWARD)
        });
        runner.client.command(Command::Hold(Controls::default()));
        assert!((seen.speed - rates[rates.len() - 1]).abs() < 1e-4, "{lines:?}: {seen:?}, {rates:?}");
    }
    assert!(rates.windows(2).all(|pair| pair[0] != pair[1]), "{rates:?}");
    println!("{rates:?}");
    watcher.log_out();
    runner.delete_character();
    runner.log_out();
}

fn forward(watcher: &Player, runner: ObjectId) -> Option<Motion> {
    Some(watcher.entities().get(runner)?.intent().forward)
}

#[test]
#[ignore = "needs a server on the sandbox's files"]
fn live_options_titles_and_contracts_outlast_a_logout() {
    let live = Live::from_env();
    let mut player = live.log_in(0);
    player.create_character(&unused_name());
    for line in
        ["@addtitle 3", "/title delver", "/examine me", "@contract bestow 1", "@contract bestow 2", "/age", "/birth"]
    {
        player.run(line);
    }
    player.run("/contracts abandon barrow");
    ["You have played for", "You were born on"].into_iter().for_each(|words| _ = player.hear(words));
    // Each round sets the switches by one bit of their places, so that no two can be mistaken for each other.
    for bit in 0..6 {
        for (place, switch) in Switch::iter().enumerate() {
            player.type_line(&format!("/option {} {}", switch.name(), ["off", "on"][(place + 1) >> bit & 1]));
        }
        let set = player.query("options");
        player.enter_again();
        assert_eq!(player.query("options"), set);
    }
    assert_eq!(player.query("sheet")["title"], "Delver");
    let contracts = player.query("contracts");
    assert_eq!(Value::from_iter(contracts.as_array().unwrap().iter().map(|it| it["contract"].clone())), json!([2]));
    player.delete_character();
    player.log_out();
}

#[test]
#[ignore = "needs a server on the sandbox's files"]
fn live_a_character_is_made_as_previewed_deleted_and_restored() {
    let live = Live::from_env();
    let mut player = live.log_in(0);
    let (first, name) = (player.name().trim_start_matches('+').to_owned(), unused_name());
    player.run("/characters");
    player.run(&format!("/newchar {first}"));
    player.hear("The name is taken");
    player.create_character(&format!("{name}, random 12"));

    let tables = player.game().tables();
    let mut design = Design::new(tables).unwrap();
    design.shuffle(tables, 12);
    let preview = design.draft(tables).unwrap().look().appearance;
    let sent = player.until("its body", |it| Some(it.entities().player()?.figure(0.0)?.appearance.clone()));
    // Of several swaps of one thing the last counts, and one that swaps a texture for itself does nothing.
    let colours = |it: &Appearance| -> BTreeMap<_, _> {
        it.palettes.iter().map(|swap| (swap.colours().start, swap.palette)).collect()
    };
    assert_eq!(colours(&preview), colours(&sent));
    let [ours, theirs] =
        [&preview, &sent].map(|it| HashSet::<_>::from_iter(it.textures.iter().filter(|it| it.old != it.new)));
    assert_eq!(ours, theirs);
    assert!(preview.parts.iter().all(|part| sent.parts.contains(part)), "{preview:?} {sent:?}");

    player.delete_character();
    player.run(&format!("/restorechar {name}"));
    player.run(&format!("/enter {name}"));
    assert_eq!(player.name().trim_start_matches('+'), name);
    player.delete_character();
    player.run(&format!("/enter {first}"));
    assert_eq!(player.name().trim_start_matches('+'), first);
    player.log_out();
}

#[test]
#[ignore = "needs a server"]
fn live_a_boot_and_a_ban_are_final_and_a_character_still_in_the_world_is_not() {
    let live = Live::from_env();
    let (mut admin, account) = (live.log_in(0), live.account(1));
    let mut other = live.log_in(1);
    let name = other.name().to_owned();
    let attempt = || {
        std::thread::sleep(ACCOUNT_RELEASE);
        Player::log_in(&live.server, (&account, &live.password), Some(&name), &live.library).err()
    };
    admin.run(&format!("@boot account {account}, for a test"));
    let booted = other.await_event("the boot", |event| match event {
        Event::Disconnected { reason } => Some(reason.clone()),
        _ => None,
    });
    assert!(!booted.is_temporary() && booted.to_string().contains("for a test"), "{booted}");
    drop(other);

    admin.run(&format!("@ban {account} 0 0 5 for a test"));
    let banned = attempt();
    admin.run(&format!("@unban {account}"));
    assert!(matches!(&banned, Some(it @ Failure::Banned(_)) if !it.is_temporary()), "{banned:?}");
    // Each attempt that gets in drops its connection without logging out.
    let failures: Vec<_> = (0..4).filter_map(|_| attempt()).collect();
    println!("{failures:?}");
    assert!(failures.len() < 4 && failures.iter().all(Failure::is_temporary), "{failures:?}");
    admin.log_out();
}
