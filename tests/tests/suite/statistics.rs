//! `Filter::may_match` rules out rows only where none of them can match or throw.

use std::sync::Arc;

use arrow_array::{
    Array, Date32Array, Decimal128Array, Float64Array, Int64Array, RecordBatch, StringArray,
    UInt32Array,
};
use arrow_ord::sort::sort_to_indices;
use arrow_schema::DataType;
use rowsplit::{ColumnRange, Filter, OnError, Options};
use rowsplit_tests::random::{self, Dice};
use rowsplit_tests::{batch, letters};

/// What a file's writer would record of each column that has an order.
fn ranges(batch: &RecordBatch) -> Vec<ColumnRange> {
    let range = |(field, column): (&Arc<arrow_schema::Field>, &Arc<dyn Array>)| {
        let reals = column
            .data_type()
            .is_floating()
            .then(|| arrow_cast::cast(column, &DataType::Float64).unwrap());
        let reals = reals.as_ref().and_then(|it| it.as_any().downcast_ref::<Float64Array>());
        let nulls = column.logical_nulls();
        let is_null = |row: usize| nulls.as_ref().is_some_and(|it| it.is_null(row));
        let is_nan = |row: usize| !is_null(row) && reals.is_some_and(|it| it.value(row).is_nan());
        let order = sort_to_indices(column, None, None)
            .ok()
            .filter(|_| column.data_type().is_primitive() || column.data_type().is_string())?;
        let mut ordered =
            order.values().iter().filter(|&&row| !is_null(row as usize) && !is_nan(row as usize));
        let ends = UInt32Array::from(vec![*ordered.clone().next()?, *ordered.next_back()?]);
        Some(ColumnRange {
            column: field.name().clone(),
            bounds: arrow_select::take::take(column, &ends, None).unwrap(),
            has_nulls: (0..column.len()).any(is_null),
            has_nans: (0..column.len()).any(is_nan),
        })
    };
    batch.schema_ref().fields().iter().zip(batch.columns()).filter_map(range).collect()
}

#[track_caller]
fn check(expected: bool, conditions: &str) {
    let table = batch! {
        "id": Int64Array::from(vec![10, 20]),
        "qty": Int64Array::from(vec![Some(1), None]),
        "price": Float64Array::from(vec![1.5, 2.5]),
        "amount": Decimal128Array::from(vec![5, 7]).with_data_type(DataType::Decimal128(15, 2)),
        "day": Date32Array::from(vec![0, 30]),
        "name": StringArray::from(vec!["B", "D"]),
    };
    for condition in conditions.trim().lines() {
        let filter = Filter::compile(condition, &table.schema()).unwrap();
        assert_eq!(filter.may_match(&ranges(&table)), expected, "{condition}");
    }
}

#[test]
fn rows_outside_the_range_are_ruled_out() {
    check(
        false,
        r#"
        id > 20
        id < 10 || id == 21 || id == 9
        !(id >= 10)
        id == null
        qty != null && qty > 1
        id > 15 && price < 1.5
        amount > 0.07
        day.after(new java.util.GregorianCalendar(1970, 0, 31).getTime())
        name.equals("A") || name.equals("E")
        "#,
    );
}

#[test]
fn rows_that_may_match_or_throw_are_kept() {
    check(
        true,
        r#"
        id >= 20
        id == 15
        id % 7 == 1
        id * 922337203685477580L < 0
        qty > 1
        qty == null
        100 / (id - 15) > 1000
        Integer.parseInt(name) > 0 && id > 20
        name == "C"
        Math.random() < 0.000001
        "#,
    );
}

#[test]
fn ranges_that_do_not_fit_say_nothing() {
    let table = batch! { "id": Int64Array::from(vec![1]) };
    let filter = Filter::compile("id > 5", &table.schema()).unwrap();
    let unfit: [Arc<dyn Array>; 3] = [
        Arc::new(StringArray::from(vec!["1", "2"])),
        Arc::new(Int64Array::from(vec![Some(1), None])),
        Arc::new(Int64Array::from(vec![1])),
    ];
    for bounds in unfit {
        assert!(filter.may_match(&[ColumnRange {
            column: "id".into(),
            bounds,
            has_nulls: false,
            has_nans: false
        }]));
    }
    assert!(filter.may_match(&[]));
}

#[test]
fn no_random_condition_loses_a_row() {
    let mut ruled_out = 0;
    for seed in 0..300 {
        let dice = &mut Dice::seeded(seed);
        let (condition, batch) = (random::condition(dice), random::batch(dice));
        let zone = dice.pick(&["UTC", "America/New_York"]);
        let options = Options::default().on_error(OnError::Collect).timezone(zone).pinned();
        let filter = Filter::with_options(&condition, &batch.schema(), &options).unwrap();
        let outcomes = letters(&filter.select(&batch).unwrap());
        for start in (0..batch.num_rows().saturating_sub(2)).step_by(16) {
            if !filter.may_match(&ranges(&batch.slice(start, 2))) {
                assert_eq!(
                    &outcomes[start..][..2],
                    "FF",
                    "{condition} with seed {seed} from row {start}"
                );
                ruled_out += 1;
            }
        }
    }
    assert!(ruled_out > 20, "{ruled_out}");
}
