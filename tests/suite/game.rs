//! The game's core on a virtual clock, fed by hand and with what real ACE was recorded sending.

use std::sync::LazyLock;
use std::time::Duration;

use acdream::codec::ObjectId;
use acdream::content::Library;
use acdream::dat::Dats;
use acdream::entity::{Controls, PortalTiming};
use acdream::game::{Command, Event, Failure, Game, LineKind, Link, Options, Output, Stage};
use acdream::protocol::*;
use acdream::space::CellId;

use crate::support::data;

static LIBRARY: LazyLock<Library> = LazyLock::new(|| Library::new(Dats::open(&data("ace/dats")).unwrap()).unwrap());

pub struct Harness {
    pub game: Game,
    pub sent: Vec<ClientMessage>,
    events: Vec<Event>,
}

impl Harness {
    fn new(character: Option<&str>, interactive: bool) -> Self {
        let character = character.map(str::to_owned);
        let options = Options { character, interactive, portals: PortalTiming::INSTANT, probes: Default::default() };
        Self { game: Game::new(&LIBRARY, options), sent: Vec::new(), events: Vec::new() }
    }

    /// After the version check and a list of these characters.
    fn greeted(character: Option<&str>, interactive: bool, names: &[&str]) -> Self {
        let mut harness = Self::new(character, interactive);
        harness.receive(character_list(names));
        harness.receive(PatchMessage::DddEnd);
        harness.sent.remove(0);
        harness
    }

    /// After the recorded first login, up to the moment that ACE shows the player.
    pub fn in_world() -> Self {
        let mut harness = Self::new(Some("Alpha"), false);
        let recording = std::fs::read_to_string(data("ace/captures/1-first-login.messages.jsonl")).unwrap();
        let lines = recording.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
        let from_server = lines.filter(|line| line["dir"] == "s2c");
        // The recorded client first tried a banned name.
        let refusal = |line: &serde_json::Value| line["name"] == "CharacterCreateResponse" && line["length"] == 8;
        for line in from_server.filter(|line| !refusal(line)).take_while(|line| line["name"] != "HearSpeech") {
            let hex = line["hex"].as_str().unwrap();
            let bytes: Vec<_> =
                (0..hex.len() / 2).map(|i| u8::from_str_radix(&hex[2 * i..][..2], 16).unwrap()).collect();
            harness.game.receive(&bytes);
            harness.wait(0.04);
        }
        harness
    }

    fn receive(&mut self, message: impl Into<ServerMessage>) {
        self.game.receive(&message.into().encode().unwrap());
        self.wait(0.0);
    }

    fn event(&mut self, event: impl Into<GameEvent>) {
        self.receive(OrderedEvent { recipient: ObjectId::NONE, order: 1, event: event.into() });
    }

    fn command(&mut self, command: Command) {
        self.game.command(command);
        self.wait(0.0);
    }

    pub fn wait(&mut self, seconds: f64) {
        for step in 0..=seconds as u32 {
            self.game.advance(Duration::from_secs_f64((seconds - f64::from(step)).min(1.0)));
            while let Some(output) = self.game.poll() {
                match output {
                    Output::Send(message) => self.sent.push(message),
                    Output::Load(load) => self.game.loaded(load.run(&LIBRARY)),
                    Output::Event(event) => self.events.push(event),
                    Output::Cue(..) => {}
                }
            }
        }
    }

    fn take_sent(&mut self) -> Vec<&'static str> {
        self.sent.drain(..).map(|message| message.name()).collect()
    }

    #[track_caller]
    fn failure(&self) -> &Failure {
        match self.events.last() {
            Some(Event::Disconnected { reason }) => reason,
            other => panic!("{other:?}"),
        }
    }
}

fn interrogation() -> PatchMessage {
    PatchMessage::DddInterrogation { region: 1, name_rule_language: 1, product: 1, languages: vec![].into() }
}

fn character_list(names: &[&str]) -> LoginMessage {
    let entry =
        |(name, id): (&&str, u32)| CharacterEntry { id: ObjectId(id), name: (*name).into(), seconds_deleted: 0 };
    let characters = names.iter().zip(1..).map(entry).collect();
    LoginMessage::CharacterList(CharacterList { characters, account: "lower".into(), ..Default::default() })
}

