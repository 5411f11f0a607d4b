//! Splits files through the library. One file for each topic.

mod arrow;
mod chunks;
mod conversions;
mod folder;
mod parquet;
mod text;
