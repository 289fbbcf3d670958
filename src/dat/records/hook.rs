//! Hooks: what happens when an animation or a script reaches a certain point.

use std::io::{Read, Seek, Write};

use binrw::{BinRead, BinResult, BinWrite, Endian, binrw};
use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::frames::placed;
use crate::codec::{DataId, PartSwap, open_enum};
use crate::dat::layout::Switch;
use crate::space::Frame;

#[binrw]
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Hook {
    #[bw(calc = action.code())]
    code: u32,
    #[serde(default)]
    pub direction: HookDirection,
    #[br(args(code))]
    #[brw(align_after = 4)]
    pub action: HookAction,
}

open_enum! {
    /// The direction of play in which a hook fires.
    pub struct HookDirection(i32) {
        BOTH = 0,
        FORWARD = 1,
        BACKWARD = -1,
    }
}

/// Declares the actions with their codes, which are stored apart from their fields. `as` gives a field's stored type.
macro_rules! hook_actions {
    ($($(#[$doc:meta])* $code:literal => $name:ident $({ $($field:ident: $type:ty $(as $stored:ty)?),* })?,)*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
        pub enum HookAction {
            $($(#[$doc])* $name $({ $($field: $type),* })?,)*
            /// Taken to have no fields, as the original client takes it.
            Unknown { code: u32 },
        }

        impl HookAction {
            fn code(&self) -> u32 {
                match self {
                    $(Self::$name { .. } => $code,)*
                    Self::Unknown { code } => *code,
                }
            }
        }

        impl BinRead for HookAction {
            type Args<'a> = (u32,);

            fn read_options<R: Read + Seek>(reader: &mut R, _: Endian, (code,): (u32,)) -> BinResult<Self> {
                Ok(match code {
                    $($code => Self::$name $({
                        $($field: <hook_actions!(@stored $type $(, $stored)?)>::read_le(reader)?.into()),*
                    })?,)*
                    _ => Self::Unknown { code },
                })
            }
        }

        impl BinWrite for HookAction {
            type Args<'a> = ();

            fn write_options<W: Write + Seek>(&self, writer: &mut W, _: Endian, (): ()) -> BinResult<()> {
                match *self {
                    $(Self::$name $({ $($field),* })? => {
                        $($(<hook_actions!(@stored $type $(, $stored)?)>::from($field).write_le(writer)?;)*)?
                    })*
                    Self::Unknown { .. } => {}
                }
                Ok(())
            }
        }
    };
    (@stored $type:ty) => { $type };
    (@stored $type:ty, $stored:ty) => { $stored };
}

hook_actions! {
    0 => NoOp,
    1 => Sound { wave: DataId },
    /// Plays this key of the object's sound table.
    2 => SoundTable { sound: u32 },
    /// The wedge that a blow sweeps.
    3 => Attack { part: u32, left: Vec2 as [f32; 2], right: Vec2 as [f32; 2], radius: f32, height: f32 },
    4 => AnimationDone,
    /// The part's index is one byte. ACE and DatReaderWriter read two, and so misread the id after it.
    5 => ReplacePart { swap: PartSwap },
    6 => Ethereal { on: Switch },
    7 => TransparentPart { part: u32, ramp: Ramp },
    8 => Luminous { ramp: Ramp },
    9 => LuminousPart { part: u32, ramp: Ramp },
    10 => Diffuse { ramp: Ramp },
    11 => DiffusePart { part: u32, ramp: Ramp },
    12 => Scale { end: f32, seconds: f32 },
    13 => CreateParticle { particle: ParticleSpawn },
    14 => DestroyParticle { handle: u32 },
    15 => StopParticle { handle: u32 },
    16 => NoDraw { on: Switch },
    17 => DefaultScript,
    18 => DefaultScriptPart { part: u32 },
    /// Starts a physics script after up to `pause` seconds.
    19 => CallScript { script: DataId, pause: f32 },
    20 => Transparent { ramp: Ramp },
    /// ACE and DatReaderWriter put the priority first, but in retail's data only the second number exceeds 1.
    21 => SoundTweaked { wave: DataId, probability: f32, priority: f32, volume: f32 },
    22 => SetOmega { omega: Vec3 as [f32; 3] },
    23 => TextureVelocity { velocity: Vec2 as [f32; 2] },
    24 => TextureVelocityPart { part: u32, velocity: Vec2 as [f32; 2] },
    25 => SetLight { on: Switch },
    /// Does nothing while an emitter with the same handle lives. DatReaderWriter wrongly gives it no fields.
    26 => CreateBlockingParticle { particle: ParticleSpawn },
}

/// A value that changes evenly.
#[binrw]
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Ramp {
    pub start: f32,
    pub end: f32,
    pub seconds: f32,
}

#[binrw]
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ParticleSpawn {
    pub emitter: DataId,
    /// `u32::MAX` for the object itself.
    pub part: u32,
    #[br(map = placed)]
    pub offset: Frame,
    /// What later hooks stop or destroy it by.
    pub handle: u32,
}
