//! A compiled condition.

use std::sync::Arc;

use arrow_array::BooleanArray;
use arrow_buffer::BooleanBufferBuilder;
use pyo3::prelude::*;
use pyo3_arrow::{PyArray, PyRecordBatch, PySchema, PyTable};
use rowsplit::{Options, Split};

use crate::errors::{DiagnosticFields, Result, diagnostic_fields};
use crate::pieces::Job;

#[pyclass(frozen, module = "rowsplit._native")]
pub struct Filter(rowsplit::Filter);

#[pymethods]
impl Filter {
    #[new]
    fn new(py: Python<'_>, condition: &str, schema: PySchema, options: &str) -> Result<Self> {
        let (schema, options) = (schema.into_inner(), Options::from_json(options)?);
        Ok(Self(py.detach(|| rowsplit::Filter::with_options(condition, &schema, &options))?))
    }

    fn for_one_input(&self) -> Self {
        Self(self.0.for_one_input())
    }

    fn fields_used(&self) -> Vec<Vec<String>> {
        self.0.fields_used().into_iter().map(|field| field.path).collect()
    }

    fn warnings(&self) -> Vec<DiagnosticFields> {
        self.0.warnings().iter().map(diagnostic_fields).collect()
    }

    fn is_random(&self) -> bool {
        self.0.is_random()
    }

    fn message_column(&self) -> &str {
        self.0.options().message_column()
    }

    /// One array, however many chunks come in: copying bits costs less than exporting arrays.
    fn mask(&self, py: Python<'_>, job: Job) -> Result<PyArray> {
        let mut mask = BooleanBufferBuilder::new(job.rows());
        let select = |batch: &_, first_row| Ok(self.0.select_at(batch, first_row)?.matched);
        job.run(py, select, |matched| mask.append_buffer(&matched))?;
        Ok(PyArray::from_array_ref(Arc::new(BooleanArray::new(mask.finish(), None))))
    }

    fn split(&self, py: Python<'_>, job: Job) -> Result<Vec<PyTable>> {
        job.tables(py, |batch, first_row| self.0.split_at(batch, first_row).map(sides))
    }

    fn split_batch(
        &self,
        py: Python<'_>,
        batch: PyRecordBatch,
        first_row: u64,
    ) -> Result<[PyRecordBatch; 3]> {
        let batch = batch.into_inner();
        Ok(sides(py.detach(|| self.0.split_at(&batch, first_row))?).map(PyRecordBatch::new))
    }
}

fn sides(split: Split) -> [arrow_array::RecordBatch; 3] {
    [split.matched, split.unmatched, split.errors]
}
