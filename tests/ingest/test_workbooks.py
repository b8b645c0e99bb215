import io
import re
import zipfile
from datetime import date, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from newsdesk.errors import SourceError
from newsdesk.ingest.tables import table_entries, table_rows
from newsdesk.ingest.tables.workbook import sheet_advice
from newsdesk.records import Entry, Skipped
from support import workbook

PLAIN = workbook({"News": [["id", "title"], [1, "Rain"], [2, "Snow"]]})
SHEET = "xl/worksheets/sheet1.xml"


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("workbooks") / "export.xlsx"


@pytest.fixture(scope="module")
def read(path):
    def read(content, **columns):
        path.write_bytes(content)
        return list(table_entries(table_rows(path, columns, None), path, columns, None, None))

    return read


def changed(content, member, change):
    file = io.BytesIO()
    old = zipfile.ZipFile(io.BytesIO(content))
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name == member else old.read(name))
    return file.getvalue()


@pytest.mark.parametrize("options", [{}, {"date_1904": True}, {"constant_memory": True}])
def test_export_with_a_title_real_dates_and_totals(read, options):
    rows = [
        ["Summary"], ["Date", date(2024, 5, 1)], [],
        [None, "ID", "Headline", "Date", "Text", "Stars"],
        [None, 123456789012345, "Café opens", datetime(2024, 3, 4, 9, 30), "a\r\nb", 4.1],
        [],
        [None, 8, 1984, date(2024, 1, 2), None, None, "a note at the side"],
        [None, 9, None, date(2024, 1, 2)],
        [None, "Total", None, None, None, 4.1],
    ]  # fmt: skip
    assert read(workbook({"Hits": rows}, **options)) == [
        Entry(
            "123456789012345", "Café opens", "a\nb", published="2024-03-04T09:30:00Z", rating=4.1
        ),
        Entry("8", "1984", published="2024-01-02T00:00:00Z"),
        Skipped('sheet "Hits", row 8', "neither title nor text"),
        Skipped('sheet "Hits", row 9', "a closing row of totals"),
    ]


@given(st.datetimes(datetime(1971, 1, 1), datetime(2100, 1, 1)))
@settings(max_examples=30)
def test_any_real_date_is_kept_to_the_second(read, moment):
    moment = moment.replace(microsecond=0)
    [entry] = read(workbook({"A": [["title", "date"], ["Rain", moment]]}))
    assert entry.published == f"{moment.isoformat()}Z"


def test_dates_typed_as_text_are_never_guessed(read):
    rows = [["title", "date"], ["A", "01/02/2024"]]
    with pytest.raises(SourceError, match=r'sheet "A", row 2: .*day first or month first'):
        read(workbook({"A": rows}))
    assert read(workbook({"A": [*rows, ["B", "13/02/2024"]]}))[0].published[:10] == "2024-02-01"


def test_every_visible_table_is_read_and_the_other_sheets_are_named(read, path):
    sheets = {
        "Cover": [["Title", "Media report"], ["Client", "Tidal Ltd"]],
        "Online": [["Headline", "URL"], ["Rain", "https://a.example/1"]],
        "Print": [["Outlet", "Headline"], ["Post", "Snow"]],
        "Old": [["Outlet", "Headline"], ["Post", "Fog"]],
        "Empty": [],
    }
    assert [entry.title for entry in read(workbook(sheets, hidden=["Old"]))] == ["Rain", "Snow"]
    assert sheet_advice(path, {}).endswith(': "Cover", "Old".')


def test_a_wrongly_declared_size_loses_no_row(read):
    content = changed(PLAIN, SHEET, lambda xml: xml.replace(b"A1:B3", b"A1:A1"))
    assert [entry.title for entry in read(content)] == ["Rain", "Snow"]


FAULTS = {
    "unpacks to 30 MB": changed(PLAIN, SHEET, lambda xml: xml + b" " * 30_000_000),
    r"cut short or damaged \(BadZipFile": PLAIN[:-200],
    r"cut short or damaged \(ParseError": changed(PLAIN, SHEET, lambda xml: xml[:-150]),
    "more than 1,048,576 rows": changed(
        PLAIN, SHEET, lambda xml: re.sub(rb'<row r="3"', b'<row r="99999999999"', xml)
    ),
    'sheet "A", row 1: no title or text': workbook({"A": [["name", "size"], ["a", 1]]}),
    "no visible sheet": workbook({"A": []}),
    r"other than \.xlsx": PLAIN.replace(b"xl/workbook.xml", b"xl/workbook.bin"),
    r"\(\.xls\), or one with a password": b"\xd0\xcf\x11\xe0rest",
}


@pytest.mark.parametrize("message", FAULTS)
def test_fault_of_the_workbook_is_named(read, message):
    with pytest.raises(SourceError, match=message):
        read(FAULTS[message])


def test_workbooks_load_as_every_kind_and_only_once(project):
    header = ["title", "text", "author", "date", "item", "rating"]
    rows = [header, ["Quiet", "A quiet room.", "Owl", date(2024, 3, 4), "Inn", 4]]
    project.write("config/a.xlsx", workbook({"Notes": [["Made in May"]], "Rows": rows}))
    kinds = ("news", "post", "review")
    project.sources(collections=[{"name": k, "kind": k, "path": "a.xlsx"} for k in kinds])
    assert '"Notes"' in project.load()
    project.load()
    assert project.rows("SELECT kind, title, published FROM dim_documents ORDER BY 1") == [
        (kind, "Quiet", "2024-03-04T00:00:00Z") for kind in kinds
    ]
    outcomes = project.column("SELECT outcome FROM logs_fetches ORDER BY fetch_id")
    assert outcomes == ["read"] * 3 + ["not_modified"] * 3
