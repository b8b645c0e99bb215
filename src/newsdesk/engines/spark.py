"""Runs functions of the library on Spark's executors. Spark's own configuration says where."""

import atexit
import os
import re
import sys
import tempfile
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import TypeVar
from zipfile import ZipFile

from py4j.protocol import Py4JError
from pyspark import SparkConf, SparkContext
from pyspark.errors import PySparkException

import newsdesk
from newsdesk.errors import NewsdeskError

Task = TypeVar("Task")
Result = TypeVar("Result")


def run_tasks(function: Callable[[Task], Result], tasks: Sequence[Task]) -> list[Result]:
    """Each may run more than once. Keep results small: they come back to the driver."""
    with _explained():
        return list(_context().parallelize(tasks, len(tasks)).map(function).collect())


def parallelism() -> int:
    with _explained():
        return int(_context().defaultParallelism)


@cache
def _context() -> SparkContext:
    os.environ.setdefault("PYSPARK_PYTHON", sys.executable)
    warnings.filterwarnings("ignore", "PySpark does not yet fully support pandas")  # none is used
    settings = SparkConf().setAppName("newsdesk").set("spark.ui.showConsoleProgress", "false")
    context = SparkContext(conf=settings)
    folder = tempfile.TemporaryDirectory()
    atexit.register(folder.cleanup)
    atexit.register(context.stop)
    # Executors get this very version of the library, whichever they have installed.
    package, library = Path(newsdesk.__file__).parent, Path(folder.name, "newsdesk.zip")
    with ZipFile(library, "w") as archive:
        for module in package.rglob("*.py"):
            archive.write(module, module.relative_to(package.parent))
    context.addPyFile(str(library))
    return context


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except (Py4JError, PySparkException, ConnectionError) as error:
        text = str(error)
        in_python = re.findall(r"^[\w.]*(?:Error|Exception): (.+)", text, re.MULTILINE)
        cause = in_python[0] if in_python else " ".join(text.splitlines()[:2])
        raise NewsdeskError(
            f"Spark: {cause.rstrip('.')}. Spark needs Java 17 or later, and its executors the "
            "packages of docs/scale.md. The next run resumes here."
        ) from error
