import asyncio
import time

import pytest

from newsdesk.ingest.http import Fetcher
from newsdesk.ingest.visits import OutOfTime, Visitor


def test_long_crawl_delay_allows_one_page_a_run(web):
    web.publish("/robots.txt", b"User-agent: *\nCrawl-delay: 600")

    async def visit_twice():
        async with Fetcher({"127.0.0.1"}, {}) as fetcher:
            visitor = Visitor(fetcher, time.monotonic() + 60)
            await visitor.visit(web.publish("/a", b"One"))
            await visitor.visit(web.publish("/b", b"Two"))

    with pytest.raises(OutOfTime):
        asyncio.run(visit_twice())
    assert web.paths() == ["/robots.txt", "/a"]
