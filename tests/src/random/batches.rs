//! Batches with every column that random conditions name, in random layouts.

use std::sync::Arc;

use arrow_array::types::Int64Type;
use arrow_array::*;
use arrow_buffer::NullBuffer;
use arrow_cast::cast;
use arrow_schema::DataType::{self, *};
use arrow_schema::TimeUnit;

use super::{Dice, TEXTS};

#[rustfmt::skip]
const WHOLES: &[i64] = &[0, 1, -1, 2, 3, 5, 7, 8, 24, 100, -128, 127, 255, 65_536, (1 << 53) + 1, i64::MIN, i64::MAX, i32::MIN as i64, i32::MAX as i64];
#[rustfmt::skip]
const REALS: &[f64] = &[0.0, -0.0, 1.0, -1.0, 0.05, 0.5, 2.5, 7.0, -3.5, 1e19, 9e15, f64::NAN, f64::INFINITY, f64::MIN_POSITIVE];
const UNSCALED: &[i128] =
    &[0, 1, -1, 5, 50, 100, 250, 700, -350, 1 << 63, -(1 << 63) - 1, (1 << 64) + 5, 10i128.pow(37)];
const DAYS: &[i64] =
    &[0, -1, 1, 19_674, 19_675, 19_676, 19_722, 19_723, 19_724, 19_792, -719_162, 2_932_896];
/// Around 1970, the tests' present, a new year and a change of clocks in New York.
#[rustfmt::skip]
const MICROS: &[i64] = &[
    0, -1, 999, 1_000, 1_700_000_000_000_000, 1_700_000_000_000_500, 1_699_999_999_999_999, 1_704_067_200_000_000,
    1_704_067_199_999_001, 1_704_067_200_001_000, 1_710_037_800_000_000, 1_710_039_600_000_000,
];

/// Up to 200 rows. Each column has its own layout, share of nulls, and offset into its buffers.
pub fn batch(dice: &mut Dice) -> RecordBatch {
    // The cells follow from one choice, so that a fuzzer's script goes to the condition.
    let dice = &mut Dice::seeded((dice.below(256) << 8 | dice.below(256)) as u64);
    let rows = if dice.one_in(4) { dice.pick(&[0, 1, 63, 64, 65, 128]) } else { dice.below(201) };
    let unit = dice.pick(&[
        TimeUnit::Second,
        TimeUnit::Millisecond,
        TimeUnit::Microsecond,
        TimeUnit::Nanosecond,
    ]);
    let timestamps = [
        Timestamp(unit, None),
        Timestamp(unit, Some("+00:00".into())),
        Timestamp(TimeUnit::Microsecond, None),
    ];
    let wholes = [Int64, Int64, Int64, Int32, Int16, Int8, UInt8, UInt16, UInt32];
    let decimals = [
        Decimal128(38, 2),
        Decimal128(38, 2),
        Decimal128(15, 2),
        Decimal64(18, 3),
        Decimal32(9, 1),
        Decimal256(60, 2),
        UInt64,
    ];
    let kinds: [(&[&str], Source, &[DataType]); 7] = [
        (
            &["id", "qty"],
            |dice, rows| Arc::new(Int64Array::from(sample(dice, WHOLES, rows))),
            &wholes,
        ),
        (
            &["price", "ratio"],
            |dice, rows| Arc::new(Float64Array::from(sample(dice, REALS, rows))),
            &[Float64, Float64, Float32, Float16],
        ),
        (
            &["name", "code"],
            |dice, rows| Arc::new(StringArray::from(sample(dice, TEXTS, rows))),
            &[Utf8, Utf8, Utf8View, Utf8View, LargeUtf8],
        ),
        (
            &["active", "paid"],
            |dice, rows| Arc::new(BooleanArray::from(sample(dice, &[true, false], rows))),
            &[Boolean],
        ),
        (
            &["amount", "fee"],
            |dice, rows| {
                Arc::new(
                    Decimal128Array::from(sample(dice, UNSCALED, rows))
                        .with_data_type(Decimal128(38, 2)),
                )
            },
            &decimals,
        ),
        (
            &["ordered", "shipped"],
            |dice, rows| {
                Arc::new(
                    Int64Array::from(sample(dice, DAYS, rows))
                        .unary::<_, types::Date32Type>(|it| it as i32),
                )
            },
            &[Date32, Date32, Date64],
        ),
        (
            &["created", "updated"],
            |dice, rows| Arc::new(TimestampMicrosecondArray::from(sample(dice, MICROS, rows))),
            &timestamps,
        ),
    ];
    let columns = kinds
        .iter()
        .flat_map(|(names, source, types)| names.iter().map(move |name| (name, source, types)));
    let columns =
        columns.map(|(name, source, types)| (*name, column(dice, *source, types, rows), true));
    RecordBatch::try_from_iter_with_nullable(columns).unwrap()
}

type Source = fn(&mut Dice, usize) -> ArrayRef;

fn sample<T: Clone>(dice: &mut Dice, values: &[T], rows: usize) -> Vec<T> {
    (0..rows).map(|_| dice.pick(values)).collect()
}

fn column(dice: &mut Dice, source: Source, types: &[DataType], rows: usize) -> ArrayRef {
    let (before, after) = (dice.pick(&[0, 0, 1, 7, 8, 63, 65]), dice.pick(&[0, 0, 3]));
    let (length, data_type) = (before + rows + after, dice.pick(types));
    let values = |dice: &mut Dice, count| {
        let values = cast(&source(dice, count), &data_type).unwrap();
        with_nulls(dice, values)
    };
    let whole: ArrayRef = match dice.below(12) {
        0 => {
            let count = dice.pick(&[1, 9, 250]);
            let keys = Arc::new(UInt8Array::from_iter_values(
                (0..length).map(|_| dice.below(count) as u8),
            ));
            let keys =
                with_nulls(dice, keys).as_any().downcast_ref::<UInt8Array>().unwrap().clone();
            Arc::new(DictionaryArray::new(keys, values(dice, count)))
        }
        1 if length > 0 => {
            let ends: Int64Array =
                (1..=length as i64).filter(|&end| end == length as i64 || dice.one_in(5)).collect();
            let runs = RunArray::<Int64Type>::try_new(&ends, &values(dice, ends.len())).unwrap();
            Arc::new(runs)
        }
        _ => values(dice, length),
    };
    whole.slice(before, rows)
}

/// Leaves the values under the nulls as they are.
fn with_nulls(dice: &mut Dice, values: ArrayRef) -> ArrayRef {
    let odds = dice.pick(&[0, 0, 2, 10]);
    let nulls =
        (odds > 0).then(|| (0..values.len()).map(|_| !dice.one_in(odds)).collect::<NullBuffer>());
    let nulls = NullBuffer::union(values.nulls(), nulls.as_ref());
    make_array(values.to_data().into_builder().nulls(nulls).build().unwrap())
}
