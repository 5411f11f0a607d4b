//! TPC-H lineitem, with whole quantities, doubles for the other decimals, and three added columns.

use std::sync::Arc;

use arrow_array::{
    ArrayRef, BooleanArray, Date32Array, Decimal128Array, Float64Array, Int32Array, Int64Array,
    RecordBatch, StringArray,
};
use arrow_select::nullif::nullif;
use tpchgen::generators::{LineItem, LineItemGenerator};

/// The columns of TPC-H itself, which come first.
pub const TPCH_COLUMNS: usize = 16;

/// At scale 1 it has 6,001,215 rows. Its text is Utf8.
pub fn table(scale: f64) -> RecordBatch {
    let rows: Vec<LineItem> = LineItemGenerator::new(scale, 1, 1).iter().collect();
    let whole = |cell: fn(&LineItem) -> i64| -> ArrayRef {
        Arc::new(Int64Array::from_iter_values(rows.iter().map(cell)))
    };
    let real = |cell: fn(&LineItem) -> f64| -> ArrayRef {
        Arc::new(Float64Array::from_iter_values(rows.iter().map(cell)))
    };
    let date = |cell: fn(&LineItem) -> i32| -> ArrayRef {
        Arc::new(Date32Array::from_iter_values(rows.iter().map(cell)))
    };
    let text = |cell: for<'a> fn(&LineItem<'a>) -> &'a str| -> ArrayRef {
        Arc::new(StringArray::from_iter_values(rows.iter().map(cell)))
    };
    let mut random = fastrand::Rng::with_seed(1);
    let mut with_nulls = |column: ArrayRef| {
        let is_null: Vec<bool> = rows.iter().map(|_| random.u8(..10) == 0).collect();
        nullif(&column, &BooleanArray::from(is_null)).unwrap()
    };
    let prices = Decimal128Array::from_iter_values(
        rows.iter().map(|it| it.l_extendedprice.into_inner().into()),
    );
    RecordBatch::try_from_iter([
        ("l_orderkey", whole(|it| it.l_orderkey)),
        ("l_partkey", whole(|it| it.l_partkey)),
        ("l_suppkey", whole(|it| it.l_suppkey)),
        (
            "l_linenumber",
            Arc::new(Int32Array::from_iter_values(rows.iter().map(|it| it.l_linenumber))),
        ),
        ("l_quantity", whole(|it| it.l_quantity)),
        ("l_extendedprice", real(|it| it.l_extendedprice.as_f64())),
        ("l_discount", real(|it| it.l_discount.as_f64())),
        ("l_tax", real(|it| it.l_tax.as_f64())),
        ("l_returnflag", text(|it| it.l_returnflag)),
        ("l_linestatus", text(|it| it.l_linestatus)),
        ("l_shipdate", date(|it| it.l_shipdate.to_unix_epoch())),
        ("l_commitdate", date(|it| it.l_commitdate.to_unix_epoch())),
        ("l_receiptdate", date(|it| it.l_receiptdate.to_unix_epoch())),
        ("l_shipinstruct", text(|it| it.l_shipinstruct)),
        ("l_shipmode", text(|it| it.l_shipmode)),
        ("l_comment", text(|it| it.l_comment)),
        ("n_quantity", with_nulls(whole(|it| it.l_quantity))),
        ("n_shipmode", with_nulls(text(|it| it.l_shipmode))),
        ("d_price", Arc::new(prices.with_precision_and_scale(15, 2).unwrap())),
    ])
    .unwrap()
}
