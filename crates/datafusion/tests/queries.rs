//! Conditions and projections in real queries.

use datafusion::arrow::array::{AsArray, RecordBatch, record_batch};
use datafusion::arrow::compute::cast;
use datafusion::arrow::datatypes::DataType;
use datafusion::error::Result;
use datafusion::prelude::{DataFrame, SessionContext, col, lit};
use rowsplit::{Dialect, Keep, OnError, Options};
use rowsplit_datafusion::{project, register, split};
use rowsplit_tests::corpus;

fn orders() -> RecordBatch {
    record_batch!(
        ("id", Int64, [1, 2, 3]),
        ("qty", Int64, [Some(7), None, Some(2)]),
        ("City", Utf8, ["Nice", "Bogor", "Nice"])
    )
    .unwrap()
}

fn frame(batch: RecordBatch) -> DataFrame {
    SessionContext::new().read_batch(batch).unwrap()
}

fn collecting() -> Options {
    Options::default().on_error(OnError::Collect)
}

/// A column's values as text, sorted.
async fn column(frame: DataFrame, name: &str) -> Result<Vec<String>> {
    let mut texts = Vec::new();
    for batch in frame.collect().await? {
        let column = cast(&batch[name], &DataType::Utf8)?;
        texts.extend(column.as_string::<i32>().iter().map(|it| it.unwrap_or("null").to_owned()));
    }
    texts.sort();
    Ok(texts)
}

async fn ids(sql: &str, options: Options) -> Result<Vec<String>> {
    let mut session = SessionContext::new();
    session.register_batch("orders", orders())?;
    register(&mut session, "rowsplit", options)?;
    column(session.sql(sql).await?, "id").await
}

#[tokio::test]
async fn a_sample_of_the_corpus() -> Result<()> {
    let table = frame(corpus::table());
    let all = cast(&corpus::table()["row_no"], &DataType::Utf8)?;
    for case in corpus::cases().into_iter().step_by(8) {
        let sides = split(table.clone(), &case.condition, &collecting());
        let Some(outcomes) = case.outcomes else {
            assert!(sides.is_err(), "{}", case.condition);
            continue;
        };
        let sides = sides?;
        for (side, letters) in
            [(sides.matched, "T"), (sides.unmatched, "F"), (sides.errors, "NAIX")]
        {
            let rows = all.as_string::<i32>().iter().flatten().zip(outcomes.chars());
            let mut expected: Vec<_> =
                rows.filter(|row| letters.contains(row.1)).map(|row| row.0).collect();
            expected.sort();
            assert_eq!(column(side, "row_no").await?, expected, "{}", case.condition);
        }
    }
    Ok(())
}

#[tokio::test]
async fn sql_sees_the_columns_in_scope() -> Result<()> {
    for (sql, expected) in [
        ("SELECT id FROM orders WHERE rowsplit('qty != null && qty > 5')", vec!["1"]),
        (r#"SELECT id FROM orders WHERE rowsplit('"Nice".equals(City)')"#, vec!["1", "3"]),
        ("SELECT id FROM (SELECT id, id * 2 AS n FROM orders) WHERE rowsplit('n == 4')", vec!["2"]),
        ("SELECT id FROM (SELECT id, 5 AS n FROM orders) WHERE rowsplit('id * 2 > n')", vec!["3"]),
        ("SELECT id FROM orders WHERE rowsplit('id > 1') AND rowsplit('id < 3')", vec!["2"]),
        ("SELECT rowsplit('id > 2') AS id FROM orders", vec!["false", "false", "true"]),
        ("SELECT id FROM orders WHERE rowsplit('Math.random() < 1')", vec!["1", "2", "3"]),
        ("SELECT id FROM orders WHERE rowsplit('false')", vec![]),
        (
            "SELECT id FROM orders JOIN (VALUES (3)) AS t(n) ON id >= n WHERE rowsplit('qty < n')",
            vec!["3"],
        ),
    ] {
        assert_eq!(ids(sql, collecting()).await?, expected, "{sql}");
    }
    let options = Options::default().dialect(Dialect::Expr).variable("least", "2");
    let sql = "SELECT id FROM orders WHERE rowsplit('id > FROM_ARGUMENT(least)')";
    assert_eq!(ids(sql, options).await?, ["3"]);
    Ok(())
}

#[tokio::test]
async fn mistakes_and_rows_that_throw_fail_the_query() {
    for (argument, message) in [
        ("'qty > 5'", "NullPointerException in `qty > 5`"),
        ("'qyt > 5'", "there is no field `qyt`"),
        ("\"City\"", "as a string literal"),
    ] {
        let sql = format!("SELECT id FROM orders WHERE rowsplit({argument})");
        let error = ids(&sql, Options::default()).await.unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[tokio::test]
async fn each_side_has_its_messages() -> Result<()> {
    let sides = split(frame(orders()), "id > 0 && qty > 5", &collecting().reasons(true))?;
    assert_eq!(column(sides.matched, "id").await?, ["1"]);
    assert_eq!(column(sides.unmatched, "errorMessage").await?, ["qty > 5 failed"]);
    assert_eq!(
        column(sides.errors, "errorMessage").await?,
        ["NullPointerException in `qty > 5` (qty is null)"]
    );
    assert!(split(frame(orders()), "qty > 5", &collecting().error_column("id")).is_err());
    assert!(split(frame(orders()), "Math.random() < 0.5", &collecting()).is_err());
    Ok(())
}

#[tokio::test]
async fn no_rows() -> Result<()> {
    let sides = split(frame(orders().slice(0, 0)), "qty > 5", &collecting())?;
    for side in [sides.matched, sides.unmatched, sides.errors] {
        assert_eq!(side.count().await?, 0);
    }
    Ok(())
}

#[tokio::test]
async fn projection() -> Result<()> {
    let doubled = |options: Options| {
        project(frame(orders()), "columnHasType(Long)", "column * 2", Keep::default(), &options)
    };
    let projected = doubled(collecting())?;
    assert_eq!(column(projected.rows.clone(), "qty").await?, ["14", "4"]);
    assert_eq!(column(projected.rows.filter(col("qty").gt(lit(5)))?, "City").await?, ["Nice"]);
    assert_eq!(column(projected.errors, "id").await?, ["2"]);
    assert!(doubled(Options::default())?.rows.collect().await.is_err());
    Ok(())
}
