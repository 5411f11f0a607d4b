//! Splits CSV, Parquet, Arrow IPC and JSON Lines files with rowsplit.
