"""Works through the backlog, newest first, for as long as the run's budget allows."""

import asyncio
import time
from collections import defaultdict
from contextlib import closing
from urllib.parse import urlsplit

from newsdesk import clock
from newsdesk.config.sources import Source
from newsdesk.config.urls import environment
from newsdesk.graph.stage import Stage
from newsdesk.ingest.articles import NoArticle, read_article
from newsdesk.ingest.http import Fetcher, FetchError, HostAskedToWait
from newsdesk.ingest.polling import named_hosts
from newsdesk.ingest.visits import Disallowed, OutOfTime, Visitor
from newsdesk.stages.summaries.jobs import Article, jobs_for
from newsdesk.stages.summaries.summariser import Reading, Summariser
from newsdesk.store import sources as registry
from newsdesk.store import summaries as store
from newsdesk.store.queue import queue_documents
from newsdesk.store.summaries import Attempt

MAX_TRIES = 4  # one a run
ARTICLES_PER_ROUND = 2_000
READERS_OF_SUMMARIES = ("countries", "desks", "site")
OUTCOMES = {402: "paywall", 404: "not_found", 410: "not_found"}


def read_backlog(stage: Stage, sources: list[Source], method: str, seconds: float) -> None:
    db = stage.db
    waits = registry.host_waits(db)

    async def read(summariser: Summariser) -> None:
        deadline = time.monotonic() + seconds
        async with Fetcher(named_hosts(sources, environment()), waits, retry_pauses=()) as fetcher:
            visits = ArticleVisits(stage, Visitor(fetcher, deadline), summariser, deadline)
            while time.monotonic() < deadline and (
                tries := store.take_newest(db, stage.run_id, ARTICLES_PER_ROUND)
            ):
                wanted = store.asked_for(db, list(tries), "canonical_id")
                jobs = {job.canonical_id: job for job in jobs_for(stage.model, wanted)}
                store.drop_from_backlog(db, [id_ for id_ in tries if id_ not in jobs])
                await visits.read([(jobs[id_], n) for id_, n in tries.items() if id_ in jobs])

    with closing(Summariser(stage, method)) as summariser:
        asyncio.run(read(summariser))
    registry.save_host_waits(db, waits)


class ArticleVisits:
    """Each host's articles are read in turn, all hosts at once, and one writer takes them in."""

    def __init__(
        self, stage: Stage, visitor: Visitor, summariser: Summariser, deadline: float
    ) -> None:
        self.stage = stage
        self.visitor = visitor
        self.summariser = summariser
        self.deadline = deadline
        self.done = 0
        self._room = asyncio.Semaphore(summariser.articles_at_once)
        self._read: asyncio.Queue[Reading | Attempt | None] = asyncio.Queue()

    async def read(self, jobs: list[tuple[Article, int]]) -> None:
        """Each job comes with the number of its earlier tries."""
        by_host = defaultdict(list)
        for job, tries in jobs:
            host = "" if job.feed_text else urlsplit(job.document.link or "").netloc
            by_host[host].append((job, tries))

        async def read_hosts() -> None:
            await asyncio.gather(*map(self._read_in_turn, by_host.values()))
            self._read.put_nowait(None)

        await asyncio.gather(read_hosts(), self._write())

    async def _read_in_turn(self, jobs: list[tuple[Article, int]]) -> None:
        for job, tries in jobs:
            await self._room.acquire()
            try:
                if time.monotonic() > self.deadline:
                    raise OutOfTime
                self._read.put_nowait(await self._article(job, tries))
            except (OutOfTime, HostAskedToWait):  # neither counts as a try
                self._room.release()

    async def _article(self, job: Article, tries: int) -> Reading | Attempt:
        if job.feed_text:
            return Reading(job, job.document.text)
        if not job.document.link:
            return Attempt(job.canonical_id, "no_link")
        try:
            page = await self.visitor.visit(job.document.link)
            text, published = read_article(
                page.body, page.headers.get("Content-Type"), page.charset
            )
        except HostAskedToWait:
            raise
        except Disallowed:
            return Attempt(job.canonical_id, "robots")
        except NoArticle as refusal:
            return Attempt(job.canonical_id, refusal.outcome)
        except FetchError as error:
            may_retry = error.passing and tries + 1 < MAX_TRIES
            outcome = store.WILL_RETRY if may_retry else OUTCOMES.get(error.status or 0, "failed")
            return Attempt(job.canonical_id, outcome, str(error))
        return Reading(job, text, published if (published or "") <= clock.now() else None)

    async def _write(self) -> None:
        is_last = False
        while not is_last:
            batch = [await self._read.get()]
            batch += [self._read.get_nowait() for _ in range(self._read.qsize())]
            is_last = batch[-1] is None
            readings = [item for item in batch if isinstance(item, Reading)]
            attempts = [item for item in batch if isinstance(item, Attempt)]
            attempts += await asyncio.to_thread(self.summariser.summarise, readings)
            with self.stage.db.transaction():
                store.log_attempts(self.stage.db, attempts)
                copy_ids = [id_ for reading in readings for id_ in reading.job.copy_ids]
                queue_documents(self.stage.db, READERS_OF_SUMMARIES, copy_ids)
            for _ in attempts:
                self._room.release()
            self.done += len(attempts)
            self.stage.progress(f"{self.done:,} articles")
