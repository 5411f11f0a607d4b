//! The code generator: typed IR and column layouts in, a kernel out. Knows no dialect and no Arrow.
//!
//! `lower` plans a condition as masks over words of 64 rows, `stages` cuts that plan into functions
//! of a bounded size, and `emit` writes each as Cranelift IR.

mod abi;
mod emit;
mod explain;
mod facts;
mod kernel;
mod layout;
mod logic;
mod lower;
mod monotone;
mod needle;
mod plan;
mod prune;
mod stages;
mod table;
mod target;
mod text_test;
mod threshold;
mod uniform;

pub use abi::{Buffers, Cells, Frame, Sink, Stage, TEXT_PADDING, WORD_ROWS, prefetch};
pub use explain::{Detail, explain};
pub use kernel::{CodegenError, Kernel, Request};
pub use layout::{Layout, Meaning, Storage, Strings, Whole};
pub use logic::{Algebra, Logic, Outcome};
pub use needle::{ByteTest, NEEDLE_BYTES, Needle, Probe};
pub use plan::{Action, MemoId, Output, Routine, StageId, Step, stored_bytes};
pub use prune::{Range, may_hold_or_throw};
pub use target::Target;
pub use uniform::{Slot, Uniform};
