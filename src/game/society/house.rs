//! The player's own house and guests, and what is known of houses for sale.

use serde::Serialize;

use super::payment::{Charge, in_words};
use super::{Command, Event, Wait};
use crate::codec::ObjectId;
use crate::game::radar::Coordinates;
use crate::game::{Game, Line, Outbox, items};
use crate::protocol::{self, HouseAction, HouseEvent, HouseKind, HouseProfile, OwnHouse};

const DAY: i64 = 24 * 60 * 60;

/// The most places that a list of houses for sale spells out in chat.
const PLACES_SHOWN: usize = 60;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, strum::Display, strum::EnumString)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
pub enum SortOfHouse {
    Cottage = 1,
    Villa,
    Mansion,
    Apartment,
    /// One of a custom server's own.
    House = 0,
}

impl From<HouseKind> for SortOfHouse {
    fn from(kind: HouseKind) -> Self {
        kind.name().and_then(|name| name.parse().ok()).unwrap_or(Self::House)
    }
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct House {
    pub kind: SortOfHouse,
    /// An apartment has none.
    pub coordinates: Option<Coordinates>,
    /// In Unix time.
    pub bought_at: i64,
    pub period_ends_at: i64,
    /// For this period.
    pub upkeep: Vec<Charge>,
}

impl House {
    fn new(sent: &OwnHouse) -> Self {
        let kind = sent.kind.into();
        Self {
            kind,
            coordinates: Coordinates::of(&sent.position),
            bought_at: sent.bought_at.into(),
            period_ends_at: period_end(kind, sent.period_start),
            upkeep: Charge::all(&sent.rent, sent.rent_free),
        }
    }

    /// Whether the upkeep is paid and by when it must be, as a sentence.
    pub fn standing(&self) -> String {
        let end =
            jiff::Timestamp::from_second(self.period_ends_at).unwrap_or_default().strftime("%-d %B %Y, %H:%M UTC");
        match in_words(&self.upkeep) {
            Some(owed) => format!("Upkeep of {owed} is due by {end}."),
            None => format!("The upkeep is paid until {end}."),
        }
    }
}

fn period_end(kind: SortOfHouse, start: u32) -> i64 {
    i64::from(start) + DAY * if kind == SortOfHouse::Apartment { 90 } else { 30 }
}

impl std::fmt::Display for House {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let place = self.coordinates.map_or("indoors".into(), |coordinates| format!("at {coordinates}"));
        write!(f, "Your {} is {place}. {}", self.kind, self.standing())
    }
}

/// What the crystal outside a house says when it is used.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Sign {
    pub id: ObjectId,
    pub kind: SortOfHouse,
    pub owner: Option<String>,
    pub for_sale: bool,
    /// What a buyer must be, such as "level 20 or more".
    pub requirements: Vec<String>,
    pub price: Vec<Charge>,
    pub upkeep: Vec<Charge>,
}

impl Sign {
    fn new(id: ObjectId, sent: &HouseProfile) -> Self {
        let ([least_level, most_level], [least_rank, most_rank]) = (sent.levels, sent.ranks);
        let limits = [
            (least_level > 0, format!("level {least_level} or more")),
            (most_level > 0, format!("level {most_level} or less")),
            (least_rank > 0, format!("allegiance rank {least_rank} or more")),
            (most_rank > 0, format!("allegiance rank {most_rank} or less")),
            (sent.flags & 2 != 0, "a monarch".to_owned()),
        ];
        let owner = (sent.owner != ObjectId::NONE).then(|| sent.owner_name.to_string());
        Self {
            id,
            kind: sent.kind.into(),
            for_sale: owner.is_none() && sent.flags & 1 != 0,
            owner,
            requirements: limits.into_iter().filter_map(|(applies, words)| applies.then_some(words)).collect(),
            price: Charge::all(&sent.price, false),
            upkeep: Charge::all(&sent.rent, sent.rent_free),
        }
    }
}

