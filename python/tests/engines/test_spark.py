import datetime
import decimal
import functools

import pytest
from pyspark.errors import PythonException
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as sql

import corpus
import examples
import rowsplit
import rowsplit.spark


@pytest.fixture(scope="module")
def spark():
    settings = {
        "spark.driver.host": "127.0.0.1",
        "spark.driver.bindAddress": "127.0.0.1",
        "spark.ui.enabled": "false",
        "spark.ui.showConsoleProgress": "false",
        "spark.sql.shuffle.partitions": "2",
        "spark.sql.session.timeZone": "UTC",
        "spark.sql.execution.arrow.maxRecordsPerBatch": "64",
    }
    with SparkSession.builder.master("local[2]").config(map=settings).getOrCreate() as session:
        yield session


def column(df, name="id"):
    return sorted(row[name] for row in df.collect())


def test_corpus_sample(spark):
    df = spark.createDataFrame(corpus.TABLE.drop(["payload", "uid"])).coalesce(1)
    cases = corpus.sample(12, without=["payload", "uid"])
    sides = [
        side.select(sql.lit(number), sql.lit(outcome), "row_no")
        for number, case in enumerate(cases)
        for outcome, side in enumerate(
            rowsplit.spark.split(df, case["condition"], on_error="collect")
        )
    ]
    actual = [[[], [], []] for _ in cases]
    for number, outcome, row in sorted(functools.reduce(DataFrame.union, sides).collect()):
        actual[number][outcome].append(row)
    assert actual == [corpus.expected(case) for case in cases]


def test_a_wrong_condition_fails_before_any_job(spark):
    with pytest.raises(rowsplit.ConditionError, match="idd"):
        rowsplit.spark.split(spark.range(1), "idd > 1")


def test_no_rows(spark):
    split = rowsplit.spark.split(spark.range(0), "id > 1", on_error="collect")
    assert [side.count() for side in split] == [0, 0, 0]
    assert split.errors.columns == ["id", "errorMessage"]


def test_a_row_that_throws(spark):
    with pytest.raises(PythonException, match="ArithmeticException in `6 / id`"):
        rowsplit.spark.split(spark.range(3), "6 / id > 3").matched.collect()
    errors = rowsplit.spark.split(spark.range(3), "6 / id > 3", on_error="collect").errors
    assert column(errors, "errorMessage")[0].startswith("ArithmeticException")
    assert column(rowsplit.spark.split(spark.range(3).where("id > 0"), "6 / id > 3").matched) == [1]


def test_columns_pass_through(spark):
    schema = "`a b` long not null, s struct<n: int>, l array<string>, m map<string, double>, "
    schema += "d decimal(9, 2), t timestamp, w timestamp_ntz, b binary"
    moment = datetime.datetime(2024, 1, 2, 3, 4, 5, 6)
    values = ((5,), ["x", None], {"k": 0.5}, decimal.Decimal("1.50"), moment, moment, b"\0")
    df = spark.createDataFrame([(1, *values), (2, *[None] * 7)], schema)
    split = rowsplit.spark.split(df, "s.n != null && s.n == ${N}", variables={"N": 5})
    assert split.matched.schema == df.schema
    assert split.matched.collect() + split.unmatched.collect() == df.collect()


def test_the_zone_is_the_sessions(spark):
    df = spark.sql("select timestamp'2024-03-09T23:30:00Z' as updated")
    condition = 'updated.before(java.sql.Timestamp.valueOf("2024-03-10 00:00:00"))'
    in_utc = rowsplit.spark.split(df, condition).matched
    spark.conf.set("spark.sql.session.timeZone", "Asia/Jakarta")
    try:
        assert (in_utc.count(), rowsplit.spark.split(df, condition).matched.count()) == (1, 0)
    finally:
        spark.conf.set("spark.sql.session.timeZone", "UTC")


@pytest.mark.parametrize(
    "condition", ["Math.random() < 0.5", "(System.currentTimeMillis() + id) % 97 < 48"]
)
def test_the_sides_agree_on_what_varies(spark, condition):
    matched, unmatched, _ = rowsplit.spark.split(spark.range(400).repartition(2), condition)
    assert column(matched.union(unmatched)) == list(range(400))
    assert 100 < matched.count() < 300


def test_project(spark):
    df = spark.createDataFrame([(1, " 7"), (2, None)], "id long not null, qty string")
    where, apply = "columnHasType(String)", "Long.parseLong(column.trim())"
    rows, errors = rowsplit.spark.project(df, where=where, apply=apply, on_error="collect")
    assert (rows.dtypes, rows.collect()) == ([("qty", "bigint"), ("id", "bigint")], [(7, 1)])
    assert column(errors) == [2]
    moments = spark.sql("select timestamp'2024-03-09T23:30:00Z' as t")
    projected = rowsplit.spark.project(moments, "allColumns()", "column == null ? null : column")
    assert projected.collect() == moments.collect()


def test_streaming(spark, tmp_path):
    spark.range(10).write.parquet(str(tmp_path / "in"))
    stream = spark.readStream.schema("id long").parquet(str(tmp_path / "in"))
    writer = rowsplit.spark.split(stream, "id % 4 == 0").matched.writeStream
    writer.format("memory").queryName("out").trigger(availableNow=True).start().awaitTermination()
    assert column(spark.table("out")) == [0, 4, 8]


def test_documentation(spark):
    assert sum(examples.run(page, "pyspark") for page in examples.PAGES) > 0
