//! Two players talk, form a fellowship, swear allegiance and keep house. Each step needs them in sight of each other.

use acdream::game::chat::{Channel, Topic};
use acdream::game::society::Ownership;
use acdream::game::{Game, LineKind};

use super::Live;
use crate::player::Player;

impl Player {
    #[track_caller]
    fn await_state(&mut self, awaited: &str, holds: impl Fn(&Game) -> bool) {
        self.until(awaited, |player| holds(player.game()).then_some(()));
    }

    /// Types a line, and waits for an answer that holds these words.
    #[track_caller]
    fn ask(&mut self, line: &str, answer: &str) {
        self.events.clear();
        self.type_line(line);
        self.hear(answer);
    }

    /// Says yes to the question that a line of its own, or the other player's walk, leads to.
    #[track_caller]
    fn agree(&mut self, other: &mut Self) {
        self.until("a question", |player| {
            other.update();
            player.game().items().question().map(drop)
        });
        self.type_line("/yes");
    }

    #[track_caller]
    fn speak_to(&mut self, listener: &mut Self, command: &str, channel: Channel) {
        let words = format!("a word on {channel}");
        self.type_line(&format!("{command} {words}"));
        let heard = listener.hear(&words);
        assert_eq!((heard.channel, heard.sender.as_deref()), (Some(channel), Some(self.name())));
        assert_eq!(self.hear(&words).channel, Some(channel));
    }

    /// It leaves the two in a fellowship that this player leads.
    pub fn fellow_with(&mut self, other: &mut Self) {
        let (leader, recruit) = (self.id(), other.id());
        other.run("/fellowship requests on");
        self.run("/fellowship form Night Watch");
        self.type_line(&format!("/fellowship recruit {recruit}"));
        other.agree(self);
        self.await_state("a fellow", |game| game.society().is_fellow(recruit));
        other.await_state("a leader", |game| game.society().is_leader(leader));
        self.speak_to(other, "/f", Channel::Fellowship);
    }

    /// It leaves this player the other's vassal.
    pub fn swear_to(&mut self, patron: &mut Self) {
        let (vassal, id) = (self.id(), patron.id());
        self.type_line(&format!("/allegiance swear {id}"));
        patron.agree(self);
        self.await_state("a patron", |game| game.society().allegiance().is_some_and(|it| it.monarch.id == id));
        patron.await_state("a vassal", |game| {
            game.society().allegiance().is_some_and(|it| it.vassals.iter().any(|it| it.id == vassal))
        });
        self.speak_to(patron, "/p", Channel::Patron);
    }

    pub fn break_with(&mut self, patron: &mut Self) {
        self.type_line(&format!("/allegiance break {}", patron.name()));
        self.agree(patron);
        for player in [self, patron] {
            player.await_state("the end of the allegiance", |game| game.society().allegiance().is_none());
        }
    }
}

fn together(live: &Live) -> (Player, Player) {
    let (mut first, mut second) = (live.log_in(0), live.log_in(1));
    let mut place = live.world.travel.open_ground();
    first.teleport(&place);
    place.frame.origin.x -= 1.5;
    second.teleport(&place);
    let (one, two) = (first.id(), second.id());
    first.until("sight of the other", |player| player.sees(two));
    second.until("sight of the other", |player| player.sees(one));
    (first, second)
}

#[test]
#[ignore = "needs a server"]
fn live_two_players_talk_squelch_and_befriend() {
    let live = Live::from_env();
    let (mut ann, mut bob) = together(&live);
    let (anns_name, bobs_name) = (ann.name().to_owned(), bob.name().to_owned());

    ann.ask("/afk at tea", "You are away");
    bob.ask(&format!("/tell {anns_name}, first"), "is away: at tea");
    assert_eq!(ann.hear("first").kind, LineKind::Tell);
    ann.ask("/afk", "You are back");
    for (line, words) in
        [("/r second", "second"), ("/rt third", "third"), (&format!("/t {}, fourth", bob.id()), "fourth")]
    {
        ann.type_line(line);
        assert_eq!(bob.hear(words).topic, Topic::Tell);
    }
    ann.ask("/tell Nobody Here, hello", "not online");

    bob.ask("/join roleplay", "listening to the Roleplay channel");
    ann.run("/join roleplay");
    for channel in [Channel::General, Channel::Trade, Channel::Lfg, Channel::Roleplay] {
        ann.speak_to(&mut bob, &format!("/{channel}"), channel);
    }
    bob.ask("/leave roleplay", "stopped listening");
    ann.ask("/roleplay unheard", "unheard");
    ann.speak_to(&mut bob, "/general", Channel::General);
    assert!(!format!("{:?}", bob.events).contains("unheard"));

    bob.run(&format!("/squelch {anns_name}"));
    assert_eq!(bob.query("squelches")["players"][0]["id"], ann.id().to_string());
    ann.ask("/r blocked", "has you squelched");
    bob.run(&format!("/unsquelch {anns_name}"));
    bob.run("/notell on");
    assert_eq!(bob.query("squelches"), serde_json::json!({ "players": [], "filtered": ["tell"] }));
    bob.run("/notell off");

    let id = ann.id();
    for (pose, motion) in [("sit", 0x13), ("point", 0xF0)] {
        ann.type_line(&format!("/pose {pose}"));
        bob.await_state(pose, |game| game.entities().get(id).unwrap().intent().forward.command.index() == motion);
    }
    ann.type_line("/pose stand");
    if ann.query("emotes").as_array().unwrap().contains(&"wave".into()) {
        ann.type_line("*wave* and hello");
        bob.await_state("an emote", |game| game.chat().lines().iter().any(|line| line.topic == Topic::Emote));
        assert_eq!(bob.hear("and hello").text, "and hello");
    }

    ann.run(&format!("/friends add {bobs_name}"));
    assert_eq!(ann.query("friends")[0]["online"], true);
    bob.log_out();
    ann.await_state("the friend to go", |game| !game.society().friends()[0].online);
    ann.run(&format!("/friends remove {bobs_name}"));
    assert_eq!(ann.game().society().friends(), []);
    ann.log_out();
}

