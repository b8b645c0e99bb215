import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=100, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def test_data():
    """The folder of real, public data, which is kept outside the project."""
    if not os.environ.get("NEWSDESK_TEST_DATA"):
        pytest.skip("NEWSDESK_TEST_DATA is not set")
    return Path(os.environ["NEWSDESK_TEST_DATA"]).resolve()
