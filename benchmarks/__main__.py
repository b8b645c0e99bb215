"""Run the named benchmarks, or all: `make bench BENCH="feeds history"`."""

import os
import sys
import tempfile
from importlib import import_module
from pathlib import Path

NAMES = sorted(
    path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py")
)

for name in sys.argv[1:] or NAMES:
    if name not in NAMES:
        sys.exit(f"There is no benchmark {name}. Choose from: {', '.join(NAMES)}.")
    if not os.environ.get("NEWSDESK_TEST_DATA"):
        print(f"{name}: skipped, because NEWSDESK_TEST_DATA is not set")
        continue
    benchmark = import_module(f"benchmarks.bench_{name}")
    print(f"\n{name}: {benchmark.__doc__}", flush=True)
    with tempfile.TemporaryDirectory() as scratch:
        benchmark.run(Path(os.environ["NEWSDESK_TEST_DATA"]).resolve(), Path(scratch))
