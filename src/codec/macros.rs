//! Declares the three kinds of number that layouts hold: ids, enums and bit sets.
//!
//! Each keeps values that it has no name for, because custom servers and files have them.

/// Text that should have been an id.
#[derive(Debug, thiserror::Error)]
#[error("{0:?} is not a hexadecimal id such as 0xA9B40170")]
pub struct NotHex(String);

/// Reads an id as people type it: in either letter case, with or without `0x`.
pub fn parse_hex<T: TryFrom<u64>>(text: &str) -> Result<T, NotHex> {
    let digits = text.trim();
    let digits = digits.strip_prefix("0x").or(digits.strip_prefix("0X")).unwrap_or(digits);
    u64::from_str_radix(digits, 16).ok().and_then(|n| n.try_into().ok()).ok_or_else(|| NotHex(text.to_owned()))
}

/// An id: a newtype that is printed, parsed and serialised as hex, such as `0xA9B40170`.
macro_rules! hex_id {
    ($(#[$meta:meta])* $vis:vis struct $name:ident($int:ty);) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        $vis struct $name(pub $int);

        $crate::codec::hex_id!(@layout $name, $int, Self, |id: &$name| id.0);

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                write!(f, "0x{:01$X}", self.0, 2 * size_of::<$int>())
            }
        }

        impl std::fmt::Debug for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                std::fmt::Display::fmt(self, f)
            }
        }

        impl std::str::FromStr for $name {
            type Err = $crate::codec::NotHex;
            fn from_str(text: &str) -> Result<Self, Self::Err> {
                $crate::codec::parse_hex(text).map(Self)
            }
        }

        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                <String as serde::Deserialize>::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
            }
        }
    };

    (@layout $name:ident, $int:ty, $wrap:expr, $unwrap:expr) => {
        impl binrw::BinRead for $name {
            type Args<'a> = ();
            #[inline]
            fn read_options<R: std::io::Read + std::io::Seek>(
                reader: &mut R, endian: binrw::Endian, (): (),
            ) -> binrw::BinResult<Self> {
                <$int as binrw::BinRead>::read_options(reader, endian, ()).map($wrap)
            }
        }

        impl binrw::BinWrite for $name {
            type Args<'a> = ();
            fn write_options<W: std::io::Write + std::io::Seek>(
                &self, writer: &mut W, endian: binrw::Endian, (): (),
            ) -> binrw::BinResult<()> {
                binrw::BinWrite::write_options(&$unwrap(self), writer, endian, ())
            }
        }
    };
}

/// An enum that keeps unknown values: a newtype with named constants, which patterns can match.
/// It is printed and serialised by name, or as hex when it has none.
macro_rules! open_enum {
    ($(#[$meta:meta])* $vis:vis struct $name:ident($int:ty) {
        $($(#[$case_meta:meta])* $case:ident = $value:expr),* $(,)?
    }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        $vis struct $name(pub $int);

        impl $name {
            $($(#[$case_meta])* pub const $case: Self = Self($value);)*

            /// The name of the constant with this value.
            pub fn name(self) -> Option<&'static str> {
                match self {
                    $(Self::$case => Some(stringify!($case)),)*
                    _ => None,
                }
            }
        }

        $crate::codec::hex_id!(@layout $name, $int, Self, |value: &$name| value.0);

        impl std::fmt::Debug for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                match self.name() {
                    Some(name) => f.write_str(name),
                    None => write!(f, "0x{:01$X}", self.0, 2 * size_of::<$int>()),
                }
            }
        }

        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(&format_args!("{self:?}"))
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                match <String as serde::Deserialize>::deserialize(deserializer)?.as_str() {
                    $(stringify!($case) => Ok(Self::$case),)*
                    hex => $crate::codec::parse_hex(hex).map(Self).map_err(serde::de::Error::custom),
                }
            }
        }
    };
}

/// A `bitflags` set that keeps unknown bits and is serialised as hex.
macro_rules! flags {
    ($(#[$meta:meta])* $vis:vis struct $name:ident($int:ty) {
        $($(#[$($case_meta:tt)*])* $case:ident = $value:expr),* $(,)?
    }) => {
        bitflags::bitflags! {
            $(#[$meta])*
            #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
            $vis struct $name: $int {
                $($(#[$($case_meta)*])* const $case = $value;)*
            }
        }

        $crate::codec::hex_id!(@layout $name, $int, Self::from_bits_retain, $name::bits);

        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(&format_args!("0x{:01$X}", self.bits(), 2 * size_of::<$int>()))
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let text = <String as serde::Deserialize>::deserialize(deserializer)?;
                $crate::codec::parse_hex(&text).map(Self::from_bits_retain).map_err(serde::de::Error::custom)
            }
        }
    };
}

pub(crate) use {flags, hex_id, open_enum};
