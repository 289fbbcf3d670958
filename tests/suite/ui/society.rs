//! The fellowship, allegiance, friends and house windows: what each click sends.

use acdream::codec::ObjectId;
use acdream::game::{items, selection};
use acdream::protocol::*;
use winit::keyboard::KeyCode;

use super::Rig;
use crate::chat::{WREN, take_said};
use crate::society::{ASH, QUEEN, allegiance, carry, fellowship, friends, guest_list, meet, own_house, read_sign};

#[track_caller]
fn clicks(rig: &mut Rig, labels: &[&str]) -> Vec<String> {
    rig.settle();
    rig.sent.clear();
    labels.iter().for_each(|label| rig.click(label));
    take_said(rig)
}

#[track_caller]
fn fill_in(rig: &mut Rig, field: &str, text: &str) -> Vec<String> {
    clicks(rig, &[field]);
    rig.type_text(text);
    rig.key(KeyCode::Enter);
    take_said(rig)
}

/// The click must ask before it sends anything.
#[track_caller]
fn click_and_agree(rig: &mut Rig, label: &str) -> Vec<String> {
    assert!(clicks(rig, &[label]).is_empty());
    rig.command(items::Command::Answer(true));
    take_said(rig)
}

fn with_ash_selected(key: KeyCode) -> Rig {
    let mut rig = Rig::in_world();
    meet(&mut rig, ASH, "Ash");
    rig.command(selection::Command::Select(Some(ASH)));
    rig.key(key);
    rig
}

#[test]
fn the_fellowship_window_forms_recruits_and_leads() {
    let mut rig = with_ash_selected(KeyCode::F4);
    rig.picture("fellowship-none");
    assert_eq!(fill_in(&mut rig, "Its name", "Night Watch"), ["FellowshipCreate Night Watch true"]);
    let me = rig.player();
    let others = [(WREN, "Wren"), (QUEEN, "Isolde of the Far Northern Marches"), (ObjectId(0x5000_0100), "Old Yew")];
    fellowship(&mut rig, me, &others);
    assert!(clicks(&mut rig, &["Dismiss"]).is_empty() && rig.shows("180/210") && rig.shows("55%"));
    assert_eq!(clicks(&mut rig, &["Recruit Ash"]), ["FellowshipRecruit 0x50000088"]);
    assert_eq!(
        clicks(&mut rig, &["Wren", "Make leader", "Dismiss", "Anybody may recruit"]),
        ["FellowshipAssignNewLeader 0x50000077", "FellowshipDismiss 0x50000077", "FellowshipChangeOpenness true"]
    );
    rig.picture("fellowship");
    assert!(clicks(&mut rig, &["Disband", "No"]).is_empty());
    assert_eq!(clicks(&mut rig, &["Disband", "Yes"]), ["FellowshipQuit true"]);
    fellowship(&mut rig, WREN, &others);
    assert!(!rig.shows("Disband") && !rig.shows("Recruit"));
    assert_eq!(clicks(&mut rig, &["Leave"]), ["FellowshipQuit false"]);
}

#[test]
fn the_allegiance_window_swears_and_breaks() {
    let mut rig = with_ash_selected(KeyCode::F3);
    rig.settle();
    assert_eq!(take_said(&mut rig).iter().filter(|it| *it == "AllegianceUpdateRequest true").count(), 1);
    assert_eq!(clicks(&mut rig, &["Swear to Ash"]), ["SwearAllegiance 0x50000088"]);
    rig.picture("allegiance-none");
    allegiance(&mut rig);
    rig.picture("allegiance");
    assert!(rig.shows("Queen") && rig.shows("seneschal") && !rig.shows("Swear"));
    assert_eq!(click_and_agree(&mut rig, "Break"), ["BreakAllegiance 0x50000077"]);
    assert_eq!(clicks(&mut rig, &["Message of the day", "Officers"]), ["QueryMotd", "ListAllegianceOfficers"]);
    assert_eq!(fill_in(&mut rig, "A new message of the day", "Be kind"), ["SetMotd Be kind"]);
}

#[test]
fn the_friends_window_adds_removes_tells_and_unsquelches() {
    let mut rig = with_ash_selected(KeyCode::F4);
    rig.click("Friends");
    friends(&mut rig, FriendsChange::WHOLE_LIST, &[(ASH, "Ash", false), (WREN, "Wren", true), (QUEEN, "Queen", false)]);
    rig.picture("friends");
    assert_eq!(fill_in(&mut rig, "A player's name", "Old Yew"), ["AddFriend Old Yew"]);
    assert_eq!(clicks(&mut rig, &["Remove"]), ["RemoveFriend 0x50000077"]);
    assert_eq!(fill_in(&mut rig, "Wren", "hello"), ["to Wren: hello"]);

    let squelch = Squelch { kinds: vec![u32::MAX].into(), name: "Ash".into(), whole_account: true };
    let characters = [(ASH, squelch)].into_iter().collect();
    rig.event(SocialEvent::SetSquelchDb { accounts: Table::default(), characters, everyone: Box::default() });
    assert_eq!(clicks(&mut rig, &["Squelched", "Hear again"]), ["ModifyAccountSquelch false Ash"]);
    rig.picture("squelches");
}

#[test]
fn a_sign_opens_the_house_window_which_buys_shares_and_abandons() {
    let mut rig = Rig::in_world();
    read_sign(&mut rig, ObjectId::NONE);
    rig.event(HouseEvent::HouseStatus { error: WeenieError(2) });
    assert!(rig.shows("A buyer must be level 20 or more.") && rig.shows("you have 0"));
    rig.picture("house-for-sale");
    carry(&mut rig, 1, 55, 1, None);
    assert_eq!(click_and_agree(&mut rig, "Buy"), ["BuyHouse 0x7A9B4321 [0x80000003,0x80001001]"]);
    own_house(&mut rig, HouseKind::COTTAGE);
    guest_list(&mut rig);
    read_sign(&mut rig, WREN);
    rig.picture("house");
    assert_eq!(click_and_agree(&mut rig, "Pay the upkeep"), ["RentHouse 0x7A9B4321 [0x80000003]"]);
    rig.delete(crate::society::SIGN);
    for (label, expected) in [
        ("Everybody", "SetOpenHouseStatus true"),
        ("Your allegiance", "ModifyAllegianceGuestPermission false"),
        ("Storage", "ChangeStoragePermission Ash true"),
        ("Remove", "RemovePermanentGuest Ash"),
    ] {
        assert_eq!(clicks(&mut rig, &[label]), [expected, "RequestFullGuestList"]);
    }
    assert_eq!(click_and_agree(&mut rig, "Abandon"), ["AbandonHouse"]);
}
