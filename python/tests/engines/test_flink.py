import functools
import os
import sys

import pytest
from pyflink.common import Configuration
from pyflink.table import EnvironmentSettings, Table, TableEnvironment, types
from pyflink.table.expressions import col, lit

import corpus
import examples
import rowsplit
import rowsplit.flink

# The default for a local job starts a worker that listens on every interface.
os.environ["_python_worker_execution_mode"] = "process"  # noqa: SIM112


def on_loopback(mode="streaming", zone="UTC"):
    settings = {
        "execution.runtime-mode": mode,
        "parallelism.default": "1",
        "table.local-time-zone": zone,
        "python.executable": sys.executable,
        "jobmanager.bind-host": "127.0.0.1",
        "taskmanager.bind-host": "127.0.0.1",
        "taskmanager.host": "127.0.0.1",
        "rest.bind-address": "127.0.0.1",
    }
    configuration = Configuration()
    for key, value in settings.items():
        configuration.set_string(key, value)
    return EnvironmentSettings.new_instance().with_configuration(configuration).build()


def environment(*settings):
    return TableEnvironment.create(on_loopback(*settings))


def rows_of(table, key=None):
    with table.execute().collect() as rows:
        return sorted(map(tuple, rows), key=key)


def outcomes(split, *columns):
    """All sides in one job, since each job takes seconds to start."""
    sides = [side.select(lit(number).alias("side"), *columns) for number, side in enumerate(split)]
    return functools.reduce(Table.union_all, sides)


def test_corpus_sample():
    table = corpus.TABLE.drop(["payload", "uid"])
    fields = [types.RowField(it.name, types.from_arrow_type(it.type)) for it in table.schema]
    rows = [
        tuple(bytearray(it) if isinstance(it, bytes) else it for it in row.values())
        for row in table.to_pylist()
    ]
    source = environment().from_elements(rows, types.RowType(fields))
    cases = corpus.sample(6, without=["payload", "uid"])
    splits = [rowsplit.flink.split(source, it["condition"], on_error="collect") for it in cases]
    sides = [side for split in splits for side in split]
    expected = [numbers for case in cases for numbers in corpus.expected(case)]
    assert rows_of(outcomes(sides, col("row_no"))) == [
        (side, number) for side, numbers in enumerate(expected) for number in numbers
    ]


def test_values_arrive_exactly_in_batch_mode():
    source = environment("batch", "Asia/Jakarta").sql_query(
        """
        SELECT id, big, CAST(ratio AS DOUBLE) AS ratio, TO_TIMESTAMP_LTZ(millis, 3) AS updated,
            CAST(ROW(city) AS ROW<city STRING>) AS address, ARRAY[id] AS ids, 5 AS five
        FROM (VALUES
            (1, 9007199254740993, 'NaN', 1710027000000, 'Bandung'),
            (2, CAST(NULL AS BIGINT), CAST(NULL AS STRING), CAST(NULL AS BIGINT), 'Bogor')
        ) AS t(id, big, ratio, millis, city)
        """
    )
    condition = """
        ids != null && five == 5 && (id == 2 ? big == null && ratio == null && updated == null
            : big % 2 == 1 && ratio.isNaN() && address.city.equals("Bandung")
                && updated.getTime() == 1710027000000L && updated.getHours() == 6)
    """
    assert rows_of(rowsplit.flink.split(source, condition).matched.select(col("id"))) == [
        (1,),
        (2,),
    ]


def numbers():
    return environment().from_elements([(0,), (1,), (2,)], ["id"])


def test_messages():
    split = rowsplit.flink.split(numbers(), "6 / id > 3", on_error="collect", reasons=True)
    unmatched, error = rows_of(outcomes(split[1:], col("id"), col("errorMessage")))
    assert unmatched[1] == 2 and "6 / id > 3" in unmatched[2]
    assert error[1] == 0 and error[2].startswith("ArithmeticException")


def test_project():
    where, apply = "allColumns()", "column == 1 ? Double.NaN : 6 / column"
    rows, errors = rowsplit.flink.project(numbers(), where, apply, on_error="collect")
    sides = [side.select(col("id").cast(types.DataTypes.STRING())) for side in (rows, errors)]
    assert rows_of(sides[0].union_all(sides[1])) == [("0",), ("3.0",), ("NaN",)]


def test_projected_values_leave_exactly():
    source = environment().sql_query(
        """
        SELECT big, TO_TIMESTAMP_LTZ(millis, 3) AS updated, CAST(millis AS DECIMAL(20, 2)) AS amount
        FROM (VALUES (9007199254740993, 1710027000001), (1, CAST(NULL AS BIGINT))) AS t(big, millis)
        """
    )
    projected = rowsplit.flink.project(source, "allColumns()", "big > 1 ? column : null")
    texts = projected.select(
        *(col(it).cast(types.DataTypes.STRING()) for it in ["big", "updated", "amount"])
    )
    (big, updated, amount), nulls = rows_of(texts, key=str)
    assert (big, updated) == ("9007199254740993", "2024-03-09 23:30:00.001")
    assert (float(amount), nulls) == (1710027000001, (None,) * 3)


def test_a_row_that_throws_fails_the_job():
    with pytest.raises(Exception, match="ArithmeticException in `6 / id`"):
        rows_of(rowsplit.flink.split(numbers(), "6 / id > 3").matched)


def test_a_row_that_an_earlier_filter_dropped_does_not_throw():
    guarded = numbers().where(col("id") > 0)
    assert rows_of(rowsplit.flink.split(guarded, "6 / id > 3").matched) == [(1,)]


def test_no_rows():
    assert rows_of(rowsplit.flink.split(numbers().where(col("id") > 9), "true").matched) == []


def test_mistakes_show_before_any_job():
    with pytest.raises(rowsplit.ConditionError, match="idd"):
        rowsplit.flink.split(numbers(), "idd > 1")
    with pytest.raises(rowsplit.OptionsError, match="random"):
        rowsplit.flink.split(numbers(), "Math.random() < 0.5")


def test_documentation(monkeypatch):
    monkeypatch.setattr(EnvironmentSettings, "in_streaming_mode", on_loopback)
    assert sum(examples.run(page, "pyflink") for page in examples.PAGES) > 0