#[test]
#[ignore = "needs a server"]
fn live_a_fellowship_shares_vitals_and_changes_hands() {
    let live = Live::from_env();
    let (mut ann, mut bob) = together(&live);
    let (anns_id, bobs_id) = (ann.id(), bob.id());
    ann.fellow_with(&mut bob);
    bob.run("@setvital mana 1");
    ann.await_state("a fellow's vitals", |game| {
        game.society()
            .fellowship()
            .unwrap()
            .fellows
            .iter()
            .any(|it| it.id == bobs_id && it.mana.current < it.mana.maximum)
    });
    ann.ask("/fellowship open", "Any fellow may now recruit for Night Watch");
    ann.ask(&format!("/fellowship leader {bobs_id}"), "now leads the fellowship");
    bob.await_state("the lead", |game| game.society().is_leader(bobs_id) && game.society().fellowship().unwrap().open);
    bob.run(&format!("/fellowship dismiss {anns_id}"));
    ann.hear("no longer in Night Watch");
    bob.ask("/fellowship leave", "no longer in Night Watch");
    ann.fellow_with(&mut bob);
    ann.run("/fellowship disband");
    bob.hear("is disbanded");
    ann.ask("/f anybody?", "not in a fellowship");
    [ann, bob].into_iter().for_each(Player::log_out);
}

#[test]
#[ignore = "needs a server"]
fn live_an_allegiance_is_sworn_run_and_broken() {
    let live = Live::from_env();
    let (mut ann, mut bob) = together(&live);
    bob.swear_to(&mut ann);
    assert!(ann.game().society().is_ally(ann.entities().get(bob.id()).unwrap()));
    bob.speak_to(&mut ann, "/a", Channel::Allegiance);
    bob.speak_to(&mut ann, "/m", Channel::Monarch);
    bob.ask("/c we vassals", "we vassals");
    assert_eq!(ann.hear("we vassals").channel, Some(Channel::Patron));
    ann.speak_to(&mut bob, "/v", Channel::Vassals);
    ann.speak_to(&mut bob, "/ab", Channel::AllegianceBroadcast);
    bob.ask("/motd set Mutiny", "Your office in the allegiance does not allow that");
    ann.run("/motd set Be kind");
    bob.ask("/motd", "Be kind");
    ann.run(&format!("/allegiance officer add speaker {}", bob.name()));
    bob.ask("/allegiance officer list", "Speaker");
    ann.ask(&format!("/allegiance info {}", bob.name()), "Patron: ");
    ann.run("/allegiance name set The Long Table");
    for (words, answer) in [
        ("title set speaker Herald", "title"),
        ("title list", "Herald"),
        ("lock on", "locked"),
        ("lock off", "unlocked"),
        (&format!("chat gag {}", bob.name()), bob.name()),
        (&format!("chat ungag {}", bob.name()), bob.name()),
        ("ban list", "ban"),
        ("officer clear", "cleared"),
    ] {
        ann.ask(&format!("/allegiance {words}"), answer);
    }

    bob.log_out();
    let mut bob = live.log_in(1);
    bob.await_state("the allegiance at login", |game| {
        game.society().allegiance().is_some_and(|it| it.name == "The Long Table")
    });
    bob.break_with(&mut ann);
    bob.swear_to(&mut ann);
    ann.run(&format!("/allegiance boot {}", bob.name()));
    bob.await_state("the expulsion", |game| game.society().allegiance().is_none());
    [ann, bob].into_iter().for_each(Player::log_out);
}

#[test]
#[ignore = "needs a server"]
fn live_a_house_is_bought_shared_and_abandoned() {
    let live = Live::from_env();
    let (mut ann, mut bob) = (live.log_in(0), live.log_in(1));
    ann.ask("/house", "You own no house");
    ann.teleport(&live.world.travel.open_ground());
    let mut beside = ann.until("a sign", |ann| ann.entities().iter().find(|it| it.name() == "Cottage")?.position());
    beside.frame.origin.x += 1.5;
    ann.teleport(&beside);
    ann.ask("/use Cottage", "is for sale for");
    let sign = ann.game().society().housing().sign.clone().unwrap();
    for charge in sign.price.iter().chain(&sign.upkeep) {
        ann.run(&format!("@ci {} {}", charge.class, charge.due));
    }
    ann.type_line("/house buy");
    ann.agree(&mut bob);
    ann.await_state("the house", |game| matches!(game.society().housing().house, Ownership::Owned(_)));
    ann.await_state("the new sign", |game| game.society().housing().sign.as_ref().unwrap().owner.is_some());
    ann.type_line("/house pay");
    ann.agree(&mut bob);
    ann.hear("Maintenance paid");
    ann.ask("/house", "The upkeep is paid until");

    ann.run(&format!("/house guest add {}", bob.name()));
    ann.run(&format!("/house storage add {}", bob.name()));
    ann.run("/house open");
    ann.ask("/house guest list", "(with storage)");
    assert_eq!(ann.query("house")["guests"]["open_to_all"], true);
    ann.ask("/house hooks off", "hooks");
    ann.ask("/hslist cottage", "For sale: ");
    ann.type_line("/house abandon");
    ann.agree(&mut bob);
    ann.await_state("no house", |game| matches!(game.society().housing().house, Ownership::None));
    [ann, bob].into_iter().for_each(Player::log_out);
}
