"""Runs batches on this machine's cores, in order and with few in flight."""

import io
import multiprocessing
import os
import pickle
import signal
import sys
import threading
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from itertools import chain, islice
from typing import Any, TypeVar

from newsdesk.errors import NewsdeskError

Batch = TypeVar("Batch")
Result = TypeVar("Result")

MAX_WORKERS = 8  # beyond this the single writer is the limit
TASKS_PACKAGE = "sayn_python_tasks"  # SAYN's name for python/, which no other process can import


def batched(items: Iterable[Batch], size: int) -> Iterator[list[Batch]]:
    remaining = iter(items)
    while batch := list(islice(remaining, size)):
        yield batch


def parallel_map(function: Callable[[Batch], Result], batches: Iterable[Batch]) -> Iterator[Result]:
    """As `map`. A single batch runs in this process, as does a function that cannot leave it."""
    remaining = iter(batches)
    first = list(islice(remaining, 2))
    workers = min(cores(), MAX_WORKERS)
    if len(first) < 2 or workers < 2 or not is_portable(function):
        yield from map(function, chain(first, remaining))
        return
    # A forked worker has the libraries loaded already. Only Linux makes forking safe.
    context = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    warnings.filterwarnings("ignore", "This process .* is multi-threaded", DeprecationWarning)
    pool = ProcessPoolExecutor(workers, context, initializer=_end_with_parent)
    pending: deque[Future[Result]] = deque()
    try:
        for batch in chain(first, remaining):
            pending.append(pool.submit(function, batch))
            if len(pending) > 2 * workers:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    except BrokenProcessPool:
        raise NewsdeskError(
            "A worker process was killed, perhaps for lack of memory. The next run resumes here."
        ) from None
    finally:
        pool.shutdown(cancel_futures=True)


def is_portable(function: object) -> bool:
    """Whether another process could load the function, with all that is bound to it."""

    class Trial(pickle.Pickler):
        def reducer_override(self, part: Any) -> Any:
            if str(getattr(part, "__module__", "")).startswith(TASKS_PACKAGE):
                raise pickle.PicklingError
            return NotImplemented

    try:
        Trial(io.BytesIO()).dump(function)
    except (pickle.PicklingError, AttributeError, TypeError):  # a lambda, a closure, a connection
        return False
    return True


def cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def _end_with_parent() -> None:
    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent handles Ctrl-C
    threading.Thread(target=wait, daemon=True).start()
