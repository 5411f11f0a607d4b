//! Project on condition, over a DataFrame.

use datafusion::arrow::datatypes::{DataType, Field};
use datafusion::common::{Column, Result};
use datafusion::prelude::{DataFrame, Expr};
use rowsplit::{Keep, OnError, Options, Projection};

use crate::function::{Inputs, external, refuse_random, spread, with_messages};

/// Every row of a DataFrame, each in one of two.
#[derive(Clone, Debug)]
pub struct Projected {
    /// The projected columns, then the kept ones.
    pub rows: DataFrame,
    /// The input's rows on which an expression threw, with a last column `errorMessage`. Unless
    /// errors are collected, it has no rows and only the input's columns.
    pub errors: DataFrame,
}

/// Applies an expression to each column that a predicate picks. Both are compiled now.
pub fn project(
    frame: DataFrame,
    predicate: &str,
    expression: &str,
    keep: Keep,
    options: &Options,
) -> Result<Projected> {
    let (schema, options) = (frame.schema(), options.clone().pinned());
    let projection =
        Projection::with_options(predicate, expression, schema.as_arrow(), keep, &options)
            .map_err(external)?;
    let inputs = Inputs::new(schema, projection.fields_used(), projection.is_random())?;
    let outputs = projection.schema().fields().iter().zip(projection.origins()).enumerate();
    let columns: Vec<Expr> = outputs
        .map(|(place, (field, origin))| {
            let projection = projection.clone();
            let column = match origin {
                Some(index) => Expr::Column(Column::from(schema.qualified_field(index))),
                None => inputs.call(Field::clone(field).with_nullable(true), move |batch| {
                    projection.project_column(place, batch)
                }),
            };
            column.alias(field.name())
        })
        .collect();

    if options.on_error == OnError::Raise {
        let errors = frame.clone().limit(0, Some(0))?;
        return Ok(Projected { rows: frame.select(columns)?, errors });
    }
    if projection.is_random() {
        return refuse_random();
    }
    let name = options.message_column();
    let error = inputs.call(Field::new(name, DataType::Utf8, true), move |batch| {
        let computation = projection.compute_at(batch, 0)?;
        Ok(spread(computation.threw(), computation.row_errors().map(|it| Some(it.description()))))
    });
    Ok(Projected {
        rows: frame.clone().filter(error.clone().is_null())?.select(columns)?,
        errors: with_messages(frame.filter(error.clone().is_not_null())?, name, error)?,
    })
}
