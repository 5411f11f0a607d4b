//! A function for SQL that takes a condition's text. The analyser replaces each call with compiled
//! code, since only then are the columns in scope known.

use std::sync::Arc;

use datafusion::arrow::datatypes::DataType;
use datafusion::common::tree_node::Transformed;
use datafusion::common::{DFSchema, Result, plan_err};
use datafusion::config::ConfigOptions;
use datafusion::execution::FunctionRegistry;
use datafusion::logical_expr::expr_rewriter::FunctionRewrite;
use datafusion::logical_expr::{ColumnarValue, Expr, ScalarUDF, Volatility, create_udf};
use rowsplit::Options;

use crate::predicate;

/// Adds the function `name('CONDITION')` to a session, which compiles with these options.
pub fn register(session: &mut dyn FunctionRegistry, name: &str, options: Options) -> Result<()> {
    let unplanned = |_: &[ColumnarValue]| plan_err!("a condition was not compiled by the analyser");
    let (text, volatile) = (vec![DataType::Utf8], Volatility::Volatile);
    let function =
        Arc::new(create_udf(name, text, DataType::Boolean, volatile, Arc::new(unplanned)));
    session.register_udf(function.clone())?;
    session.register_function_rewrite(Arc::new(Compile { function, options }))
}

#[derive(Debug)]
struct Compile {
    function: Arc<ScalarUDF>,
    options: Options,
}

impl FunctionRewrite for Compile {
    fn name(&self) -> &str {
        self.function.name()
    }

    fn rewrite(
        &self,
        expr: Expr,
        schema: &DFSchema,
        _: &ConfigOptions,
    ) -> Result<Transformed<Expr>> {
        let arguments = match &expr {
            Expr::ScalarFunction(call) if call.func == self.function => &call.args,
            _ => return Ok(Transformed::no(expr)),
        };
        match arguments.first().and_then(|it| it.as_literal()?.try_as_str()?) {
            Some(condition) => predicate(condition, schema, &self.options).map(Transformed::yes),
            None => plan_err!("{} takes its condition as a string literal", self.name()),
        }
    }
}
