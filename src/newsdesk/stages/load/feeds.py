"""Loads feeds: fetched together, parsed in parallel, and stored in the order they are listed."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import partial
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from newsdesk.config.sources import Source
from newsdesk.config.urls import environment
from newsdesk.engines.local import parallel_map
from newsdesk.errors import SourceError
from newsdesk.graph.stage import Stage
from newsdesk.ingest.health import with_advice
from newsdesk.ingest.identity import Keys, identify, key_of_link
from newsdesk.ingest.spool import Spool
from newsdesk.records import Feed, SourceState
from newsdesk.stages.load.attempts import record_failure, record_success
from newsdesk.stages.load.batches import Batch
from newsdesk.stages.load.files import read_files, take_files
from newsdesk.stages.load.intake import Intake
from newsdesk.store import log
from newsdesk.store import sources as registry
from newsdesk.store.database import Database

if TYPE_CHECKING:
    from newsdesk.ingest.polling import Download, Failure, Polled
    from newsdesk.ingest.sitemaps.memory import History

FEEDS_PER_BATCH = 8
BYTES_PER_BATCH = 4_000_000
MAX_BYTES_IN_MEMORY = 64_000_000  # of all the downloads that wait to be parsed
MAX_FILE_BYTES = 256_000_000

Parsed = tuple[Feed, list[Keys]]
# With its URL, its charset, whether it is a page, and the selector of that page's links.
Unparsed = tuple[bytes, str | None, str | None, bool, str | None]


def read_feeds(stage: Stage, feeds: list[tuple[Source, SourceState]]) -> None:
    with closing(Spool(MAX_BYTES_IN_MEMORY)) as spool:
        polls = _poll(stage, [(source, state) for source, state in feeds if source.url], spool)
        _store(stage, feeds, polls, spool)


def _store(
    stage: Stage,
    feeds: list[tuple[Source, SourceState]],
    polls: "list[Polled | Failure]",
    spool: Spool,
) -> None:
    downloads = [download for poll in polls if (download := getattr(poll, "download", None))]
    parsed = chain.from_iterable(parallel_map(_parse_all, _batches(downloads, spool)))
    next_poll = iter(polls)
    for done, (source, state) in enumerate(feeds, 1):
        if source.url:
            with stage.db.transaction():
                _store_poll(stage, source, state, next(next_poll), parsed)
        else:
            read_files(stage, source, state, partial(take_files, _read_file))
        stage.progress(f"stored {done} of {len(feeds)} feeds")


def _batches(downloads: "list[Download]", spool: Spool) -> Iterator[list[Unparsed]]:
    batch: list[Unparsed] = []
    for span, url, charset, is_page, links in downloads:
        batch.append((spool.read(span), url, charset, is_page, links))
        if len(batch) == FEEDS_PER_BATCH or sum(len(feed[0]) for feed in batch) > BYTES_PER_BATCH:
            yield batch
            batch = []
    if batch:
        yield batch


def _poll(
    stage: Stage, feeds: list[tuple[Source, SourceState]], spool: Spool
) -> "list[Polled | Failure]":
    if not feeds:
        return []
    from newsdesk.ingest.polling import poll_feeds

    if stage.full_load:
        feeds = [(source, state._replace(gone=False, moved_to=None)) for source, state in feeds]
    waits = registry.host_waits(stage.db)
    polls = poll_feeds(
        feeds, environment(), waits, stage.progress, spool, partial(_history, stage.db)
    )
    registry.save_host_waits(stage.db, waits)
    return polls


def _history(db: Database, state: SourceState) -> "History":
    from newsdesk.ingest.sitemaps.memory import History

    def stored_links(links: Sequence[str]) -> set[str]:
        keys = {link: key for link in links if (key := key_of_link(link))}
        held = log.holders(db, state.source_id, list(keys.values()))
        return {link for link, key in keys.items() if key in held}

    return History(partial(registry.sitemap_memory, db, state), stored_links)


def _store_poll(
    stage: Stage,
    source: Source,
    before: SourceState,
    poll: "Polled | Failure",
    parsed: Iterator[Parsed | SourceError],
) -> None:
    from newsdesk.ingest.polling import Failure

    if isinstance(poll, Failure):
        # A remembered redirect that stops working gives way to the URL that the user wrote.
        moved_to = before.moved_to if poll.outcome != "failed" else None
        registry.save_state(
            stage.db, before._replace(gone=poll.outcome == "gone", moved_to=moved_to)
        )
        record_failure(
            stage, before, poll.cause, outcome=poll.outcome, http_status=poll.http_status
        )
        return
    state, intake = poll.state, None
    result = next(parsed) if poll.download else None
    if isinstance(result, SourceError):
        registry.save_state(stage.db, before._replace(moved_to=None))
        cause = with_advice(str(result), None, poll.download and poll.download.url)
        record_failure(stage, before, cause, http_status=poll.http_status)
        return
    if poll.sitemap:
        registry.save_sitemap_memory(stage.db, state, poll.sitemap.memory)
        result = poll.sitemap.feed and _identified(poll.sitemap.feed)
    if result:
        is_followed = bool(before.body_digest) or log.has_documents(stage.db, state.source_id)
        intake = Intake(
            stage.db, state.source_id, source.kind, stage.kept_since,
            now=stage.now(), is_followed=is_followed,
        )  # fmt: skip
        state = _take_in(result, intake, state, poll.sitemap.known if poll.sitemap else 0)
    elif state != before:
        registry.save_state(stage.db, state)
    if state.moved_to != before.moved_to and poll.notice:
        stage.warn(f"{state.name}: {poll.notice}")
    record_success(stage, state, intake, http_status=poll.http_status, notice=poll.notice)


def _read_file(path: Path, intake: Intake, state: SourceState) -> SourceState:
    if path.stat().st_size > MAX_FILE_BYTES:
        raise SourceError(f"the file is larger than {MAX_FILE_BYTES // 10**6} MB.")
    from newsdesk.ingest.sitemaps.reader import is_sitemap, read_sitemap, unzipped
    from newsdesk.ingest.sitemaps.recent import saved_feed

    body = unzipped(path.read_bytes())
    if is_sitemap(body):
        return _take_in(_identified(saved_feed(read_sitemap(body), intake.now)), intake, state)
    is_page = path.suffix.lower() in (".html", ".htm") and b"<html" in body[:4096].lower().replace(
        b"\0", b""
    )
    return _take_in(_parse(body, is_page=is_page), intake, state)


def _take_in(parsed: Parsed, intake: Intake, state: SourceState, known: int = 0) -> SourceState:
    feed, keys = parsed
    had_documents = log.has_documents(intake.db, state.source_id)
    intake.take(Batch(feed.entries, keys, feed.skipped, known=known))
    if had_documents and intake.new and not (intake.edited or intake.unchanged):
        state = state._replace(last_gap=intake.now)
    state = state._replace(title=feed.title or None)
    registry.save_state(intake.db, state)
    return state


def _parse(
    body: bytes,
    url: str | None = None,
    charset: str | None = None,
    is_page: bool = False,
    links: str | None = None,
) -> Parsed:
    if is_page:
        from newsdesk.ingest.listings import parse_listing

        return _identified(parse_listing(body, url, charset, links))
    from newsdesk.ingest.feeds import parse_feed

    return _identified(parse_feed(body, url, charset))


def _identified(feed: Feed) -> Parsed:
    return feed, identify(feed.entries, rolling=True)


def _parse_all(downloads: list[Unparsed]) -> list[Parsed | SourceError]:
    results: list[Parsed | SourceError] = []
    for download in downloads:
        try:
            results.append(_parse(*download))
        except SourceError as error:
            results.append(SourceError(str(error)))  # its traceback would keep the body alive
        except Exception as error:  # even a fault of ours with one feed must not stop the rest
            results.append(SourceError(f"it could not be parsed ({type(error).__name__})."))
    return results
