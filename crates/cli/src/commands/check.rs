//! `rowsplit check`

use std::io::{self, Write};

use rowsplit::{Diagnostic, Filter};
use serde_json::{Value, json};

use super::trial::Trial;
use crate::arguments::{ConditionArguments, InputArguments};
use crate::editor::visible;
use crate::failure::{Failure, Result, note};

const EXAMPLES: &str = "Examples:
  rowsplit check 'qty > 5' orders.csv
  rowsplit check --json -f condition.txt orders.parquet
  rowsplit check 'qty > 5' --type qty=Integer

With no input, each name in the condition is taken for a column of a CSV file.

Exit status: 0 valid (also with warnings), 1 the input cannot be read, 2 not valid.";

/// Say whether a condition compiles, which fields it uses, and what looks wrong in it
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    condition: ConditionArguments,
    #[command(flatten)]
    input: InputArguments,
}

pub fn run(arguments: Arguments) -> Result {
    let trial = Trial::new(arguments.condition.request()?, &arguments.input);
    if !arguments.json {
        return Ok(print(&trial?)?);
    }
    let report = match &trial {
        Ok(Trial { filter, .. }) => {
            let fields = filter.fields_used().into_iter();
            let fields: Vec<_> =
                fields.map(|it| json!({"name": it.path.join("."), "types": it.types})).collect();
            let warnings: Vec<_> = warnings(filter).iter().map(as_json).collect();
            json!({"valid": true, "fields_used": fields, "warnings": warnings, "error": null})
        }
        Err(Failure::Condition(error)) => {
            json!({"valid": false, "fields_used": [], "warnings": [], "error": as_json(error)})
        }
        Err(_) => return trial.map(drop),
    };
    writeln!(io::stdout(), "{report:#}")?;
    trial.map(drop)
}

fn print(Trial { filter, inputs, imported, .. }: &Trial) -> io::Result<()> {
    warnings(filter).iter().for_each(note);
    let (out, fields) = (&mut io::stdout().lock(), filter.fields_used());
    imported
        .iter()
        .flat_map(|it| it.lines())
        .try_for_each(|line| writeln!(out, "{}", visible(line)))?;
    match (fields.len(), inputs) {
        (0, _) => writeln!(out, "The condition is valid. It uses no field.")?,
        (_, Some(_)) => writeln!(out, "The condition is valid. It uses:")?,
        (_, None) => writeln!(out, "The condition is valid for a CSV file that has:")?,
    }
    let names: Vec<_> = fields.iter().map(|it| visible(&it.path.join("."))).collect();
    let width = names.iter().map(|it| it.chars().count()).max().unwrap_or(0).min(60);
    names
        .iter()
        .zip(&fields)
        .try_for_each(|(name, it)| writeln!(out, "  {name:width$}  {}", it.types.join(", ")))
}

fn warnings(filter: &Filter) -> Vec<Diagnostic> {
    [filter.warnings(), filter.unguarded_fields()].concat()
}

/// Lines and columns count from 1, in characters.
fn as_json(diagnostic: &Diagnostic) -> Value {
    let (condition, span) = (diagnostic.condition(), diagnostic.span());
    let before = &condition[..span.start];
    json!({
        "message": diagnostic.message(),
        "help": diagnostic.help(),
        "line": 1 + before.matches('\n').count(),
        "column": 1 + before.chars().rev().take_while(|it| *it != '\n').count(),
        "text": condition[span],
    })
}
