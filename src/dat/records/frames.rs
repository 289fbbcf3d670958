//! Stored frames need not be valid. They are mended as they are read, so that nothing later has to check them.

use binrw::BinResult;

use crate::codec::read_exactly;
use crate::space::Frame;

/// Where an object, a cell or an attachment is. As in the original, a rotation that is not of unit length is none.
pub(super) fn placed(frame: Frame) -> Frame {
    match frame {
        _ if frame.is_valid() => frame,
        _ if frame.origin.is_finite() => Frame::at(frame.origin),
        _ => Frame::IDENTITY,
    }
}

/// The frames of an animation or a still pose, whose rotations the original normalises when it uses them.
#[binrw::parser(reader, endian)]
pub(super) fn read_poses(count: u32) -> BinResult<Vec<Frame>> {
    let mut frames: Vec<Frame> = read_exactly(reader, endian, (count,))?;
    for frame in frames.iter_mut().filter(|frame| !frame.is_valid()) {
        *frame = placed(Frame { rotation: frame.rotation.normalize(), ..*frame });
    }
    Ok(frames)
}
