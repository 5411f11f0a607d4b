//! What rowsplit is timed beside: the workload in arrow-rs kernels, and only reading its columns.

use arrow_arith::boolean::{and, or};
use arrow_arith::numeric::{add, mul, rem, sub};
use arrow_array::cast::AsArray;
use arrow_array::types::Int64Type;
use arrow_array::*;
use arrow_ord::cmp::{eq, gt, gt_eq, lt, lt_eq};
use arrow_schema::{ArrowError, DataType};
use arrow_string::like::{contains, ilike, starts_with};
use arrow_string::regexp::regexp_is_match_scalar;

type Mask = Result<BooleanArray, ArrowError>;

/// A workload condition on Utf8 text, by its name. arrow-rs has no kernel for `trim`.
pub fn arrow_kernels(name: &str, batch: &RecordBatch) -> Option<BooleanArray> {
    let column = |name: &str| batch.column_by_name(name).unwrap();
    let (whole, real, day, text) = (
        Int64Array::new_scalar,
        Float64Array::new_scalar,
        Date32Array::new_scalar,
        StringArray::new_scalar,
    );
    let is = |name: &str, value| eq(column(name), &text(value));
    let quantity = column("l_quantity");
    let quantities = |low, high| all([gt_eq(quantity, &whole(low)), lt_eq(quantity, &whole(high))]);
    let in_1994 = |name: &str| all([gt_eq(column(name), &day(8766)), lt(column(name), &day(9131))]);
    let mask = match name {
        "one-compare" => lt(quantity, &whole(24)),
        "tpch-q6" => all([
            in_1994("l_shipdate"),
            gt_eq(column("l_discount"), &real(0.05)),
            lt_eq(column("l_discount"), &real(0.07)),
            lt(quantity, &whole(24)),
        ]),
        "tpch-q12" => all([
            any(["MAIL", "SHIP"].map(|mode| is("l_shipmode", mode))),
            lt(column("l_commitdate"), column("l_receiptdate")),
            lt(column("l_shipdate"), column("l_commitdate")),
            in_1994("l_receiptdate"),
        ]),
        "or-of-ands" => any([
            all([is("l_shipmode", "AIR"), quantities(1, 11)]),
            all([is("l_shipmode", "RAIL"), quantities(10, 20)]),
            all([is("l_shipinstruct", "DELIVER IN PERSON"), gt_eq(quantity, &whole(45))]),
        ]),
        "arithmetic" => {
            let discounted =
                mul(column("l_extendedprice"), &sub(&real(1.0), column("l_discount")).unwrap())
                    .unwrap();
            gt(
                &mul(&discounted, &add(&real(1.0), column("l_tax")).unwrap()).unwrap(),
                &real(50000.0),
            )
        }
        "modulo" => eq(&rem(column("l_partkey"), &whole(7)).unwrap(), &whole(0)),
        "nullable" => all([gt(column("n_quantity"), &whole(30)), is("n_shipmode", "TRUCK")]),
        "text-list" => any(["AIR", "FOB", "REG AIR"].map(|mode| is("l_shipmode", mode))),
        "number-list-200" => {
            let members: std::collections::HashSet<i64> =
                (1..=200).map(|it| it * 7919 % 200_000 + 1).collect();
            Ok(BooleanArray::from_unary(column("l_partkey").as_primitive::<Int64Type>(), |it| {
                members.contains(&it)
            }))
        }
        "starts-with" => starts_with(column("l_comment"), &text("fur")),
        "contains" => contains(column("l_comment"), &text("special")),
        "ignore-case" => ilike(column("l_shipinstruct"), &text("take back return")),
        "regex" => regexp_is_match_scalar(
            column("l_comment").as_string::<i32>(),
            "^[a-z ]+ly (final|bold) [a-z]+$",
            None,
        ),
        "decimal" => {
            let price = Scalar::new(
                Decimal128Array::from(vec![3_000_050]).with_data_type(DataType::Decimal128(15, 2)),
            );
            all([gt(column("d_price"), &price), lt(column("l_tax"), &real(0.04))])
        }
        _ => return None,
    };
    Some(mask.unwrap())
}

/// The bytes that hold the batch's own rows of these columns, which are no views.
pub fn bytes_of(batch: &RecordBatch, columns: &[String]) -> Vec<arrow_buffer::Buffer> {
    let buffers = |name: &String| {
        let column = batch.column_by_name(name).unwrap();
        let mut buffers = column.to_data().buffers().to_vec();
        if let Some(text) = column.as_string_opt::<i32>() {
            let (start, end) = (text.offsets()[0] as usize, text.offsets()[text.len()] as usize);
            buffers[1] = buffers[1].slice_with_length(start, end - start);
        }
        buffers
    };
    columns.iter().flat_map(buffers).collect()
}

/// Touches every byte, and does as little else as it can.
pub fn read(bytes: &[u8]) -> u64 {
    bytes.as_chunks::<8>().0.iter().fold(0, |sum, word| sum ^ u64::from_le_bytes(*word))
}

fn all<const N: usize>(masks: [Mask; N]) -> Mask {
    masks.into_iter().reduce(|left, right| and(&left?, &right?)).unwrap()
}

fn any<const N: usize>(masks: [Mask; N]) -> Mask {
    masks.into_iter().reduce(|left, right| or(&left?, &right?)).unwrap()
}
