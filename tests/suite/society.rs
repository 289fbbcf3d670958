//! Fellowship, allegiance, friends and housing, against a server played by hand.

use acdream::codec::ObjectId;
use acdream::game::society::{Ownership, Wait};
use acdream::game::{Event, items};
use acdream::protocol::*;
use acdream::space::CellId;
use glam::Vec3;
use serde_json::json;
use strum::IntoEnumIterator;

use crate::chat::{WREN, assert_lines, take_said};
use crate::harness::Harness;
use crate::stuck::{self, Case};

pub const ASH: ObjectId = ObjectId(0x5000_0088);
pub const QUEEN: ObjectId = ObjectId(0x5000_0099);
pub const SIGN: ObjectId = ObjectId(0x7A9B_4321);

pub fn meet(harness: &mut Harness, id: ObjectId, name: &str) {
    let weenie = WeenieDescription { name: name.into(), item_type: ItemType::CREATURE, ..Default::default() };
    harness.create(id, weenie, Some(Vec3::X * 2.0));
}

pub fn fellow(name: &str, health: u32) -> Fellow {
    let name = name.into();
    Fellow {
        name,
        level: 42,
        health,
        max_health: 210,
        stamina: 150,
        max_stamina: 320,
        mana: 95,
        max_mana: 130,
        ..Default::default()
    }
}

/// The player is one of them, besides these.
pub fn fellowship(harness: &mut Harness, leader: ObjectId, others: &[(ObjectId, &str)]) {
    let me = (harness.player(), "Alpha");
    let fellows = others.iter().chain([&me]).map(|&(id, name)| (id, fellow(name, 180))).collect();
    let name = "Night Watch".into();
    let all = Fellowship { fellows, name, leader, shares_experience: true, shares_evenly: true, ..Default::default() };
    harness.event(FellowshipEvent::FellowshipFullUpdate { fellowship: Some(all.into()) });
}

/// The Queen is the monarch, Wren the player's patron, and Ash their vassal.
pub fn allegiance(harness: &mut Harness) {
    let member = |id, name: &str, rank, online| Member {
        id,
        name: name.into(),
        rank,
        online,
        level: Some(u32::from(rank) * 30),
        ..Default::default()
    };
    let me = harness.player();
    let allegiance = Allegiance {
        size: 57,
        followers: 1,
        name: "The Long Table".into(),
        monarch: Some(member(QUEEN, "Queen", 6, false)),
        members: vec![
            (QUEEN, member(WREN, "Wren", 3, true)),
            (WREN, member(me, "Alpha", 2, true)),
            (me, member(ASH, "Ash", 1, false)),
        ],
        officers: [(WREN, Office::SENESCHAL)].into_iter().collect(),
        ..Default::default()
    };
    harness.event(AllegianceEvent::AllegianceUpdate { rank: 2, allegiance: allegiance.into() });
}

pub fn friends(harness: &mut Harness, change: FriendsChange, list: &[(ObjectId, &str, bool)]) {
    let friends = list.iter().map(|&(id, name, online)| Friend { id, name: name.into(), online, ..Default::default() });
    harness.event(SocialEvent::FriendsListUpdate { friends: friends.collect(), change });
}

fn charge(class: u32, name: &str, due: u32, paid: u32) -> Payment {
    Payment { class, name: name.into(), plural_name: format!("{name}s").into(), due, paid }
}

pub fn read_sign(harness: &mut Harness, owner: ObjectId) {
    harness.create(SIGN, WeenieDescription { name: "Cottage".into(), ..Default::default() }, Some(Vec3::Y));
    let house = HouseProfile {
        owner,
        owner_name: "Alpha".into(),
        flags: 1,
        levels: [20, -1],
        ranks: [-1, -1],
        kind: HouseKind::COTTAGE,
        price: vec![charge(273, "Pyreal", 1000, 0), charge(55, "Writ", 1, 0)].into(),
        rent: vec![charge(273, "Pyreal", 300, 100)].into(),
        ..Default::default()
    };
    harness.event(HouseEvent::HouseProfile { crystal: SIGN, house: house.into() });
}

pub fn own_house(harness: &mut Harness, kind: HouseKind) {
    let (rent, position) =
        (vec![charge(273, "Pyreal", 300, 100)].into(), harness.game.entities().player().unwrap().position().unwrap());
    let house = OwnHouse { bought_at: 1, period_start: 1_700_000_000, kind, rent, position, ..Default::default() };
    harness.event(HouseEvent::HouseData(house.into()));
}

