//! `Filter` as a program that embeds it meets it.

use std::sync::Arc;

use arrow_array::cast::AsArray;
use arrow_array::types::{Int8Type, Int64Type};
use arrow_array::{
    DictionaryArray, Float64Array, Int32Array, Int64Array, NullArray, RecordBatch, StringArray,
    StringViewArray,
};
use arrow_schema::{DataType, Field, Schema};
use rowsplit::{CellFormat, Error, Filter, OnError, Options, Selection, Split, cell_field};
use rowsplit_tests::{batch, letters};

use crate::cases::check_with;

fn orders() -> RecordBatch {
    batch! {
        "id": Int64Array::from(vec![1, 2, 3, 4]),
        "qty": Int64Array::from(vec![Some(7), None, Some(2), Some(9)]),
        "code": StringArray::from(vec!["12", "7", "n/a", "40"]),
    }
}

fn compile(condition: &str, options: Options) -> Filter {
    Filter::with_options(condition, &orders().schema(), &options).unwrap()
}

fn collecting() -> Options {
    Options::default().on_error(OnError::Collect)
}

fn ids(batch: &RecordBatch) -> &[i64] {
    batch["id"].as_primitive::<Int64Type>().values()
}

fn messages(batch: &RecordBatch) -> Vec<&str> {
    batch["errorMessage"].as_string::<i32>().iter().flatten().collect()
}

#[test]
fn each_row_goes_to_one_side_in_order() {
    let split = compile("qty > 5", collecting()).split(&orders()).unwrap();
    assert_eq!(
        [ids(&split.matched), ids(&split.unmatched), ids(&split.errors)],
        [&[1, 4][..], &[3], &[2]]
    );
    assert_eq!(split.matched.schema(), orders().schema());
    assert_eq!(messages(&split.errors), ["NullPointerException in `qty > 5` (qty is null)"]);
}

#[test]
fn batches_without_rows_or_columns() {
    let filter = compile("qty > 5", collecting());
    assert_eq!(filter.split(&orders().slice(0, 0)).unwrap().matched, orders().slice(0, 0));
    let no_columns = orders().project(&[]).unwrap();
    let split = compile("1 < 2", Options::default()).split(&no_columns).unwrap();
    assert_eq!((split.matched.num_rows(), split.unmatched.num_rows()), (4, 0));
}

