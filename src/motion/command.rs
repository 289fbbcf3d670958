//! Facts about particular motion commands.

use crate::codec::MotionCommand;

const DUAL_WIELD: MotionCommand = MotionCommand(0x8000_0046);

/// How long it takes to charge a jump or a blow fully.
pub fn charge_seconds(stance: MotionCommand) -> f32 {
    if stance == DUAL_WIELD { 0.8 } else { 1.0 }
}

/// Restores the class bits of a command that the server sent as its low half.
/// `None` for a number that names no motion, such as the keyboard commands that share the numbering.
pub fn expand(index: u16) -> Option<MotionCommand> {
    let class: u32 = match index {
        0x3C..=0x49 | 0xE8..=0xE9 | 0x13B..=0x13C => 0x80,
        0x0D..=0x10 => 0x65,
        0x05..=0x06 => 0x45,
        0x07 => 0x44,
        0xEA..=0xF8 | 0xFA..=0xFD | 0x118 | 0x11A..=0x11C | 0x13D..=0x149 => 0x43,
        0xF9 => 0x42,
        0x03 | 0x12..=0x14 => 0x41,
        0x04 | 0x08..=0x0C | 0x11 | 0x15..=0x39 | 0xD3 | 0xE0..=0xE1 | 0xE4..=0xE6 | 0x136..=0x139 => 0x40,
        0x3B => 0x25,
        0x3A => 0x20,
        0x4C | 0x79..=0x9A | 0xCA..=0xCC | 0x119 | 0x135 | 0x14A..=0x152 => 0x13,
        0x9B | 0xD4 | 0xDF => 0x12,
        0x4A..=0x4B | 0x4D..=0x78 | 0x9C..=0xA1 | 0xCD..=0xD2 | 0xE2..=0xE3 | 0x10E..=0x10F | 0x11E..=0x134 => 0x10,
        0x13A | 0x153 | 0x165..=0x167 | 0x171..=0x19B => 0x10,
        _ => return None,
    };
    Some(MotionCommand(class << 24 | u32::from(index)))
}

/// Crouching, sitting or lying asleep.
fn is_posture(command: MotionCommand) -> bool {
    matches!(command.index(), 0x12..=0x14)
}

/// Emotes and postures, which need the peaceful stance.
pub(super) fn is_peaceful(command: MotionCommand) -> bool {
    command.0 & 0x0200_0000 != 0 || is_posture(command)
}

pub(super) fn forbids_jumping(command: MotionCommand) -> bool {
    let handling = matches!(command.index(), 0x16..=0x18);
    let aiming_or_casting = matches!(command.index(), 0x1E..=0x39 | 0x6F..=0x78 | 0x12B..=0x134);
    handling || aiming_or_casting || is_posture(command) || command == MotionCommand::FALLEN
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wire_commands_regain_their_class() {
        let known = [0x4400_0007, 0x6500_000D, 0x8000_003D, 0x1300_0087, 0x1000_011E, 0x4300_013D, 0x8000_013B];
        for command in known.map(MotionCommand) {
            assert_eq!(expand(command.index()), Some(command));
        }
        assert_eq!([0, 0xA3, 0x19C].map(expand), [None; 3]);
    }
}
