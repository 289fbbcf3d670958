//! Everything that each side can send, sorted by subject.

use std::io::{Read, Seek, Write};

use binrw::{BinRead, BinResult, BinWrite};
use serde::Serialize;

use super::declare::subjects;
use super::message::{UNKNOWN, WithOpcode};
use super::*;
use crate::codec::ObjectId;

subjects! {
    pub enum ServerMessage on Interface {
        Object(ObjectMessage),
        Event(OrderedEvent),
        Property(PropertyMessage),
        Chat(ChatMessage),
        Item(ItemMessage),
        Login(LoginMessage),
        Patch(PatchMessage),
    }
}

subjects! {
    pub enum ClientMessage on Action {
        Action(OrderedAction),
        Character(CharacterRequest),
        Control(ControlRequest),
        Patch(PatchRequest),
    }
}

subjects! {
    /// News for one player alone.
    pub enum GameEvent on Interface {
        Magic(MagicEvent),
        Item(ItemEvent),
        Combat(CombatEvent),
        Chat(ChatEvent),
        Player(PlayerEvent),
        Trade(TradeEvent),
        Book(BookEvent),
        Social(SocialEvent),
        Fellowship(FellowshipEvent),
        Allegiance(AllegianceEvent),
        House(HouseEvent),
        Chess(ChessEvent),
    }
}

subjects! {
    /// What a player in the world asks for.
    pub enum GameAction on Action {
        Movement(MovementAction),
        Item(ItemAction),
        Combat(CombatAction),
        Magic(MagicAction),
        Chat(ChatAction),
        Player(PlayerAction),
        Trade(TradeAction),
        Book(BookAction),
        Social(SocialAction),
        Fellowship(FellowshipAction),
        Allegiance(AllegianceAction),
        House(HouseAction),
        Chess(ChessAction),
    }
}

/// The message that carries a game event.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct OrderedEvent {
    /// No object at the character screen.
    pub recipient: ObjectId,
    /// Restarts at 1 on each entry into the world.
    pub order: u32,
    #[serde(flatten)]
    pub event: GameEvent,
}

/// The message that carries a game action.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct OrderedAction {
    /// Counts from 1. ACE does not check it.
    pub order: u32,
    #[serde(flatten)]
    pub action: GameAction,
}

/// Makes a message of a header of four-byte fields and another message.
macro_rules! carrier {
    ($opcode:literal $carrier:ident { $($header:ident),+; $cargo:ident: $set:ident }) => {
        impl Message for $carrier {
            fn opcode(&self) -> Opcode {
                Opcode($opcode)
            }

            fn name(&self) -> &'static str {
                self.$cargo.name()
            }

            fn queue(&self) -> Queue {
                self.$cargo.queue()
            }

            #[inline]
            fn name_of(opcode: Opcode, body: &[u8]) -> Option<&'static str> {
                let cargo = body.get(4 * [$(stringify!($header)),+].len()..);
                (opcode.0 == $opcode).then(|| cargo.and_then($set::name_in).unwrap_or(stringify!($set)))
            }

            #[inline]
            fn read_body<R: Read + Seek>(_: Opcode, reader: &mut R) -> BinResult<Self> {
                Ok(Self { $($header: BinRead::read_le(reader)?,)+ $cargo: WithOpcode::read_le(reader)?.0 })
            }

            fn write_body<W: Write + Seek>(&self, writer: &mut W) -> BinResult<()> {
                ($(self.$header,)+ WithOpcode(&self.$cargo)).write_le(writer)
            }
        }
    };
}

carrier!(0xF7B0 OrderedEvent { recipient, order; event: GameEvent });
carrier!(0xF7B1 OrderedAction { order; action: GameAction });

impl ServerMessage {
    /// The message, or the game event inside it, if it has no layout here.
    pub fn unknown(&self) -> Option<&Unknown> {
        match self {
            Self::Unknown(unknown) | Self::Event(OrderedEvent { event: GameEvent::Unknown(unknown), .. }) => {
                Some(unknown)
            }
            _ => None,
        }
    }
}

impl ClientMessage {
    /// The message, or the game action inside it, if it has no layout here.
    pub fn unknown(&self) -> Option<&Unknown> {
        match self {
            Self::Unknown(unknown) | Self::Action(OrderedAction { action: GameAction::Unknown(unknown), .. }) => {
                Some(unknown)
            }
            _ => None,
        }
    }
}
