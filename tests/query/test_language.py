"""Names, abbreviations, NEAR, times and desks: each database's index against the evidence."""

import random
import time
from contextlib import closing, suppress
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from servers import PostgreSQLServer, missing_for_postgresql

from newsdesk import clock
from newsdesk.config.project import Profile
from newsdesk.query.evidence import examine
from newsdesk.query.index import index_terms
from newsdesk.query.parser import MAX_NESTING, QueryError, Setting, parse_query
from newsdesk.records import Document, Searchable, Summary
from newsdesk.store import search
from newsdesk.store.connection import connect
from newsdesk.store.schema import create_schema

NOW = datetime(2026, 3, 8, 14, 20, tzinfo=ZoneInfo("America/New_York"))
DESKS = {
    "fuel": "oil OR gas",
    "Prices": "desk:fuel price",
    "a": "desk:b",
    "b": "desk:a",
    "bad": "(",
}
SETTING = Setting(DESKS, NOW)


def item(title, text="", summary="", published="2026-03-01T12:00:00Z", **columns):
    values = dict.fromkeys(Document._fields) | {"kind": "news", "source": "wire"} | columns
    document = Document(**values | {"title": title, "text": text, "published": published})
    return Searchable(document, clock.local_day(published, NOW.tzinfo), Summary(summary))


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def db(request):
    if request.param == "sqlite":
        with closing(
            connect(Profile("", {}, {"type": "sqlite", "database": ":memory:"}), create=True)
        ) as db:
            create_schema(db)
            yield db
        return
    if missing := missing_for_postgresql():
        pytest.skip(f"not installed: {', '.join(missing)}")
    with PostgreSQLServer(fsync="off") as server, pytest.MonkeyPatch.context() as patch:
        for name, value in server.variables(server.new_database()).items():
            patch.setenv(name, value)
        with closing(connect(Profile("", {"schema": "public"}, {"type": "postgresql"}))) as db:
            create_schema(db)
            yield db


def finder(db, items):
    """Gives the rows that the index finds, which must be those that have evidence."""
    rows = [
        search.IndexRow(
            one.document.published, n, n, one.day, True, "wire", "en", *index_terms(one)
        )
        for n, one in enumerate(items, 1)
    ]
    with db.transaction():
        search.reset_index(db)
        search.reindex(db, [], rows)

    def found(text):
        query = parse_query(text, (), SETTING)
        numbers = sorted(row[0] - 1 for batch in search.matches(db, query, 999) for row in batch)
        assert numbers == [n for n, one in enumerate(items) if examine(query, one)], text
        return numbers

    return found


@pytest.mark.parametrize(
    ("text", "hits", "misses"),
    [
        ("WHO", ["WHO approves it", "The W.H.O.'s chief", "WHO-led"], ["Who won?", "Doctor Who returns", "a baker who", "THE MAN WHO SOLD IT"]),
        ("who", ["WHO approves it", "a baker who"], []),
        ("NATO", ["Nato holds drills", "NATO meets", "NATO가 회의"], ["è nato a Roma"]),
        ("U.S.", ["US acts", "U.S. acts"], ["Join us", "Join Us Today"]),
        ("NGO", ["Two NGOs close"], []), ("COVID", ["long covid"], []), ("HYDROGEN", ["hydrogen"], []),
        ("AT&T", ["AT&T's deal"], ["at T-Mobile"]), ('"WHO says"', ["WHO says so"], ["man who says so"]),
        ('"C++"', ["C++ turns forty", "in c++17"], ["Vitamin C works", "C# too", "C+ grade"]),
        ("C#", ["C#, again"], ["C++"]), ('".NET"', ["On .NET now"], ["net loss", "example.net"]),
        ("name:apple", ["Regulators fine Apple", "Apple's new phone", "Regulators Fine Apple", ("Why the Apple Watch Sells", "It is made by Apple.")],
         ["the apple harvest", "How to Bake an Apple Pie", ("Apple Prices Soar", "Frost hit apples."), "Apples rot"]),
        ("name:Zelensky", ["Zelenskyy visits", "says Zelenskiy", "Selenskyj, or Zelenskyi"], ["Zelenka"]),
        ("name:Iran", ["Iran's reply"], ["Iraq replies", "Iranian oil"]),
        ('name:"Alexei Navalny"', ["Aleksey Navalnyi is freed"], ["Yulia Navalnaya"]),
        ('name:"bank of america"', ["at Bank of America"], ["the biggest bank of America"]),
        ("name:Müller", ["Mueller reports", "Müller scores"], ["Miller"]), ("name:Mueller", ["Müller scores"], []),
        ("name:iPhone", ["a new iPhone"], []), ("name:東京", ["東京で"], []), ("name:3M", ["3M pays"], []), ("name:Путин", ["сказал Путин"], []),
        ("title:name:Apple", ["Apple wins"], [("the apple", "says Apple")]),
        ("iran NEAR/1 talk", ["Iran nuclear talks", "talks with Iran"], ["Iran's big nuclear talks", ("Iran", "talks"), ("", "Iran", "talks")]),
        ('(oil OR gas) NEAR/0 "price ca"*', ["gas price caps", "price cap oil"], ["oil and price caps"]),
        ("WHO NEAR vaccine", ["WHO approves a vaccine"], ["those who had a vaccine"]),
        ("-oil NEAR/0 gas", ["oil and gas"], ["oil, gas"]), ("中国 NEAR/1 美国", ["中国和美国"], ["中国不是和美国"]),
        ('"iran deal"~2', ["Iran nuclear deal"], ["Iran has no new deal"]),
        ("Iran \N{EN DASH}Hormuz", ["Iran talks"], ["Iran shuts Hormuz"]),
        ("desk:prices -cap", ["oil price"], ["gas price cap", "oil"]),
    ],
)  # fmt: skip
def test_query_tells_hits_from_misses(db, text, hits, misses):
    items = [item(*(parts if isinstance(parts, tuple) else [parts])) for parts in hits + misses]
    assert finder(db, items)(text) == list(range(len(hits)))


