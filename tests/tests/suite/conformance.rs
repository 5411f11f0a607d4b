//! Every case of the corpus, through generated code.

use arrow_array::{RecordBatch, StringArray};
use arrow_schema::DataType;
use rowsplit::{Error, Filter, OnError, Options};
use rowsplit_tests::corpus::{cases, table, with_text_as};
use rowsplit_tests::{batch, letters, values};

/// Compiles against the table as it is stored, and runs on `batch`, which starts at `first_row` of it.
fn check(batch: &RecordBatch, first_row: usize, options: Options) {
    let (schema, options) = (table().schema(), options.on_error(OnError::Collect));
    let mut failures = Vec::new();
    for case in cases() {
        let expected = case.outcomes.map(|all| all[first_row..][..batch.num_rows()].to_owned());
        let actual = Filter::with_options(&case.condition, &schema, &options)
            .map(|it| letters(&it.select(batch).unwrap()));
        match (actual, expected) {
            (Err(Error::Condition(_)), None) => {}
            (Ok(actual), Some(expected)) if actual == expected => {}
            (actual, expected) => {
                failures.push(format!("{}\n{actual:?}\n{expected:?}", case.condition))
            }
        }
    }
    assert!(
        failures.is_empty(),
        "{} cases fail:\n{}",
        failures.len(),
        failures[..failures.len().min(8)].join("\n")
    );
}

#[test]
fn as_stored() {
    assert_eq!((cases().len(), table().num_rows()), (1192, 203));
    check(&table(), 0, Options::default());
}

#[test]
fn text_as_views() {
    check(&with_text_as(&table(), &DataType::Utf8View), 0, Options::default());
}

#[test]
fn text_as_dictionaries() {
    let dictionary = DataType::Dictionary(Box::new(DataType::Int16), Box::new(DataType::Utf8));
    check(&with_text_as(&table(), &dictionary), 0, Options::default());
}

#[test]
fn on_a_slice_of_large_strings() {
    check(&with_text_as(&table(), &DataType::LargeUtf8).slice(37, 150), 37, Options::default());
}

#[test]
fn on_a_slice_without_optional_cpu_features() {
    check(&table().slice(3, 199), 3, Options::default().baseline_cpu(true));
}

#[test]
fn values_that_a_jvm_gave() {
    let wrong: Vec<_> = values::cases()
        .filter_map(|case| {
            let row = batch! { "expected": StringArray::from(vec![case.expected]) };
            let options =
                Options::default().timezone(case.zone).now("2027-01-01").on_error(OnError::Collect);
            let condition = format!("{}.equals(expected)", values::as_text(case.expression));
            let selection = Filter::with_options(&condition, &row.schema(), &options)
                .unwrap()
                .select(&row)
                .unwrap();
            let threw_it = selection.row_errors().any(|it| it.exception == case.expected);
            (!selection.matched.value(0) && !threw_it).then_some(case.expression)
        })
        .collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}