impl std::fmt::Display for Sign {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let owed = |charges| in_words(charges).unwrap_or_else(|| "nothing".into());
        match &self.owner {
            Some(owner) => write!(f, "This {} is {owner}'s. Upkeep owed: {}.", self.kind, owed(&self.upkeep)),
            None if self.for_sale => write!(f, "This {} is for sale for {}.", self.kind, owed(&self.price)),
            None => write!(f, "This {} is not for sale.", self.kind),
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Guest {
    pub name: String,
    pub storage: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Guests {
    pub open_to_all: bool,
    pub allegiance: bool,
    pub allegiance_storage: bool,
    /// By name.
    pub guests: Vec<Guest>,
}

impl Guests {
    fn new(access: u32, sent: &protocol::Table<ObjectId, protocol::Guest>) -> Self {
        let guest = |(_, it): &(_, protocol::Guest)| Guest { name: it.name.to_string(), storage: it.may_use_storage };
        let mut guests: Vec<_> = sent.iter().map(guest).collect();
        guests.sort_by(|a, b| a.name.cmp(&b.name));
        Self { open_to_all: access & 1 != 0, allegiance: access & 6 != 0, allegiance_storage: access & 4 != 0, guests }
    }
}

impl std::fmt::Display for Guests {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let groups =
            [("everybody", self.open_to_all, false), ("your allegiance", self.allegiance, self.allegiance_storage)];
        let groups = groups.into_iter().filter_map(|(name, is_let_in, storage)| is_let_in.then_some((name, storage)));
        let all = groups.chain(self.guests.iter().map(|guest| (&*guest.name, guest.storage)));
        let names: Vec<_> =
            all.map(|(name, storage)| [name, if storage { " (with storage)" } else { "" }].concat()).collect();
        write!(f, "Your guests: {}.", if names.is_empty() { "none".into() } else { names.join(", ") })
    }
}

/// The houses of one kind that are for sale.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Listing {
    pub kind: SortOfHouse,
    pub total: u32,
    /// Those that are outdoors.
    pub places: Vec<Coordinates>,
}

impl std::fmt::Display for Listing {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "For sale: {} {}{}", self.total, self.kind, if self.total == 1 { "" } else { "s" })?;
        self.places.iter().take(PLACES_SHOWN).try_for_each(|place| write!(f, "; {place}"))?;
        f.write_str(if self.places.len() > PLACES_SHOWN { "; and more." } else { "." })
    }
}

#[derive(Debug, Default, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Ownership {
    /// The server has not been asked.
    #[default]
    Unknown,
    None,
    #[serde(untagged)]
    Owned(Box<House>),
}

#[derive(Debug, Default, Serialize)]
pub struct Housing {
    pub house: Ownership,
    pub guests: Option<Guests>,
    /// The last that was used, while it is near.
    pub sign: Option<Box<Sign>>,
    /// It rises each time that a sign answers, so that a panel can open.
    #[serde(skip)]
    pub signs_read: u32,
}

impl Housing {
    pub(super) fn hear(&mut self, event: &HouseEvent, outbox: &mut Outbox) {
        match (event, &mut self.house) {
            (HouseEvent::HouseData(sent), _) => self.own(Some(House::new(sent)), outbox),
            (HouseEvent::HouseStatus { .. }, _) => self.own(None, outbox),
            (HouseEvent::UpdateRentTime { period_start }, Ownership::Owned(house)) => {
                house.period_ends_at = period_end(house.kind, *period_start);
                house.upkeep.iter_mut().for_each(|charge| charge.paid = 0);
                outbox.emit(Event::House { house: Some(house.clone()) });
            }
            (HouseEvent::UpdateRentPayment { rent }, Ownership::Owned(house)) => {
                house.upkeep = Charge::all(rent, false);
                outbox.emit(Event::House { house: Some(house.clone()) });
            }
            (HouseEvent::HouseProfile { crystal, house }, _) => self.read(Sign::new(*crystal, house), outbox),
            (HouseEvent::HouseTransaction { error }, _) => {
                outbox.answered(Wait::Payment);
                outbox.show(Line::of_error(*error, ""));
            }
            (HouseEvent::UpdateHar { access, guests, .. }, _) => {
                let guests = self.guests.insert(Guests::new(*access, guests));
                show_if_asked(Wait::Guests, &*guests, outbox);
                outbox.emit(Event::HouseGuests(guests.clone()));
            }
            (HouseEvent::AvailableHouses { kind, places, total }, _) => {
                let places = places.iter().filter_map(|&cell| Coordinates::of_cell(cell)).collect();
                let listing = Listing { kind: (*kind).into(), total: *total, places };
                outbox.show(Line::system(&listing.to_string()));
                outbox.emit(Event::HousesForSale(listing));
            }
            _ => {}
        }
    }

    fn own(&mut self, house: Option<House>, outbox: &mut Outbox) {
        let house = house.map(Box::new);
        show_if_asked(Wait::House, house.as_ref().map_or("You own no house.".into(), ToString::to_string), outbox);
        match house {
            Some(_) => outbox.act(HouseAction::RequestFullGuestList),
            None => self.guests = None,
        }
        // A house that has just been given up is no longer as its sign said.
        if house.is_none() && matches!(self.house, Ownership::Owned(_)) {
            self.sign = None;
        }
        self.house = house.clone().map_or(Ownership::None, Ownership::Owned);
        outbox.emit(Event::House { house });
    }

    fn read(&mut self, sign: Sign, outbox: &mut Outbox) {
        outbox.answered(Wait::Payment);
        outbox.show(Line::system(&sign.to_string()));
        outbox.emit(Event::HouseSign(self.sign.insert(Box::new(sign)).clone()));
        self.signs_read = self.signs_read.wrapping_add(1);
    }
}

/// What a panel asked for goes unremarked in chat.
fn show_if_asked(wait: Wait, text: impl ToString, outbox: &mut Outbox) {
    if outbox.answered(wait).is_some() {
        outbox.show(Line::system(&text.to_string()));
    }
}

pub(super) fn ask_to_abandon(game: &mut Game) {
    let question = "Abandon your house? Whatever is on its hooks and in its chests is lost, and nothing is refunded.";
    items::ask_first(game, question, Command::AbandonHouseNow);
}