def test_reviews_are_found_by_their_item(db):
    assert finder(db, [item("Ritz"), item("Fine", item="The Ritz, London")])("item:ritz") == [1]


def test_the_reason_marks_the_name_and_not_the_word():
    one = item("Those who wait", "Anyone who asks is told that the WHO decides.")
    assert examine(parse_query("WHO"), one).reason.evidence == "“WHO” in the text"


@pytest.mark.parametrize(
    ("ago", "bound"),
    [
        ("0h", "2026-03-08T18:20:00Z"), ("14h", "2026-03-08T04:20:00Z"), ("24h", "2026-03-07T18:20:00Z"),
        ("today", "2026-03-08T05:00:00Z"), ("Yesterday", "2026-03-07T05:00:00Z"),
        ("7d", "2026-03-01T05:00:00Z"), ("2w", "2026-02-22T05:00:00Z"),
    ],
)  # fmt: skip
def test_a_relative_time_divides_the_documents(db, ago, bound):
    minutes = sorted({-1, 0, 1, *range(-3000, 3000, 47)})
    found = finder(db, [item("x", published=clock.shifted(bound, minutes=n)) for n in minutes])
    assert found(f"before:{ago}") == list(range(minutes.index(0)))
    assert found(f"after:{ago}") == list(range(minutes.index(0), len(minutes)))


def test_index_and_evidence_agree_on_random_texts_and_queries(db):
    chance = random.Random(1)
    words = [
        "WHO",
        "who",
        "Who",
        "Apple",
        "apple",
        "APPLE",
        "apples",
        "the",
        "An",
        "C++",
        "c",
        "C#",
        "U.S.",
        "us",
        "Nato",
        "oil",
        "oil-gas",
        "東京",
        "Kiev",
        ".",
        "\n",
        "(",
    ]
    sides = ["WHO", "name:Apple", "apple", '"C++"', "US", "NATO", "oi*", '"the apple"', "東京", "name:Kyiv", 'name:"Apple WHO"', "title:gas"]  # fmt: skip

    def text():
        return " ".join(chance.choices(words, k=chance.randrange(9)))

    def query(depth):
        if not depth:
            one, other = chance.sample(sides, 2)
            return chance.choice(
                [one, f"title:({one})", f"{one} NEAR/{chance.randrange(4)} {other}"]
            )
        form = chance.choice(["{} {}", "{} OR {}", "({}) -({})", "-({}) OR {}"])
        return form.format(query(depth - 1), query(depth - 1))

    found, answers = finder(db, [item(text(), text(), text()) for _ in range(60)]), set()
    for _ in range(300):
        with suppress(QueryError):  # the sides of a NEAR may be the same word
            answers.add(tuple(found(query(chance.randrange(3)))))
    assert len(answers) > 100


def test_the_deepest_query_with_names_runs(db):
    text = "stock OR -a -name:Zelensky NEAR NATO NEAR bank -after:24h"
    for _ in range(MAX_NESTING):
        text = f"stock OR -a -({text})"
    assert finder(db, [item("stock")])(text) == [0]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("desk:fule", '"fuel"?'), ("desk:a", "a uses b uses a"), ("desk:bad", "In the rule of bad"),
        ("a NEAR", "missing"), ("a NEAR/x b", "NEAR/5"), ("a NEAR/51 b", "at most 50"), ("a NEAR -b", "exclude"),
        ("a NEAR country:Peru", "between words"), ("a NEAR (b c)", "between words"), ('bank NEAR "central bank"', "same word"),
        ("iran~", "similar words"), ("iran^2", "weight"), ('"a b"~', "NEAR/5"), ("after:3m", "7d"), ("name:App*", "without *"),
    ],
)  # fmt: skip
def test_bad_query_says_why(text, cause):
    with pytest.raises(QueryError) as raised:
        parse_query(text, (), SETTING)
    assert cause in raised.value.cause


def test_a_rule_cannot_count_from_now():
    with pytest.raises(QueryError, match="moves with the clock"):
        parse_query("oil after:7d")


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("Iran not Hormuz", "Write NOT"), ('"a" or (b)', "Write OR"), ("a And b", "Write AND"), ("a near/3 b", "NEAR/5"),
        ("Iran - Hormuz", "touch"), ("iran !oil", "minus"), ("iran|iraq", "write OR"), ("iran,iraq", "write OR"),
        ("'green hydrogen'", "double quotes"), ("wom?n", "wildcard"),
    ],
)  # fmt: skip
def test_other_engines_habits_get_a_warning(text, advice):
    [doubt] = parse_query(text).doubts
    assert advice in doubt


@pytest.mark.parametrize(
    "text", ['"deal or no deal"', "a OR b AND NOT c", "9,000 orders nothing", "Iran's and"]
)
def test_plain_queries_get_no_warning(text):
    assert not parse_query(text).doubts


@pytest.mark.parametrize("piece", ["A", "AA'", "AB ", "a+", "aB "])
def test_a_long_monotonous_text_is_indexed_in_linear_time(piece):
    started = time.process_time()
    index_terms(item("", piece * 50_000))
    assert time.process_time() - started < 5
