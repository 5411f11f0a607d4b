//! Passes from IR to IR, which know no column layout.

mod chains;
mod fold;
mod rules;
mod set;
mod simplify;
mod total_order;

pub use fold::{doomed_constants, fold};
pub use set::{ConstantSet, Members};
pub use simplify::simplify;
