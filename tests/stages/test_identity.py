import pytest
from hypothesis import given
from hypothesis import strategies as st

from newsdesk.config.project import Profile
from newsdesk.engines.local import batched
from newsdesk.ingest.identity import identify
from newsdesk.records import Entry
from newsdesk.stages.load.intake import Intake
from newsdesk.store.connection import connect
from newsdesk.store.schema import create_schema


class Log:
    def __init__(self):
        self.db = connect(Profile("", {}, {"type": "sqlite", "database": ":memory:"}), create=True)
        create_schema(self.db)

    def poll(self, *entries, source=1, rolling=True, batch=1000, now=None):
        intake = Intake(self.db, source, "news", now=now or "")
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
        entry("b", "S", "/1"),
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
    assert log.poll(entry("c", "T", "/1", text="Other"), entry("b", "T", "/1")) == (1, 0, 1, 0)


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


MONDAY, TUESDAY = "2026-03-09T06:00:00Z", "2026-03-10T06:00:00Z"


def test_site_that_moves_domain_keeps_its_documents(log):
    def at(host):
        url = f"https://{host}/ferry"
        return Entry(url, "Ferry strike ends", "Crews are back.", url, published=MONDAY)

    log.poll(at("old.example"))
    assert log.poll(at("new.example"))[0] == 0
    assert log.versions("document_id, link")[-1] == (1, "https://new.example/ferry")


def test_new_token_in_an_aggregators_link_is_neither_new_nor_an_edit(log):
    def poll(token):
        link = f"https://aggregator.example/articles/{token}"
        return log.poll(
            Entry(token, "Ferry strike ends", "", link, published=MONDAY, publisher="Herald")
        )

    poll("AAA")
    assert poll("BBB") == (0, 0, 1, 0)


def test_position_in_a_guid_neither_doubles_an_article_nor_keeps_its_copies_apart(log):
    def listed(position):
        return entry(f"https://news.example/a#{position}", "Ferry", "/a", published=MONDAY)

    assert log.poll(listed(0), listed(5)) == (1, 0, 0, 1)
    assert log.poll(listed(3)) == (0, 0, 1, 0)
    log.poll(entry("other", "Ferry", "/a"), source=2)
    assert log.versions("document_id, canonical_id") == [(1, 1), (2, 1)]


def test_each_issue_of_a_bulletin_is_a_document(log):
    log.poll(entry("1", "Forecast", "/today", text="Gales in the west", published=MONDAY))
    second = entry("2", "Forecast", "/today", text="Calm, with fog at dawn", published=TUESDAY)
    assert log.poll(second) == (1, 0, 0, 0)


def test_guid_that_is_used_again_for_something_else_is_a_new_document(log):
    log.poll(entry("1", "Ferry strike ends", "/ferry", published=MONDAY))
    assert log.poll(entry("1", "Mayor resigns", "/mayor", published=TUESDAY)) == (1, 0, 0, 0)


def test_files_that_both_count_from_one_keep_their_rows(log):
    log.poll(entry("1", "Ferry strike ends"), rolling=False)
    assert log.poll(entry("1", "Mayor resigns"), rolling=False) == (1, 0, 0, 0)


def test_changing_counter_is_no_edit(log):
    log.poll(entry("1", "Show: a compiler", "/c", text="Points: 41\n# Comments: 3"))
    assert log.poll(entry("1", "Show: a compiler", "/c", text="Points: 98\n# Comments: 12")) == (
        0,
        0,
        1,
        0,
    )
