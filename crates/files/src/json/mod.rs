//! JSON Lines.

mod lines;
mod object;
mod write;

pub use lines::{Keys, Lines};
pub use write::{MemberWriter, encoder, write_batch};
