//! Runs rowsplit's kernels over Arrow batches.

pub mod partition;