pub fn guest_list(harness: &mut Harness) {
    let guest = |name: &str, may_use_storage| Guest { name: name.into(), may_use_storage };
    let guests = [(WREN, guest("Wren", true)), (ASH, guest("Ash", false))].into_iter().collect();
    harness.event(HouseEvent::UpdateHar { version: 2, access: 2, monarch: QUEEN, guests, roommates: List::default() });
}

/// Puts a stack, whose id ends in `number`, into the main pack.
pub fn carry(harness: &mut Harness, number: u32, class: u32, count: u16, note_value: Option<u32>) {
    let item_type = if note_value.is_some() { ItemType::TRADE_NOTE } else { ItemType::empty() };
    let (container, stack_size) = (Some(harness.player()), Some(count));
    let weenie = WeenieDescription { class, container, stack_size, item_type, value: note_value, ..Default::default() };
    harness.create(ObjectId(0x8000_1000 + number), weenie, None);
}

fn answer(harness: &mut Harness, line: &str, yes: bool) -> (String, Vec<String>) {
    harness.sent.clear();
    harness.type_line(line);
    let question = harness.last_line().to_owned();
    assert!(take_said(harness).is_empty(), "{line} did not ask first");
    harness.command(items::Command::Answer(yes));
    (question, take_said(harness))
}

#[test]
fn no_wait_of_society_can_stick() {
    fn refuse(harness: &mut Harness, number: u32) {
        harness.event(ChatEvent::WeenieError { error: WeenieError(number) });
    }
    let owns: fn(&Harness) -> bool = |harness| matches!(harness.game.society().housing().house, Ownership::Owned(_));
    for wait in Wait::iter() {
        let case = match wait {
            Wait::Fellowship => Case {
                begin: |harness| harness.type_line("/fellowship form Night Watch"),
                grant: |harness| fellowship(harness, WREN, &[]),
                refuse: |harness| refuse(harness, 0x58B),
                succeeded: |harness| harness.game.society().fellowship().is_some(),
            },
            Wait::Payment => Case {
                begin: |harness| {
                    [(1, 273), (2, 55)]
                        .into_iter()
                        .for_each(|(number, class)| carry(harness, number, class, 1000, None));
                    read_sign(harness, ObjectId::NONE);
                    answer(harness, "/house buy", true);
                },
                grant: |harness| {
                    own_house(harness, HouseKind::COTTAGE);
                    read_sign(harness, WREN);
                },
                refuse: |harness| refuse(harness, 0x488),
                succeeded: owns,
            },
            Wait::House => Case {
                begin: |harness| harness.type_line("/house"),
                grant: |harness| own_house(harness, HouseKind::VILLA),
                refuse: |harness| harness.event(HouseEvent::HouseStatus { error: WeenieError(2) }),
                succeeded: owns,
            },
            Wait::Guests => Case {
                begin: |harness| harness.type_line("/house guest list"),
                grant: guest_list,
                refuse: |harness| refuse(harness, 0x47F),
                succeeded: |harness| harness.game.society().housing().guests.is_some(),
            },
        };
        stuck::check(wait, &case);
    }
}

#[test]
fn a_fellowship_is_what_the_server_last_said() {
    let mut harness = Harness::in_world();
    let me = harness.player();
    harness.sent.clear();
    fellowship(&mut harness, WREN, &[(WREN, "Wren")]);
    assert_eq!(take_said(&mut harness), ["FellowshipUpdateRequest true"]);
    let update = |player, name, health| FellowshipEvent::FellowshipUpdateFellow {
        player,
        fellow: fellow(name, health),
        change: FellowChange::VITALS,
    };
    harness.event(update(ASH, "Ash", 180));
    assert_eq!(harness.last_line(), "Ash has joined the fellowship.");
    harness.events.clear();
    harness.event(update(WREN, "Wren", 7));
    assert_eq!(harness.events, []);
    let gauge = |current, maximum| json!({ "current": current, "maximum": maximum });
    assert_eq!(
        harness.query("fellowship")["fellows"][2],
        json!({ "id": WREN, "name": "Wren", "level": 42, "health": gauge(7, 210), "stamina": gauge(150, 320), "mana": gauge(95, 130) })
    );
    harness.event(FellowshipEvent::FellowshipQuit { player: ASH });
    let society = harness.game.society();
    assert!(society.fellows().eq([me, WREN]) && society.is_leader(WREN) && !society.is_leader(me));

    for end in [FellowshipEvent::FellowshipDismiss { player: me }, FellowshipEvent::FellowshipDisband] {
        fellowship(&mut harness, WREN, &[(WREN, "Wren")]);
        harness.event(end);
        assert!(matches!(harness.events.last(), Some(Event::Society(_))));
        harness.event(update(WREN, "Wren", 8));
        assert_eq!(harness.query("fellowship"), json!(null));
    }
}

