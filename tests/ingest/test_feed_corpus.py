"""The parser against 200 real feeds."""

import csv
import tarfile
from urllib.parse import unquote

import pytest

from newsdesk.ingest.feeds import parse_feed
from newsdesk.ingest.feeds.lenient import read_lenient
from newsdesk.ingest.feeds.normalise import normalise
from newsdesk.ingest.feeds.parse import decode
from newsdesk.ingest.links import clean_link


@pytest.fixture(scope="module")
def corpus(test_data):
    with tarfile.open(test_data / "feeds/corpus.tar.xz") as archive:
        bodies = {file.name: archive.extractfile(file).read() for file in archive if file.isfile()}
    with (test_data / "feeds/expected.tsv").open(encoding="utf-8") as table:
        rows = list(csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE))
    assert len(rows) == 200
    return [(row, bodies[row["file"]], parse_feed(bodies[row["file"]])) for row in rows]


def test_every_listed_entry_is_accounted_for(corpus):
    for row, _, feed in corpus:
        assert len(feed.entries) + len(feed.skipped) == int(row["entries"]), row["file"]
    assert sum(len(feed.skipped) for _, _, feed in corpus) == 4  # three empty, one cut off


def test_first_titles_and_times_are_as_expected(corpus):
    for row, _, feed in corpus:
        for first in feed.entries[:1]:
            title = f"{first.title} - {first.publisher}" if first.publisher else first.title
            assert row["first_title"] in ("", title), row["file"]
            assert row["first_published_utc"] in ("", first.published or first.updated), row["file"]


def test_first_links_are_as_expected_or_unwrapped(corpus):
    for row, body, feed in corpus:
        if not (expected := clean_link(row["first_link"])):
            continue
        link = feed.entries[0].link
        if "google.com/url?" in expected:
            assert f"url={link}&" in unquote(expected)
        elif b"<feedburner:origLink>" in body:
            original = body.partition(b"<feedburner:origLink>")[2].partition(b"</")[0]
            assert link.partition("?")[0] in original.decode(), row["file"]
        else:
            assert expected in (link, feed.entries[0].comments_link), row["file"]


def test_both_xml_readers_agree(corpus):
    pairs = [
        pair
        for row, body, feed in corpus
        if row["well_formed"] == "yes" and not row["format"].startswith("json")
        for pair in zip(
            feed.entries, normalise(read_lenient(decode(body), None)).entries, strict=True
        )
    ]
    for field in ("external_id", "link", "published", "updated", "language", "publisher"):
        assert [getattr(a, field) for a, _ in pairs] == [getattr(b, field) for _, b in pairs], field
    # The rest is mostly text that its publisher encoded twice, which only feedparser undoes.
    assert sum(strict == lenient for strict, lenient in pairs) >= 0.99 * len(pairs)
