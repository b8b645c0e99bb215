"""Side-by-side measurements. They drive the product through the tests' helpers."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
