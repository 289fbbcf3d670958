//! The counters by which a stale update is told from a fresh one. They wrap around.

use crate::protocol::{ObjectSequences, PositionSequences};

/// Whether `next` comes after `last`. More than half the range ahead counts as behind.
pub(super) fn is_newer(last: u16, next: u16) -> bool {
    if next.abs_diff(last) <= 0x7FFF { next > last } else { next < last }
}

/// Stores `next` if it is newer, and says whether it was.
pub(super) fn advance(last: &mut u16, next: u16) -> bool {
    let newer = is_newer(*last, next);
    if newer {
        *last = next;
    }
    newer
}

/// What an accepted position update is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Arrival {
    Ordinary,
    Teleport,
    /// A correction of the local player.
    Forced,
}

/// `None` if it is stale, and then no counter moves.
pub(super) fn admit_position(last: &mut ObjectSequences, next: PositionSequences, is_player: bool) -> Option<Arrival> {
    if is_newer(next.teleport, last.teleport) {
        None
    } else if is_player && advance(&mut last.force_position, next.force_position) {
        advance(&mut last.position, next.position);
        Some(Arrival::Forced)
    } else if !advance(&mut last.position, next.position) {
        None
    } else if advance(&mut last.teleport, next.teleport) {
        Some(Arrival::Teleport)
    } else {
        Some(Arrival::Ordinary)
    }
}

/// A movement from before the server last took control is dropped, but still uses up its number.
pub(super) fn admit_movement(last: &mut ObjectSequences, movement: u16, server_control: u16) -> bool {
    let admitted = advance(&mut last.movement, movement) && !is_newer(server_control, last.server_control);
    if admitted {
        last.server_control = server_control;
    }
    admitted
}

/// Actions count in 15 bits, and a movement may repeat those that are still playing.
pub(super) fn admit_action(last: &mut Option<u16>, stamp: u16) -> bool {
    let newer = last.is_none_or(|last| is_newer(last << 1, stamp << 1));
    if newer {
        *last = Some(stamp);
    }
    newer
}
