import pytest
from hypothesis import given
from hypothesis import strategies as st

from newsdesk.config.project import Profile
from newsdesk.engines.local import batched
from newsdesk.ingest.identity import identify
from newsdesk.records import Entry
from newsdesk.stages.load.intake import Intake
from newsdesk.store.database import connect
from newsdesk.store.schema import create_schema


class Log:
    def __init__(self):
        self.db = connect(Profile("", {}, {"type": "sqlite", "database": ":memory:"}), create=True)
        create_schema(self.db)

    def poll(self, *entries, source=1, rolling=True, batch=1000, now=None):
        intake = Intake(self.db, source, "news")
        intake.now = now or intake.now
        for some in batched(entries, batch):
            intake.add(some, identify(some, rolling=rolling))
        return intake.new, intake.edited, intake.unchanged, intake.skips.total()

    def versions(self, columns="document_id, title"):
        return self.db.rows(f"SELECT {columns} FROM {{logs_documents}} ORDER BY version_id")


@pytest.fixture
def log():
    return Log()


def entry(guid, title, path=None, scheme="https", **fields):
    return Entry(guid, title, link=path and f"{scheme}://news.example{path}", **fields)


def test_edited_headline_is_a_new_version_also_when_edited_back(log):
    for title in ("Old", "New", "New", "Old"):
        log.poll(entry("a", title, "/a"))
    assert log.versions() == [(1, "Old"), (1, "New"), (1, "Old")]


def test_changed_link_keeps_the_document(log):
    log.poll(entry("a", "Old", "/old"))
    assert log.poll(entry("a", "New", "/new")) == (0, 1, 0, 0)


def test_guids_and_links_separate_documents_within_a_poll(log):
    poll = [
        entry("a", "T", "/1"),
        entry("b", "T", "/1"),
        entry("c", "U", "/2"),
        entry("c", "V", "/3"),
    ]
    assert log.poll(*poll) == (4, 0, 0, 0)
    assert log.poll(*reversed(poll)) == (0, 0, 4, 0)


def test_guid_that_all_entries_share_overwrites_nothing(log):
    log.poll(entry("same", "One", "/1"), entry("same", "Two", "/2"))
    assert log.poll(entry("same", "Three", "/3")) == (1, 0, 0, 0)


def test_first_listed_wins_for_one_guid_and_link(log):
    assert log.poll(entry("a", "First", "/a"), entry("a", "Second", "/a")) == (1, 0, 0, 1)
    assert log.versions() == [(1, "First")]


def test_new_guid_takes_over_only_from_an_absent_one(log):
    log.poll(entry("a", "T", "/1", "http"))
    assert log.poll(entry("b", "T", "/1")) == (0, 1, 0, 0)
    assert log.poll(entry("c", "T", "/1"), entry("b", "T", "/1")) == (1, 0, 1, 0)


def test_entries_without_guid_or_link_all_survive_and_never_double(log):
    poll = [Entry(title="Alarm"), Entry(title="Alarm"), Entry(text="Only text")]
    assert log.poll(*poll) == (3, 0, 0, 0)
    assert log.poll(*poll) == (0, 0, 3, 0)


def test_same_article_in_two_feeds_has_one_canonical_id(log):
    log.poll(entry("a", "T", "/story"))
    log.poll(entry("x", "Other wording", "/story/", "http"), source=2)
    assert log.versions("document_id, canonical_id") == [(1, 1), (2, 1)]


def test_link_shared_within_a_feed_identifies_nothing(log):
    log.poll(entry("a", "One", "/live"), entry("b", "Two", "/live"))
    log.poll(entry("x", "Three", "/live"), source=2)
    log.poll(entry("y", "Four", "/live"), source=2)
    assert log.versions("canonical_id") == [(1,), (2,), (3,), (4,)]


@pytest.mark.parametrize("published", [None, "2026-03-02T00:00:00Z"])
def test_missing_or_future_date_becomes_first_seen_and_never_moves(log, published):
    log.poll(entry("a", "Old", published=published), now="2026-03-01T00:00:00Z")
    log.poll(entry("a", "New", published=published), now="2026-03-05T00:00:00Z")
    assert log.versions("published, first_seen") == [("2026-03-01T00:00:00Z",) * 2] * 2


def test_row_number_reused_by_the_next_file_overwrites_nothing(log):
    log.poll(entry("1", "Monday", "/monday"), rolling=False)
    assert log.poll(entry("1", "Tuesday", "/tuesday"), rolling=False) == (1, 0, 0, 0)


entries = st.builds(
    entry,
    st.sampled_from([None, "a", "b", "c"]),
    st.sampled_from(["T", "U", "V"]),
    st.sampled_from([None, "/", "/1", "/2"]),
    published=st.sampled_from([None, "2020-01-01T00:00:00Z", "2020-01-02T00:00:00Z"]),
)


@given(st.lists(st.lists(entries, max_size=8), max_size=5), st.booleans())
def test_every_entry_is_counted_and_a_repeated_poll_adds_no_document(polls, rolling):
    log = Log()
    for poll in polls:
        assert sum(log.poll(*poll, rolling=rolling)) == len(poll)
        assert log.poll(*poll, rolling=rolling)[0] == 0


@given(st.lists(entries, max_size=12), st.integers(1, 5))
def test_batch_size_does_not_change_a_table_s_documents(rows, batch):
    whole, pieces = Log(), Log()
    assert whole.poll(*rows, rolling=False) == pieces.poll(*rows, rolling=False, batch=batch)
    assert whole.versions() == pieces.versions()
    assert pieces.poll(*rows, rolling=False, batch=batch + 1)[:2] == (0, 0)
