"""Each kind of table goes in, and the same kind comes out."""

import datetime
import decimal
import weakref

import duckdb
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import rowsplit

TABLE = pa.table({"id": [1, 2, 3, 4], "qty": [7, None, 2, 9], "name": ["a", "b", None, "d"]})


class OnlyStream:
    def __init__(self, table):
        self.__arrow_c_stream__ = table.to_reader().__arrow_c_stream__


class OnlyArray:
    def __init__(self, table):
        self.__arrow_c_array__ = batch_of(table).__arrow_c_array__


def batch_of(table):
    return pa.record_batch([it.combine_chunks() for it in table.columns], schema=table.schema)


KINDS = {
    "table": (lambda it: it, pa.Table, pa.ChunkedArray),
    "batch": (batch_of, pa.RecordBatch, pa.BooleanArray),
    "reader": (lambda it: it.to_reader(2), pa.RecordBatchReader, pa.ChunkedArray),
    "polars": (pl.from_arrow, pl.DataFrame, pl.Series),
    "pandas": (lambda it: it.to_pandas(), pd.DataFrame, pd.Series),
    "duckdb": (duckdb.from_arrow, pa.Table, pa.ChunkedArray),
    "stream": (OnlyStream, pa.RecordBatchReader, pa.ChunkedArray),
    "array": (OnlyArray, pa.RecordBatch, pa.BooleanArray),
}


@pytest.fixture(params=KINDS.values(), ids=KINDS)
def kind(request):
    return request.param


def test_split(kind):
    make, table_type, _ = kind
    split = rowsplit.split(make(TABLE), "qty > 5", on_error="collect")
    assert all(isinstance(side, table_type) for side in split)
    tables = [pa.table(side) for side in split]
    assert [it["id"].to_pylist() for it in tables] == [[1, 4], [3], [2]]
    assert tables[2]["errorMessage"][0].as_py().startswith("NullPointerException in `qty > 5`")


@pytest.mark.parametrize(
    ("condition", "expected"), [("qty > 5", [True, False, False, True]), ("1 < 2", [True] * 4)]
)
def test_mask(kind, condition, expected):
    make, _, column_type = kind
    mask = rowsplit.Filter(condition, make(TABLE), on_error="collect").mask(make(TABLE))
    assert isinstance(mask, column_type)
    assert pa.chunked_array(mask).to_pylist() == expected


def test_project(kind):
    make, table_type, _ = kind
    where, apply = "columnHasType(String)", "column + column.length()"
    sides = rowsplit.project(make(TABLE), where=where, apply=apply, on_error="collect")
    assert all(isinstance(side, table_type) for side in sides)
    rows, errors = map(pa.table, sides)
    assert rows.select([0, 1]).to_pydict() == {"name": ["a1", "b1", "d1"], "id": [1, 2, 4]}
    assert errors["id"].to_pylist() == [3]


def test_a_row_that_throws_fails_the_call(kind):
    with pytest.raises(rowsplit.RowError, match="row 3: NullPointerException"):
        rowsplit.split(kind[0](TABLE), "name.isEmpty()").matched.read_all()
    with pytest.raises(rowsplit.RowError, match="row 3: NullPointerException"):
        rowsplit.Filter("name.isEmpty()", TABLE.schema).mask(kind[0](TABLE))


def test_no_rows(kind):
    empty = TABLE.slice(0, 0)
    split = rowsplit.split(kind[0](empty), "id > 1", on_error="collect")
    tables = [pa.table(side) for side in split]
    assert [it.shape for it in tables] == [(0, 3), (0, 3), (0, 4)]
    assert len(rowsplit.Filter("id > 1", empty).mask(kind[0](empty))) == 0


def test_what_is_no_table_is_refused():
    with pytest.raises(TypeError, match="a list is not a table"):
        rowsplit.split([{"id": 1}], "id > 1")


def test_no_column_is_copied_on_the_way_in():
    matched = rowsplit.split(TABLE, "id > 0").matched
    assert matched["id"].chunk(0).buffers()[1].address == TABLE["id"].chunk(0).buffers()[1].address


@pytest.mark.parametrize("start", [0, 1])
def test_arrow_types_and_metadata_pass_through(start):
    numbers = pa.array([1, 2, 3, 4])
    texts = pa.array(["x", None, "a text of more than twelve bytes", "x"])
    columns = {
        "id": numbers,
        "nothing": pa.nulls(4),
        "view": texts.cast(pa.string_view()),
        "ordered": texts.cast(pa.dictionary(pa.int8(), pa.string(), ordered=True)),
        "list": pa.array([[1], None, [], [2, None]]),
        "pair": pa.array([[1, 2], None, [3, 4], [5, 6]], pa.list_(pa.int8(), 2)),
        "struct": pa.array([{"a": {"b": 1}}, None, {"a": None}, {"a": {"b": 4}}]),
        "map": pa.array([[("k", 1)], None, [], [("l", 2)]], pa.map_(pa.string(), pa.int8())),
        "runs": pa.RunEndEncodedArray.from_arrays([2, 4], ["p", "q"]),
        "union": pa.UnionArray.from_sparse(pa.array([0, 1, 1, 0], pa.int8()), [numbers, texts]),
        "zoned": numbers.cast(pa.timestamp("ns", "Asia/Jakarta")),
        "uuid": pa.array([bytes([it]) * 16 for it in range(4)], pa.uuid()),
    }
    table = pa.table(columns, metadata={"origin": "test"}).slice(start)
    matched = rowsplit.split(table, "id != 3").matched
    assert matched.schema.equals(table.schema, check_metadata=True)
    assert matched.drop("zoned").to_pylist() == [
        row for row in table.drop("zoned").to_pylist() if row["id"] != 3
    ]


