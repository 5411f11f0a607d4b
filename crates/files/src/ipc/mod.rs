//! Arrow's IPC formats.

mod dictionaries;
mod read;
mod write;

pub use read::{Batches, Blocks};
pub use write::{Writer, prepare};
