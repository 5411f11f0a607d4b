//! What the benchmarks share: the workload, its table, and the baselines.

pub mod baselines;
pub mod lineitem;
pub mod twins;

use arrow_array::RecordBatch;

/// glibc's allocator gives memory back so eagerly that it would slow Arrow's kernels unfairly.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

pub const BATCH_ROWS: usize = 8192;

/// Each condition's name and its Java text.
pub fn workload() -> Vec<(String, String)> {
    let entry = |line| {
        let entry: serde_json::Value = serde_json::from_str(line).unwrap();
        let text = |key: &str| entry[key].as_str().unwrap().to_owned();
        (text("name"), text("java"))
    };
    include_str!("../workload.jsonl").lines().map(entry).collect()
}

pub fn batches(table: &RecordBatch, rows: usize) -> Vec<RecordBatch> {
    (0..table.num_rows())
        .step_by(rows)
        .map(|start| table.slice(start, rows.min(table.num_rows() - start)))
        .collect()
}

pub fn count_matches(filter: &rowsplit::Filter, batches: &[RecordBatch]) -> usize {
    batches.iter().map(|batch| filter.select(batch).unwrap().matched.count_set_bits()).sum()
}
