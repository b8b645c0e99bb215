import csv
import gzip
import json
import random

import pytest
from crawls import CHANGES, changed
from hypothesis import given
from hypothesis import strategies as st

from newsdesk.config.project import Profile
from newsdesk.engines.local import batched
from newsdesk.ingest.review_keys import review_keys
from newsdesk.ingest.reviews import MAX_HOLDERS, differ_by_cuts
from newsdesk.records import Entry
from newsdesk.stages.load.batches import Batch
from newsdesk.stages.load.reviews import ReviewIntake, sift
from newsdesk.store import retention
from newsdesk.store.connection import connect
from newsdesk.store.schema import create_schema

TEXT = (
    "We came for two nights in May and stayed for five. The room looked over the harbour, the bed"
    " was firm, and the porter found us a table on a Saturday. Breakfast ends far too early."
)
MAY, JUNE = "2024-05-01T00:00:00Z", "2024-06-01T00:00:00Z"


class Log:
    def __init__(self):
        self.db = connect(Profile("", {}, {"type": "sqlite", "database": ":memory:"}), create=True)
        create_schema(self.db)

    def read(self, *entries, source=1, size=2000, sifted=False, since=""):
        """One file, giving the numbers of new, edited and unchanged."""
        batches = [
            Batch(some, json.loads(json.dumps(review_keys(some))), [])
            for some in batched(entries, size)
        ]
        if sifted:
            batches = [sift(self.db, source, batch) for batch in batches]
        intake = ReviewIntake(self.db, source, "review", since)
        for batch in batches:
            intake.take(batch)
        return intake.new, intake.edited, intake.unchanged

    def versions(self, columns="document_id, canonical_id"):
        return self.db.rows(f"SELECT {columns} FROM {{logs_documents}} ORDER BY version_id")


@pytest.fixture
def log():
    log = Log()
    log.db.insert("nd_sources", ("source_id", "name"), [(1, "hotels")])
    return log


def review(id=None, text=TEXT, item="Harbour Inn", **fields):
    return Entry(id and str(id), text=text, item=item, **fields)


def great(id=None, **fields):
    return review(id, "Great hotel!", **fields)


@given(st.sampled_from(CHANGES), st.integers(0, 999), st.booleans(), st.booleans())
def test_changed_copy_adds_no_row(change, seed, reverse, one_file):
    pair = [review(1, title="Fine"), review(2, changed(TEXT, change, random.Random(seed)))]
    first, second = reversed(pair) if reverse else pair
    log = Log()
    for file in [[first, second]] if one_file else [[first], [second]]:
        log.read(*file)
    assert log.versions() == [(1, 1)]


@given(st.integers(0, len(TEXT.split()) - 1))
def test_replaced_word_makes_another_review(place):
    words = TEXT.split()
    words[place] = "awful"
    assert Log().read(review(1), review(2, " ".join(words))) == (2, 0, 0)


@given(st.lists(st.text(), min_size=1, max_size=5))
def test_keys_of_any_text_do_not_depend_on_its_batch(texts):
    entries = [review(text=text) for text in texts]
    assert review_keys(entries) == [review_keys([entry])[0] for entry in entries]


def test_copies_cut_at_different_places_are_one(log):
    assert log.read(review(1, TEXT[8:]), review(2, TEXT.removesuffix("too early."))) == (1, 0, 1)


def test_copy_in_another_source_points_to_the_first(log):
    log.read(review(1, source="Trips"), review(2, source="Stays"), review(3, source="TRIPS"))
    log.read(review(1, TEXT.upper()), source=2)
    assert log.versions() == [(1, 1), (2, 1), (3, 1)]


def test_review_on_many_sites_is_known_on_each(log):
    log.read(*(review(source=f"site {n}") for n in range(30)))
    assert log.read(*(review(text=TEXT[8:], source=f"site {n}") for n in range(30))) == (0, 0, 30)
    assert set(log.versions("canonical_id")) == {(1,)}


def test_same_text_about_two_items_stays_two(log):
    items = ("Harbour Inn", "harbourinn", "Hill Inn", None, None)
    assert log.read(*(review(item=item) for item in items)) == (3, 0, 2)


@pytest.mark.parametrize(
    "pair",
    [
        (great(1, author="A"), great(1, author="B")),
        (great(1, published=MAY), great(1, published=JUNE)),
        (great(1), great(2)),
        (great(1, author="Anonymous"), great(2, author="Anonymous")),
        (review(1, "酒店很好，服务很好，位置很好"), review(2, "酒店很好，服务很好，位置很好")),
    ],
)
def test_two_guests_with_one_short_text_stay_two(log, pair):
    assert Log().read(*pair) == (2, 0, 0)
    assert [log.read(guest) for guest in pair] == [(1, 0, 0)] * 2
    assert log.read(*pair) == (0, 0, 2)


@pytest.mark.parametrize(
    "pair",
    [
        (great(1), review(1, "GREAT  hotel… Read more")),
        (great(1, author="A"), great(2, author="a")),
        (great(1, published=MAY), great(2, published=MAY)),
    ],
)
def test_short_review_crawled_again_is_unchanged(log, pair):
    assert [log.read(copy) for copy in pair] == [(1, 0, 0), (0, 0, 1)]


def test_short_reviews_of_one_day_are_counted(log):
    assert log.read(*(great(n, published=MAY) for n in (1, 2, 2))) == (2, 0, 1)
    assert log.read(*(great(n, published=MAY) for n in (3, 1, 2))) == (1, 0, 2)
    assert log.versions("external_id") == [("1",), ("2",), ("3",)]
    assert log.read(*(great(n, published=MAY) for n in range(4, 24)), size=3) == (17, 0, 3)


