//! Apache Parquet.

mod copy;
mod read;
mod template;
mod write;

pub use ::parquet::basic::Compression as Codec;
pub use read::{RowGroup, RowGroups};
pub use template::Template;
pub use write::{BatchEncoder, Column, FileWriter, append, create};
