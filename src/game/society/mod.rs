//! Fellowship, allegiance, friends and housing.

mod allegiance;
mod allegiance_verbs;
mod family;
mod fellowship;
mod friends;
mod house;
mod house_verbs;
mod payment;

use serde::{Deserialize, Serialize};
use serde_json::json;

pub use allegiance::{Allegiance, Member};
pub use fellowship::{Fellow, Fellowship, FellowshipCommand};
pub use friends::Friend;
pub use house::{Guest, Guests, House, Housing, Listing, Ownership, Sign, SortOfHouse};
pub use payment::{Bill, Charge};

use super::verb::verb;
use super::{Game, Line, News, Outcome, Query, Terms, Verb};
use crate::codec::ObjectId;
use crate::entity::EntityView;
use crate::protocol::{AllegianceAction, ChatEvent, GameEvent, HouseAction, SocialEvent, WeenieError};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Command {
    Fellowship(FellowshipCommand),
    Swear(ObjectId),
    /// With the patron or a vassal. It asks first.
    Break(ObjectId),
    BreakNow(ObjectId),
    Unfriend(ObjectId),
    UnfriendAll,
    /// At the sign that was last used. It asks first.
    Pay(Bill),
    PayNow {
        sign: ObjectId,
        bill: Bill,
    },
    /// It asks first.
    AbandonHouse,
    AbandonHouseNow,
    /// The server tells of these only when it is asked.
    RefreshAllegiance,
    RefreshHouse,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum Event {
    /// Not sent for a change of vitals alone.
    Fellowship {
        fellowship: Option<Fellowship>,
    },
    Allegiance {
        allegiance: Option<Box<Allegiance>>,
    },
    /// Where another member stands.
    AllegianceMember {
        allegiance: Box<Allegiance>,
    },
    Friends {
        friends: Vec<Friend>,
    },
    House {
        house: Option<Box<House>>,
    },
    HouseSign(Box<Sign>),
    HouseGuests(Guests),
    HousesForSale(Listing),
}

/// An invitation and an oath are not among these: another player answers them, and nothing is held up meanwhile.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::EnumIter)]
pub enum Wait {
    Fellowship,
    Payment,
    House,
    Guests,
}

impl Wait {
    pub(super) fn terms(self) -> Terms {
        let awaited = match self {
            Self::Fellowship => "form the fellowship",
            Self::Payment => "take the payment",
            Self::House => "describe your house",
            Self::Guests => "list your guests",
        };
        Terms { awaited, seconds: 10 }
    }

    /// A refusal does not say what it refuses, so each wait knows its own by number.
    fn is_refused_by(self, WeenieError(number): WeenieError) -> bool {
        match self {
            _ if WeenieError(number) == WeenieError::ACTION_CANCELLED => true,
            Self::Fellowship => matches!(number, 0x41A | 0x41F | 0x58B),
            Self::Payment => matches!(number, 0x460..=0x462 | 0x488..=0x48C | 0x532),
            Self::House | Self::Guests => matches!(number, 0x47F | 0x564),
        }
    }
}

#[derive(Default)]
pub struct Society {
    fellowship: Option<Fellowship>,
    allegiance: Option<Box<Allegiance>>,
    friends: Vec<Friend>,
    housing: Housing,
}

impl Society {
    pub fn fellowship(&self) -> Option<&Fellowship> {
        self.fellowship.as_ref()
    }

    /// The player is one of them.
    pub fn fellows(&self) -> impl Iterator<Item = ObjectId> {
        self.fellowship.iter().flat_map(|fellowship| &fellowship.fellows).map(|fellow| fellow.id)
    }

    pub fn is_fellow(&self, player: ObjectId) -> bool {
        self.fellows().any(|fellow| fellow == player)
    }

    pub fn is_leader(&self, player: ObjectId) -> bool {
        self.fellowship.as_ref().is_some_and(|fellowship| fellowship.leader == player)
    }

    pub fn allegiance(&self) -> Option<&Allegiance> {
        self.allegiance.as_deref()
    }

    /// Whether they are in the player's allegiance.
    pub fn is_ally(&self, other: EntityView) -> bool {
        self.allegiance().is_some_and(|allegiance| {
            other.weenie().monarch == Some(allegiance.monarch.id) || allegiance.members().any(|it| it.id == other.id())
        })
    }

    /// Those online first, then by name.
    pub fn friends(&self) -> &[Friend] {
        &self.friends
    }

    pub fn housing(&self) -> &Housing {
        &self.housing
    }

    /// Everybody that the player has a tie to.
    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        let fellows = self.fellowship.iter().flat_map(|fellowship| &fellowship.fellows).map(|fellow| &*fellow.name);
        let allies = self.allegiance.iter().flat_map(|allegiance| allegiance.members()).map(|member| &*member.name);
        self.friends.iter().map(|friend| &*friend.name).chain(fellows).chain(allies)
    }
}

