//! Runs rowsplit's kernels over Arrow batches.

pub mod partition;

mod bind;
mod bounds;
mod column;
mod dictionary;
mod execute;
mod kernels;
mod memo;
mod padding;
mod program;
mod schema;
mod search;
mod texts;
mod values;

pub use bind::Input;
pub use bounds::Bounds;
pub use program::{Call, Outcomes, Program, RunError, Thrown};
pub use schema::{cell_field, columns, value_type};
pub use values::Values;
