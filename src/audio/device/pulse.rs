//! Linux: PulseAudio's protocol, which PipeWire speaks too. It needs no system library.

use std::io::{self, BufReader, Read};
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

use pulseaudio::protocol::stream::{BufferAttr, StreamFlags};
use pulseaudio::protocol::{
    self, AuthParams, AuthReply, ChannelMap, Command, CommandReply, CreatePlaybackStreamReply, MAX_VERSION,
    PlaybackStreamParams, Prop, Props, ProtocolError, SampleFormat, SampleSpec, SetClientNameReply,
    SetPlaybackStreamBufferAttrParams,
};

use crate::audio::{Mixer, RATE};

/// From the mixer to the speaker, in milliseconds. Each time that the server runs dry, the next is taken.
const LATENCIES: [u32; 4] = [60, 120, 240, 480];
/// After this long without running dry, the one before is tried again.
const CALM: Duration = Duration::from_secs(60);
/// A server that says nothing for this long is taken to be gone.
const PATIENCE: Duration = Duration::from_secs(5);
const FRAME_BYTES: u32 = 8;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("neither PulseAudio nor PipeWire is running")]
    NoServer,
    #[error("the sound server has no device to play on")]
    NoDevice,
    #[error("the sound server cannot be reached")]
    Socket(#[from] io::Error),
    #[error("the sound server will not play ({0})")]
    Refused(ProtocolError),
}

impl From<ProtocolError> for Error {
    fn from(error: ProtocolError) -> Self {
        match error {
            ProtocolError::Io(error) => Self::Socket(error),
            error => Self::Refused(error),
        }
    }
}

/// Returns `Ok` when the mixer ends. `working` is called whenever the server begins to play.
pub fn play(mixer: &mut Mixer, working: impl Fn()) -> Result<(), Error> {
    let mut server = Server::connect()?;
    let stream: CreatePlaybackStreamReply = server.ask(&Command::CreatePlaybackStream(stream_params()))?;
    let (mut wanted, mut bytes) = (stream.requested_bytes, Vec::new());
    let (mut step, mut since) = (0, Instant::now());
    loop {
        // A tenth of a second at a time, whatever is asked for.
        while wanted >= FRAME_BYTES {
            let frames = (wanted / FRAME_BYTES).min(RATE / 10);
            bytes.clear();
            bytes.extend(mixer.take(frames as usize).flat_map(|frame| frame.to_array()).flat_map(f32::to_le_bytes));
            if bytes.is_empty() {
                return Ok(());
            }
            protocol::write_memblock(server.socket.get_mut(), stream.channel, &bytes, 0)?;
            wanted -= frames * FRAME_BYTES;
        }
        let mut next_step = if since.elapsed() > CALM { step.max(1) - 1 } else { step };
        match server.listen()? {
            Some(Command::Request(request)) => wanted = wanted.saturating_add(request.length),
            Some(Command::Started(_)) => working(),
            Some(Command::PlaybackStreamKilled(_)) => return Err(Error::NoDevice),
            Some(Command::Underflow(_)) => (next_step, since) = ((step + 1).min(LATENCIES.len() - 1), Instant::now()),
            _ => {}
        }
        if next_step != step {
            (step, since) = (next_step, Instant::now());
            server.tell(&Command::SetPlaybackStreamBufferAttr(SetPlaybackStreamBufferAttrParams {
                index: stream.channel,
                buffer_attr: buffer(LATENCIES[step]),
                adjust_latency: true,
                early_requests: false,
            }))?;
        }
    }
}

fn buffer(milliseconds: u32) -> BufferAttr {
    BufferAttr { target_length: RATE / 1000 * milliseconds * FRAME_BYTES, ..BufferAttr::default() }
}

fn stream_params() -> PlaybackStreamParams {
    PlaybackStreamParams {
        sample_spec: SampleSpec { format: SampleFormat::Float32Le, channels: 2, sample_rate: RATE },
        channel_map: ChannelMap::stereo(),
        buffer_attr: buffer(LATENCIES[0]),
        flags: StreamFlags { adjust_latency: true, ..StreamFlags::default() },
        props: named(Prop::MediaName),
        ..PlaybackStreamParams::default()
    }
}

fn named(prop: Prop) -> Props {
    let mut props = Props::new();
    props.set(prop, c"acdream");
    props
}

struct Server {
    socket: BufReader<UnixStream>,
    version: u16,
}

impl Server {
    fn connect() -> Result<Self, Error> {
        let socket = UnixStream::connect(pulseaudio::socket_path_from_env().ok_or(Error::NoServer)?)?;
        socket.set_read_timeout(Some(PATIENCE))?;
        socket.set_write_timeout(Some(PATIENCE))?;
        let mut server = Self { socket: BufReader::new(socket), version: MAX_VERSION };

        let cookie = pulseaudio::cookie_path_from_env().and_then(|path| std::fs::read(path).ok());
        // The server knows its own user without a cookie, but insists on one of the right length.
        let cookie = cookie.unwrap_or_else(|| vec![0; 256]);
        let auth = AuthParams { version: MAX_VERSION, supports_shm: false, supports_memfd: false, cookie };
        server.version = server.ask::<AuthReply>(&Command::Auth(auth))?.version.min(MAX_VERSION);
        server.ask::<SetClientNameReply>(&Command::SetClientName(named(Prop::ApplicationName)))?;
        Ok(server)
    }

    /// `None` is a message that the crate cannot read. Whatever it leaves unread must be passed over.
    fn listen(&mut self) -> Result<Option<Command>, Error> {
        let length = protocol::read_descriptor(&mut self.socket)?.length;
        let mut body = self.socket.by_ref().take(length.into());
        let command = Command::read_tag_prefixed(&mut body, self.version);
        io::copy(&mut body, &mut io::sink())?;
        Ok(command.ok().map(|(_, command)| command))
    }

    fn tell(&mut self, command: &Command) -> Result<(), Error> {
        Ok(protocol::write_command_message(self.socket.get_mut(), 0, command, self.version)?)
    }

    fn ask<T: CommandReply>(&mut self, command: &Command) -> Result<T, Error> {
        self.tell(command)?;
        Ok(protocol::read_reply_message(&mut self.socket, self.version)?.1)
    }
}
