//! Generated code against the evaluator, which runs the IR as the checker left it.

use std::sync::Arc;

use arrow_array::RecordBatch;
use rowsplit::{Limits, Options};
use rowsplit_frontend::{Evaluator, Settings};
use rowsplit_javalib::{Context, Environment, ValueLimits, Zone};
use rowsplit_runtime::Input;

use crate::random::{self, Dice};

pub(crate) const NOW: i64 = 1_700_000_000_000;

/// Panics unless a random Java condition has the evaluator's outcomes on a few random batches.
pub fn check_random_condition(dice: &mut Dice) {
    let condition = random::condition(dice);
    let zone = dice.pick(&["UTC", "UTC", "+07:00", "America/New_York"]);
    let options = Options::default().timezone(zone).baseline_cpu(dice.one_in(4));
    for _ in 0..2 {
        check(&condition, &random::batch(dice), &options);
    }
}

/// Panics unless the condition compiles, and has the evaluator's outcomes on the batch.
pub fn check(condition: &str, batch: &RecordBatch, options: &Options) {
    let options = options.clone().now(NOW.to_string()).seed(0);
    let actual = crate::outcomes_with(condition, batch, &options);
    let expected = evaluated(condition, batch, &options).unwrap_or_else(|| panic!("{actual}"));
    let actual = actual.replace(['N', 'A', 'I'], "X");
    if let Some(row) =
        (0..=expected.len()).find(|&row| actual.get(row..=row) != expected.get(row..=row))
    {
        let is_named = |index: &usize| condition.contains(batch.schema_ref().field(*index).name());
        let cells =
            batch.project(&(0..batch.num_columns()).filter(is_named).collect::<Vec<_>>()).unwrap();
        let cells = (row < batch.num_rows()).then(|| cells.slice(row, 1).columns().to_vec());
        panic!(
            "{condition}\ndiffers on row {row}:\n{actual}\n{expected}\n{cells:?}\n{:?}, baseline: {}",
            options.timezone, options.baseline_cpu
        );
    }
}

/// `T`, `F` or `X` for each row. `None` if the condition does not compile.
pub(crate) fn evaluated(condition: &str, batch: &RecordBatch, options: &Options) -> Option<String> {
    let zone = options.timezone.as_deref().and_then(Zone::parse).unwrap_or_default();
    let Limits { value_bytes, decimal_digits, regex_backtracking, .. } = options.limits;
    let limits = ValueLimits { value_bytes, decimal_digits, regex_backtracking };
    let environment = Arc::new(Environment { zone, limits, seed: 0, pinned_now: Some(NOW) });
    let settings = Settings {
        dialect: options.dialect,
        variables: options.variables.clone(),
        config: options.config.clone(),
        environment: environment.clone(),
        ..Settings::default()
    };
    let columns = rowsplit_runtime::columns(batch.schema_ref().fields());
    let condition = rowsplit_frontend::compile(condition, &columns, &settings).ok()?;
    let input = Input::bind(&condition.graph, batch).unwrap();
    let cx = Context::new(environment, NOW);
    let letter = |row: usize| {
        cx.row.set(row as u64);
        match (Evaluator { graph: &condition.graph, cx: &cx, row: &input.row(row) })
            .test(condition.root)
        {
            Ok(true) => 'T',
            Ok(false) => 'F',
            Err(_) => 'X',
        }
    };
    Some((0..batch.num_rows()).map(letter).collect())
}
