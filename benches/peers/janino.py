"""Janino on a warm JVM, as Hop's Java Filter calls it. It needs what `conformance/oracle` does."""

import importlib.util
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import pyarrow as pa
from sets import CORPUS, Condition

from engines import Count, Unsupported


def by_janino(table: pa.Table, _threads: int) -> Count:
    spark = importlib.util.find_spec("pyspark")
    jars = os.environ.get("JARS") or (spark and Path(str(spark.origin)).with_name("jars"))
    if not jars or not shutil.which("javac"):
        raise Unsupported("it needs JDK 21, and pyspark or $JARS")
    folder = tempfile.TemporaryDirectory()
    classes = f"{folder.name}:{jars}/*"
    sources = [CORPUS / "Oracle.java", Path(__file__).with_name("Janino.java")]
    subprocess.run(["javac", "-proc:none", "-cp", classes, "-d", folder.name, *sources], check=True)
    settings = ["-Duser.timezone=UTC", "-Duser.language=en", "-Djdk.net.hosts.file=/dev/null"]
    command = ["java", "-cp", classes, *settings, "Janino", str(CORPUS / "table.json")]
    jvm = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8")

    def ask(line: str) -> str:
        assert jvm.stdin and jvm.stdout and folder
        print(line, file=jvm.stdin, flush=True)
        return jvm.stdout.readline()

    first = min(table["row_no"].to_pylist())
    ask(" ".join(str(row - first) for row in table["row_no"].to_pylist()))

    def count(condition: Condition) -> tuple[int, float]:
        if not (answer := ask(condition.java).split()):
            raise Unsupported(condition.java)
        return int(answer[0]), int(answer[1]) / 1e9

    return count
