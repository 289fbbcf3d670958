//! The start screen, and the party strip.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::{Duration, Instant};

use acdream::app::StartScreen;
use acdream::app::settings::Folder;
use acdream::game::{Command, Event};
use acdream::protocol::{ChatEvent, ChatKind};
use acdream::ui::party::{Card, Strip};
use winit::keyboard::KeyCode;

use super::Rig;
use crate::harness::Harness;
use crate::play::Remote;
use crate::support::data;

struct Start {
    rig: Rig,
    screen: Rc<RefCell<StartScreen>>,
}

impl Start {
    fn open() -> Self {
        let mut rig = Rig::new(Harness::new(None, true));
        let screen = Rc::new(RefCell::new(StartScreen::open(&Folder::at(rig.folder.path()), None)));
        let shown = screen.clone();
        rig.has_game = false;
        rig.host = Box::new(move |desk| shown.borrow_mut().show(desk));
        Self { rig, screen }
    }

    fn fill(&mut self, label: &str, text: &str) {
        self.rig.click(label);
        self.rig.type_text(text);
    }

    /// Until it shows the words, or has characters to play. Returns how many.
    #[track_caller]
    fn until(&mut self, words: &str) -> usize {
        let deadline = Instant::now() + Duration::from_secs(60);
        loop {
            if let Some(muster) = self.screen.borrow_mut().update() {
                return muster.recruits.len();
            }
            if self.rig.shows(words) {
                return 0;
            }
            assert!(Instant::now() < deadline, "{:?}", self.rig.labels());
            std::thread::sleep(Duration::from_millis(20));
        }
    }
}

#[test]
fn a_newcomer_adds_a_server_sees_that_it_is_up_and_logs_in() {
    let (remote, mut start) = (Remote::start(), Start::open());
    start.rig.picture("start-empty");
    start.rig.click("Add a server");
    start.fill("Name", "Home Town");
    start.rig.click("Save");
    assert!(start.rig.shows("The address is empty"));
    start.fill("Address", &remote.server.address().to_string());
    start.fill("Game files", &format!("\"{}\" ", remote.files.path().display()));
    start.rig.click("Browse");
    start.rig.picture("start-editor");
    start.rig.click("Save");
    start.until("Accounts");
    start.until("Up");

    start.fill("Account name", "ash");
    start.rig.click("Play");
    assert_eq!(start.until("Type the password of ash"), 0);
    start.fill("Password", "hunter2");
    assert!(!start.rig.shows("hunter"));
    start.rig.picture("start-login");
    start.rig.key(KeyCode::Enter);
    assert_eq!(start.until("never"), 1);
    let saved = std::fs::read_to_string(start.rig.folder.path().join("servers.toml")).unwrap();
    assert!(saved.contains("Home Town") && !saved.contains("hunter"));
}

#[test]
fn an_imported_server_of_another_kind_is_explained_and_opens_only_web_links() {
    let mut start = Start::open();
    start.rig.click("Import a list");
    start.fill("From", data("Servers.xml").to_str().unwrap());
    start.rig.click("Import");
    start.until("Servers imported: 3");
    start.rig.click("Old Style");
    assert!(start.rig.shows("plays only on ACE") && !start.rig.shows("file:") && !start.rig.shows("Accounts"));
    start.rig.picture("start-imported");
    start.rig.click("Remove");
    start.rig.click("Remove it");
    start.until("Old Style is removed");
    assert!(!start.rig.labels().contains(&"Old Style".to_owned()));
}

#[test]
fn a_tell_to_a_character_out_of_view_shows_in_the_strip_and_a_click_goes_to_it() {
    let (mut rig, mut other, mut strip) = (Rig::in_world(), Harness::in_world(), Strip::default());
    let (sender, target, kind) = (other.player(), other.player(), ChatKind::TELL);
    other.event(ChatEvent::Tell { text: "buffs?".into(), sender_name: "Ash".into(), sender, target, kind, flags: 0 });
    for event in &other.events {
        if let Event::Chat(line) = event {
            strip.hear(1, line, false);
        }
    }
    let chosen = Rc::new(RefCell::new(None));
    let choice = chosen.clone();
    rig.host = Box::new(move |desk| {
        let cards = [
            Card { name: "Ann", game: Some(&other.game), status: None },
            Card { name: "Bea", game: Some(&other.game), status: None },
            Card { name: "Cat", game: None, status: Some("Reconnecting in 4 s".into()) },
        ];
        strip.show(desk, &cards, 0).into_iter().for_each(|member| *choice.borrow_mut() = Some(member));
    });
    assert!(rig.shows("Bea (1)") && rig.shows("Reconnecting in 4 s"));
    rig.picture("party");
    rig.click("Ash to Bea: buffs?");
    assert_eq!(*chosen.borrow(), Some(1));
    rig.take_commands();
    rig.click("Follow me");
    assert_eq!(rig.take_commands(), [Command::Type("/followme".into())]);
    rig.click("Inbox");
    assert!(!rig.shows("Bea (1)"));
}

#[test]
fn a_large_party_lays_out_only_the_cards_in_sight_and_scrolls_to_the_last() {
    let (mut rig, mut strip) = (Rig::in_world(), Strip::default());
    let names: Vec<_> = (0..100).map(|number| format!("Bot {number}")).collect();
    rig.host = Box::new(move |desk| {
        let cards: Vec<_> = names.iter().map(|name| Card { name, game: None, status: None }).collect();
        strip.show(desk, &cards, 0);
    });
    let cards = |rig: &mut Rig| rig.labels().iter().filter(|label| label.starts_with("Bot ")).count();
    assert!((7..12).contains(&cards(&mut rig)));
    let middle = rig.rect("Bot 3").center();
    rig.scroll(middle, 2000.0);
    assert!((7..12).contains(&cards(&mut rig)) && !rig.shows("Bot 3"), "{:?}", rig.labels());
    rig.scroll(middle, 2000.0);
    assert!(rig.shows("Bot 99"));
}
