"""The Python blocks of the documentation."""

import contextlib
import io
import re
import shutil
import tempfile

import corpus

PAGES = [*corpus.ROOT.glob("README.md"), *sorted(corpus.ROOT.glob("docs/*.md"))]
ENGINES = {"pyspark", "apache_beam", "pyflink"}


def run(page, engine=None):
    """Runs the blocks that import this engine, or those that import none, in one namespace.

    They run in a copy of `examples/`. A comment after `print(...)` is what it must print.
    """
    blocks = re.findall(r"^```python\n(.*?)^```", page.read_text(), re.M | re.S)
    blocks = [it for it in blocks if next((name for name in ENGINES if name in it), None) == engine]
    namespace = {"__name__": "example"}
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        shutil.copytree(corpus.ROOT / "examples", folder, dirs_exist_ok=True)
        for block in blocks:
            with contextlib.redirect_stdout(io.StringIO()) as printed:
                exec(compile(block, page.name, "exec"), namespace)
            for line in re.findall(r"print\(.*\)  # (.*)", block):
                assert line in printed.getvalue().splitlines(), printed.getvalue()
    return len(blocks)
