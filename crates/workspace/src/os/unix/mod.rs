mod folder;
mod staged;
mod table;
mod tree;

pub use self::folder::Folder;
pub use self::tree::{Supervised, Tree};
