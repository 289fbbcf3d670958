//! Sounds, and the tables that choose one for an occasion.

use binrw::binrw;
use serde::{Deserialize, Serialize};

use super::surface::as_length;
use crate::codec::DataId;
use crate::dat::layout::{List, Map, or_zero, read_bulk};

/// The two chunks of a WAV file, without the file around them.
#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct Wave {
    #[bw(calc = [format.len() as u32, data.len() as u32])]
    lengths: [u32; 2],
    /// A `WAVEFORMATEX`. Retail's are all PCM, but for one MP3.
    #[br(parse_with = read_bulk, args(lengths[0]))]
    pub format: Vec<u8>,
    #[br(parse_with = read_bulk, args(lengths[1]))]
    #[serde(rename = "data_bytes", serialize_with = "as_length")]
    pub data: Vec<u8>,
}

impl Wave {
    /// Samples of 8 bits are unsigned, and those of 16 signed.
    pub fn pcm(channels: u16, rate: u32, bits: u16, data: Vec<u8>) -> Self {
        let frame_bytes = channels * bits / 8;
        let format = [
            [1, channels].map(u16::to_le_bytes).concat(),
            [rate, rate * u32::from(frame_bytes)].map(u32::to_le_bytes).concat(),
            [frame_bytes, bits, 0].map(u16::to_le_bytes).concat(),
        ];
        Self { format: format.concat(), data }
    }

    pub fn to_wav(&self) -> Vec<u8> {
        let chunk =
            |tag: &[u8], body: &[u8]| [tag, &(body.len() as u32).to_le_bytes(), body, &[0][..body.len() % 2]].concat();
        chunk(b"RIFF", &[b"WAVE".to_vec(), chunk(b"fmt ", &self.format), chunk(b"data", &self.data)].concat())
    }
}

/// It is stored as a tree, of which only the root's children mean anything.
#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SoundTable {
    #[bw(calc = 0)]
    _root_key: u32,
    #[bw(calc = vec![SoundChoice::default()].into())]
    _root_choices: List<SoundChoice>,
    /// By the server's sound number.
    pub sounds: Map<u32, SoundChoices>,
}

#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SoundChoices {
    pub choices: List<SoundChoice>,
    #[br(assert(children == 0, "a sound table nested more than two deep is not supported"))]
    #[bw(calc = 0)]
    children: u32,
}

#[binrw]
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SoundChoice {
    #[br(map = DataId::some)]
    #[bw(map = or_zero)]
    pub wave: Option<DataId>,
    pub priority: f32,
    pub probability: f32,
    pub volume: f32,
}