#[test]
fn even_shares_are_the_servers() {
    let mut harness = Harness::in_world();
    let others: Vec<_> = (1..9).map(|n| (ObjectId(0x5000_1000 + n), "Fellow")).collect();
    for (share, count) in [0.75, 0.6, 0.55, 0.5, 0.45, 0.4, 0.35, 0.3].into_iter().zip(1..) {
        fellowship(&mut harness, WREN, &others[..count]);
        assert!(harness.game.society().fellowship().unwrap().sharing().contains(&format!(" {:.0}%", share * 100.0)));
    }
}

#[test]
fn fellowship_commands_need_the_right_standing() {
    let mut harness = Harness::in_world();
    meet(&mut harness, ASH, "Ash");
    let form = "FellowshipCreate Night Watch true";
    assert_lines(
        &mut harness,
        &[("/fellowship leave", ""), ("/fellowship form", ""), ("/fellowship FORM Night Watch", form)],
    );
    harness.type_line("/fellowship form Night Watch");
    assert!(take_said(&mut harness).is_empty(), "a second would replace the first on the server");
    fellowship(&mut harness, WREN, &[(WREN, "Wren")]);
    let as_fellow =
        ["recruit Ash", "disband", "leader Wren", "form Another", "leave now"].map(|it| format!("/fellowship {it}"));
    assert_lines(&mut harness, &as_fellow.each_ref().map(|line| (&**line, "")));
    let me = harness.player();
    fellowship(&mut harness, me, &[(WREN, "Wren")]);
    assert_lines(
        &mut harness,
        &[
            ("/fellowship recruit ash", "FellowshipRecruit 0x50000088"),
            ("/fellowship recruit Test Door", ""),
            ("/fellowship dismiss wren", "FellowshipDismiss 0x50000077"),
            ("/fellowship dismiss Alpha", ""),
            ("/fellowship leader 0x50000077", "FellowshipAssignNewLeader 0x50000077"),
            ("/fellowship open", "FellowshipChangeOpenness true"),
            ("/fellowship leave", "FellowshipQuit false"),
            ("/fellowship disband", "FellowshipQuit true"),
            ("/fellowship requests on", "SetSingleCharacterOption 2 false"),
        ],
    );
}

#[test]
fn the_allegiance_is_seen_from_the_players_place() {
    let mut harness = Harness::in_world();
    meet(&mut harness, WREN, "Wren");
    assert_lines(
        &mut harness,
        &[("/allegiance swear Wren", "SwearAllegiance 0x50000077"), ("/allegiance break Wren", "")],
    );
    allegiance(&mut harness);
    harness.event(AllegianceEvent::AllegianceLoginNotification { player: ASH, online: true });
    assert_eq!(harness.last_line(), "Your vassal Ash has come online.");
    let seen = harness.query("allegiance");
    let facts =
        [&seen["monarch"]["name"], &seen["patron"]["office"], &seen["member"]["rank"], &seen["vassals"][0]["online"]];
    assert_eq!(json!(facts), json!(["Queen", "seneschal", 2, true]));

    for (id, monarch, is_ally) in
        [(0x5000_2001, Some(QUEEN), true), (0x5000_2002, Some(ASH), false), (0x5000_2003, None, false)]
    {
        harness.create(ObjectId(id), WeenieDescription { monarch, ..Default::default() }, Some(Vec3::Y));
        assert_eq!(harness.game.society().is_ally(harness.game.entities().get(ObjectId(id)).unwrap()), is_ally);
    }
    assert_lines(&mut harness, &[("/allegiance swear Wren", ""), ("/allegiance break Queen", "")]);
    assert!(answer(&mut harness, "/allegiance break Wren", false).1.is_empty());
    assert_eq!(answer(&mut harness, "/allegiance break ash", true).1, ["BreakAllegiance 0x50000088"]);
    harness.event(AllegianceEvent::AllegianceUpdate { rank: 0, allegiance: Box::default() });
    assert_eq!(harness.query("allegiance"), json!(null));
}

