//! Compiled code as a scalar function of the columns that it reads.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use datafusion::arrow::array::{ArrayRef, RecordBatch, RecordBatchOptions, StringArray};
use datafusion::arrow::buffer::BooleanBuffer;
use datafusion::arrow::datatypes::{DataType, Field, FieldRef, Schema};
use datafusion::common::{Column, DFSchema, DataFusionError, Result, plan_err};
use datafusion::logical_expr::{
    ColumnarValue, Expr, ReturnFieldArgs, ScalarFunctionArgs, ScalarUDF, ScalarUDFImpl, Signature,
    TypeSignature, Volatility,
};
use datafusion::prelude::DataFrame;

/// The columns that a condition or a projection reads.
pub(crate) struct Inputs {
    columns: Vec<Expr>,
    fields: Vec<FieldRef>,
    volatility: Volatility,
}

impl Inputs {
    /// Each path is a column's name, then those of struct children.
    pub fn new(schema: &DFSchema, paths: &[Vec<String>], is_random: bool) -> Result<Self> {
        let volatility = if is_random { Volatility::Volatile } else { Volatility::Immutable };
        let mut inputs = Self { columns: Vec::new(), fields: Vec::new(), volatility };
        for name in paths.iter().filter_map(|path| path.first()) {
            let (table, field) = schema.qualified_field_with_unqualified_name(name)?;
            if !inputs.fields.contains(field) {
                inputs.columns.push(Expr::Column(Column::new(table.cloned(), name)));
                inputs.fields.push(field.clone());
            }
        }
        Ok(inputs)
    }

    /// The expression that gives `output` by running `body` on these columns.
    pub fn call(
        &self,
        output: Field,
        body: impl Fn(&RecordBatch) -> rowsplit::Result<ArrayRef> + Send + Sync + 'static,
    ) -> Expr {
        let arguments = match self.columns.len() {
            0 => TypeSignature::Nullary,
            count => TypeSignature::Any(count),
        };
        let function = Function {
            output: Arc::new(output),
            fields: self.fields.clone(),
            signature: Signature::new(arguments, self.volatility),
            body: Arc::new(body),
        };
        ScalarUDF::new_from_impl(function).call(self.columns.clone())
    }
}

type Body = dyn Fn(&RecordBatch) -> rowsplit::Result<ArrayRef> + Send + Sync;

struct Function {
    output: FieldRef,
    fields: Vec<FieldRef>,
    signature: Signature,
    body: Arc<Body>,
}

impl ScalarUDFImpl for Function {
    fn name(&self) -> &str {
        self.output.name()
    }

    fn signature(&self) -> &Signature {
        &self.signature
    }

    fn return_type(&self, _: &[DataType]) -> Result<DataType> {
        Ok(self.output.data_type().clone())
    }

    fn return_field_from_args(&self, _: ReturnFieldArgs) -> Result<FieldRef> {
        Ok(self.output.clone())
    }

    /// The optimiser renames arguments and folds them to constants, so they are known by place.
    fn invoke_with_args(&self, call: ScalarFunctionArgs) -> Result<ColumnarValue> {
        let arrays = call.args.into_iter().map(|it| it.into_array(call.number_rows));
        let arrays = arrays.collect::<Result<Vec<_>>>()?;
        let fields = self.fields.iter().zip(&arrays).map(|(field, array)| {
            Field::clone(field).with_data_type(array.data_type().clone()).with_nullable(true)
        });
        let schema = Arc::new(Schema::new(fields.collect::<Vec<_>>()));
        let rows = RecordBatchOptions::new().with_row_count(Some(call.number_rows));
        let batch = RecordBatch::try_new_with_options(schema, arrays, &rows)?;
        (self.body)(&batch).map(ColumnarValue::Array).map_err(external)
    }
}

impl PartialEq for Function {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.body, &other.body)
    }
}

impl Eq for Function {}

impl Hash for Function {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name().hash(state);
    }
}

impl fmt::Debug for Function {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

pub(crate) fn external(error: rowsplit::Error) -> DataFusionError {
    DataFusionError::External(Box::new(error))
}

/// A column with one of `messages` in each of `rows`, and null in the others.
pub(crate) fn spread<T: AsRef<str>>(
    rows: &BooleanBuffer,
    mut messages: impl Iterator<Item = Option<T>>,
) -> ArrayRef {
    Arc::new(StringArray::from_iter(rows.iter().map(|it| it.then(|| messages.next()?).flatten())))
}

pub(crate) fn with_messages(frame: DataFrame, name: &str, messages: Expr) -> Result<DataFrame> {
    if frame.schema().has_column_with_unqualified_name(name) {
        return plan_err!(
            "the input already has a column `{name}`; give the error column another name"
        );
    }
    frame.with_column(name, messages)
}

/// Each side is a query of its own, and would draw other numbers for the same row.
pub(crate) fn refuse_random<T>() -> Result<T> {
    plan_err!("`Math.random()` could put a row on two sides or on none; use a stored column")
}
