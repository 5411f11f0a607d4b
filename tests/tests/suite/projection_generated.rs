//! Random expressions on random batches: a projected column has the evaluator's values.

use std::sync::Arc;

use arrow_array::RecordBatch;
use rowsplit::{Keep, OnError, Options, Projection};
use rowsplit_frontend::java::{self, lexer};
use rowsplit_frontend::lowering::{Lowering, Width};
use rowsplit_frontend::{Evaluator, Settings, Span};
use rowsplit_javalib::{Context, Date, Environment, Primitive, Value, Zone, object};
use rowsplit_runtime::Input;
use rowsplit_tests::random::{self, Dice};

const NOW: i64 = 1_700_000_000_000;

#[test]
fn projected_columns_agree_with_the_evaluator() {
    let cases = std::env::var("ROWSPLIT_CASES").map_or(400, |it| it.parse().unwrap());
    let compared: usize = (0..cases).map(|seed| check(&mut Dice::seeded(seed))).sum();
    assert!(compared as u64 > cases * 40, "only {compared} values were compared");
}

#[test]
fn no_text_makes_the_parser_panic() {
    #[rustfmt::skip]
    let pieces = [
        "cast(", "dynamicAlias(", "columnNameConcat(", "columnNameRegexReplace(", "columnHasType(", "columnNameIsIn(",
        "and(", "not(", "allColumns()", "column", "column,", "type:", "inputs:", "String", "Decimal(5,2)", ")", ")", ",", "[",
        "]", "\"", "'", "\\", "é", " ", "${x}", ".trim()", "/*", "$1",
    ];
    let schema = random::batch(&mut Dice::seeded(0)).project(&[0, 4]).unwrap().schema();
    let mut compiled = 0;
    for seed in 0..4000 {
        let dice = &mut Dice::seeded(seed);
        let text: String = (0..dice.below(7)).map(|_| dice.pick(&pieces)).collect();
        for (predicate, expression) in [(&*text, "column"), ("allColumns()", &text)] {
            match Projection::compile(predicate, expression, &schema) {
                Ok(_) => compiled += 1,
                Err(error) => assert!(error.to_string().starts_with("error: "), "{text}: {error}"),
            }
        }
    }
    assert!(compiled > 20);
}

/// Gives the number of values that it compared.
fn check(dice: &mut Dice) -> usize {
    let (expression, batch) = (random::expression(dice), random::batch(dice));
    let zone = dice.pick(&["UTC", "UTC", "+07:00", "America/New_York"]);
    let options = Options::default().timezone(zone).baseline_cpu(dice.one_in(4));
    let options = options.now(NOW.to_string()).seed(0).on_error(OnError::Collect);
    let mut words = lexer::tokens(&expression).map(|it| it.span.text(&expression));
    let matched = words.find(|word| batch.column_by_name(word).is_some()).unwrap_or("id");
    // Of the same length, so that `Math.random()` keeps its place.
    let expression = replaced(&expression, matched, &format!("{matched:7}"));
    let applied = format!(
        "({})",
        replaced(&expression, matched, "column")
            .replace(&format!("column{}", " ".repeat(7 - matched.len())), "column ")
    );
    let expression = format!("({expression})");

    let keep = Keep { matched: false, remaining: false };
    let predicate = format!("columnNameIsIn({matched})");
    let projected = Projection::with_options(&predicate, &applied, &batch.schema(), keep, &options)
        .and_then(|projection| projection.project(&batch))
        .unwrap_or_else(|error| panic!("{applied}: {error}"));
    projected.batch.column(0).to_data().validate_full().unwrap();
    assert_eq!(projected.batch.num_rows() + projected.errors.num_rows(), batch.num_rows());

    let environment = Environment { zone: Zone::parse(zone).unwrap(), ..Environment::default() };
    let settings = Settings { environment: Arc::new(environment), ..Settings::default() };
    let mut actual = values(matched, &projected.batch, &settings).into_iter();
    let messages = projected.errors.columns().last().unwrap();
    let mut messages = arrow_array::cast::as_string_array(messages).iter().flatten();
    for (row, expected) in values(&expression, &batch, &settings).into_iter().enumerate() {
        let context = || format!("{applied} for {matched} in {zone}, row {row}");
        if !projected.threw.value(row) {
            assert_eq!(actual.next().unwrap(), expected, "{}", context());
            continue;
        }
        let message = messages.next().unwrap();
        let misfits = ["too far from 1970", "does not fit a Decimal(38"];
        assert!(
            expected.is_none() || misfits.iter().any(|it| message.contains(it)),
            "{}: {message}",
            context()
        );
    }
    projected.batch.num_rows()
}

fn replaced(expression: &str, name: &str, with: &str) -> String {
    let mut text = expression.to_owned();
    let places: Vec<_> = lexer::tokens(expression)
        .map(|it| it.span)
        .filter(|it| it.text(expression) == name)
        .collect();
    places.iter().rev().for_each(|span| text.replace_range(span.start..span.end, with));
    text
}

/// Each row's value by the evaluator, apart from its width or scale. `None` where it throws.
fn values(expression: &str, batch: &RecordBatch, settings: &Settings) -> Vec<Option<String>> {
    let columns = rowsplit_runtime::columns(batch.schema_ref().fields());
    let mut lowering = Lowering::new(expression, &columns, settings, Width::Wide);
    let root =
        java::expression(&mut lowering, &java::Hop, Span::new(0, expression.len())).unwrap().node();
    let (graph, cx) = (&lowering.graph, &Context::new(settings.environment.clone(), NOW));
    let input = Input::bind(graph, batch).unwrap();
    let value = |row: usize| {
        cx.row.set(row as u64);
        let row = input.row(row);
        let value = match (Evaluator { graph, cx, row: &row }).value(root).ok()? {
            Value::Null => return Some("no value".to_owned()),
            value if let Some(date) = Date::of(value) => {
                return Some(format!(
                    "{} ms {} ns",
                    date.millis,
                    date.nanos.unwrap_or(0) % 1_000_000
                ));
            }
            Value::Decimal(decimal) => Value::Decimal(decimal.strip_trailing_zeros(cx).unwrap()),
            Value::Float(number) => Value::Float(number).convert(Primitive::Double).unwrap(),
            other => other,
        };
        Some(object::to_text(cx, value).unwrap().to_string_lossy().into_owned())
    };
    (0..batch.num_rows()).map(value).collect()
}