#[test]
fn each_word_of_allegiance_and_house_sends_its_message() {
    let table = "
        /motd = QueryMotd
        /motd set Be kind = SetMotd Be kind
        /allegiance motd clear = ClearMotd
        /allegiance motd claer =
        /allegiance info Old Ash = AllegianceInfoRequest Old Ash
        /allegiance br hi = channel 0x2000000: hi
        /allegiance name = QueryAllegianceName
        /allegiance name set Oak = SetAllegianceName Oak
        /allegiance name set =
        /allegiance name clear = ClearAllegianceName
        /allegiance officer = ListAllegianceOfficers
        /allegiance officer add 2 Old Ash = SetAllegianceOfficer Old Ash SENESCHAL
        /allegiance officer add Ash =
        /allegiance officer remove Ash = RemoveAllegianceOfficer Ash
        /allegiance officer clear = ClearAllegianceOfficers
        /allegiance title list = ListAllegianceOfficerTitles
        /allegiance title set castellan Keeper = SetAllegianceOfficerTitle CASTELLAN Keeper
        /allegiance title clear = ClearAllegianceOfficerTitles
        /allegiance boot Ash = BreakAllegianceBoot Ash false
        /allegiance boot -account Ash = BreakAllegianceBoot Ash true
        /allegiance ban list = ListAllegianceBans
        /allegiance ban add Ash = AddAllegianceBan Ash
        /allegiance ban remove Ash = RemoveAllegianceBan Ash
        /allegiance chat off = SetSingleCharacterOption 27 false
        /allegiance chat kick Ash , rude = AllegianceChatBoot Ash rude
        /allegiance chat gag Ash = AllegianceChatGag Ash true
        /allegiance chat ungag Ash = AllegianceChatGag Ash false
        /allegiance lock = DoAllegianceLockAction CHECK
        /allegiance lock on = DoAllegianceLockAction LOCK
        /allegiance lock off = DoAllegianceLockAction UNLOCK
        /allegiance lock toggle = DoAllegianceLockAction TOGGLE
        /allegiance lock bypass = DoAllegianceLockAction LIST_APPROVED
        /allegiance lock bypass Ash = SetAllegianceApprovedVassal Ash
        /allegiance lock bypass clear = DoAllegianceLockAction CLEAR_APPROVED
        /allegiance house = DoAllegianceHouseAction CHECK
        /allegiance house guest open = DoAllegianceHouseAction OPEN_TO_GUESTS
        /allegiance house guest close = DoAllegianceHouseAction CLOSE_TO_GUESTS
        /allegiance house storage open = DoAllegianceHouseAction OPEN_STORAGE
        /allegiance house storage close = DoAllegianceHouseAction CLOSE_STORAGE
        /hslist Villas = ListAvailableHouses VILLA
        /house available apartment = ListAvailableHouses APARTMENT
        /hslist house =
        /house buy =
        /house open = SetOpenHouseStatus true
        /house close = SetOpenHouseStatus false
        /house hooks off = SetHooksVisibility false
        /house boot Ash = BootSpecificHouseGuest Ash
        /house boot -all = BootEveryone
        /house guest add Old Ash = AddPermanentGuest Old Ash
        /house guest remove Ash = RemovePermanentGuest Ash
        /house guest remove_all = RemoveAllPermanentGuests
        /house guest add_allegiance = ModifyAllegianceGuestPermission true
        /house guest remove_allegiance = ModifyAllegianceGuestPermission false
        /house storage add Ash = ChangeStoragePermission Ash true
        /house storage remove Ash = ChangeStoragePermission Ash false
        /house storage add -all = AddAllStoragePermission
        /house storage remove_all = RemoveAllStoragePermission
        /house storage add_allegiance = ModifyAllegianceStoragePermission true
        /house storage remove_allegiance = ModifyAllegianceStoragePermission false";
    let rows = table.lines().filter_map(|row| row.split_once('=')).map(|(line, sent)| (line.trim(), sent.trim()));
    assert_lines(&mut Harness::in_world(), &Vec::from_iter(rows));
}