def test_edit_takes_the_same_id_item_and_author(log):
    log.read(review(1, author="A", rating=4), review(2, "Too loud."))
    assert log.read(review(1, author="A", rating=2), review(1, "Closed.", author="A")) == (0, 2, 0)
    assert log.read(review(2, "Too dear."), review(1, "Closed.", "Hill", author="A")) == (2, 0, 0)


def test_without_an_item_another_day_is_no_edit(log):
    log.read(review(1, item=None, author="A", published=MAY))
    assert log.read(review(1, "Closed.", None, author="A", published=JUNE)) == (1, 0, 0)


def test_cut_chinese_review_is_a_copy(log):
    text = "我们五月在这里住了三个晚上，房间可以看到港口，床很舒服，前台帮我们订了餐厅，只是早餐结束得太早。"
    texts = (text, text[3:-5] + "… Read more", text.replace("舒服", "难受"))
    assert log.read(*(review(text=text) for text in texts)) == (2, 0, 1)


def test_templated_reviews_stay_apart_and_their_copies_are_found(log):
    texts = [f"{TEXT} We had room {n} for a week. {TEXT}" for n in range(300)]
    assert log.read(*(review(text=text) for text in texts), size=70) == (300, 0, 0)
    for cut in (slice(8, None), slice(-11)):
        assert log.read(*(review(text=text[cut]) for text in texts)) == (0, 0, 300)
    assert max(log.db.column("SELECT COUNT(*) FROM logs_review_keys GROUP BY key")) == MAX_HOLDERS


ROWS = st.builds(
    review,
    st.sampled_from([None, 1, 2]),
    st.sampled_from([TEXT, TEXT[8:], TEXT[:50], TEXT[:37], "Great hotel!", "Too loud."]),
    author=st.sampled_from([None, None, "A", "B"]),
    published=st.sampled_from([None, MAY, JUNE]),
    rating=st.sampled_from([None, 1, 5]),
)


@given(
    st.lists(st.tuples(st.integers(1, 2), st.lists(ROWS, max_size=12)), max_size=4), st.booleans()
)
def test_sifting_changes_nothing_and_neither_does_reading_again(files, expire):
    plain, sifted = Log(), Log()
    for n, (source, rows) in enumerate(files):
        options = {"source": source, "size": 4, "since": JUNE if expire and n else ""}
        assert plain.read(*rows, **options) == sifted.read(*rows, sifted=True, **options)
        for log in (plain, sifted):
            assert log.read(*rows, **options)[:2] == (0, 0)
    columns = "document_id, canonical_id, external_id, text, author"
    assert plain.versions(columns) == sifted.versions(columns)


def test_retention_clears_the_index(log):
    log.read(review(1), great(2, published=MAY))
    retention.expire(log.db, [1, 2])
    retention.remove_loose_ends(log.db)
    for table in ("logs_review_prints", "logs_review_keys", "nd_review_tallies"):
        assert not log.db.rows(f"SELECT * FROM {table}")


def test_crawls_load_through_sayn(project):
    project.sources(collections=[{"name": "hotels", "kind": "review", "path": "*.csv"}])
    project.write("config/1.csv", f'id,item,text\n1,Inn,"{TEXT}"\n2,Inn,Great hotel!\n')
    project.write("config/2.csv", f'id,item,text\n1,Inn,Great hotel!\n2,INN,"{TEXT} Read more"\n')
    project.sayn("-t", "load_collections")
    assert project.rows("SELECT new, unchanged FROM logs_fetches") == [(2, 0), (1, 1)]


@pytest.mark.parametrize("copies_first", [False, True])
def test_real_reviews_stay_apart_and_their_copies_are_found(log, test_data, copies_first):
    with gzip.open(test_data / "text/hotel_reviews.csv.gz", "rt", encoding="utf-8") as file:
        rows, chance = list(csv.DictReader(file)), random.Random(1)
    real = [review(r["id"], r["text"], r["hotel"], title=r["title"]) for r in rows]
    copies = [
        review(f"c{r.external_id}", changed(r.text, chance.choice(CHANGES[1:]), chance), r.item)
        for r in real
    ]
    first, second = (copies, real) if copies_first else (real, copies)
    merged, found = log.read(*first)[2], log.read(*second)[2]
    print(f"of {len(real)}: {merged} merged, {found} copies found")
    assert merged < 0.001 * len(real)
    assert found >= 0.98 * len(real)


def test_review_cut_in_the_middle_of_a_word_is_a_copy():
    text = "The room under the roof was quiet and warm, and the kitchen sent up soup when we came in late and soaked from the mountain railway"
    whole, cut = review_keys([Entry(text=text), Entry(text=f"{text[:-11]}… Read more")])
    assert differ_by_cuts(whole.signature, cut.signature)


@pytest.mark.parametrize("marks", [{"id": 1}, {"author": "Ann"}, {"id": 1, "author": "Ann"}])
def test_added_not_is_an_edit(log, marks):
    edited = TEXT.replace("was firm", "was not firm")
    log.read(review(**marks))
    assert log.read(review(text=edited, **marks)) == (0, 1, 0)
    assert log.versions("text")[-1] == (edited,)


def test_words_added_by_the_author_are_an_edit(log):
    log.read(review(1, author="Ann"))
    assert log.read(review(1, f"{TEXT} Update: avoid.", author="Ann")) == (0, 1, 0)
