//! Windows and macOS: the default output device.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use kira::backend::cpal::cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use kira::backend::cpal::cpal::{self, BufferSize, Error, ErrorKind, StreamConfig};

use crate::audio::{Mixer, RATE};

/// How many frames wait for the device: 40 ms.
const QUEUE: usize = RATE as usize / 25;
const REFILL: Duration = Duration::from_millis(5);
const CHANGEOVER: Duration = Duration::from_millis(200);

/// Returns `Ok` when the mixer ends. `working` is called once the device plays.
pub fn play(mixer: &mut Mixer, working: impl Fn()) -> Result<(), Error> {
    // Windows ends the stream whenever another device becomes the default, which is no news to the player.
    while let Some(end) = play_on_default(mixer, &working)? {
        if end.kind() != ErrorKind::StreamInvalidated {
            return Err(end);
        }
        std::thread::sleep(CHANGEOVER);
    }
    Ok(())
}

/// Fails if no stream starts. Otherwise it returns what ended the stream, unless the mixer did.
fn play_on_default(mixer: &mut Mixer, working: impl Fn()) -> Result<Option<Error>, Error> {
    let device = cpal::default_host().default_output_device().ok_or(Error::from(ErrorKind::DeviceNotAvailable))?;
    let ((queue, queued), (report, faults)) = (mpsc::sync_channel::<[f32; 2]>(QUEUE), mpsc::channel());
    let stream = device.build_output_stream(
        StreamConfig { channels: 2, sample_rate: RATE, buffer_size: BufferSize::Default },
        move |out: &mut [f32], _| out.as_chunks_mut().0.fill_with(|| queued.try_recv().unwrap_or_default()),
        move |error: Error| {
            if !matches!(error.kind(), ErrorKind::Xrun | ErrorKind::RealtimeDenied | ErrorKind::DeviceChanged) {
                _ = report.send(error);
            }
        },
        None,
    )?;
    stream.play()?;
    working();
    for frame in mixer {
        while queue.try_send(frame.to_array()).is_err() {
            match faults.recv_timeout(REFILL) {
                Ok(end) => return Ok(Some(end)),
                Err(RecvTimeoutError::Disconnected) => return Err(ErrorKind::StreamInvalidated.into()),
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
    }
    Ok(None)
}
