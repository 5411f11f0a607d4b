//! Runs rowsplit's kernels over Arrow batches.
