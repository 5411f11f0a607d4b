"""Times calls on a batch of 100 rows and 5 columns: python benches/calls.py"""

import timeit
from functools import partial

import pyarrow as pa

import rowsplit

ROWS, CALLS = 100, 2000


def main() -> None:
    numbers = list(range(ROWS))
    texts = [f"city {it % 7}" for it in numbers]
    columns = {"id": numbers, "qty": numbers, "price": [it / 4 for it in numbers]}
    batch = pa.record_batch(columns | {"city": texts, "note": texts})
    compiled = rowsplit.Filter('qty > 5 && "city 3".equals(city)', batch.schema)
    for call in (compiled.mask, compiled.split):
        seconds = min(timeit.repeat(partial(call, batch), number=CALLS)) / CALLS
        print(f"{call.__name__}: {seconds * 1e6:.1f} microseconds")


if __name__ == "__main__":
    main()
