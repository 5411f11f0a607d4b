//! The native half of the Python package. It takes and gives Arrow capsules; `python/rowsplit`
//! turns those into the caller's kind of table.

mod errors;
mod filter;
mod pieces;
mod projection;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3_arrow::PyRecordBatch;
use rowsplit::Options;

use errors::Result;

/// The system's allocator takes a fifth of the time to compile, and gives memory back too eagerly.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{compact, filter::Filter, pinned, projection::Projection};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}

/// The same options, with the present and the seed fixed.
#[pyfunction]
fn pinned(options: &str) -> Result<String> {
    let options = Options::from_json(options)?.pinned();
    Ok(serde_json::to_string(&options).map_err(|it| PyValueError::new_err(it.to_string()))?)
}

#[pyfunction]
fn compact(py: Python<'_>, batch: PyRecordBatch) -> Result<PyRecordBatch> {
    let batch = batch.into_inner();
    Ok(PyRecordBatch::new(py.detach(|| rowsplit::compact(&batch))?))
}
