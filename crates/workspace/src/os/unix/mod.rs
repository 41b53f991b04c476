mod folder;
mod staged;

pub use self::folder::Folder;
