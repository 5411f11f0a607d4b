import pyarrow as pa
import pytest

import corpus
import rowsplit


@pytest.mark.parametrize("group", sorted({case["group"] for case in corpus.CASES}))
def test_corpus(group):
    table = pa.Table.from_batches(corpus.TABLE.to_batches(max_chunksize=70))
    failures = []
    for case in (it for it in corpus.CASES if it["group"] == group):
        try:
            split = rowsplit.split(table, case["condition"], on_error="collect")
            actual = [side["row_no"].to_pylist() for side in split]
        except rowsplit.ConditionError:
            actual = None
        if actual != (case["outcomes"] and corpus.expected(case)):
            failures.append(case["condition"])
    assert failures == []
