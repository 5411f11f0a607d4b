import typing

import apache_beam as beam
import pyarrow as pa
import pytest
from apache_beam.options.pipeline_options import PipelineOptions
from apache_beam.testing import test_stream
from apache_beam.testing.util import assert_that, equal_to

import corpus
import examples
import rowsplit
import rowsplit.beam

SCHEMA = pa.schema({"id": pa.int64()})


class Order(typing.NamedTuple):
    id: int
    qty: int | None


def pipeline():
    # The default runner downloads a program.
    return beam.Pipeline("FnApiRunner")


def check(rows, expected, label):
    assert_that(rows, equal_to(expected), label=label)


@pytest.mark.parametrize("form", ["rows", "tables"])
def test_corpus_sample(form):
    table = corpus.TABLE.drop(["payload", "uid"]) if form == "rows" else corpus.TABLE
    cases = corpus.sample(10, without=["payload", "uid"] if form == "rows" else [])
    elements = table.to_pylist() if form == "rows" else [table[:100], *table[100:].to_batches()]

    def keys(element, *key):
        numbers = [element["row_no"]] if form == "rows" else element["row_no"].to_pylist()
        return [(*key, number) for number in numbers]

    with pipeline() as p:
        rows, actual, expected = p | beam.Create(elements), [], []
        for number, case in enumerate(cases):
            split = rowsplit.beam.Split(case["condition"], table.schema, on_error="collect")
            outputs = rows | f"case {number}" >> split
            for tag, numbers in zip(rowsplit.Split._fields, corpus.expected(case), strict=True):
                actual.append(outputs[tag] | f"{tag} {number}" >> beam.FlatMap(keys, number, tag))
                expected += [(number, tag, it) for it in numbers]
        check(actual | beam.Flatten(), expected, "all")


def test_a_beam_schema_is_enough():
    with pipeline() as p:
        orders = p | beam.Create([Order(1, 7), Order(2, None), Order(3, 2)]).with_output_types(
            Order
        )
        outputs = orders | rowsplit.beam.Split("qty > 5", on_error="collect")
        check(outputs.matched | beam.Select("id"), [beam.Row(id=1)], "matched")
        check(outputs.unmatched, [Order(3, 2)], "unmatched")
        selected = (
            orders | "ids" >> beam.Select(id=lambda it: int(it.id)) | rowsplit.beam.Split("id == 2")
        )
        check(selected.matched, [beam.Row(id=2)], "selected")
        errors = outputs.errors | beam.Map(lambda it: (it.id, it.errorMessage.split()[0]))
        check(errors, [(2, "NullPointerException")], "errors")


def test_project():
    table = pa.table({"id": [1, 2], "qty": [7, None]})
    arguments = ('columnNameIsIn(["qty"])', "column * 2", table.schema)
    with pipeline() as p:
        rows = p | "rows" >> beam.Create(table.to_pylist())
        outputs = rows | "on rows" >> rowsplit.beam.Project(*arguments, on_error="collect")
        check(outputs.rows, [{"qty": 14, "id": 1}], "projected")
        check(outputs.errors | beam.Map(lambda it: it["id"]), [2], "errors")
        tables = p | beam.Create([table[:1]]) | rowsplit.beam.Project(*arguments)
        check(tables | beam.FlatMap(lambda it: it.to_pylist()), [{"qty": 14, "id": 1}], "tables")


def test_mistakes_show_while_the_pipeline_is_built():
    rows = pipeline() | beam.Create([{"id": 1}])
    with pytest.raises(rowsplit.ConditionError, match="idd"):
        rows | rowsplit.beam.Split("idd > 1", SCHEMA)
    with pytest.raises(TypeError, match="give `schema`"):
        rows | rowsplit.beam.Split("id > 1")
    untyped = rows | beam.Select(id=lambda it: it["id"].anything)
    for condition in ["id > 2", "id == null"]:
        with pytest.raises((rowsplit.ConditionError, TypeError), match="no Arrow type for id"):
            untyped | rowsplit.beam.Split(condition)


def test_no_rows():
    with pipeline() as p:
        for label, elements in [("none", []), ("empty", [SCHEMA.empty_table()])]:
            rows = p | label >> beam.Create(elements)
            outputs = rows | f"split {label}" >> rowsplit.beam.Split("id > 1", SCHEMA)
            check(outputs.unmatched, [], f"check {label}")


def test_a_row_that_throws_fails_the_job():
    with pytest.raises(Exception, match="ArithmeticException in `6 / id`"), pipeline() as p:
        p | beam.Create([{"id": 0}]) | rowsplit.beam.Split("6 / id > 3", SCHEMA)


def test_more_rows_than_a_batch_keep_their_windows():
    with pipeline() as p:
        rows = (
            p
            | beam.Create(range(6000), reshuffle=False)
            | beam.Map(lambda it: beam.window.TimestampedValue({"id": it}, it))
            | beam.WindowInto(beam.window.SlidingWindows(4000, 2000))
        )
        matched = (rows | rowsplit.beam.Split("id % 2500 == 0", SCHEMA)).matched
        starts = [(0, -2000), (0, 0), (2500, 0), (2500, 2000), (5000, 2000), (5000, 4000)]
        check(matched | beam.Map(placed), [(it, it, start) for it, start in starts], "placed")


def placed(row, timestamp=beam.DoFn.TimestampParam, window=beam.DoFn.WindowParam):
    return row["id"], timestamp.seconds(), window.start.seconds()


def test_streaming():
    stream = test_stream.TestStream()
    for second in [1, 2, 11, 12]:
        stream.add_elements([beam.window.TimestampedValue({"id": second}, second)])
        stream.advance_watermark_to(second)
    with beam.Pipeline("BundleBasedDirectRunner", PipelineOptions([], streaming=True)) as p:
        rows = p | stream.advance_watermark_to_infinity()
        rows |= beam.WindowInto(beam.window.FixedWindows(10))
        outputs = rows | rowsplit.beam.Split("id % 2 == 0", SCHEMA)
        check(outputs.matched | "m" >> beam.Map(placed), [(2, 2, 0), (12, 12, 10)], "matched")
        check(outputs.unmatched | "u" >> beam.Map(placed), [(1, 1, 0), (11, 11, 10)], "unmatched")


def test_documentation():
    assert sum(examples.run(page, "apache_beam") for page in examples.PAGES) > 0
