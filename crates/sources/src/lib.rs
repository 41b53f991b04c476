//! Reading documents, fetching them, and the store.

mod decode;
pub mod docx;
pub mod fetch;
pub mod html;
pub mod markdown;
pub mod pdf;
pub mod store;
mod unreadable;

pub use decode::{Decoded, decode};
pub use unreadable::Unreadable;
