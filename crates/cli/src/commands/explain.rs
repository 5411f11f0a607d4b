//! `rowsplit explain`

use std::io::{self, Write};

use arrow_array::RecordBatch;
use rowsplit::Detail;

use super::trial::Trial;
use crate::arguments::{ConditionArguments, InputArguments};
use crate::failure::{Failure, Result, note};

const EXAMPLES: &str = "Examples:
  rowsplit explain 'qty > 5 && note.contains(\"gift\")' orders.parquet
  rowsplit explain --asm 'qty > 5' orders.parquet
  rowsplit explain --asm --target aarch64-unknown-linux-gnu 'qty > 5' orders.parquet

The plan is for the layouts and nulls of the input's first rows. With no input, each name in the
condition is taken for a column of a CSV file.";

/// About one batch.
const ROWS: usize = 8192;

/// Show how a condition runs: its plan, Cranelift IR or machine code
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// Add each stage's Cranelift IR
    #[arg(long)]
    clif: bool,
    /// Add each stage's instructions
    #[arg(long, conflicts_with = "clif")]
    asm: bool,
    /// Compile for another x86-64 or AArch64 machine, such as aarch64-unknown-linux-gnu
    #[arg(long, value_name = "TRIPLE")]
    target: Option<String>,
    #[command(flatten)]
    condition: ConditionArguments,
    #[command(flatten)]
    input: InputArguments,
}

pub fn run(arguments: Arguments) -> Result {
    let Trial { filter, schema, inputs, .. } =
        Trial::new(arguments.condition.request()?, &arguments.input)?;
    filter.warnings().iter().for_each(note);
    let sample = inputs.map(|it| it.sample(ROWS, filter.options().dialect)).transpose()?;
    let batch = sample.and_then(|it| it.batches.into_iter().next());
    let batch = batch.unwrap_or_else(|| RecordBatch::new_empty(schema));
    let detail = match (arguments.clif, arguments.asm) {
        (true, _) => Detail::Clif,
        (_, true) => Detail::Assembly,
        _ => Detail::Plan,
    };
    let text =
        filter.explain(&batch, detail, arguments.target.as_deref()).map_err(
            |error| match error {
                rowsplit::Error::Codegen(message) if arguments.target.is_some() => {
                    Failure::Usage(message)
                }
                other => other.into(),
            },
        )?;
    Ok(writeln!(io::stdout(), "{}", text.trim_end())?)
}
