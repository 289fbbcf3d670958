use std::fmt::Debug;

use binrw::{BinRead, BinWrite};

use super::*;

#[track_caller]
fn assert_layout<T>(value: T, bytes: &[u8])
where
    T: for<'a> BinRead<Args<'a> = ()> + for<'a> BinWrite<Args<'a> = ()> + PartialEq + Debug,
{
    assert_eq!(encode(&value).unwrap(), bytes);
    assert_eq!(decode(bytes), Ok((value, bytes.len())));
}

#[test]
fn packed_counts_change_size_at_their_limits() {
    assert_layout(PackedCount(0x7F), &[0x7F]);
    assert_layout(PackedCount(0x80), &[0x80, 0x80]);
    assert_layout(PackedCount(0x3FFF), &[0xBF, 0xFF]);
    assert_layout(PackedCount(0x4000), &[0xC0, 0x00, 0x00, 0x40]);
    assert_layout(PackedCount(0x1234_5678), &[0xD2, 0x34, 0x78, 0x56]);
    assert!(encode(&PackedCount(1 << 30)).is_err());
}

#[test]
fn packed_ids_count_from_their_type() {
    type Icon = PackedId<0x0600_0000>;
    assert_layout::<Icon>(PackedId(DataId::NONE), &[0, 0]);
    assert_layout::<Icon>(PackedId(DataId(0x0600_7FFF)), &[0xFF, 0x7F]);
    assert_layout::<Icon>(PackedId(DataId(0x0601_8002)), &[0x01, 0x80, 0x02, 0x80]);
    assert!(encode::<Icon>(&PackedId(DataId(0x0500_0001))).is_err());
}

#[test]
fn text_is_windows_1252_and_padded() {
    assert_layout(Text::from("é€x"), &[3, 0, 0xE9, 0x80, b'x', 0, 0, 0]);
    assert_layout(Text::from("ÿþ"), &[2, 0, 0xFF, 0xFE]);
    assert_eq!(to_windows_1252("a中b"), b"a?b");
}

#[test]
fn a_count_beyond_the_data_is_an_error() {
    let error = decode::<Counted<u32, u64>>(&[0xFF; 12]).unwrap_err();
    assert_eq!(error.to_string(), "the data ends early at byte 12");
    assert!(encode(&Counted::<u8, u8>::from(vec![0; 256])).is_err());
}

#[test]
fn an_appearance_stores_its_base_palette_only_with_palette_swaps() {
    let parts = vec![PartSwap { part: 9, model: PackedId(DataId(0x0100_0203)) }];
    assert_layout(Appearance { parts, ..Default::default() }, &[0x11, 0, 0, 1, 9, 3, 2, 0]);

    let swap = PaletteSwap { palette: PackedId(DataId(0x0400_0005)), offset: 24, length: 0 };
    let dyed = Appearance { base_palette: PackedId(DataId(0x0400_007E)), palettes: vec![swap], ..Default::default() };
    assert_layout(dyed, &[0x11, 1, 0, 0, 0x7E, 0, 5, 0, 24, 0, 0, 0]);
    assert_eq!(swap.colours(), 192..192 + 2048);
}

#[test]
fn ids_are_read_as_people_type_them() {
    for text in ["0x5000000A", "5000000a", " 0X5000000a "] {
        assert_eq!(text.parse::<ObjectId>().unwrap().to_string(), "0x5000000A");
    }
    assert!("0x15000000A".parse::<ObjectId>().is_err());
}

#[test]
fn unknown_values_are_kept() {
    open_enum! { struct Colour(u16) { RED = 1 } }
    assert_layout(Colour(0x0207), &[7, 2]);
    assert_eq!(format!("{:?}", [Colour::RED, Colour(7)]), "[RED, 0x0007]");
    assert_layout(PhysicsState::from_bits_retain(0x8000_0402), &[2, 4, 0, 0x80]);
}
