import csv
import gzip
import io
import json
import tracemalloc
from collections import Counter

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from newsdesk.errors import SourceError
from newsdesk.ingest.tables import column_advice, table_entries, table_rows
from newsdesk.ingest.tables.lines import MAX_LINE_LENGTH, guessed_words
from newsdesk.records import Entry, Skipped


def read_table(path, columns, dates=None, encoding=None):
    return table_entries(table_rows(path, columns, encoding), path, columns, dates, encoding)


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("tables") / "table"

    def read(content, dates=None, encoding=None, **columns):
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return list(read_table(path, columns, dates, encoding))

    return read


def test_every_field_is_cleaned(read):
    assert read(
        "id;source;title;text;link;author;published;hotel;rating;language\n"
        '7.0;Post;"Tea  &amp; cake";"a <b>\r\nc";www.a.example/x?utm_source=y;By ANN LEE;'
        "2024-01-02 10:00+02:00;Inn;4,5;en-GB",
        item="Hotel",
    ) == [
        Entry(
            external_id="7",
            source="Post",
            title="Tea & cake",
            text="a <b>\nc",
            link="https://www.a.example/x",
            author="Ann Lee",
            published="2024-01-02T08:00:00Z",
            item="Inn",
            rating=4.5,
            language="en",
        )
    ]


@pytest.mark.parametrize(
    "content",
    [
        "sep=~\nid~title\n1~Rain, again",
        'Title\nExported on Monday, by "the desk\n\n ID ; Headline \n;\n1;Rain, again;;\n',
        'id,title\r1, "Rain, again"\r\ufeffid,title\r',
        "id|headline|title|notes\n1|Other|Rain, again",
        gzip.compress(b"id\ttitle\n1\tRain, again\n"),
        '\n{"ID": 1, "headline": "Rain, again", "rating": NaN, "extra": {"a": 1}}\n',
    ],
    ids=["sep line", "title rows", "joined files", "proper name wins", "gzip", "json"],
)
def test_layout_does_not_change_the_entry(read, content):
    assert read(content) == [Entry("1", "Rain, again")]


def test_single_column_keeps_its_commas(read):
    assert [e.title for e in read('title\nRain, again\n"Sun, too"')] == ["Rain, again", "Sun, too"]


def test_unquoted_file_keeps_its_quotation_marks(read):
    rows = read('id\ttitle\n1\t"Never," says mayor\n2\t\n')
    assert rows == [Entry("1", '"Never," says mayor'), Skipped("line 3", "neither title nor text")]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("rows_before", [0, 4000])
def test_encoding_is_found_however_late_it_shows(read, encoding, rows_before):
    content = "title\n" + "Rain is due\n" * rows_before + "Café’s £5 menu\n"
    assert read(content.encode(encoding))[-1].title == "Café’s £5 menu"


@pytest.mark.parametrize(
    ("encoding", "title"),
    [
        ("cp1250", "Rząd ogłosił nowe środki w Łodzi"),
        ("cp1251", "Правительство объявило о новых мерах"),
        ("cp1254", "Erdoğan İstanbul'da konuştu"),
        ("mac-roman", "Élection à Genève: les résultats"),
    ],
)
def test_other_encoding_is_doubted_until_named(read, tmp_path, encoding, title):
    content = ("title\n" + "The room was clean\n" * 200 + title).encode(encoding)
    (tmp_path / "table").write_bytes(content)
    assert guessed_words(tmp_path / "table")
    assert read(content, encoding=encoding)[-1].title == title


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("shift", ["", "a", "ab"])
def test_sample_may_end_inside_a_character(read, encoding, shift):
    text = shift + "政府は新しい対策を発表した😀" * 3000
    assert read(f"text\n{text}".encode(encoding)) == [Entry(text=text)]


texts = st.lists(
    st.text(st.sampled_from('a ,;\t"\n') | st.characters(exclude_categories=["C"])).map(
        "x{}y".format
    ),
    min_size=1,
)


