//! `rowsplit filter`

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Instant;

use rowsplit::OnError;
use rowsplit_files::{Counts, Destinations, is_standard_stream};

use crate::arguments::{ConditionArguments, InputArguments, RunArguments, counted};
use crate::failure::{Failure, Result, note};

const EXAMPLES: &str = r#"Examples:
  rowsplit filter 'qty != null && qty > 5' orders.csv
  rowsplit filter '"Chicago".equals(city)' orders.csv -o chicago.csv --no-match others.csv
  rowsplit filter 'qty * price > 100' orders.csv -o large.parquet --errors errors.csv
  rowsplit filter --count 'zip.startsWith("0")' < orders.csv

Exit status: 0 done, 1 a data, row or I/O error, 2 wrong usage or a condition that does not compile."#;

/// Send each row to match, no match or error
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// Where matching rows go [default: standard output, unless only --no-match is given]
    #[arg(short = 'o', long = "match", value_name = "FILE")]
    matched: Option<PathBuf>,
    /// Where the other rows go
    #[arg(long, value_name = "FILE")]
    no_match: Option<PathBuf>,
    /// Where rows that throw or cannot be read go. Without it, the first one stops the run
    #[arg(long, value_name = "FILE")]
    errors: Option<PathBuf>,
    /// Add a column to the --no-match rows, with the parts of the condition that they failed
    #[arg(long, requires = "no_match")]
    reason: bool,
    /// The name of the column that holds a reason or an error [default: errorMessage]
    #[arg(long, value_name = "NAME")]
    error_column: Option<String>,
    /// Print the number of matches in place of the rows
    #[arg(long)]
    count: bool,
    /// Write the counts and timings as JSON
    #[arg(long, value_name = "FILE")]
    stats: Option<PathBuf>,
    #[command(flatten)]
    condition: ConditionArguments,
    #[command(flatten)]
    input: InputArguments,
    #[command(flatten)]
    run: RunArguments,
}

pub fn run(arguments: Arguments) -> Result {
    let started = Instant::now();
    let destinations = arguments.destinations()?;
    let mut request = arguments.condition.request()?;
    request.options.reasons = arguments.reason;
    request.options.error_column = arguments.error_column.clone();
    if arguments.errors.is_some() {
        request.options.on_error = OnError::Collect;
    }
    let mut inputs = arguments.input.open(&request.paths)?;
    let opened = started.elapsed();
    request.bind(inputs.schema())?;
    let filter = inputs.compile(&request.condition, &request.options)?;
    let compiled = started.elapsed();
    filter.warnings().iter().for_each(note);
    inputs.warnings().iter().for_each(|warning| note(format!("warning: {warning}")));

    let report = |counts: &Counts| {
        let stats = serde_json::json!({
            "NB_LINE": counts.rows(),
            "NB_LINE_OK": counts.matched,
            "NB_LINE_REJECTED": counts.unmatched,
            "NB_LINE_ERROR": counts.errors,
            "NB_LINE_SKIPPED": counts.skipped_lines,
            "ERROR_MESSAGE": counts.first_error,
            "timings": {
                "open_seconds": opened.as_secs_f64(),
                "compile_seconds": (compiled - opened).as_secs_f64(),
                "total_seconds": started.elapsed().as_secs_f64(),
            },
        });
        format!("{stats:#}\n")
    };
    let report = arguments.stats.as_deref().map(|path| (path, &report as _));
    let counts = arguments.run.watch(inputs, |inputs, run| {
        rowsplit_files::split(inputs, &filter, &destinations, report, run)
    })?;
    if arguments.count {
        writeln!(io::stdout(), "{}", counts.matched)?;
    }
    if !arguments.count || counts.errors + counts.skipped_lines > 0 {
        let Counts { matched, unmatched, errors, .. } = counts;
        let (rows, errors) = (counted(counts.rows(), "row"), counted(errors, "error"));
        let summary = format!("{rows}: {matched} matched, {unmatched} unmatched, {errors}");
        arguments.run.summarize(summary, counts.skipped_lines);
    }
    Ok(())
}

impl Arguments {
    fn destinations(&self) -> Result<Destinations> {
        let named = [&self.matched, &self.no_match, &self.errors, &self.stats];
        if self.count && named.into_iter().flatten().any(|path| is_standard_stream(path)) {
            let clash = "--count prints to standard output, so nothing else can go there";
            return Err(Failure::Usage(clash.to_owned()));
        }
        let prints_rows = !self.count && self.no_match.is_none();
        Ok(Destinations {
            matched: self.matched.clone().or_else(|| prints_rows.then(|| "-".into())),
            unmatched: self.no_match.clone(),
            errors: self.errors.clone(),
        })
    }
}
