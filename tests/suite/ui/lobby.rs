//! The panels of `ui::lobby`.

use acdream::codec::ObjectId;
use acdream::game::Stage;
use acdream::protocol::*;
use egui::vec2;
use winit::keyboard::KeyCode;

use super::Rig;
use crate::harness::Harness;
use crate::sheet::{in_lobby, list_with_deleted, refuse_creation, requested};

const NAMES: [&str; 3] = ["Ash of the Vale", "Bay", "Cob"];

#[test]
fn the_list_enters_deletes_after_asking_and_restores() {
    let mut rig = Rig::new(in_lobby(&NAMES));
    rig.click("Bay");
    for (answer, sent) in [("No", &[][..]), ("Yes", &["CharacterDelete"])] {
        rig.click("Delete");
        assert!(rig.shows("Delete Bay and"));
        rig.click(answer);
        assert_eq!(rig.take_sent(), sent);
    }
    assert!(rig.shows("Waiting for the server to delete the character"));
    rig.receive(list_with_deleted(&NAMES, 1));
    rig.picture("lobby-list");
    rig.click("Restore");
    assert_eq!(rig.take_sent(), ["CharacterRestore"]);
    rig.wait(30.0);
    assert!(rig.shows("The server did not restore the character."));

    rig.double_click("Cob");
    rig.receive(LoginMessage::EnterWorldServerReady);
    let entry = CharacterRequest::EnterWorld { character: ObjectId(3), account: "lower".into() };
    assert_eq!(rig.sent.last(), Some(&entry.into()));
    rig.picture("lobby-waiting");
}

#[test]
fn a_wait_says_what_it_awaits_and_can_be_left() {
    let mut rig = Rig::new(Harness::new(None, true));
    assert!(rig.shows("Waiting for the server to send the character list"));
    rig.click("Disconnect");
    assert_eq!(rig.game.stage(), Stage::Over);
}

#[test]
fn the_form_sends_what_was_chosen_and_keeps_it_when_the_name_is_refused() {
    let mut rig = Rig::new(in_lobby(&[]));
    assert!(rig.shows("check its spelling"));
    rig.picture("lobby-empty");
    let pages = [
        ("origin", &["New character", "Highlander", "Female", "Warden", "Lake", "Create"][..]),
        ("face", &["Face", "Previous Hair", "Next Nose"]),
        ("clothes", &["Clothes", "Next Headgear", "Next Shirt Dye"]),
        ("skills", &["Skills", "Healing Untrained", "Arcane Lore Specialized"]),
        ("attributes", &["Attributes"]),
    ];
    for (name, clicks) in pages {
        clicks.iter().for_each(|&label| rig.click(label));
        rig.picture(&format!("lobby-{name}"));
    }
    assert!(rig.sent.is_empty() && rig.shows("Give the character a name"));
    // Strength gives up 90 points, and Focus can take no more than those.
    for (slider, share) in [("Strength points", 0.0), ("Focus points", 1.0), ("Self points", 1.0)] {
        let rect = rig.rect(slider);
        rig.click(rect.left_center() + vec2(1.0 + share * (rect.width() - 2.0), 0.0));
    }
    rig.click("Name");
    rig.type_text("wren");
    rig.click("Create");
    let first = requested(&mut rig);
    assert_eq!(
        ([first.heritage, first.gender, first.template, first.start_area], &*first.name),
        ([3, 2, 1, 1], "wren")
    );
    assert_eq!(
        [first.looks.hair_style, first.looks.nose, first.looks.headgear.style, first.looks.shirt.colour],
        [2, 1, 0, 2]
    );
    assert_eq!((first.attributes, first.skills[21].0, first.skills[14].0), ([10, 70, 90, 50, 100, 10], 1, 3));

    refuse_creation(&mut rig, Refusal::NAME_BANNED);
    assert!(rig.shows("does not allow the name"));
    rig.click("Name");
    rig.type_text("2");
    assert!(rig.shows("only letters"));
    rig.key(KeyCode::Backspace);
    ["Back", "New character", "Create"].into_iter().for_each(|label| rig.click(label));
    assert_eq!(requested(&mut rig), first);

    refuse_creation(&mut rig, Refusal::NAME_BANNED);
    ["Randomise", "Create"].into_iter().for_each(|label| rig.click(label));
    let random = requested(&mut rig);
    assert!(random.name == first.name && random.looks != first.looks);
}