@given(texts, st.sampled_from(",;\t|"))
def test_what_the_csv_module_writes_is_read_back(read, texts, separator):
    file = io.StringIO()
    csv.writer(file, delimiter=separator).writerows([("id", "text"), *enumerate(texts)])
    assert [entry.text for entry in read(file.getvalue())] == texts


@given(texts, st.integers(0, 10**30))
def test_json_text_and_long_ids_are_read_back(read, texts, key):
    lines = (json.dumps({"id": key, "text": text}, ensure_ascii=False) for text in texts)
    assert read("\n".join(lines)) == [Entry(str(key), text=text) for text in texts]


@given(
    st.lists(
        st.sampled_from([b"title", b"date", b"1/2/24", *(bytes([b]) for b in b'\0",\r\n{\xe9')])
    )
)
def test_any_bytes_give_rows_or_a_clear_error(read, pieces):
    try:
        assert all(isinstance(row, Skipped) or row.title for row in read(b"".join(pieces)))
    except SourceError as error:
        assert str(error).endswith(".")


@pytest.mark.parametrize(
    ("cells", "dates", "first"),
    [
        (["01/02/2024", "25/02/2024"], None, "2024-02-01T00:00"),
        (["1/2/24 3:04 PM", "2/25/24"], "day-first", "2024-01-02T15:04"),
        (["01/02/2024"], "month-first", "2024-01-02T00:00"),
        (["01/02/2024", "13/02/2024", "02/13/2024"], "day-first", "2024-02-01T00:00"),
        (["02/02/2024"], None, "2024-02-02T00:00"),
        (["01.02.2024 09:30"], "day-first", "2024-02-01T09:30"),
        (["2024/02/01"], None, "2024-02-01T00:00"),
        (["20240201"], None, "2024-02-01T00:00"),
        (["1-Feb-24"], None, "2024-02-01T00:00"),
        (["45323.5"], None, "2024-02-01T12:00"),
        (["1706745600000"], None, "2024-02-01T00:00"),
    ],
)
def test_date_spellings(read, cells, dates, first):
    rows = read("title,date\n" + "".join(f"A,{cell}\n" for cell in cells), dates)
    assert rows[0].published == f"{first}:00Z"


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        ("A,,,surplus", "more cells"),
        (",2024-01-01,", "neither title nor text"),
    ],
)
def test_bad_row_is_skipped_with_its_line(read, row, reason):
    _, skipped, last = read(f'title,date,rating\n"two\nlines",,\n{row}\nB,N/A,4/5')
    assert skipped.place == "line 4"
    assert reason in skipped.reason
    assert last == Entry(title="B", rating=4)


def test_bad_json_lines_are_skipped(read):
    lines = ['{"title": "A', "[1]", '{"title": {"a": 1}}', "[" * 100_000]
    *skipped, last = read("\n".join([*lines, '{"text": "\\ud83d", "source": {"name": "Post"}}']))
    assert [row.place for row in skipped] == ["line 1", "line 2", "line 3", "line 4"]
    assert last == Entry(text="?", source="Post")


FAULTS = {
    'line 1: no title or text column. Columns found: "a", "b".*columns:': "a,b\n1,summary\n",
    'no title or text column. Columns found: "a"': '{"a": 1}',
    'two columns are named "title"': "title,title\nA,B",
    "line 2: a quoted cell is not closed": 'id,title\n1,"A\n2,B\n',
    "line 3: a quoted cell is not closed": 'id,title\n0,Z\n1,"A\n2,"B"\n',
    'line 2: the date "01/02/2024".*dates: day-first': "title,date\nA,01/02/2024",
    'line 2: the date "01.02.2024".*dates: day-first': "title,date\nA,01.02.2024",
    "cut short": gzip.compress(b"title\n" + b"Rain\n" * 99)[:-9],
    "xlsx": b"PK\x03\x04rest",
    "line 3: the JSON is broken": '[\n{"title": "A", "id": 1},\n]',
    "empty": "\n",
    "line 2: .*`encoding: ": "title\n政府は、新しい対策を発表した。".encode("cp932"),
    "line 2: the encoding is mixed": "title\nCafé opens\n".encode() + b"Caf\xe9 shuts",
    "line 9002: the encoding is mixed": ("title\n" + "Café opens\n" * 9000).encode() + b"\xe9",
    "line 2: longer than the limit": "title\n" + "a" * MAX_LINE_LENGTH,
}


