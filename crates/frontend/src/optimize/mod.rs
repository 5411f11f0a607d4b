//! Passes from IR to IR, which know no column layout.

mod chains;
mod fold;
mod rules;
mod set;
mod simplify;

pub use fold::fold;
pub use set::{ConstantSet, Members};
pub use simplify::simplify;