#[test]
fn aces_recorded_first_login_leads_into_the_world() {
    let mut harness = Harness::in_world();
    let sent = harness.take_sent();
    assert_eq!(sent[..5], ["DddInterrogationResponse", "DddEnd", "CharacterCreate", "EnterWorldRequest", "EnterWorld"]);
    assert_eq!(sent.iter().filter(|name| **name == "LoginComplete").count(), 1);
    assert!(harness.events.iter().any(|event| matches!(event,
        Event::EnteredWorld { character, position, .. } if character == "Alpha" && position.cell == CellId(0xA9B4_0019))));
    assert!(harness.game.entities().iter().any(|entity| entity.name() == "Test Door"));
}

#[test]
fn a_character_is_created_only_on_an_empty_account_and_only_by_name() {
    let mut unnamed = Harness::greeted(None, true, &[]);
    assert_eq!(unnamed.failure(), &Failure::NoCharacters("lower".into()));
    let mut mistyped = Harness::greeted(Some("Wern"), true, &["Wren"]);
    assert!(mistyped.failure().to_string().ends_with("one of: Wren"));
    assert!(unnamed.take_sent().is_empty() && mistyped.take_sent().is_empty());

    let named = Harness::greeted(Some("Wren"), true, &[]);
    assert!(matches!(&named.sent[..],
        [ClientMessage::Character(CharacterRequest::CharacterCreate { account, .. })] if &**account == "lower"));
}

#[test]
fn nothing_is_created_before_the_files_are_accepted() {
    let mut harness = Harness::new(Some("Wren"), false);
    harness.receive(interrogation());
    harness.receive(character_list(&[]));
    assert_eq!(harness.take_sent(), ["DddInterrogationResponse"]);
}

#[test]
fn a_name_matches_in_any_case_and_without_an_admins_plus() {
    let mut harness = Harness::greeted(Some("old WREN"), false, &["Ash", "+Old Wren"]);
    harness.receive(LoginMessage::EnterWorldServerReady);
    let expected = CharacterRequest::EnterWorld { character: ObjectId(2), account: "lower".into() };
    assert_eq!(harness.sent.last(), Some(&expected.into()));
}

#[test]
fn several_characters_need_a_choice() {
    assert!(matches!(Harness::greeted(None, false, &["Ash", "Wren"]).failure(), Failure::SeveralCharacters(_)));
    let mut harness = Harness::greeted(None, true, &["Ash", "Wren"]);
    harness.wait(300.0);
    assert!(matches!(harness.game.stage(), Stage::Choosing([_, _])));
    harness.command(Command::Choose(ObjectId(2)));
    assert_eq!((harness.game.stage(), harness.game.character()), (Stage::Entering, Some("Wren")));
}

#[test]
fn a_boot_gives_the_servers_words_and_the_remedy_for_its_step() {
    let boot = |mut harness: Harness| {
        harness.receive(LoginMessage::AccountBoot { reason: Some(" because\nof this".into()) });
        harness.failure().to_string()
    };
    let mut checking = Harness::new(None, false);
    checking.receive(interrogation());
    let steps = [(Harness::new(None, false), "password"), (checking, "--dat-dir"), (Harness::in_world(), "admin")];
    for (harness, remedy) in steps {
        let line = boot(harness);
        assert!(line.contains(" because of this; ") && line.contains(remedy), "{line}");
    }
}

#[test]
fn an_offer_to_patch_is_explained() {
    let mut harness = Harness::new(None, false);
    harness.receive(PatchMessage::DddBegin { bytes: 1, revisions: vec![].into() });
    assert!(matches!(harness.failure(), Failure::PatchOffered(_)));
}

#[test]
fn no_step_waits_for_ever() {
    let mut leaving = Harness::in_world();
    leaving.command(Command::LogOut);
    let (creating, entering) = (Harness::greeted(Some("Ash"), false, &[]), Harness::greeted(None, false, &["Ash"]));
    for mut harness in [Harness::new(None, false), creating, entering, leaving] {
        harness.wait(40.0);
        assert_ne!(harness.game.stage(), Stage::Over);
        harness.wait(6.0);
        assert!(matches!(harness.failure(), Failure::NoAnswer(_)));
    }
}

#[test]
fn a_logout_waits_for_the_server_unless_asked_twice() {
    let ends: [fn(&mut Harness); 2] = [|h| h.receive(LoginMessage::CharacterLogOff), |h| h.command(Command::LogOut)];
    for end in ends {
        let mut harness = Harness::in_world();
        harness.command(Command::LogOut);
        assert_eq!((harness.take_sent().pop(), harness.game.stage()), (Some("CharacterLogOff"), Stage::LoggingOut));
        end(&mut harness);
        assert_eq!(harness.events.last(), Some(&Event::LoggedOut));
    }
}