@pytest.mark.parametrize("message", FAULTS)
def test_fault_of_the_whole_file_is_named(read, message):
    with pytest.raises(SourceError, match=message):
        read(FAULTS[message])


@pytest.mark.parametrize("content", ["title,hotel\nA,B", '{"title": "A", "hotel": "B"}'])
def test_missing_mapped_column_gets_a_suggestion(read, content):
    with pytest.raises(SourceError, match=r'no column "hotle".*Did you mean "hotel"'):
        read(content, item="hotle")


def test_memory_stays_flat_while_the_date_order_is_open(read, tmp_path):
    read("title\nThe café loads the detector")
    path = tmp_path / "large.csv"
    path.write_text("text,date\n" + f"{'word ' * 400},01/02/2024\n" * 5000 + "end,25/02/2024")
    tracemalloc.start()
    days = Counter(entry.published[:10] for entry in read_table(path, {}))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert days == {"2024-02-01": 5000, "2024-02-25": 1}
    assert peak < path.stat().st_size / 5


def test_real_reviews_are_all_read(test_data):
    entries = list(read_table(test_data / "text/hotel_reviews.csv.gz", {"item": "hotel"}))
    assert len(entries) == 11_548
    assert len({entry.item for entry in entries}) == 233
    assert sum(entry.published is None for entry in entries) == 224


@pytest.mark.parametrize("last", ["Total,,9.5", 'Grand total:,,"1,200"\n,,\n', ",,TOTAL"])
def test_closing_row_of_totals_is_no_document(read, last):
    _, total = read(f"title,published,text\nRain,2026-03-01,Wet\n{last}")
    assert total == Skipped("line 3", "a closing row of totals")


@pytest.mark.parametrize("rows", ["Total,46000,", "Total,,Oil major", "Total,,\nRain,,"])
def test_news_of_something_called_total_is_kept(read, rows):
    assert read(f"title,published,text\n{rows}")[0].title == "Total"


@pytest.mark.parametrize("date", ["soon", "31/02/2024", "24-02-01", "2024"])
def test_unreadable_date_keeps_its_row(read, date):
    assert read(f"title,date\nA,{date}") == [Entry(title="A", doubts=("an unreadable date",))]


@pytest.mark.parametrize("date", ["0", "1970-01-01", "1970-01-20 23:10", "0001-01-01T00:00:00"])
def test_placeholder_is_no_date(read, date):
    assert read(f"title,date\nA,{date}") == [Entry(title="A")]


@pytest.mark.parametrize(
    "date",
    [
        "Reviewed in Canada on April 9, 2023",
        "Rezension aus Deutschland vom 9. April 2023",
        "Revisado en España el 9 de abril de 2023",
        "2023年4月9日に日本でレビュー済み",
        "Posted 09/04/2023 by Ann",
    ],
)
def test_date_inside_a_sentence_is_a_date(read, date):
    [row] = read(f"title\tdate\nA\t{date}", dates="day-first")
    assert row == Entry(title="A", published="2023-04-09T00:00:00Z")


def test_unknown_zone_is_reported(read):
    known, unknown = read("title,date\nA,2024-03-01 10:00 CET\nB,2024-03-01 10:00 XYZT")
    assert known == Entry(title="A", published="2024-03-01T09:00:00Z")
    assert unknown.doubts == ('the unknown time zone "XYZT", read as UTC',)


@pytest.mark.parametrize("rating", ["4", "４．０", "4/5", "8/10", "80 / 100", "4.0 out of 5 stars"])
def test_ratings_share_a_scale_of_five(read, rating):
    assert read(f"title,rating\nA,{rating}") == [Entry(title="A", rating=4)]


def test_unreadable_rating_keeps_its_row(read):
    doubts = ("a rating that is not a number",)
    assert read("title,rating\nA,good") == [Entry(title="A", doubts=doubts)]


