//! Compiles a row condition to machine code and splits Arrow batches by it.
