//! Reading and writing books. Pages count from 0.

use binrw::binrw;
use serde::Serialize;

use super::List;
use super::declare::messages;
use super::field::{as_word, is_set};
use crate::codec::{ObjectId, Text};

messages! {
    pub enum BookEvent on Interface {
        0x00B4 BookDataResponse(Box<Book>),
        0x00B5 BookModifyPageResponse { book: ObjectId, page: u32, success: bool },
        0x00B6 BookAddPageResponse { book: ObjectId, page: u32, success: bool },
        0x00B7 BookDeletePageResponse { book: ObjectId, page: u32, success: bool },
        0x00B8 BookPageDataResponse { book: ObjectId, page: u32, content: Box<Page> },
    }
}

messages! {
    pub enum BookAction on Action {
        0x00AA BookData { book: ObjectId },
        0x00AB BookModifyPage { book: ObjectId, page: u32, text: Text },
        0x00AC BookAddPage { book: ObjectId },
        0x00AD BookDeletePage { book: ObjectId, page: u32 },
        0x00AE BookPageData { book: ObjectId, page: u32 },
    }
}

#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct Book {
    pub object: ObjectId,
    /// It is sent twice.
    #[br(map = |[_, pages]: [u32; 2]| pages)]
    #[bw(map = |&pages| [pages; 2])]
    pub max_pages: u32,
    pub max_page_length: u32,
    pub pages: List<Page>,
    pub inscription: Text,
    pub scribe: ObjectId,
    pub scribe_name: Text,
}

#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct Page {
    pub author: ObjectId,
    pub author_name: Text,
    /// A decoy, except to admins.
    pub author_account: Text,
    #[br(temp)]
    #[bw(calc = 0xFFFF_0002)]
    _version: u32,
    #[br(temp)]
    #[bw(calc = as_word(&text.is_some()))]
    has_text: u32,
    /// Whether anyone may write on it.
    #[br(map = is_set)]
    #[bw(map = as_word)]
    pub ignores_author: bool,
    /// `BookPageData` asks for a text that is left out.
    #[br(if(is_set(has_text)))]
    pub text: Option<Text>,
}