def test_polars_types_pass_through():
    frame = pl.DataFrame(
        {
            "id": [1, 2, 3],
            "size": pl.Series(["S", "L", None], dtype=pl.Enum(["S", "M", "L"])),
            "tag": pl.Series(["x", "y", "x"], dtype=pl.Categorical),
            "nothing": [None, None, None],
            "list": [["a"], [], None],
            "struct": [{"a": 1}, None, {"a": 3}],
            "amount": [decimal.Decimal("1.50"), None, decimal.Decimal("2.25")],
            "time": [datetime.time(1), None, datetime.time(3)],
        }
    )[1:]
    split = rowsplit.split(frame, '"L".equals(size) && "y".equals(tag) && nothing == null')
    assert split.matched.equals(frame[:1]) and split.unmatched.equals(frame[1:])
    assert [side.schema for side in split] == [frame.schema] * 3


def test_pandas_keeps_its_index_dtypes_and_objects():
    frame = pd.DataFrame(
        {
            "qty": pd.array([7, None, 2], "Int32"),
            "tag": pd.Categorical(["x", "y", "x"]),
            "name": pd.Series(["a", None, "c"], dtype=object).array,
            0: [object(), 1, "mixed"],
        },
        index=["r", "s", "r"],
    )
    split = rowsplit.split(frame, 'qty > 5 && "x".equals(tag) && name != null', on_error="collect")
    pd.testing.assert_frame_equal(split.matched, frame.iloc[[0]])
    pd.testing.assert_frame_equal(split.unmatched, frame.iloc[[2]])
    pd.testing.assert_frame_equal(split.errors.drop(columns="errorMessage"), frame.iloc[[1]])
    assert list(frame[rowsplit.Filter("qty == null", frame).mask(frame)].index) == ["s"]
    with pytest.raises(rowsplit.OptionsError, match="already has a column `errorMessage`"):
        rowsplit.split(split.errors, "qty > 5", on_error="collect")


def reader_of(count, pulled):
    def batches():
        for number in range(count):
            pulled.append(number)
            yield pa.record_batch({"id": [2 * number, 2 * number + 1]})

    return pa.RecordBatchReader.from_batches(pa.schema({"id": pa.int64()}), batches())


def test_a_reader_stays_lazy():
    pulled = []
    matched, unmatched, errors = rowsplit.split(reader_of(5, pulled), "id % 2 == 0")
    assert pulled == []
    assert matched.read_next_batch()["id"].to_pylist() == [0]
    assert pulled == [0]
    assert unmatched.read_all()["id"].to_pylist() == [1, 3, 5, 7, 9]
    assert matched.read_all()["id"].to_pylist() == [2, 4, 6, 8]
    assert errors.read_all().num_rows == 0


def test_a_side_that_nobody_holds_keeps_no_rows():
    sources = []

    def batches():
        for number in [0, 0, 0, 0, 1]:
            values = pd.Series([number]).to_numpy()
            sources.append(weakref.ref(values))
            yield pa.record_batch({"id": values})

    reader = pa.RecordBatchReader.from_batches(pa.schema({"id": pa.int64()}), batches())
    matched = rowsplit.split(reader, "id == 1").matched
    assert matched.read_next_batch().num_rows == 1
    assert [it() for it in sources[:4]] == [None] * 4


def test_every_side_of_a_reader_fails_after_its_rows():
    matched, unmatched, _ = rowsplit.split(reader_of(5, []), "10 / (id - 3) < -4")
    with pytest.raises(rowsplit.RowError, match="row 4"):
        matched.read_all()
    assert unmatched.read_next_batch()["id"].to_pylist() == [0]
    with pytest.raises(rowsplit.RowError, match="row 4"):
        unmatched.read_all()


def test_compact_leaves_no_value_of_the_other_side():
    secret = "a secret that is longer than a view"
    texts = pa.array([secret, "a public text that is long as well"])
    table = pa.table({"a": texts.cast(pa.string_view()), "b": texts.dictionary_encode()})
    matched = rowsplit.compact(rowsplit.split(table, 'a.contains("public")').matched)
    sink = pa.BufferOutputStream()
    with pa.ipc.new_stream(sink, matched.schema) as writer:
        writer.write(matched)
    assert matched.to_pylist() == table.slice(1).to_pylist()
    assert secret.encode() not in sink.getvalue().to_pybytes()
