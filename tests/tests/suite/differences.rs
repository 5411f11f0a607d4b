//! Where a condition differs from Hop's, on purpose.

use arrow_array::{
    Date32Array, Decimal128Array, Float64Array, Int64Array, RecordBatch, StringArray,
    TimestampMillisecondArray,
};
use arrow_schema::DataType;
use rowsplit::{Filter, Options};
use rowsplit_tests::{batch, letters, outcomes_with};

use crate::cases::{check, check_with};

fn decimals(unscaled: [Option<i128>; 4], scale: i8) -> Decimal128Array {
    Decimal128Array::from(unscaled.to_vec()).with_data_type(DataType::Decimal128(15, scale))
}

fn table() -> RecordBatch {
    batch! {
        "id": Int64Array::from(vec![Some(1000), Some(1), Some(7), None]),
        "qty": Int64Array::from(vec![Some(1000), Some(2), None, None]),
        "price": Float64Array::from(vec![Some(1000.0), Some(f64::NAN), Some(0.05), None]),
        "amount": decimals([Some(150), Some(100), Some(5), None], 2),
        "fee": decimals([Some(15), Some(20), None, None], 1),
        "name": StringArray::from(vec![Some("A"), Some("a"), Some("$5"), None]),
        "day": Date32Array::from(vec![Some(1), Some(1), None, None]),
        "stamp": TimestampMillisecondArray::from(vec![Some(86_400_000), Some(1), Some(1), None]),
    }
}

#[test]
fn equality_of_objects_is_by_value() {
    check(
        &table(),
        r#"
        id == qty ==> TFFT
        id != qty ==> FTTF
        name == "A" ==> TFFF
        name != null && name == name.toUpperCase() ==> TFTF
        price == price ==> TFTT
        id == price ==> TFFT
        amount == fee ==> TFFT
        amount == id ==> FTFT
        amount == price ==> FFTT
        day == stamp && stamp == day ==> TFFT
        (Object) id == (Object) name ==> FFFT
        "#,
    );
}

#[test]
fn beside_a_primitive_null_still_throws() {
    check(&table(), "id == 1000 ==> TFFN\n amount == 1.5 ==> TFFN\n amount.equals(fee) ==> FFFN");
}

#[test]
fn operators_on_decimals_are_exact() {
    check(
        &table(),
        r#"
        amount >= 0.05 && amount <= 1 ==> FTTN
        amount > 0.050000000000000000001 ==> TTFN
        amount + 0.1 == 0.15 && amount * 3 == 0.15 && -amount == -5e-2 ==> FFTN
        amount - fee < 0 ==> FTNN
        amount * id == 1500 ==> TFFN
        amount + price == 0.05 + price ==> FFTN
        amount > price ==> FFFN
        amount / 2 > 1 ==> error: `/` does not apply to a BigDecimal and an int
        amount % 2 > 1 ==> error: `%` does not apply to a BigDecimal and an int
        "#,
    );
}

#[test]
fn a_field_is_bound_only_where_the_syntax_names_it() {
    let filter =
        Filter::compile(r#""valid identity".equals(name) // qty"#, &table().schema()).unwrap();
    assert_eq!(filter.fields_used().len(), 1);
    assert_eq!(letters(&filter.select(&table().project(&[5]).unwrap()).unwrap()), "FFFF");
}

#[test]
fn a_condition_is_compiled_also_on_empty_input() {
    check(&table().slice(0, 0), "id ==> error: a condition needs a boolean, and this is a Long");
}

#[test]
fn variables_come_from_the_caller_and_stay_text_in_literals() {
    check_with(
        &table(),
        &Options::default().variable("TEST", "id > 1").variable("NESTED", "${TEST}"),
        r#"
        ${NESTED} ==> TFTN
        "${NESTED}".length() == 7 ==> TTTT
        name.matches("\\$[0-9]+") ==> FFTN
        "$[41]".equals(name) ==> TFFF
        "${PATH}".isEmpty() ==> error: the variable `PATH` is not set
        "$[23]{x}" == "\43{x}" ==> TTTT
        #{vault:key} ==> error: the variable resolver `#{vault:key}` is not supported
        "#,
    );
}

#[test]
fn the_zone_is_utc_and_the_locale_american() {
    check(
        &table(),
        r#"
        new java.util.Date(0).toString() == "Thu Jan 01 00:00:00 UTC 1970" ==> TTTT
        String.format("%,.1f", price) == "1,000.0" ==> TFFF
        "#,
    );
}

#[test]
fn the_present_is_read_for_each_call_unless_pinned() {
    let clock = || std::time::UNIX_EPOCH.elapsed().unwrap().as_millis() as i64;
    let later = |time: i64| batch! { "time": Int64Array::from(vec![time]) };
    let filter =
        Filter::compile("new java.util.Date().getTime() > time", &later(0).schema()).unwrap();
    let one_input = filter.for_one_input();
    let compiled = clock();
    while clock() <= compiled {
        std::thread::yield_now();
    }
    assert_eq!(letters(&filter.select(&later(compiled)).unwrap()), "T");
    assert_eq!(letters(&one_input.select_at(&later(compiled), 0).unwrap()), "F");
    let pinned = Options::default().now("1970-01-02T07:00:00+07:00");
    check_with(&table(), &pinned, "new java.util.Date() == day ==> TTFF");
}

#[test]
fn random_numbers_follow_from_the_seed_and_the_row() {
    let rows = batch! { "id": Int64Array::from_iter_values(0..400) };
    let condition = "Math.random() < 0.5 && Math.random() < 0.5";
    let seeded = |seed| Options::default().seed(seed);
    let whole = outcomes_with(condition, &rows, &seeded(1));
    assert!((70..130).contains(&whole.matches('T').count()), "{whole}");
    assert_ne!(whole, outcomes_with(condition, &rows, &seeded(2)));
    let filter = Filter::with_options(condition, &rows.schema(), &seeded(1)).unwrap();
    assert_eq!(letters(&filter.select_at(&rows.slice(133, 200), 133).unwrap()), whole[133..333]);
}

#[test]
fn what_can_never_work_keeps_javas_result() {
    for (condition, expected) in
        [("id.equals(1)", "FFFN"), (r#""7".equals(id)"#, "FFFF"), ("id > 65536 * 65536", "TTTN")]
    {
        check(&table(), &format!("{condition} ==> {expected}"));
        assert_eq!(Filter::compile(condition, &table().schema()).unwrap().warnings().len(), 1);
    }
}

#[test]
fn long_names_in_the_root_locale_are_refused() {
    let month = |pattern: &str| {
        let format = format!("new java.text.SimpleDateFormat({pattern:?}, java.util.Locale.ROOT)");
        outcomes_with(&format!("{format}.format(day) == \"Jan\""), &table(), &Options::default())
    };
    assert_eq!(month("MMM"), "TTNN");
    assert!(month("MMMM").contains("not in Locale.ROOT"));
}
