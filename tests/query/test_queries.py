import pickle
import sqlite3
from contextlib import closing
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from newsdesk.query.evidence import examine
from newsdesk.query.index import index_terms
from newsdesk.query.outside import for_index, outside_terms
from newsdesk.query.parser import MAX_NESTING, MAX_QUERY_CHARACTERS, QueryError, parse_query
from newsdesk.records import Category, Document, Finding, Searchable, Summary
from newsdesk.store.fts import match_expression


def item(title, day="2024-03-15", summary="", countries=(), tags=(), folders=(), **columns):
    blank = dict.fromkeys(Document._fields) | {"kind": "news", "source": "wire", "text": ""}
    document = Document(**blank | columns | {"title": title})
    return Searchable(
        document,
        day,
        Summary(summary),
        {"country": countries},
        tuple(Category("", tag) for tag in tags),
        folders,
    )


ITEMS = [
    item(
        "Green hydrogen stocks rise in São Paulo",
        countries=(Finding("BR", "Rio de Janeiro (Brazil)"),),
        author="Ada Quill and Bo Marsh",
        source="nyt_world",
    ),
    item(
        "U.S. companies go green",
        "2023-12-31",
        text="Hydrogen and Covid-19",
        summary="Vaccine news",
        tags=("World Politics", "Trade Deals"),
        publisher="Quillport Post",
    ),
    item(
        "AT&T uses a new stock",
        "1999-01-01",
        countries=(Finding("PE", "Lima"),),
        folders=("Big Tech",),
        language="en",
    ),
    item("東京都 at T-Mobile", "2024-03-14", kind="post"),
]


def found(text, items=ITEMS):
    """The rows that FTS5 finds, which must be those that have evidence."""
    query = parse_query(text)
    rows = indexed(query, items)
    assert rows == [n for n, one in enumerate(items) if examine(query, one)]
    return rows


def indexed(query, items=ITEMS):
    with closing(sqlite3.connect(":memory:")) as db:
        db.execute(
            """CREATE VIRTUAL TABLE x USING fts5(title, body, fields, tokenize="ascii tokenchars '_'", columnsize=0)"""
        )
        db.executemany(
            "INSERT INTO x(rowid, title, body, fields) VALUES (?, ?, ?, ?)",
            [(n, *index_terms(one)) for n, one in enumerate(items, 1)],
        )
        return [
            n - 1
            for (n,) in db.execute(
                "SELECT rowid FROM x WHERE x MATCH ? ORDER BY rowid", [match_expression(query)]
            )
        ]


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("green AND hydrogen", [0, 1]), ("“green hydrogen”", [0]), ('"19 vaccine"', []),
        ("stock", [0, 2]), ('"stock"', [2]), ("company", [1]), ("new", [2]),
        ("U.S.", [1]), ("AT&T", [2]), ("covid", [1]), ("covid-19", [1]), ("sao & paulo", [0]), ("東京", [3]),
        ("hydro*", [0, 1]), ("TITLE:hydro*", [0]), ('title:"go green"', [1]), ("kind*", []),
        ("-green", [2, 3]), ("NOT green", [2, 3]), ("-(-green)", [0, 1]), ("green -stock OR mobile", [1, 3]),
        ("country:(Brazil OR PE)", [0, 2]), ('region:"South America" -country:br', [2]),
        ("source:nyt*", [0]), ('source:"quillport post"', [1]), ("source:nyt", []),
        ("author:marsh", [0]), ('author:"quill bo"', []), ('author:"Ada Quill and Bo Marsh"', [0]),
        ("category:deal", [1]), ('category:"politics trade"', []),
        ('folder:"big tech" lang:EN', [2]), ("kind: post", [3]), ("Green: stocks", [0]),
        ("after:2024-03-15", [0]), ("before:2024-03-15 after:2000", [1, 3]), ("-after:2024 OR mobile", [1, 2, 3]),
    ],
)  # fmt: skip
def test_query_finds(text, rows):
    assert found(text) == rows


@pytest.mark.parametrize(
    ("text", "row", "evidence"),
    [
        ("country:BR OR country:Chile", 0, "Brazil, from “Rio de Janeiro (Brazil)”"),
        ('"green hydrogen" -coal OR rise coal', 0, "“Green hydrogen” in the headline"),
        ("kind:news covid", 1, "“Covid-19” in the text"),
        ("-(coal OR after:2030)", 0, ""),
    ],
)
def test_reason_is_the_strongest_branch_that_matched(text, row, evidence):
    assert examine(parse_query(text), ITEMS[row]).reason.evidence == evidence


@pytest.mark.parametrize(
    ("text", "position", "cause"),
    [
        ("", 0, "missing"), ("oil OR", 6, "missing"), ("oil AND OR gas", 8, "missing"), ("title:", 6, "value for title"),
        ('oil "gas', 4, "never closed"), ("a (b", 2, "never closed"), ("a) b", 1, "never opened"),
        ("contry:Peru", 0, '"country"?'), ("country:Brasill", 8, '"Brazil"?'), ("country:South Africa", 8, "in quotes"),
        ("country:Europe", 8, "region:Europe?"), ("region:Eurpe", 7, '"Europe"?'), ("kind:posts", 5, '"post"?'),
        ("after:2023-02-30", 6, "not a date"), ("lang:english", 5, "language code"), ("wom*n", 3, "only end a word"),
        ("country:-Peru", 8, "before the field"), ('""', 0, "no letter"),
        pytest.param("(" * 999, MAX_NESTING, "nest at most", id="deep"),
        pytest.param("a " * 9999, MAX_QUERY_CHARACTERS, "at most", id="long"),
    ],
)  # fmt: skip
def test_bad_query_names_place_and_cause(text, position, cause):
    with pytest.raises(QueryError) as raised:
        parse_query(text)
    assert raised.value.position == position
    assert cause in raised.value.cause


