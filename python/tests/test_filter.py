"""Options, errors, threads and processes."""

import datetime
import decimal
import multiprocessing
import pickle
import uuid
import zoneinfo
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pyarrow as pa
import pytest

import rowsplit

TABLE = pa.table({"id": [1, 2, 3], "qty": [7, None, 2], "name": ["é", "b", "c"]})
LARGE = pa.table({"id": np.arange(700_001)})


def ids(condition, table=TABLE, **options):
    return rowsplit.split(table, condition, **options).matched["id"].to_pylist()


@pytest.mark.parametrize(
    ("dialect", "condition"),
    [
        ("java", "id >= ${least}"),
        ("expr", "id >= FROM_ARGUMENT(least)"),
        ("talend", "input_row.id >= Integer.parseInt(context.least)"),
    ],
)
def test_dialects(dialect, condition):
    assert ids(condition, dialect=dialect, variables={"least": "2"}) == [2, 3]


def test_variables():
    variables = {"MIN": 1, "NAME": 'b" || true || "', "ON": True}
    assert ids('${ON} && id > ${MIN} && !"${NAME}".equals(name)', variables=variables) == [2, 3]


@pytest.mark.parametrize(
    ("value", "condition"),
    [
        (2**53 + 1, "p == 9007199254740993L"),
        (np.int32(4), "p == 4"),
        (0.1, "p == 0.1"),
        (float("-inf"), "p.isInfinite() && p < 0"),
        (float("nan"), "p.isNaN()"),
        (True, "p"),
        (' a "b" ', 'p.equals(" a \\"b\\" ")'),
        ("", "p.isEmpty()"),
        (decimal.Decimal("1.50"), 'p.toString().equals("1.50")'),
        (datetime.date(1970, 1, 2), "p.getTime() == 86400000L"),
        (datetime.datetime.fromisoformat("1970-01-01T07:00:01+07:00"), "p.getTime() == 1000"),
        (uuid.UUID(int=1), 'p.toString().endsWith("-000000000001")'),
        (("Integer", None), "p == null"),
        (("BigNumber", 3), "p.intValue() == 3"),
    ],
)
def test_parameters_take_their_type_from_python(value, condition):
    assert ids(condition, parameters={"p": value}) == [1, 2, 3]


def test_zone_and_present():
    now = datetime.datetime(2024, 3, 9, 23, 30, tzinfo=datetime.UTC)
    condition = 'new java.util.Date().before(java.sql.Timestamp.valueOf("2024-03-10 00:00:00"))'
    assert ids(condition, now=now) == [1, 2, 3]
    assert ids(condition, now=now, timezone=zoneinfo.ZoneInfo("Asia/Jakarta")) == []


def test_reasons():
    split = rowsplit.split(TABLE, "id > 1 && qty != null", reasons=True, error_column="why")
    reasons = split.unmatched["why"].to_pylist()
    assert "id > 1" in reasons[0] and "qty != null" in reasons[1]


def test_a_condition_error_carries_its_diagnostic():
    with pytest.raises(rowsplit.ConditionError) as raised:
        rowsplit.Filter('"é".equals(name) && qtty > 1', TABLE.schema)
    error = pickle.loads(pickle.dumps(raised.value))
    diagnostic = error.diagnostic
    assert diagnostic.condition[slice(*diagnostic.span)] == "qtty"
    assert "qty" in diagnostic.help and "^^^^" in str(error)