#[test]
fn friends_change_when_the_server_says() {
    let mut harness = Harness::in_world();
    friends(&mut harness, FriendsChange::WHOLE_LIST, &[(WREN, "Wren", false), (QUEEN, "Queen", false)]);
    friends(&mut harness, FriendsChange::ADDED, &[(ASH, "Ash", false)]);
    friends(&mut harness, FriendsChange::STATUS, &[(WREN, "Wren", true)]);
    friends(&mut harness, FriendsChange::REMOVED, &[(QUEEN, "Queen", false)]);
    let table = [("/friends add Old Yew", "AddFriend Old Yew"), ("/friends remove ash", "RemoveFriend 0x50000088")];
    assert_lines(&mut harness, &table);
    assert_lines(&mut harness, &[("/friends remove Queen", ""), ("tell Ash, secret", "")]);
    assert_eq!(
        answer(&mut harness, "/friends remove -all", true).1,
        ["RemoveFriend 0x50000077", "RemoveFriend 0x50000088"]
    );
    harness.type_line("/friends");
    assert_eq!(harness.last_line(), "Friends: Wren (online), Ash.");
}

#[test]
fn a_house_is_paid_for_with_coins_then_the_smallest_notes_and_only_after_a_yes() {
    let mut harness = Harness::in_world();
    let recorded_coins = ObjectId(0x8000_0003);
    harness.delete(recorded_coins);
    read_sign(&mut harness, ObjectId::NONE);
    assert_eq!(harness.last_line(), "This cottage is for sale for 1,000 Pyreals and 1 Writ.");
    for (number, class, count, note) in
        [(3, 273, 400, None), (1, 9, 1, Some(5000)), (2, 8, 3, Some(750)), (4, 77, 9, None)]
    {
        carry(&mut harness, number, class, count, note);
    }
    assert_lines(&mut harness, &[("/house pay", ""), ("/house buy", "")]);
    assert_eq!(harness.last_line(), "You need 1 more Writ in your packs.");
    carry(&mut harness, 5, 55, 1, None);
    assert!(answer(&mut harness, "/house buy", false).1.is_empty());
    let (question, sent) = answer(&mut harness, "/house buy", true);
    assert!(question.contains("give no change"), "{question}");
    assert_eq!(sent, ["BuyHouse 0x7A9B4321 [0x80001003,0x80001002,0x80001005]"]);
    assert!(answer(&mut harness, "/house buy", true).1.is_empty(), "it must not be paid for twice");

    read_sign(&mut harness, WREN);
    let (question, sent) = answer(&mut harness, "/house pay", true);
    assert!(question.contains("200 Pyreals") && !question.contains("change"), "{question}");
    assert_eq!(sent, ["RentHouse 0x7A9B4321 [0x80001003]"]);
    harness.delete(SIGN);
    assert_lines(&mut harness, &[("/house pay", "")]);
}

#[test]
fn a_house_tells_its_upkeep_and_guests_and_is_abandoned_only_after_a_yes() {
    let mut harness = Harness::in_world();
    for (kind, end) in [(HouseKind::APARTMENT, "12 February 2024"), (HouseKind::VILLA, "14 December 2023")] {
        harness.type_line("/house");
        own_house(&mut harness, kind);
        assert!(
            harness.last_line().ends_with(&format!("200 Pyreals is due by {end}, 22:13 UTC.")),
            "{}",
            harness.last_line()
        );
    }
    harness.type_line("/house guest");
    guest_list(&mut harness);
    assert_eq!(harness.last_line(), "Your guests: your allegiance, Ash, Wren (with storage).");
    assert_lines(&mut harness, &[("/house guest remove Ash", "RemovePermanentGuest Ash; RequestFullGuestList")]);
    assert!(answer(&mut harness, "/house abandon", false).1.is_empty());
    assert_eq!(answer(&mut harness, "/house abandon", true).1, ["AbandonHouse"]);
    assert_eq!(harness.query("house")["house"]["kind"], "villa");
    harness.event(HouseEvent::HouseStatus { error: WeenieError(2) });
    assert_eq!(harness.query("house"), json!({ "house": "none", "guests": null, "sign": null }));

    let places = vec![CellId(0xA9B4_0019), CellId(0x0163_0100)].into();
    harness.event(HouseEvent::AvailableHouses { kind: HouseKind::COTTAGE, places, total: 3 });
    assert_eq!(harness.last_line(), "For sale: 3 cottages; 42.0N, 33.5E.");
}