#[test]
fn a_script_waits_for_the_answer_to_a_command_and_after_a_burst_of_speech() {
    for (lines, round_trips) in [(&["/acehelp"][..], 2), (&["hello"; 16], 1)] {
        let mut harness = Harness::in_world();
        for &line in lines {
            assert!(harness.game.is_caught_up());
            harness.command(Command::Type(line.into()));
        }
        for _ in 0..round_trips {
            assert_eq!((harness.game.is_caught_up(), harness.take_sent().contains(&"PingRequest")), (false, true));
            harness.event(PlayerEvent::PingResponse);
            assert!(harness.sent.is_empty(), "a ping at once would keep ACE from sending anything else");
            harness.wait(0.1);
        }
        assert!(harness.game.is_caught_up());
    }
}

#[test]
fn a_reply_goes_to_the_last_teller_and_never_aloud() {
    let mut harness = Harness::in_world();
    harness.take_sent();
    harness.command(Command::Type("/r a secret".into()));
    assert!(harness.sent.is_empty() && harness.game.chat().back().unwrap().kind == LineKind::Notice);

    let (sender, target, kind) = (ObjectId(7), ObjectId(1), ChatKind::TELL);
    harness.event(ChatEvent::Tell { text: "hi".into(), sender_name: "Ash".into(), sender, target, kind, flags: 0 });
    harness.command(Command::Type("/r a secret".into()));
    let expected = GameAction::from(ChatAction::Tell { text: "a secret".into(), target_name: "Ash".into() });
    assert!(matches!(&harness.sent[..], [ClientMessage::Action(OrderedAction { action, .. })] if *action == expected));
}

#[test]
fn a_tap_of_the_jump_key_between_two_ticks_still_jumps() {
    let mut harness = Harness::in_world();
    harness.wait(1.0);
    harness.command(Command::Hold(Controls { jump: true, ..Controls::default() }));
    harness.command(Command::Hold(Controls::default()));
    harness.wait(0.2);
    assert!(harness.take_sent().contains(&"Jump"));
}

#[test]
fn a_raised_run_skill_and_a_heavy_load_change_the_pace() {
    let metres_run = |change: Option<PropertyMessage>| {
        let mut harness = Harness::in_world();
        change.into_iter().for_each(|change| harness.receive(change));
        let position = |harness: &Harness| harness.game.entities().player().unwrap().position().unwrap();
        let start = position(&harness);
        harness.command(Command::Turn(180.0 - start.frame.heading()));
        harness.command(Command::Hold(Controls { forward: 1, run: true, ..Controls::default() }));
        harness.wait(1.5);
        start.distance(&position(&harness))
    };
    let value = SkillLevel { ranks: 300, ..Default::default() };
    let skilled = metres_run(Some(PropertyMessage::PrivateUpdateSkill { sequence: 1, key: Skill::RUN, value }));
    let laden =
        metres_run(Some(PropertyMessage::PrivateUpdateInt { sequence: 1, key: IntProperty::BURDEN, value: 99_999 }));
    let usual = metres_run(None);
    assert!(laden + 0.5 < usual && usual + 0.5 < skilled, "{laden} {usual} {skilled}");
}

#[test]
fn a_teleport_drops_the_selection() {
    let mut harness = Harness::in_world();
    harness.command(Command::Select(Some(ObjectId(0x7A9B_4000))));
    assert_eq!(harness.game.selected().map(|door| door.name()), Some("Test Door"));
    harness.receive(ObjectMessage::PlayerTeleport { teleport: 1 });
    assert!(harness.game.selected().is_none());
}

#[test]
fn unknown_and_broken_messages_are_skipped() {
    let mut harness = Harness::in_world();
    for bytes in [&[][..], &[0x45], &[0x45, 0xF7, 0, 0, 1], &[0xEF, 0xBE, 0, 0, 1, 2]] {
        harness.game.receive(bytes);
    }
    harness.receive(ChatMessage::SystemChat { text: "still here\n".into(), kind: ChatKind::BROADCAST });
    assert_eq!((harness.game.stage(), &*harness.game.chat().back().unwrap().text), (Stage::Playing, "still here"));
}

#[test]
fn a_quiet_link_is_announced_once_and_so_is_its_return() {
    let mut harness = Harness::new(None, false);
    [false, true, true, false].into_iter().for_each(|quiet| harness.game.set_link(Link { quiet, ..Link::default() }));
    harness.wait(0.0);
    assert_eq!(harness.events, [Event::LinkQuiet, Event::LinkRecovered]);
}
