//! The account and password, and the body of the packet that carries them.

use binrw::binrw;
use binrw::helpers::until_eof;

use super::Closed;
use crate::codec::{self, Counted, Text, from_windows_1252, to_windows_1252};

/// The last client's version, and the only one that ACE admits.
const CLIENT_VERSION: &str = "1802";
/// In characters. The password's length is stored in one byte.
const MAX_LENGTH: usize = 255;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Credentials {
    pub account: String,
    pub password: Password,
}

impl Credentials {
    /// What launchers send to ask whether a server is up. ACE knows it, makes no account for it, and only says no.
    pub fn of_ping() -> Self {
        Self { account: "acservertracker:jj9h26hcsggc".into(), password: "".into() }
    }
}

/// Text that can be compared and sent, but never printed.
#[derive(Clone, PartialEq, Eq)]
pub struct Password(String);

impl<T: Into<String>> From<T> for Password {
    fn from(text: T) -> Self {
        Self(text.into())
    }
}

impl std::fmt::Debug for Password {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("Password(..)")
    }
}

/// The rest of a login packet. It holds the password in the clear, so it is never printed either.
#[binrw]
#[derive(Clone, PartialEq)]
pub(super) struct LoginBody(#[br(parse_with = until_eof::<_, u8, _, _>)] Vec<u8>);

impl std::fmt::Debug for LoginBody {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("LoginBody(..)")
    }
}

#[binrw]
struct Request {
    version: Text,
    /// An encoded [`Proof`].
    proof: Counted<u32, u8>,
}

/// The kinds of [`Proof`].
const BY_NAME: u32 = 1;
const BY_PASSWORD: u32 = 2;

#[binrw]
struct Proof {
    #[br(assert(matches!(kind, BY_NAME | BY_PASSWORD)))]
    #[bw(calc = if password.is_empty() { BY_NAME } else { BY_PASSWORD })]
    kind: u32,
    #[bw(calc = [0; 2])]
    _flags_and_time: [u32; 2],
    account: Text,
    #[bw(calc = Text::default())]
    _account_to_act_as: Text,
    #[bw(calc = password.len() as u32 + 1)]
    _password_size: u32,
    password: Counted<u8, u8>,
}

impl LoginBody {
    pub fn new(credentials: &Credentials) -> Result<Self, Closed> {
        let Credentials { account, password: Password(password) } = credentials;
        if [account, password].iter().any(|text| text.chars().count() > MAX_LENGTH) {
            return Err(Closed::LoginTooLong);
        }
        let proof = Proof { account: account.as_str().into(), password: to_windows_1252(password).into() };
        let request = Request { version: CLIENT_VERSION.into(), proof: super::packet::layout(&proof).into() };
        Ok(Self(super::packet::layout(&request)))
    }

    /// `None` for anything but a login by name and password from a client of the right version.
    pub fn credentials(&self) -> Option<Credentials> {
        let (request, _) = codec::decode::<Request>(&self.0).ok()?;
        let (proof, _) = codec::decode::<Proof>(&request.proof).ok()?;
        let password = from_windows_1252(&proof.password).into();
        (*request.version == *CLIENT_VERSION).then_some(Credentials { account: proof.account.0, password })
    }
}
