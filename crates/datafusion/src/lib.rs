//! rowsplit's conditions and projections in DataFusion: [`register`] for SQL, and [`predicate`],
//! [`split`] and [`project`] for DataFrames.

#![warn(missing_docs)]

mod filter;
mod function;
mod projection;
mod sql;

pub use filter::{Split, predicate, split};
pub use projection::{Projected, project};
pub use rowsplit;
pub use sql::register;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/datafusion.md")]
struct Guide;
