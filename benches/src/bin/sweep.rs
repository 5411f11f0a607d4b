//! Times many conditions on one table, and ranks them by nanoseconds a row.

use std::io::BufRead;
use std::path::PathBuf;
use std::time::Instant;

use arrow_array::{RecordBatch, UInt32Array};
use arrow_schema::DataType;
use arrow_select::take::take_record_batch;
use clap::{Parser, ValueEnum};
use rowsplit::{Detail, Filter, OnError, Options};
use rowsplit_benches::twins::Twins;
use rowsplit_benches::{BATCH_ROWS, batches, count_matches, lineitem, workload};
use rowsplit_tests::corpus;

#[derive(Parser)]
struct Arguments {
    table: Table,
    /// Conditions, one a line, in place of the table's own.
    #[arg(long)]
    conditions: Option<PathBuf>,
    /// Only those whose name, or group in the corpus, has this text.
    #[arg(long, default_value = "")]
    only: String,
    #[arg(long, default_value = "java")]
    dialect: String,
    /// The layouts of text to time, each in a column of its own.
    #[arg(long, value_delimiter = ',', default_value = "utf8")]
    text: Vec<Layout>,
    #[arg(long, default_value_t = 6_001_215)]
    rows: usize,
    #[arg(long, default_value_t = BATCH_ROWS)]
    batch_rows: usize,
    /// The best of this many runs counts.
    #[arg(long, default_value_t = 3)]
    runs: usize,
    /// Shows each plan too.
    #[arg(long)]
    explain: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Table {
    /// TPC-H lineitem, with the workload.
    Lineitem,
    /// The conformance table's rows, drawn at random, with the corpus.
    Corpus,
    /// Lineitem, with conditions in `expr` and `talend` beside their Java twins.
    Dialects,
}

#[derive(Clone, Copy, ValueEnum)]
enum Layout {
    Utf8,
    View,
    Dictionary,
}

fn main() {
    let arguments = Arguments::parse();
    let table = arguments.table();
    let layouts: Vec<_> = arguments
        .text
        .iter()
        .map(|it| batches(&corpus::with_text_as(&table, &it.data_type()), arguments.batch_rows))
        .collect();
    if let Table::Dialects = arguments.table {
        let Arguments { ref only, runs, explain, .. } = arguments;
        return layouts.iter().for_each(|batches| Twins { batches, only, runs, explain }.print());
    }
    let dialect = serde_json::from_value(arguments.dialect.as_str().into()).unwrap();
    let options = Options::default().dialect(dialect).on_error(OnError::Collect);
    let mut lines = Vec::new();
    for (name, condition) in
        arguments.conditions().into_iter().filter(|(name, _)| name.contains(&arguments.only))
    {
        let (compile, filter) = best_of(arguments.runs, || {
            Filter::with_options(&condition, &table.schema(), &options).unwrap()
        });
        let runs: Vec<_> = layouts
            .iter()
            .map(|batches| best_of(arguments.runs, || count_matches(&filter, batches)))
            .collect();
        let per_row = |seconds: f64| seconds * 1e9 / table.num_rows() as f64;
        let times: String =
            runs.iter().map(|(seconds, _)| format!("{:8.2}", per_row(*seconds))).collect();
        let share = 100.0 * runs[0].1 as f64 / table.num_rows() as f64;
        let mut line = format!("{times} {:7.2} {share:6.1}  {name:.200}", compile * 1e3);
        if arguments.explain {
            line += &format!("\n{}", filter.explain(&layouts[0][0], Detail::Plan, None).unwrap());
        }
        lines.push((per_row(runs[0].0), line));
    }
    lines.sort_by(|left, right| right.0.total_cmp(&left.0));
    println!("ns a row for each layout, ms to compile, % that match, condition");
    lines.iter().for_each(|(_, line)| println!("{line}"));
    let mean = (lines.iter().map(|(time, _)| time.ln()).sum::<f64>() / lines.len() as f64).exp();
    println!("{mean:8.2} geometric mean of {}", lines.len());
}

impl Arguments {
    fn table(&self) -> RecordBatch {
        match self.table {
            Table::Lineitem | Table::Dialects => lineitem::table(self.rows as f64 / 6_001_215.0),
            Table::Corpus => {
                let (table, mut random) = (corpus::table(), fastrand::Rng::with_seed(1));
                let rows = UInt32Array::from_iter_values(
                    (0..self.rows).map(|_| random.u32(..table.num_rows() as u32)),
                );
                take_record_batch(&table, &rows).unwrap()
            }
        }
    }

    /// Each condition's name and text.
    fn conditions(&self) -> Vec<(String, String)> {
        match (&self.conditions, self.table) {
            (Some(path), _) => std::fs::read(path)
                .unwrap()
                .lines()
                .map(Result::unwrap)
                .map(|it| (it.clone(), it))
                .collect(),
            (None, Table::Lineitem | Table::Dialects) => workload(),
            (None, Table::Corpus) => {
                (corpus::cases().into_iter().filter(|case| case.outcomes.is_some()))
                    .map(|case| (format!("{}: {}", case.group, case.condition), case.condition))
                    .collect()
            }
        }
    }
}

impl Layout {
    fn data_type(self) -> DataType {
        match self {
            Layout::Utf8 => DataType::Utf8,
            Layout::View => DataType::Utf8View,
            Layout::Dictionary => {
                DataType::Dictionary(Box::new(DataType::Int32), Box::new(DataType::Utf8))
            }
        }
    }
}

/// The shortest time in seconds, and the result.
fn best_of<T>(runs: usize, work: impl Fn() -> T) -> (f64, T) {
    let timed = |_| {
        let start = Instant::now();
        let result = work();
        (start.elapsed().as_secs_f64(), result)
    };
    (0..runs).map(timed).min_by(|left, right| left.0.total_cmp(&right.0)).unwrap()
}
