//! The two macros that turn a table of messages into an enum with its layouts.
//!
//! A `#[binrw]` enum would try its variants in turn; these jump on the opcode, and leave each field to binrw.

/// Declares the messages of one subject. A row is an opcode, a name, and the fields in wire order:
///
/// ```text
/// 0x00A1 Empty,
/// 0x0036 WithFields { object: ObjectId, instance: u16 + pad },
/// 0xF745 WithOneStructure(Box<ObjectDescription>),
/// 0xF7DE OnAnotherQueue on Login { text: Text },
/// ```
///
/// A field is any binrw type, a `bool` (four bytes), a `Vec3`, or an `Option`, which is there if the message goes on.
/// `+ pad` skips to a multiple of four bytes.
macro_rules! messages {
    ($(#[$meta:meta])* pub enum $table:ident on $queue:ident {$(
        $(#[$row_meta:meta])*
        $opcode:literal $name:ident $(on $own_queue:ident)? $(($whole:ty))? $({$(
            $(#[$field_meta:meta])* $field:ident: $type:ident $(<$($argument:ty),+>)? $(+ $pad:ident)?
        ),+ $(,)?})?,
    )+}) => {
        $(#[$meta])*
        #[derive(Debug, Clone, PartialEq, serde::Serialize)]
        #[serde(untagged)]
        pub enum $table {$(
            $(#[$row_meta])*
            $name $(($whole))? $({ $($(#[$field_meta])* $field: $type $(<$($argument),+>)?),+ })?,
        )+}

        impl super::Message for $table {
            fn opcode(&self) -> super::Opcode {
                super::Opcode(match self { $(Self::$name { .. } => $opcode,)+ })
            }

            fn name(&self) -> &'static str {
                match self { $(Self::$name { .. } => stringify!($name),)+ }
            }

            fn queue(&self) -> super::Queue {
                $($(if let Self::$name { .. } = self {
                    return super::Queue::$own_queue;
                })?)+
                super::Queue::$queue
            }

            #[inline]
            fn name_of(opcode: super::Opcode, _: &[u8]) -> Option<&'static str> {
                match opcode.0 {
                    $($opcode => Some(stringify!($name)),)+
                    _ => None,
                }
            }

            #[inline]
            fn read_body<R: std::io::Read + std::io::Seek>(
                opcode: super::Opcode,
                reader: &mut R,
            ) -> binrw::BinResult<Self> {
                Ok(match opcode.0 {
                    $($opcode => Self::$name $((messages!(@read reader $whole)))? $({$(
                        $field: (messages!(@read reader $type $(<$($argument),+>)?), $(messages!(@read reader $pad))?).0
                    ),+})?,)+
                    _ => return Err(crate::codec::refuse(reader, "the opcode belongs to another subject")),
                })
            }

            fn write_body<W: std::io::Write + std::io::Seek>(&self, writer: &mut W) -> binrw::BinResult<()> {
                match self {$(
                    Self::$name $((messages!(@bind whole: $whole)))? $({ $($field),+ })? => {
                        $(messages!(@write writer whole $whole);)?
                        $($(
                            messages!(@write writer $field $type $(<$($argument),+>)?);
                            $(messages!(@write writer $field $pad);)?
                        )+)?
                    }
                )+}
                Ok(())
            }
        }
    };

    (@bind $value:ident: $type:ty) => { $value };

    (@read $from:ident pad) => { super::field::skip_padding($from)? };
    (@read $from:ident bool) => { super::field::is_set(messages!(@read $from u32)) };
    (@read $from:ident Vec3) => { Vec3::from_array(messages!(@read $from [f32; 3])) };
    (@read $from:ident Option<$type:ty>) => { super::field::if_any_left($from, binrw::Endian::Little, ())? };
    (@read $from:ident $type:ty) => { <$type as binrw::BinRead>::read_le($from)? };

    (@write $to:ident $value:ident pad) => { super::field::write_padding($to)? };
    (@write $to:ident $value:ident bool) => { binrw::BinWrite::write_le(&super::field::as_word($value), $to)? };
    (@write $to:ident $value:ident Vec3) => { binrw::BinWrite::write_le(&$value.to_array(), $to)? };
    (@write $to:ident $value:ident $type:ty) => { binrw::BinWrite::write_le($value, $to)? };
}

/// Joins tables into one enum, which also holds any message that none of them knows.
macro_rules! subjects {
    ($(#[$meta:meta])* pub enum $all:ident on $queue:ident { $($subject:ident($table:ty),)+ }) => {
        $(#[$meta])*
        #[derive(Debug, Clone, PartialEq, serde::Serialize)]
        #[serde(untagged)]
        pub enum $all {
            $($subject($table),)+
            Unknown(Unknown),
        }

        $(impl From<$table> for $all {
            fn from(message: $table) -> Self {
                Self::$subject(message)
            }
        })+

        impl Message for $all {
            fn opcode(&self) -> Opcode {
                match self {
                    $(Self::$subject(message) => message.opcode(),)+
                    Self::Unknown(unknown) => unknown.opcode,
                }
            }

            fn name(&self) -> &'static str {
                match self {
                    $(Self::$subject(message) => message.name(),)+
                    Self::Unknown(_) => UNKNOWN,
                }
            }

            fn queue(&self) -> Queue {
                match self {
                    $(Self::$subject(message) => message.queue(),)+
                    Self::Unknown(_) => Queue::$queue,
                }
            }

            fn name_of(opcode: Opcode, body: &[u8]) -> Option<&'static str> {
                None$(.or(<$table>::name_of(opcode, body)))+
            }

            #[inline]
            fn read_body<R: Read + Seek>(opcode: Opcode, reader: &mut R) -> BinResult<Self> {
                $(if <$table>::name_of(opcode, &[]).is_some() {
                    return <$table>::read_body(opcode, reader).map(Self::$subject);
                })+
                Ok(Self::Unknown(Unknown { opcode, body: field::read_rest(reader)? }))
            }

            fn write_body<W: Write + Seek>(&self, writer: &mut W) -> BinResult<()> {
                match self {
                    $(Self::$subject(message) => message.write_body(writer),)+
                    Self::Unknown(unknown) => Ok(writer.write_all(&unknown.body)?),
                }
            }
        }
    };
}

pub(super) use {messages, subjects};
