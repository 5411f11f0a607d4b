//! A compiled projection, with the methods of a filter that has two sides.

use arrow_array::RecordBatch;
use arrow_schema::SchemaRef;
use pyo3::prelude::*;
use pyo3_arrow::{PyRecordBatch, PySchema, PyTable};
use rowsplit::{Keep, OnError, Options};

use crate::errors::{DiagnosticFields, Result, diagnostic_fields};
use crate::pieces::Job;

#[pyclass(frozen, module = "rowsplit._native")]
pub struct Projection(rowsplit::Projection, SchemaRef);

#[pymethods]
impl Projection {
    #[new]
    fn new(
        py: Python<'_>,
        source: (String, String, bool, bool),
        schema: PySchema,
        options: &str,
    ) -> Result<Self> {
        let (predicate, expression, matched, remaining) = source;
        let (schema, options) = (schema.into_inner(), Options::from_json(options)?);
        let keep = Keep { matched, remaining };
        let projection = py.detach(|| {
            rowsplit::Projection::with_options(&predicate, &expression, &schema, keep, &options)
        })?;
        Ok(Self(projection, schema))
    }

    fn for_one_input(&self) -> Self {
        Self(self.0.for_one_input(), self.1.clone())
    }

    fn fields_used(&self) -> Vec<Vec<String>> {
        self.0.fields_used().to_vec()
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

    fn collects_errors(&self) -> bool {
        self.0.options().on_error == OnError::Collect
    }

    /// For each column of the output, the name of the input's column that it is, unless computed.
    fn origins(&self) -> Vec<Option<&String>> {
        self.0.origins().into_iter().map(|origin| Some(self.1.field(origin?).name())).collect()
    }

    fn split(&self, py: Python<'_>, job: Job) -> Result<Vec<PyTable>> {
        job.tables(py, |batch, first_row| self.sides(batch, first_row))
    }

    fn split_batch(
        &self,
        py: Python<'_>,
        batch: PyRecordBatch,
        first_row: u64,
    ) -> Result<[PyRecordBatch; 2]> {
        let batch = batch.into_inner();
        Ok(py.detach(|| self.sides(&batch, first_row))?.map(PyRecordBatch::new))
    }
}

impl Projection {
    fn sides(&self, batch: &RecordBatch, first_row: u64) -> rowsplit::Result<[RecordBatch; 2]> {
        self.0.project_at(batch, first_row).map(|it| [it.batch, it.errors])
    }
}
