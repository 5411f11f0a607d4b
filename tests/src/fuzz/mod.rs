//! What the fuzz targets check, and the inputs that they start from.

mod mutate;
mod seeds;

use std::sync::LazyLock;

use arrow_array::RecordBatch;
use arrow_schema::{DataType, Schema};
use rowsplit::{CellFormat, Dialect, Error, Filter, Keep, Limits, OnError, Options, Projection};
use rowsplit_import::Transform;

pub use mutate::mutated;

use crate::random::Dice;
use crate::{corpus, differential, letters};

pub struct Target {
    pub name: &'static str,
    /// Panics on a fault.
    pub check: fn(&[u8]),
    pub seeds: fn() -> Vec<String>,
}

pub const TARGETS: [Target; 6] = [
    Target { name: "java", check: java, seeds: seeds::java },
    Target { name: "expr", check: expr, seeds: seeds::expr },
    Target { name: "talend", check: talend, seeds: seeds::talend },
    Target { name: "projection", check: projection, seeds: seeds::projection },
    Target { name: "import", check: import, seeds: seeds::import },
    Target { name: "codegen", check: codegen, seeds: seeds::java },
];

impl Target {
    /// The names of the builtins, and the tokens of the seeds.
    pub fn dictionary(&self) -> Vec<String> {
        let builtins = rowsplit_frontend::builtins::groups().flat_map(|group| {
            let owner = group.owner.full_name();
            group.builtins.iter().flat_map(move |it| [it.name.to_owned(), owner.to_owned()])
        });
        let seeds = (self.seeds)();
        let tokens = seeds.iter().flat_map(|it| mutate::pieces(it)).map(str::to_owned);
        let words: std::collections::BTreeSet<_> = builtins
            .chain(tokens)
            .chain(seeds::AWKWARD.iter().map(|it| (*it).to_owned()))
            .collect();
        words.into_iter().collect()
    }
}

/// Some rows of the corpus's table: with their types, and as the cells of a CSV file.
static TABLES: LazyLock<[RecordBatch; 2]> = LazyLock::new(|| {
    let typed = corpus::table().slice(30, 9);
    let as_cells = |(field, column): (&arrow_schema::FieldRef, &arrow_array::ArrayRef)| {
        let cells = arrow_cast::cast(column, &DataType::Utf8View).ok()?;
        Some((rowsplit::cell_field(field.name(), CellFormat::Csv), cells))
    };
    let (fields, columns): (Vec<_>, Vec<_>) =
        typed.schema_ref().fields().iter().zip(typed.columns()).filter_map(as_cells).unzip();
    let cells = RecordBatch::try_new(Schema::new(fields).into(), columns).unwrap();
    [typed, cells]
});

pub fn java(input: &[u8]) {
    any_condition(&String::from_utf8_lossy(input), Dialect::Java);
}

pub fn expr(input: &[u8]) {
    any_condition(&String::from_utf8_lossy(input), Dialect::Expr);
}

pub fn talend(input: &[u8]) {
    any_condition(&String::from_utf8_lossy(input), Dialect::Talend);
}

/// The first line is the predicate, and the rest the expression.
pub fn projection(input: &[u8]) {
    let text = String::from_utf8_lossy(input);
    let (predicate, expression) = text.split_once('\n').unwrap_or((&text, "column"));
    for table in &*TABLES {
        let (keep, options) = (Keep::default(), options(Dialect::Java));
        match Projection::with_options(predicate, expression, table.schema_ref(), keep, &options) {
            Ok(projection) => {
                let projected = projection.project(table).unwrap();
                assert_eq!(
                    projected.batch.num_rows() + projected.errors.num_rows(),
                    table.num_rows()
                );
                assert_no_internal_error(&format!("{:?}", projected.errors.columns().last()));
            }
            Err(error) => assert_refusal(&error),
        }
    }
}

pub fn import(input: &[u8]) {
    for table in &*TABLES {
        let transform = Transform::read(input, None);
        match transform.and_then(|it| it.bind(table.schema_ref(), options(Dialect::Java))) {
            Ok(bound) => drop(run(&bound.condition, table, &bound.options)),
            Err(error) => assert!(!error.to_string().is_empty()),
        }
    }
}

/// The bytes choose a well-typed condition and its batches.
pub fn codegen(input: &[u8]) {
    differential::check_random_condition(&mut Dice::scripted(input));
}

/// Text is refused with a message, or gives each row the evaluator's outcome.
fn any_condition(text: &str, dialect: Dialect) {
    for table in &*TABLES {
        let options = options(dialect);
        let Some(outcomes) = run(text, table, &options) else { continue };
        // A limit may be met in one order of evaluation and not in another.
        if !outcomes.contains("LimitExceeded") {
            let actual = outcomes[..table.num_rows()].replace(['N', 'A', 'I'], "X");
            let expected = differential::evaluated(text, table, &options);
            assert!(
                expected.as_ref().is_none_or(|it| *it == actual),
                "{actual}, and not {expected:?}"
            );
        }
    }
}

/// Each row's letter, then each error.
fn run(text: &str, table: &RecordBatch, options: &Options) -> Option<String> {
    let filter = Filter::with_options(text, table.schema_ref(), options);
    let filter = filter.inspect_err(assert_refusal).ok()?;
    for warning in filter.warnings().iter().chain(&filter.unguarded_fields()) {
        assert_no_internal_error(&warning.to_string());
    }
    let selection = filter.select(table).unwrap();
    if let Err(error) = filter.reasons(table, &selection) {
        assert_refusal(&error);
    }
    let errors: String = selection.row_errors().map(|it| it.exception).collect();
    assert_no_internal_error(&errors);
    Some(letters(&selection) + &errors)
}

fn options(dialect: Dialect) -> Options {
    let limits = Limits {
        value_bytes: 1 << 16,
        decimal_digits: 500,
        regex_backtracking: 10_000,
        ..Limits::default()
    };
    (Options::default().dialect(dialect).on_error(OnError::Collect).limits(limits))
        .now(differential::NOW.to_string())
        .seed(0)
        .variable("GROUP", "A")
        .variable("TEST", "qty > ${GROUP}.length()")
        .config("city", "Jakarta")
}

fn assert_refusal(error: &Error) {
    assert!(error.is_usage() && !error.to_string().is_empty(), "{error:?}");
}

/// A builtin's panic is caught, and shows as this exception.
fn assert_no_internal_error(text: &str) {
    assert!(!text.contains("InternalError"), "{text}");
}