def test_caret_stands_under_the_place():
    with pytest.raises(QueryError) as raised:
        parse_query("東京 (oil")
    assert str(raised.value).splitlines()[1:] == ["  東京 (oil", "       ^"]


def test_query_lists_its_sources_and_survives_pickling():
    query = parse_query("source:(a OR b*) -source:C source:a")
    assert query.sources == ("a", "C")
    assert pickle.loads(pickle.dumps(query)) == query


@pytest.mark.parametrize("leaf", ["after:2024-03-15", "title:company"])
def test_the_deepest_and_longest_queries_fit_fts5(leaf):
    text = f"stock OR -a -{leaf}"
    for _ in range(MAX_NESTING):
        text = f"stock OR -a -({text})"
    assert 0 in found(text)
    assert found("-b " * (MAX_QUERY_CHARACTERS // 3)) == [0, 1, 2, 3]


@given(st.dates(), st.lists(st.integers(-400, 400), max_size=5), st.lists(st.dates(), max_size=5))
def test_after_and_before_divide_the_calendar(bound, offsets, others):
    near = [
        date.fromordinal(min(max(bound.toordinal() + n, 1), date.max.toordinal()))
        for n in [-1, 0, 1, *offsets]
    ]
    days = near + others
    items = [item("x", day.isoformat()) for day in days]
    assert found(f"after:{bound}", items) == [n for n, day in enumerate(days) if day >= bound]
    assert found(f"before:{bound}", items) == [n for n, day in enumerate(days) if day < bound]


LEAVES = [
    "green",
    "stock",
    "hydro*",
    '"green hydrogen"',
    '"go gr"*',
    "title:hydrogen",
    "東京",
    "vaccine",
    "absent",
    "country:BR",
    "after:2024",
    "before:2024-03-15",
    "author:bo*",
    "category:trade",
    "source:wire",
    "kind:news",
]


@settings(max_examples=400)
@given(
    st.recursive(
        st.sampled_from(LEAVES),
        lambda inner: st.builds(
            str.format,
            st.sampled_from(["{} {}", "{} OR {}", "({}) -({})", "-({}) OR {}"]),
            inner,
            inner,
        ),
        max_leaves=8,
    )
)
def test_fts5_and_evidence_agree_on_a_query_and_its_opposite(text):
    assert sorted(found(text) + found(f"-({text})")) == [0, 1, 2, 3]


OUTSIDE = {
    "about:rain": ("about", "rain"),
    "about:war": ("about", "war"),
    "story:7": ("story", "7"),
}


@settings(max_examples=300)
@given(
    st.recursive(
        st.sampled_from([*OUTSIDE, "green", "stock", "after:2024"]),
        lambda inner: st.builds(
            str.format,
            st.sampled_from(["({}) ({})", "{} OR {}", "({}) -({})", "-({}) OR {}", "-({} OR {})"]),
            inner,
            inner,
        ),
        max_leaves=6,
    ),
    st.sets(st.sampled_from(list(OUTSIDE.values()))),
)
def test_index_names_every_hit_of_a_query_with_about_or_story(text, holding):
    query = parse_query(text)
    findings = {
        field: tuple(Finding(value, "") for of, value in sorted(holding) if of == field)
        for field in ("about", "story")
    }
    hits = {n for n, one in enumerate(ITEMS) if examine(query, one._replace(findings=findings))}
    assert hits <= set(indexed(for_index(query)))
    # A document that no wanted term proposes has to be found by its words.
    if not any(wanted and (f, value) in holding for f, value, wanted in outside_terms(query.root)):
        assert hits <= set(indexed(for_index(query, wanted_hold=False)))


@settings(max_examples=400)
@given(
    st.lists(
        st.text(max_size=5)
        | st.sampled_from(
            [*'"()*-: \0\ud800', "OR", "NEAR", "title:", "author:", "source:", "category:", *LEAVES]
        ),
        max_size=6,
    ).map("".join)
)
def test_any_input_is_refused_with_a_place_or_runs(text):
    try:
        found(text, [*ITEMS, item(text, author=text, source=text, tags=(text,))])
    except QueryError as error:
        assert 0 <= error.position <= len(text)
        assert str(error).endswith("^")


JOINED = [
    item(title)
    for title in (
        "ارتفاع أسعار النفط", "الغاز والنفط", "ناقلة محملة بالنفط", "حقل نفط جديد", "عقود للنفط",
        "قرار البنك المركزي", "سفينة في بحر هائج", "הממשלה אישרה", "משבר בממשלה", "ממשלה חדשה",
        "מספר חדש",
    )
]  # fmt: skip


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("نفط", [0, 1, 2, 3, 4]), ("النفط", [0, 1, 2, 3, 4]), ('"النفط"', [0, 1, 2, 4]),
        ("title:نفط -غاز", [0, 2, 3, 4]), ('"بنك مركزي"', [5]), ("مركز*", [5]), ("حر", []),
        ("ממשלה", [7, 8, 9]), ("הממשלה", [7, 8, 9]), ("ספר", []),
    ],
)  # fmt: skip
def test_arabic_and_hebrew_words_are_found_behind_their_prefixes(text, rows):
    assert found(text, JOINED) == rows


def test_longest_arabic_query_runs():
    assert found("نفط " * (MAX_QUERY_CHARACTERS // 4), JOINED) == [0, 1, 2, 3, 4]