pub(super) const VERBS: &[Verb] = &[
    verb(
        &["fellowship"],
        "[WORD]",
        "show your fellowship; /fellowship help lists the words for running one",
        |game, text| family::run(game, "fellowship", fellowship::WORDS, text),
    ),
    verb(
        &["allegiance"],
        "[WORD]",
        "show your allegiance; /allegiance help lists the words for joining and running one",
        |game, text| family::run(game, "allegiance", allegiance_verbs::WORDS, text),
    ),
    verb(&["motd"], "[set TEXT|clear]", "show or change your allegiance's message of the day", |game, text| {
        family::run(game, "allegiance", allegiance_verbs::WORDS, &format!("motd {text}"))
    }),
    verb(&["friends"], "[WORD]", "list your friends; /friends help lists the words for changing them", |game, text| {
        family::run(game, "friends", friends::WORDS, text)
    }),
    verb(
        &["house"],
        "[WORD]",
        "show your house; /house help lists the words for buying and keeping one",
        |game, text| family::run(game, "house", house_verbs::WORDS, text),
    ),
    verb(&["hslist"], house_verbs::SORTS, "list the houses for sale", house_verbs::list),
];

pub(super) const QUERIES: &[Query] = &[
    Query { name: "fellowship", help: "your fellows and their vitals", run: |it, _| Ok(json!(it.society.fellowship)) },
    Query {
        name: "allegiance",
        help: "your monarch, patron and vassals",
        run: |it, _| Ok(json!(it.society.allegiance)),
    },
    Query { name: "friends", help: "your friends, and who is online", run: |it, _| Ok(json!(it.society.friends)) },
    Query {
        name: "house",
        help: "your house and guests, and the last sign",
        run: |it, _| Ok(json!(it.society.housing)),
    },
];

pub(super) fn obey(game: &mut Game, command: Command) -> Outcome {
    match command {
        Command::Fellowship(command) => fellowship::obey(game, command)?,
        Command::Swear(patron) => allegiance::swear(game, patron)?,
        Command::Break(player) => allegiance::ask_to_break(game, player)?,
        Command::BreakNow(player) => game.outbox.act(AllegianceAction::BreakAllegiance { player }),
        Command::Unfriend(friend) => friends::remove([friend], &mut game.outbox),
        Command::UnfriendAll => friends::remove(game.society.friends.iter().map(|it| it.id), &mut game.outbox),
        Command::Pay(bill) => payment::ask(game, bill)?,
        Command::PayNow { sign, bill } => payment::pay(game, sign, bill)?,
        Command::AbandonHouse => house::ask_to_abandon(game),
        Command::AbandonHouseNow => game.outbox.act(HouseAction::AbandonHouse),
        Command::RefreshAllegiance => game.outbox.act(AllegianceAction::AllegianceUpdateRequest { panel_open: true }),
        Command::RefreshHouse => game.outbox.act(HouseAction::HouseQuery),
    }
    Ok(())
}

pub(super) fn hear(game: &mut Game, news: &News) {
    match *news {
        News::Event(event) => hear_event(game, event),
        News::Entered => allegiance::ask_if_sworn(game),
        News::Removed(object) => _ = game.society.housing.sign.take_if(|sign| sign.id == object),
        News::Teleported => game.society.housing.sign = None,
        _ => {}
    }
}

fn hear_event(game: &mut Game, event: &GameEvent) {
    let (player, Game { society, outbox, .. }) = (game.player_id(), game);
    match event {
        GameEvent::Fellowship(event) => fellowship::hear(&mut society.fellowship, event, player, outbox),
        GameEvent::Allegiance(event) => allegiance::hear(&mut society.allegiance, event, player, outbox),
        GameEvent::House(event) => society.housing.hear(event, outbox),
        GameEvent::Social(SocialEvent::FriendsListUpdate { friends, change }) => {
            friends::update(&mut society.friends, friends, *change, outbox);
        }
        GameEvent::Chat(ChatEvent::WeenieError { error } | ChatEvent::WeenieErrorWithString { error, .. }) => {
            let refused = <Wait as strum::IntoEnumIterator>::iter().filter(|wait| wait.is_refused_by(*error));
            refused.for_each(|wait| _ = outbox.answered(wait));
        }
        // That is how ACE turns away an account that is too new for a house.
        GameEvent::Chat(ChatEvent::TransientString { .. }) => _ = outbox.answered(Wait::Payment),
        _ => {}
    }
}

fn tell_player(game: &mut Game, text: impl ToString) -> Outcome {
    game.outbox.show(Line::notice(text));
    Ok(())
}
