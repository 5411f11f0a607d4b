//! A condition as an expression, and a DataFrame split by one.

use std::sync::Arc;

use datafusion::arrow::array::BooleanArray;
use datafusion::arrow::buffer::NullBuffer;
use datafusion::arrow::datatypes::{DataType, Field};
use datafusion::common::{DFSchema, Result};
use datafusion::prelude::{DataFrame, Expr};
use rowsplit::{Filter, OnError, Options};

use crate::function::{Inputs, external, refuse_random, spread, with_messages};

/// Every row of a DataFrame, each in one of three.
#[derive(Clone, Debug)]
pub struct Split {
    /// The rows on which the condition is true.
    pub matched: DataFrame,
    /// The rows on which it is false; with reasons, they have a last column `errorMessage`.
    pub unmatched: DataFrame,
    /// The rows on which it threw; if errors are collected, with a last column `errorMessage`.
    pub errors: DataFrame,
}

/// Compiles a condition on these columns. A row that throws fails the query, or is null if errors
/// are collected.
pub fn predicate(condition: &str, schema: &DFSchema, options: &Options) -> Result<Expr> {
    Ok(Compiled::new(condition, schema, options)?.outcome())
}

/// One lazy DataFrame for each outcome. The condition is compiled now.
pub fn split(frame: DataFrame, condition: &str, options: &Options) -> Result<Split> {
    let compiled = Compiled::new(condition, frame.schema(), options)?;
    if compiled.filter.is_random() {
        return refuse_random();
    }
    let (outcome, name) = (compiled.outcome(), options.message_column());
    let mut split = Split {
        matched: frame.clone().filter(outcome.clone())?,
        unmatched: frame.clone().filter(!outcome.clone())?,
        errors: frame.filter(outcome.is_null())?,
    };
    if options.gives_reasons() {
        split.unmatched = with_messages(split.unmatched, name, compiled.reason())?;
    }
    if options.on_error == OnError::Collect {
        split.errors = with_messages(split.errors, name, compiled.error())?;
    }
    Ok(split)
}

struct Compiled {
    filter: Filter,
    inputs: Inputs,
}

impl Compiled {
    fn new(condition: &str, schema: &DFSchema, options: &Options) -> Result<Self> {
        let filter = Filter::with_options(condition, schema.as_arrow(), &options.clone().pinned())
            .map_err(external)?;
        let paths: Vec<_> = filter.fields_used().into_iter().map(|field| field.path).collect();
        Ok(Self { inputs: Inputs::new(schema, &paths, filter.is_random())?, filter })
    }

    fn outcome(&self) -> Expr {
        let filter = self.filter.clone();
        self.inputs.call(self.output("rowsplit", DataType::Boolean), move |batch| {
            let selection = filter.select(batch)?;
            let nulls = selection.errors.has_true().then(|| NullBuffer::new(!&selection.errors));
            Ok(Arc::new(BooleanArray::new(selection.matched, nulls)))
        })
    }

    fn reason(&self) -> Expr {
        let filter = self.filter.clone();
        self.inputs.call(self.output("reason", DataType::Utf8), move |batch| {
            let selection = filter.select(batch)?;
            Ok(spread(&selection.unmatched, filter.reasons(batch, &selection)?.iter()))
        })
    }

    fn error(&self) -> Expr {
        let filter = self.filter.clone();
        self.inputs.call(self.output("error", DataType::Utf8), move |batch| {
            let selection = filter.select(batch)?;
            Ok(spread(&selection.errors, selection.row_errors().map(|it| Some(it.description()))))
        })
    }

    /// DataFusion names a result after its function, so the name tells two conditions apart.
    fn output(&self, kind: &str, data_type: DataType) -> Field {
        Field::new(format!("{kind}[{}]", self.filter.condition()), data_type, true)
    }
}
