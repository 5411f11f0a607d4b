//! Hop's `row` helper.

use arrow_array::{
    BooleanArray, Date32Array, Decimal128Array, Float64Array, Int64Array, StringArray,
    TimestampMicrosecondArray,
};
use arrow_schema::DataType;
use rowsplit_tests::batch;

use crate::cases::check;

#[test]
fn finds_a_field_by_any_name() {
    let table = batch! {
        "customer group": StringArray::from(vec![Some("A"), Some(""), None]),
        "which": StringArray::from(vec![Some("CUSTOMER GROUP"), Some("absent"), None]),
    };
    check(
        &table,
        r#"
        "A".equals(row.getString("Customer Group")) ==> TFF
        row.isNull("customer group") ==> FTT
        row.exists(which) ==> TFF
        row.getString(which) == null ==> FTT
        !row.exists("absent") && row.isNull("absent") && row.getDate("absent") == null ==> TTT
        "#,
    );
    check(&batch! { "row": Int64Array::from(vec![1, 2]) }, "row.equals(2L) ==> FT");
}

#[test]
fn converts_text() {
    let cells = [
        "1,234",
        "-1.9",
        "1E3",
        "",
        " 7",
        "+7",
        "yes",
        "2024/02/29 01:02:03.004 more",
        "2023/02/29 00:00:00.000",
    ];
    check(
        &batch! { "text": StringArray::from(cells.to_vec()) },
        r#"
        java.util.List.of(1234L, -1L, 1000L).contains(row.getInteger("text")) ==> TTTNXXXXX
        row.getNumber("text") == -1.9 ==> FTFNXXXXX
        row.getBigNumber("text") == null ==> FFFTXXXXX
        row.getBoolean("text") ==> FFFNFFTFF
        row.getDate("text").getTime() == 1709168523004L ==> XXXNXXXTX
        "#,
    );
}

#[test]
fn converts_numbers() {
    let amount =
        Decimal128Array::from(vec![250, -199, 0, 100]).with_data_type(DataType::Decimal128(9, 2));
    let table = batch! {
        "price": Float64Array::from(vec![2.5, -0.5, 1.0 / 3.0, 1e23]),
        "amount": amount,
        "id": Int64Array::from(vec![5, -1, 0, 1000]),
        "price_text": StringArray::from(vec!["2.5", "-0.5", "0.3333333333", "100000000000000000000000.0"]),
        "amount_text": StringArray::from(vec!["2.5", "-1.99", "0.0", "1.0"]),
    };
    check(
        &table,
        r#"
        row.getString("price").equals(price_text) && row.getString("amount").equals(amount_text) ==> TTTT
        row.getInteger("price") == Math.round(price) && row.getInteger("amount") == amount.longValue() ==> TTTT
        row.getBoolean("price") ==> TFFT
        row.getBoolean("amount") && row.getBoolean("id") ==> TTFT
        row.getBigNumber("price").scale() == 0 ==> FFFT
        row.getDate("id").getTime() == id && row.getNumber("id") == id && row.getString("id").equals("" + id) ==> TTTT
        "#,
    );
}

#[test]
fn converts_dates_and_booleans() {
    let table = batch! {
        "day": Date32Array::from(vec![Some(1), None]),
        "stamp": TimestampMicrosecondArray::from(vec![Some(1_002_003), None]),
        "active": BooleanArray::from(vec![Some(true), None]),
    };
    check(
        &table,
        r#"
        "1970/01/02 00:00:00.000".equals(row.getString("day")) ==> TF
        "1970/01/01 00:00:01.002003000".equals(row.getString("stamp")) ==> TF
        row.getInteger("stamp") == 1002 && row.getNumber("day") == 86400000 ==> TN
        "Y".equals(row.getString("active")) && row.getInteger("active") == 1 ==> TF
        row.getBoolean("day") == null ==> XT
        row.getDate("active") == null ==> XT
        "#,
    );
}