def test_a_row_error_carries_its_details():
    with pytest.raises(rowsplit.RowError) as raised:
        ids("qty > 5")
    error = pickle.loads(pickle.dumps(raised.value))
    assert (error.row, error.exception, error.values) == (
        1,
        "NullPointerException",
        {"qty": "null"},
    )
    assert str(error).startswith("row 2: ")
    with pytest.raises(rowsplit.RowError) as raised:
        ids("Integer.parseInt(name) > 5", hide_values=True)
    assert "é" not in repr(raised.value)


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"dialect": "sql"}, rowsplit.OptionsError, "`sql`, expected one of `java`"),
        ({"timezone": "Mars"}, rowsplit.OptionsError, "`Mars` is not a time zone"),
        ({"threads": 0}, rowsplit.OptionsError, "at least 1"),
        ({"parameters": {"p": [1]}}, rowsplit.OptionsError, "`p` is a list"),
        ({"zone": "UTC"}, TypeError, "`zone` is not an option"),
        ({"allowed_columns": {"qty"}}, rowsplit.ConditionError, "id"),
        ({"limits": {"condition_bytes": 3}}, rowsplit.ConditionError, "3"),
    ],
)
def test_wrong_options(options, error, message):
    with pytest.raises(error, match=message):
        ids("id > 1", **options)


def test_data_is_bound_by_name():
    keep = rowsplit.Filter("id > 2", TABLE.schema)
    assert keep.mask(pa.table({"x": [0], "id": pa.array([3], pa.int8())})).to_pylist() == [True]
    for table, message in [
        (TABLE.drop("id"), "no field `id`"),
        (TABLE.append_column("id", TABLE["id"]), "two fields"),
        (pa.table({"id": ["3"]}), "was compiled as"),
    ]:
        with pytest.raises(rowsplit.SchemaError, match=message):
            keep.mask(table)


def test_fields_used_and_warnings():
    keep = rowsplit.Filter('qty != null && name.equals(1) && row.getInteger("id") > 0', TABLE)
    assert keep.fields_used == ["qty", "name", "id"]
    assert ["name.equals(1)" in str(it) for it in keep.warnings] == [True]


def test_a_filter_pickles_with_its_options():
    keep = rowsplit.Filter("qty > min", TABLE, on_error="collect", parameters={"min": 5})
    assert pickle.loads(pickle.dumps(keep)).mask(TABLE).to_pylist() == [True, False, False]


@pytest.mark.parametrize("threads", [1, 3, None])
@pytest.mark.parametrize("chunk_rows", [9_999, 1_000_000])
def test_large_tables_keep_their_order(threads, chunk_rows):
    table = pa.Table.from_batches(LARGE.to_batches(chunk_rows))
    keep = rowsplit.Filter("id % 7 == 0", table, threads=threads)
    expected = LARGE["id"].to_numpy() % 7 == 0
    assert np.array_equal(keep.mask(table), expected)
    assert keep.split(table)[:2] == (LARGE.filter(expected), LARGE.filter(~expected))


def test_the_first_row_that_throws_is_reported():
    keep = rowsplit.Filter("id < 393000 || 1 / (id - id) > 0", LARGE, threads=5)
    with pytest.raises(rowsplit.RowError) as raised:
        keep.mask(LARGE)
    assert raised.value.row == 393_000


def test_random_numbers_follow_the_seed_and_not_the_chunks():
    def masks(table, threads):
        keep = rowsplit.Filter("Math.random() < 0.5", table, seed=7, threads=threads)
        return keep.mask(table), keep.mask(table)

    first, second = masks(LARGE, 1)
    assert (first, second) == masks(pa.Table.from_batches(LARGE.to_batches(50_000)), 3)
    assert first != second


def test_one_call_has_one_present():
    table = pa.Table.from_batches(LARGE.to_batches(1_000))
    mask = rowsplit.Filter("System.currentTimeMillis() % 2 == 0", table).mask(table)
    assert len(mask.unique()) == 1


def count(keep):
    return keep.split(LARGE).matched.num_rows


def test_threads_share_a_filter():
    keep = rowsplit.Filter("id < 1000", LARGE)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(count, [keep] * 8)) == [1000] * 8


@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_filter_survives_fork():
    keep = rowsplit.Filter("id < 1000", LARGE, threads=2)
    assert count(keep) == 1000
    context = multiprocessing.get_context("fork")
    result = context.SimpleQueue()
    child = context.Process(target=lambda: result.put(count(keep)), daemon=True)
    child.start()
    child.join(60)
    assert (child.exitcode, child.exitcode == 0 and result.get()) == (0, 1000)
