//! Chess, as it is played on the boards in towns.

use binrw::binrw;
use serde::Serialize;

use super::declare::messages;
use crate::codec::{ObjectId, open_enum};

messages! {
    pub enum ChessEvent on Interface {
        /// No side means that the player could not join.
        0x0281 JoinGameResponse { board: ObjectId, side: ChessSide },
        0x0282 StartGame { board: ObjectId, first: ChessSide },
        /// Above 0 for a move that was made, below 0 for the rule that it broke.
        0x0283 MoveResponse { board: ObjectId, result: i32 },
        0x0284 OpponentTurn { board: ObjectId, side: ChessSide, turn: ChessTurn },
        0x0285 OpponentStalemate { board: ObjectId, side: ChessSide, offered: bool },
        0x028C GameOver { board: ObjectId, winner: ChessSide },
    }
}

messages! {
    pub enum ChessAction on Action {
        /// ACE picks the side itself.
        0x0269 ChessJoin { board: ObjectId, side: ChessSide },
        0x026A ChessQuit,
        0x026B ChessMove { from: Square, to: Square },
        0x026D ChessMovePass,
        0x026E ChessStalemate { offered: bool },
    }
}

/// A file and a rank, each from 0.
pub type Square = [i32; 2];

open_enum! {
    pub struct ChessSide(i32) {
        NONE = -1,
        WHITE = 0,
        BLACK = 1,
    }
}

#[binrw]
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
pub struct ChessTurn {
    /// 1 passes, 2 resigns and 3 offers a stalemate; 4, 5 and 6 have the fields below.
    pub kind: u32,
    pub player: ObjectId,
    #[br(if(kind == 5))]
    pub from: Option<Square>,
    #[br(if(kind == 4 || kind == 5))]
    pub to: Option<Square>,
    #[br(if(kind == 6))]
    pub piece: Option<ObjectId>,
}
