import pickle

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

import rowsplit

TABLE = pa.table({"id": [1, 2, 3], "a": ["10", "x", None], "b": ["9007199254740993", "5", "6"]})
TEXT = "columnHasType(String)"


def test_keep_options_and_aliases():
    apply = 'dynamicAlias(column == null, columnNameConcat(column, "_missing"))'
    names = rowsplit.project(TABLE, where=TEXT, apply=apply, keep_matched=True).column_names
    assert names == ["a_missing", "b_missing", "id", "a", "b"]
    projected = rowsplit.project(TABLE, where=TEXT, apply=apply, keep_remaining=False)
    assert projected.to_pydict() == {"a_missing": [False, False, True], "b_missing": [False] * 3}


def test_a_row_that_throws_fails_the_call():
    with pytest.raises(rowsplit.RowError, match="row 3: NullPointerException"):
        rowsplit.project(TABLE, where=TEXT, apply="column.trim()")


def test_it_pickles_and_reports():
    projection = rowsplit.Projection(TABLE.schema, TEXT, "id * ${N}", variables={"N": 2})
    copy = pickle.loads(pickle.dumps(projection))
    assert copy.project(TABLE)["a"].to_pylist() == [2, 4, 6]
    assert (copy.fields_used, copy.warnings) == (["id"], [])
    assert len(rowsplit.Projection(TABLE, "columnHasType(Date)", "column").warnings) == 1


def test_large_tables():
    table = pa.table({"x": np.arange(300_000)})
    projected = rowsplit.project(table, where="allColumns()", apply="column * 2", threads=2)
    assert np.array_equal(projected["x"], np.arange(300_000) * 2)


def test_pandas_keeps_its_index_objects_and_large_integers():
    frame = TABLE.to_pandas().set_axis(["r", "s", "r"])
    frame[0] = [object(), 1, "mixed"]
    projected = rowsplit.project(frame, where=TEXT, apply="cast(column, Long)")
    assert list(projected.columns) == ["a", "b", "id", 0]
    assert projected["a"].tolist() == [10, pd.NA, pd.NA] and projected["b"].iloc[0] == 2**53 + 1
    assert projected[["id", 0]].equals(frame[["id", 0]])