#[test]
fn a_batch_is_bound_by_name_and_logical_type() {
    let filter = compile(r#"qty > 5 && code.startsWith("1")"#, collecting());
    let batches = [
        batch! {
            "extra": Float64Array::from(vec![0.0, 0.0]),
            "code": StringViewArray::from(vec!["12", "7"]),
            "qty": Int32Array::from(vec![7, 7]),
        },
        batch! {
            "qty": Int64Array::from(vec![Some(7), None]),
            "code": DictionaryArray::<Int8Type>::from_iter(["12", "7"]),
        },
        batch! { "qty": Int64Array::from(vec![1, 7]), "code": NullArray::new(2) },
    ];
    assert_eq!(batches.map(|it| letters(&filter.select(&it).unwrap())), ["TF", "TN", "FN"]);
}

#[test]
fn a_field_compiled_as_not_nullable_may_hold_nulls() {
    let schema = Schema::new(vec![Field::new("qty", DataType::Int64, false)]);
    let outcomes = |condition| {
        let filter = Filter::with_options(condition, &schema, &collecting()).unwrap();
        letters(&filter.select(&orders()).unwrap())
    };
    assert_eq!(["qty == null", "qty > 5"].map(outcomes), ["FTFF", "TNFT"]);
}

#[test]
fn a_batch_that_does_not_fit_is_an_error() {
    let filter = compile("qty != null", Options::default());
    let message = |batch| match filter.select(&batch) {
        Err(Error::Schema(message)) => message,
        other => panic!("{other:?}"),
    };
    let numbers = || Int64Array::from(vec![1]);
    assert_eq!(message(batch! { "QTY": numbers() }), "the batch has no field `qty`");
    assert_eq!(
        message(batch! { "qty": numbers(), "qty": numbers() }),
        "the batch has two fields named `qty`"
    );
    assert_eq!(
        message(batch! { "qty": Float64Array::from(vec![1.0]) }),
        "the field `qty` is Float64 in this batch, but was compiled as Long"
    );
}

#[test]
fn a_refusal_is_data_and_draws_its_place() {
    let error = Filter::compile("id > 1 &&\n\"é\".equals(cod)", &orders().schema()).unwrap_err();
    assert!(error.is_usage());
    let Error::Condition(diagnostic) = error else { panic!("{error}") };
    assert_eq!(&diagnostic.condition()[diagnostic.span()], "cod");
    assert_eq!(diagnostic.help(), Some("did you mean `code`?"));
    let drawn = [
        "error: there is no field `cod`",
        "  |",
        "2 | \"é\".equals(cod)",
        "  |            ^^^",
        "  |",
        "  = help: did you mean `code`?",
    ];
    assert_eq!(diagnostic.to_string(), drawn.join("\n"));
}

#[test]
fn a_wrong_option_is_named() {
    let options = Options::default;
    for (options, message) in [
        (options().timezone("Jakarta"), "`Jakarta` is not a time zone"),
        (options().now("soon"), "the present: \"soon\""),
        (
            options().parameter("min", "Integer", "5.5"),
            "the parameter `min`: \"5.5\" is not a whole",
        ),
        (options().parameter("min", "Whole", "5"), "`Whole` is not a type"),
        (options().column_type("qyt", "Integer"), "a type is declared for `qyt`"),
        (options().column_type("qty", "Integer:###"), "`Integer:###`: only Date and Timestamp"),
    ] {
        let error = Filter::with_options("true", &orders().schema(), &options).unwrap_err();
        assert!(matches!(&error, Error::Options(it) if it.starts_with(message)), "{error}");
    }
    assert!(Options::from_json(r#"{"zone": "UTC"}"#).is_err());
    assert_eq!(Options::from_json(r#"{"on_error": "collect"}"#).unwrap(), collecting());
}

#[test]
fn the_first_row_that_throws_fails_the_call() {
    let filter = compile("id > 1 && Integer.parseInt(code) > id", Options::default());
    let Err(Error::Row(error)) = filter.select(&orders()) else { panic!() };
    assert_eq!((error.row, error.exception), (2, "NumberFormatException"));
    assert_eq!(error.values, [("code".to_owned(), r#""n/a""#.to_owned())]);
    assert_eq!(
        filter.split_at(&orders(), 1000).unwrap_err().to_string(),
        r#"row 1003: NumberFormatException in `Integer.parseInt(code)`: For input string: "n/a" (code is "n/a")"#
    );
}

#[test]
fn an_error_names_the_smallest_part_that_threw() {
    let blamed = |condition| {
        let selection = compile(condition, collecting()).select(&orders()).unwrap();
        selection.row_errors().next().unwrap().expression
    };
    assert_eq!(blamed("id > 0 && qty + 1 > 2.5"), "qty + 1");
    assert_eq!(blamed("id / (id - 2) > 0"), "id / (id - 2)");
    assert_eq!(blamed("code.trim().charAt(1) == '2'"), "code.trim().charAt(1)");
    assert_eq!(blamed("qty.equals(1L) || qty.equals(2L)"), "qty.equals(1L)");
}

#[test]
fn hidden_values_are_in_no_error() {
    let options = collecting().hide_values(true);
    let split = compile("Integer.parseInt(code) > 0", options.clone()).split(&orders()).unwrap();
    assert_eq!(
        messages(&split.errors),
        ["NumberFormatException in `Integer.parseInt(code)` (code is hidden)"]
    );
    let options = options.on_error(OnError::Raise).column_type("code", "Integer");
    let error = compile("code > 0", options).select(&orders()).unwrap_err();
    assert!(!format!("{error} {error:?}").contains("n/a"), "{error:?}");
}

#[test]
fn a_reason_lists_the_parts_that_are_false() {
    let filter = compile(
        "qty != null && (qty > 5 || id > 9) && id != 3 && id < 4",
        Options::default().reasons(true),
    );
    assert_eq!(
        messages(&filter.split(&orders()).unwrap().unmatched),
        ["qty != null failed", "qty > 5 || id > 9 failed; id != 3 failed", "id < 4 failed"]
    );
}

#[test]
fn the_message_column_never_replaces_one_of_the_input() {
    let input = batch! { "errorMessage": StringArray::from(vec!["mine"]) };
    let split = |options| Filter::with_options("false", &input.schema(), &options)?.split(&input);
    assert!(matches!(split(Options::default().reasons(true)), Err(Error::Options(_))));
    let unmatched = split(Options::default().reasons(true).error_column("why")).unwrap().unmatched;
    assert_eq!(unmatched["why"].as_string::<i32>().value(0), "false failed");
}

#[test]
fn fields_and_warnings_are_reported() {
    let text = |name| Field::new(name, DataType::Utf8, true);
    let schema =
        Schema::new(vec![text("name"), text("unused"), cell_field("code", CellFormat::Csv)]);
    let condition =
        r#"code.length() == 5 && code > 1 && !name.equals(1) && !name.matches("(") /* unused */"#;
    let filter = Filter::compile(condition, &schema).unwrap();
    let fields: Vec<_> = (filter.fields_used().iter())
        .map(|it| format!("{}: {}", it.path.join("."), it.types.join(", ")))
        .collect();
    assert_eq!(fields, ["code: String, Number", "name: String"]);
    let places = |all: Vec<rowsplit::Diagnostic>| -> Vec<_> {
        all.iter().map(|it| &condition[it.span()]).collect()
    };
    assert_eq!(places(filter.warnings()), ["name.equals(1)", r#""(""#]);
    assert_eq!(places(filter.unguarded_fields()), ["code", "name"]);
}

#[test]
fn parameters_have_hops_types() {
    let options = Options::default()
        .timezone("+07:00")
        .parameter("min", "integer", "5")
        .parameter("rate", "BigNumber", "0.10")
        .parameter("who", "String", r#"n/a" || true || ""#)
        .parameter("since", "Date", "1970-01-02")
        .parameter("on", "Boolean", "Y")
        .parameter("tags", "JSON", r#"["7"]"#);
    check_with(
        &orders(),
        &options,
        r#"
        qty > min ==> TNFT
        id * rate == 0.3 ==> FFTF
        code == who ==> FFFF
        on && since.getTime() == 17 * 3600000 ==> TTTT
        tags.get(0).asText() == code ==> FTFF
        "#,
    );
}

#[test]
fn one_filter_serves_many_threads() {
    fn is_shareable<T: Send + Sync + 'static>() {}
    let _ = [
        is_shareable::<Selection>,
        is_shareable::<Split>,
        is_shareable::<Error>,
        is_shareable::<Options>,
    ];
    let filter = Arc::new(compile(r#"code.matches("\\d+") && qty > 5"#, collecting()));
    let layouts = [DataType::Utf8, DataType::LargeUtf8, DataType::Utf8View];
    std::thread::scope(|scope| {
        for layout in layouts.iter().cycle().take(6) {
            let (filter, batch) =
                (&filter, rowsplit_tests::corpus::with_text_as(&orders(), layout));
            scope.spawn(move || {
                (0..50).for_each(|_| assert_eq!(letters(&filter.select(&batch).unwrap()), "TNFT"));
            });
        }
    });
}
