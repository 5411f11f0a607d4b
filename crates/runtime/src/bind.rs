//! Finds a graph's fields in a batch, by name and logical type.

use arrow_array::cast::AsArray;
use arrow_array::{Array, ArrayRef, RecordBatch};
use arrow_buffer::NullBuffer;
use arrow_schema::Fields;
use rowsplit_codegen::Cells;
use rowsplit_frontend::Row;
use rowsplit_frontend::ir::{Field, FieldId, Graph};
use rowsplit_javalib::{Context, Result, Value};

use crate::RunError;
use crate::column::Column;
use crate::schema::fits;

/// The columns of one batch that a program reads. It shares their buffers.
#[derive(Clone)]
pub struct Input {
    /// One for each field.
    pub(crate) columns: Vec<Column>,
    pub(crate) rows: usize,
}

impl Input {
    pub fn bind(graph: &Graph, batch: &RecordBatch) -> std::result::Result<Self, RunError> {
        let bind = |(_, field)| bind_field(field, batch.schema_ref().fields(), batch.columns());
        Ok(Self {
            columns: graph.fields().map(bind).collect::<std::result::Result<_, _>>()?,
            rows: batch.num_rows(),
        })
    }

    /// One row, for the evaluator.
    pub fn row(&self, index: usize) -> impl Row {
        InputRow { input: self, index }
    }
}

pub(crate) fn bind_field(
    field: &Field,
    fields: &Fields,
    arrays: &[ArrayRef],
) -> std::result::Result<Column, RunError> {
    let name = || field.path.join(".");
    let (mut fields, mut arrays) = (fields, arrays);
    let mut parent_nulls = None;
    for (depth, step) in field.path.iter().enumerate() {
        let mut named = fields.iter().zip(arrays).filter(|(it, _)| it.name() == step);
        let array = match (named.next(), named.next()) {
            (Some((_, array)), None) => array,
            (Some(_), Some(_)) => {
                return Err(RunError::Schema(format!(
                    "the batch has two fields named `{}`",
                    name()
                )));
            }
            (None, _) => break,
        };
        if depth + 1 == field.path.len() || array.data_type().is_null() {
            if fits(array.data_type(), field.ty) {
                return Ok(Column::new(array, parent_nulls.as_ref(), field.ty));
            }
            let (found, wanted) = (array.data_type(), field.ty);
            return Err(RunError::Schema(format!(
                "the field `{}` is {found} in this batch, but was compiled as {wanted}",
                name()
            )));
        }
        let Some(parent) = array.as_struct_opt() else { break };
        parent_nulls = NullBuffer::union(parent_nulls.as_ref(), parent.nulls());
        (fields, arrays) = (parent.fields(), parent.columns());
    }
    Err(RunError::Schema(format!("the batch has no field `{}`", name())))
}

impl Cells for Input {
    fn read<'a>(&'a self, cx: &'a Context, field: FieldId, row: usize) -> Result<Value<'a>> {
        self.columns[field.index()].value(cx, row)
    }
}

struct InputRow<'a> {
    input: &'a Input,
    index: usize,
}

impl Row for InputRow<'_> {
    fn read<'a>(&'a self, cx: &'a Context, field: FieldId) -> Result<Value<'a>> {
        self.input.read(cx, field, self.index)
    }
}
