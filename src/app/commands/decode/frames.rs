//! Finds the UDP datagrams in a pcap or pcapng file.

use std::io::{Chain, Cursor, Read};
use std::net::SocketAddr;

use anyhow::Context;
use etherparse::{LaxNetSlice, LaxSlicedPacket, TransportSlice};
use pcap_file::DataLink;
use pcap_file::pcap::PcapReader;
use pcap_file::pcapng::{Block, PcapNgReader};

const PCAPNG_MAGIC: [u8; 4] = *b"\n\r\r\n";
const NOT_A_CAPTURE: &str = "it is not a pcap or pcapng file; save the capture in one of those formats";

pub struct Datagram<'a> {
    pub from: SocketAddr,
    pub to: SocketAddr,
    pub payload: &'a [u8],
}

/// The bytes that told the format, put back in front of the rest.
type Rejoined<R> = Chain<Cursor<[u8; 4]>, R>;

pub enum Frames<R: Read> {
    Pcap(PcapReader<Rejoined<R>>),
    PcapNg(PcapNgReader<Rejoined<R>>),
}

impl<R: Read> Frames<R> {
    pub fn new(mut file: R) -> anyhow::Result<Self> {
        let mut magic = [0; 4];
        file.read_exact(&mut magic).context(NOT_A_CAPTURE)?;
        let file = Cursor::new(magic).chain(file);
        Ok(match magic {
            PCAPNG_MAGIC => Self::PcapNg(PcapNgReader::new(file).context(NOT_A_CAPTURE)?),
            _ => Self::Pcap(PcapReader::new(file).context(NOT_A_CAPTURE)?),
        })
    }

    /// Stops at the first frame that the file does not hold whole.
    pub fn for_each_datagram(self, mut each: impl FnMut(Datagram)) -> anyhow::Result<()> {
        let mut offer = |link: DataLink, frame: &[u8]| datagram_in(link, frame).map(&mut each);
        match self {
            Self::Pcap(mut reader) => {
                let link = reader.header().datalink;
                // Raw, because the in-game logger writes times and lengths that would not pass validation.
                while let Some(frame) = reader.next_raw_packet() {
                    offer(link, &frame?.data);
                }
            }
            Self::PcapNg(mut reader) => {
                while let Some(block) = reader.next_block() {
                    let (block, state) = block?;
                    let (interface, frame) = match &block {
                        Block::EnhancedPacket(packet) => (packet.interface_id as usize, &packet.data),
                        Block::Packet(packet) => (packet.interface_id.into(), &packet.data),
                        Block::SimplePacket(packet) => (0, &packet.data),
                        _ => continue,
                    };
                    offer(state.interfaces().get(interface).context("a frame names no interface")?.linktype, frame);
                }
            }
        }
        Ok(())
    }
}

/// Lax, because the in-game logger leaves the length in its IP headers at zero.
fn datagram_in(link: DataLink, frame: &[u8]) -> Option<Datagram<'_>> {
    let after = |header: usize| LaxSlicedPacket::from_ip(frame.get(header..)?).ok();
    let packet = match link {
        DataLink::ETHERNET => LaxSlicedPacket::from_ethernet(frame).ok(),
        DataLink::RAW | DataLink::IPV4 | DataLink::IPV6 => after(0),
        DataLink::NULL | DataLink::LOOP => after(4),
        DataLink::LINUX_SLL => after(16),
        DataLink::LINUX_SLL2 => after(20),
        _ => None,
    }?;
    let (from, to) = match packet.net? {
        LaxNetSlice::Ipv4(ip) => (ip.header().source_addr().into(), ip.header().destination_addr().into()),
        LaxNetSlice::Ipv6(ip) => (ip.header().source_addr().into(), ip.header().destination_addr().into()),
        LaxNetSlice::Arp(_) => return None,
    };
    let TransportSlice::Udp(udp) = packet.transport? else { return None };
    Some(Datagram {
        from: SocketAddr::new(from, udp.source_port()),
        to: SocketAddr::new(to, udp.destination_port()),
        payload: udp.payload(),
    })
}
