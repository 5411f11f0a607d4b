//! Benchmarks of rowsplit.
