//! Generated code gives what the evaluator gives: on random conditions, and at the edges of its shortcuts.

use arrow_array::{Date32Array, Int64Array, UInt32Array};
use arrow_select::take::take_record_batch;
use rowsplit::Options;
use rowsplit_tests::differential::{check, check_random_condition};
use rowsplit_tests::random::{self, Dice};
use rowsplit_tests::{batch, outcomes_with};

#[test]
fn generated_code_agrees_with_the_evaluator() {
    let cases = std::env::var("ROWSPLIT_CASES").map_or(1500, |it| it.parse().unwrap());
    for seed in 0..cases {
        check_random_condition(&mut Dice::seeded(seed));
    }
}

/// Enough rows for several blocks, and for a costly test to remember its outcomes.
#[test]
fn many_rows_have_the_outcomes_of_few() {
    for seed in 0..120 {
        let dice = &mut Dice::seeded(seed);
        let (condition, few) = (random::condition(dice), random::batch(dice));
        if few.num_rows() == 0 || condition.contains("Math.random") {
            continue;
        }
        let rows: Vec<u32> = (0..9000).map(|_| dice.below(few.num_rows()) as u32).collect();
        let many = take_record_batch(&few, &UInt32Array::from(rows.clone())).unwrap();
        let options = Options::default().now("2023-11-14T22:13:20Z");
        let known = outcomes_with(&condition, &few, &options).into_bytes();
        let expected: String = rows.iter().map(|&row| char::from(known[row as usize])).collect();
        assert!(outcomes_with(&condition, &many, &options) == expected, "{condition}");
    }
}

#[test]
fn every_day_of_two_centuries_has_the_calendars_parts() {
    let days = batch! { "day": Date32Array::from_iter_values(-25_600..47_700) };
    for zone in ["UTC", "America/Sao_Paulo", "Pacific/Apia"] {
        for part in ["getYear", "getMonth", "getDate", "getDay"] {
            let options = Options::default().timezone(zone);
            let by_call = format!("new java.util.Date(column.getTime()).{part}()");
            let projection = rowsplit::Projection::with_options(
                "allColumns()",
                &by_call,
                &days.schema(),
                Default::default(),
                &options,
            );
            let parts = projection.unwrap().project(&days).unwrap().batch.column(0).clone();
            let both = batch! { "day": days.column(0).clone(), "part": parts };
            let outcomes = outcomes_with(&format!("day.{part}() == part"), &both, &options);
            assert_eq!(outcomes.find(|it| it != 'T'), None, "{part} in {zone}");
        }
    }
}

#[test]
fn remainders_near_zero_and_near_the_end_of_int() {
    let numbers = (-70..700).chain(i64::from(i32::MAX) - 700..i64::from(i32::MAX) + 70);
    let numbers = batch! { "id": Int64Array::from_iter_values(numbers) };
    for divisor in [2, 3, 6, 7, 8, 100, 641, 1 << 30, i32::MAX] {
        for remainder in [0, 1, divisor - 1, divisor] {
            check(&format!("id % {divisor} == {remainder}"), &numbers, &Options::default());
        }
    }
}

#[test]
fn a_sql_date_has_its_own_milliseconds() {
    let times = batch! { "id": Int64Array::from(vec![5, 6]) };
    assert_eq!(
        outcomes_with("new java.sql.Date(id).getTime() == 5", &times, &Options::default()),
        "TF"
    );
}
