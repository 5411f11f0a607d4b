"""The conformance corpus: Java conditions, with each row's outcome on a JVM."""

import json
from pathlib import Path

import pyarrow as pa

ROOT = Path(__file__).parents[2]
FOLDER = ROOT / "tests" / "conformance"
TABLE = pa.ipc.open_file(FOLDER / "table.arrow").read_all()
CASES = [json.loads(line) for line in (FOLDER / "java.jsonl").read_text().split("\n") if line]


def expected(case, numbers=None):
    """The `row_no` of the rows that match, that do not, and that throw."""
    numbers = TABLE["row_no"].to_pylist() if numbers is None else numbers
    rows = list(zip(numbers, case["outcomes"], strict=True))
    return [[row for row, it in rows if it in letters] for letters in ("T", "F", "NAIX")]


def sample(count, without=()):
    """Cases from all over the corpus, each with all three outcomes and no word of `without`."""
    cases = [
        case
        for case in CASES
        if case["outcomes"]
        and all(expected(case))
        and not any(name in case["condition"] for name in without)
    ]
    return cases[:: len(cases) // count][:count]
