//! The connection on real sockets.

mod relay;
pub mod script;

use std::net::{Ipv4Addr, UdpSocket};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use acdream::net::{Closed, Credentials, Driver, Event, Flags, Packet};
use acdream::probe::Probes;
use acdream::protocol::{CharacterError, ChatAction, ChatMessage, ServerMessage};
pub use relay::Relay;
use script::{PATIENCE, Script, credentials};

#[test]
fn an_address_with_no_port_closes_the_link_and_wakes_the_caller() {
    let (wake, woken) = mpsc::channel();
    let link = Driver::new()
        .unwrap()
        .connect("127.0.0.1", credentials("a"), Probes::default(), move || wake.send(()).unwrap());
    woken.recv_timeout(PATIENCE).unwrap();
    assert!(matches!(link.try_recv(), Some(Event::Closed(Closed::BadAddress { server, .. })) if server == "127.0.0.1"));
}

#[test]
fn the_driver_works_while_its_caller_does_nothing() {
    let silent = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    silent.set_read_timeout(Some(PATIENCE)).unwrap();
    let address = silent.local_addr().unwrap().to_string();
    let _link = Driver::new().unwrap().connect(&address, credentials("a"), Probes::default(), || {});
    for _attempt in 0..2 {
        let mut buffer = [0; 1024];
        let size = silent.recv(&mut buffer).unwrap();
        assert_eq!(Packet::parse(&buffer[..size]).unwrap().header.flags, Flags::LOGIN_REQUEST);
    }
}

/// Says numbered lines, in bursts and alone, through a relay that drops 10% each way, and must hear each come back once
/// and in order. Returns a summary.
pub fn chat_through_loss(
    server: &str,
    credentials: Credentials,
    go_on: impl Fn(usize) -> bool,
    longest_lull: Duration,
) -> String {
    let relay = Relay::start(server, 0.1);
    let mut script = Script::connect(&relay.address(), credentials);
    let me = script.enter_world();
    let mut random = fastrand::Rng::with_seed(6);
    let (mut lines, mut delays) = (0, Vec::new());
    while go_on(lines) {
        // Some take two fragments.
        let burst = (0..random.usize(1..5)).map(|n| format!("line {} {}", lines + n, "x".repeat(random.usize(1..600))));
        let (burst, said) = (Vec::from_iter(burst), Instant::now());
        burst.iter().for_each(|line| script.act(ChatAction::Talk { text: line.as_str().into() }));
        for line in &burst {
            let heard = script.until(|message| match message {
                ServerMessage::Chat(ChatMessage::HearSpeech { text, sender, .. }) if sender == me.object => Some(text),
                _ => None,
            });
            assert_eq!(*heard, **line);
            delays.push(said.elapsed());
        }
        lines += burst.len();
        std::thread::sleep(longest_lull.mul_f32(random.f32()));
    }
    script.log_off();
    let dropped = relay.dropped();
    assert!(dropped.iter().all(|&count| count > 0), "the relay dropped {dropped:?}");
    delays.sort();
    let [median, p99, longest] = [lines / 2, lines * 99 / 100, lines - 1].map(|index| delays[index]);
    format!(
        "{lines} lines; delay {median:.0?} median, {p99:.0?} p99, {longest:.0?} longest; dropped {dropped:?}; {:?}",
        script.quality
    )
}

#[test]
fn loss_costs_no_chat_line_with_the_sandbox() {
    let server = crate::sandbox_server::start();
    chat_through_loss(&server.address().to_string(), credentials("ann"), |lines| lines < 30, Duration::ZERO);
}

/// A wrong password leaves the owner alone, and a second login ends both connections.
pub fn refusals_reach_the_caller(server: &str, credentials: Credentials) {
    let mut owner = Script::connect(server, credentials.clone());
    owner.enter_world();
    let guess = Credentials { password: "a guess".into(), ..credentials.clone() };
    assert!(Script::connect(server, guess).boot_reason().contains("password"));
    let mut second = Script::connect(server, credentials);
    assert_eq!([second.character_error(), owner.character_error()], [CharacterError::ACCOUNT_IN_USE; 2]);
}

#[test]
fn the_sandboxs_refusals_reach_the_caller() {
    let server = crate::sandbox_server::start();
    refusals_reach_the_caller(&server.address().to_string(), credentials("ann"));
    Script::connect(&server.address().to_string(), credentials("ann")).enter_world();
}
