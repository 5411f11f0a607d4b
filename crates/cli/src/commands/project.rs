//! `rowsplit project`

use std::path::PathBuf;

use rowsplit::{Dialect, Keep};
use rowsplit_files::{ProjectCounts, ProjectJob};

use crate::arguments::{InputArguments, OptionArguments, RunArguments, counted};
use crate::editor::visible;
use crate::failure::{Failure, Result, note};

const EXAMPLES: &str = "Examples:
  rowsplit project --where 'allColumns()' --apply 'column == null ? null : column.trim()' orders.csv
  rowsplit project --where 'columnNameIsIn([id, qty])' --apply 'cast(column, Integer)' orders.csv -o orders.parquet
  rowsplit project --where 'columnHasType(Number)' --keep-matched orders.parquet -o more.parquet \\
      --apply 'dynamicAlias(column * 2, columnNameConcat([column, _doubled]))'

A CSV's columns are Strings, unless --type or --infer-types says otherwise.";

/// The most columns that the summary names.
const NAMED_COLUMNS: usize = 8;

/// Apply one expression to every column that a predicate picks
#[derive(clap::Args)]
#[command(
    after_help = EXAMPLES,
    mut_arg("dialect", |it| it.hide(true)),
    mut_arg("config", |it| it.hide(true)),
    mut_arg("workflow", |it| it.hide(true)),
    mut_arg("infer_types", |it| it.help("Read undeclared CSV columns as numbers, booleans or dates where every cell is one")),
)]
pub struct Arguments {
    /// Files or folders [default: standard input]
    #[arg(value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// allColumns(), columnHasType(String), columnNameIsIn([a, b]), columnNameMatchesRegex(regex),
    /// or and(..), or(..) and not(..) of those
    #[arg(long = "where", value_name = "PREDICATE")]
    predicate: String,
    /// A Java expression over `column`, perhaps inside cast(.., TYPE) or dynamicAlias(.., NAME)
    #[arg(long = "apply", value_name = "EXPRESSION", allow_hyphen_values = true)]
    expression: String,
    /// Keep the matched columns too, unless a result has taken their name
    #[arg(long)]
    keep_matched: bool,
    /// Leave out the columns that do not match
    #[arg(long)]
    drop_remaining: bool,
    /// Where the rows go [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Where rows that throw or cannot be read go. Without it, the first one stops the run
    #[arg(long, value_name = "FILE")]
    errors: Option<PathBuf>,
    /// The name of the column that holds an error [default: errorMessage]
    #[arg(long, value_name = "NAME")]
    error_column: Option<String>,
    #[command(flatten)]
    options: OptionArguments,
    #[command(flatten)]
    input: InputArguments,
    #[command(flatten)]
    run: RunArguments,
}

pub fn run(arguments: Arguments) -> Result {
    let mut options = arguments.options.options()?;
    if options.dialect != Dialect::Java {
        return Err(Failure::Usage(
            "a projection's expressions are Java, so it takes no --dialect".to_owned(),
        ));
    }
    options.error_column = arguments.error_column.clone();
    let job = ProjectJob {
        predicate: &arguments.predicate,
        expression: &arguments.expression,
        keep: Keep { matched: arguments.keep_matched, remaining: !arguments.drop_remaining },
        options: &options,
        output: arguments.output.as_deref().unwrap_or("-".as_ref()),
        errors: arguments.errors.as_deref(),
        compiled: &|projection| projection.warnings().iter().for_each(note),
    };
    let inputs = arguments.input.open(&arguments.inputs)?;
    let counts =
        arguments.run.watch(inputs, |inputs, run| rowsplit_files::project(inputs, &job, run))?;
    arguments.run.summarize(summary(&counts), counts.skipped_lines);
    Ok(())
}

fn summary(ProjectCounts { rows, errors, failed_casts, .. }: &ProjectCounts) -> String {
    let mut summary = format!(
        "{}, {} projected",
        counted(*rows, "row"),
        counted(failed_casts.len() as u64, "column")
    );
    let failed: Vec<_> = failed_casts.iter().filter(|(_, count)| *count > 0).collect();
    if !failed.is_empty() {
        let total = counted(failed.iter().map(|(_, count)| count).sum(), "failed cast");
        let named = failed
            .iter()
            .take(NAMED_COLUMNS)
            .map(|(name, count)| format!("{}: {count}", visible(name)));
        let named: Vec<_> =
            named.chain((failed.len() > NAMED_COLUMNS).then(|| "…".to_owned())).collect();
        summary += &format!("; {total} became null ({})", named.join(", "));
    }
    if *errors > 0 {
        summary += &format!("; {} set aside", counted(*errors, "error"));
    }
    summary
}
