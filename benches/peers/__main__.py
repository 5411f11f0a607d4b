"""Counts matches in memory with rowsplit and with its peers, and prints nanoseconds a row.

All engines must give the same count. Each time includes compiling or planning the condition,
except in `corpus`, which is against Janino. That and Gandiva take part where they are installed.
"""

import argparse
import os
import sys
from pathlib import Path

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("set", choices=["workload", "variety", "orders", "corpus"])
parser.add_argument("--only", default="", help="the conditions whose name has this text")
parser.add_argument("--engines", nargs="+", metavar="NAME", help="those whose name starts so")
parser.add_argument("--runs", type=int, default=5, help="the best of this many counts")
parser.add_argument("--threads", type=int, default=1)
parser.add_argument("--chart", type=Path, help="writes this SVG file too")
arguments = parser.parse_args()

# Polars reads this when it is imported.
os.environ["POLARS_MAX_THREADS"] = str(arguments.threads)

import report  # noqa: E402
import sets  # noqa: E402

from engines import Unsupported, best_times, engines_for  # noqa: E402

table, conditions = sets.load(arguments.set)
conditions = [it for it in conditions if arguments.only in it.name]
engines = {}
for name, start in engines_for(arguments.set).items():
    if arguments.engines is None or name.startswith(tuple(arguments.engines)):
        try:
            engines[name] = start(table, arguments.threads)
        except Unsupported as reason:
            print(f"{name} is left out: {reason}", file=sys.stderr)

times = {it.name: best_times(engines, it, table.num_rows, arguments.runs) for it in conditions}
report.print_table(times)
if arguments.chart:
    report.draw(times, arguments.chart)
