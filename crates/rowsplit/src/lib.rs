//! Compiles a row condition once, to machine code, and runs it over Arrow batches. Every row gets
//! one of three outcomes: match, no match, or error.
//!
//! ```
//! use std::sync::Arc;
//!
//! use arrow_array::{ArrayRef, Int64Array, RecordBatch};
//! use rowsplit::{Filter, OnError, Options};
//!
//! let qty: ArrayRef = Arc::new(Int64Array::from(vec![Some(7), None, Some(2)]));
//! let batch = RecordBatch::try_from_iter([("qty", qty)])?;
//!
//! let filter = Filter::compile("qty != null && qty > 5", &batch.schema())?;
//! assert_eq!(filter.select(&batch)?.matched.count_set_bits(), 1);
//! assert_eq!(filter.split(&batch)?.unmatched.num_rows(), 2);
//!
//! // Unboxing null throws, as in Java. That fails the call, unless errors are collected.
//! assert!(Filter::compile("qty > 5", &batch.schema())?.select(&batch).is_err());
//! let options = Options::default().on_error(OnError::Collect);
//! let split = Filter::with_options("qty > 5", &batch.schema(), &options)?.split(&batch)?;
//! assert_eq!(split.errors.num_rows(), 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(missing_docs)]

pub mod assist;
pub mod reference;

mod arrow_types;
mod cancel;
mod computed;
mod diagnostic;
mod error;
mod filter;
mod options;
mod projection;
mod read_as;
mod reasons;
mod resolve;
mod selection;
mod split;
mod statistics;
mod type_names;

pub use cancel::Cancel;
pub use diagnostic::Diagnostic;
pub use error::{Error, Result, RowError};
pub use filter::{FieldUse, Filter};
pub use options::{Limits, OnError, Options};
pub use projection::{Computation, Keep, Projected, Projection};
pub use read_as::{Conversion, Converted, read_as};
pub use rowsplit_codegen::Detail;
pub use rowsplit_frontend::{CellFormat, Dialect};
pub use rowsplit_runtime::cell_field;
pub use rowsplit_runtime::partition::{compact, partition};
pub use selection::Selection;
pub use split::Split;
pub use statistics::ColumnRange;