def test_rating_off_the_scale_is_reported(read):
    [row] = read("title,rating\nA,8")
    assert row.rating == 8
    assert "above 5" in row.doubts[0]


@pytest.mark.parametrize(
    "content",
    [
        "title,seen: date,writer,domain\nA,2024-03-01,Ann,a.example",
        '{"title": "A", "seen: date": "2024-03-01", "writer": "Ann", "domain": "a.example"}',
    ],
)
def test_advice_on_unused_columns_can_be_pasted(tmp_path, content):
    path = tmp_path / "table"
    path.write_text(content)
    advice = column_advice(path, {}, None)
    assert "no column for published or text or author" in advice
    assert '"domain"' in advice
    columns = yaml.safe_load(advice.split("`")[1])["columns"]
    assert list(read_table(path, columns)) == [
        Entry(title="A", author="Ann", published="2024-03-01T00:00:00Z")
    ]


def test_table_with_every_column_in_use_gets_no_advice(tmp_path):
    (tmp_path / "table").write_text("title,url\nA,")
    assert column_advice(tmp_path / "table", {}, None) is None


WRAPPERS = [
    lambda rows: rows,
    lambda rows: {"status": "ok", "errors": [{"code": 1}], "articles": rows},
    lambda rows: {"title": "Search", "results": rows},
    lambda rows: {"response": {"docs": rows}},
    lambda rows: {"data": {"children": [{"kind": "t3", "data": row} for row in rows]}},
]


@given(
    st.lists(st.text('ab[]{},:"', min_size=1), min_size=1, max_size=4),
    st.sampled_from(WRAPPERS),
    st.sampled_from([None, 0, 2]),
)
def test_rows_are_found_inside_any_json_reply(read, titles, wrap, indent):
    reply = json.dumps(wrap([{"title": title} for title in titles]), indent=indent)
    assert read(reply) == [Entry(title=title) for title in titles]


@pytest.mark.parametrize(
    "content",
    ['{"content": null, "description": "Frost"}', "content,description\n,Frost"],
)
def test_empty_text_gives_way_to_a_full_one(read, content):
    assert read(content) == [Entry(text="Frost")]


def test_stray_quotes_merge_no_rows(read):
    titles = ['"Never again, says mayor', "Ferry delayed", 'Snow reaches 12"', "Mill sold"]
    rows = read("title\tdate\n" + "".join(f"{title}\t2025-03-01\n" for title in titles))
    assert [row.title for row in rows] == titles


@pytest.mark.parametrize("table", ["title,id\nA,", '[{"title": "A"}]', '[\n{"title": "A"}\n]'])
def test_markdown_fence_is_no_row(read, table):
    assert read(f"```text\n{table}\n```\n") == [Entry(title="A")]


def test_cells_lose_their_control_characters(read):
    assert read("title,text\n\x1b[31mA\x1b[0m,b\u202ec") == [Entry(title="A", text="bc")]


@pytest.mark.parametrize("comment", ["// Saved on Monday", "/* Saved */", "# Saved"])
def test_comment_before_json_is_named_as_the_fault(read, comment):
    with pytest.raises(SourceError, match="line 1: JSON allows no comments"):
        read(comment + "\n" + json.dumps([{"title": "A"}], indent=2))


def test_replies_saved_one_after_another_are_all_read(read):
    replies = (json.dumps({"articles": [{"title": title}]}, indent=2) for title in "AB")
    assert read("\n".join(replies)) == [Entry(title="A"), Entry(title="B")]


@pytest.mark.parametrize(
    ("title", "encoding"), [("Порт снова открыт", "cp1251"), ("港口重新开放了", "gb2312")]
)
def test_table_in_another_script_is_not_taken_for_a_western_one(tmp_path, title, encoding):
    from newsdesk.ingest.tables.lines import read_lines

    (tmp_path / "a.csv").write_bytes(f"title\n{title}\n".encode(encoding))
    with pytest.raises(SourceError, match="name its encoding"):
        list(read_lines(tmp_path / "a.csv"))
