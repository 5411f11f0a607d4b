//! Splits and projects CSV, JSON Lines, Parquet and Arrow IPC files.
//!
//! [`Inputs::open`] reads the headers, and gives the schema to compile against. [`split`] or
//! [`project`] then reads the rows in chunks, works on them in parallel, and writes them in order.

#![warn(missing_docs)]

mod cells;
mod chunk;
mod convert;
mod csv;
mod error;
mod format;
mod input;
mod ipc;
mod json;
mod options;
mod output;
mod parquet;
mod pipeline;
mod project;
mod run;
mod split;

pub use error::{Error, Result};
pub use format::{Format, is_standard_stream};
pub use input::{Inputs, Sample};
pub use options::{DecimalMark, InputOptions};
pub use output::Unfinished;
pub use project::{ProjectCounts, ProjectJob, project};
pub use run::Run;
pub use split::{Counts, Destinations, Report, split};
