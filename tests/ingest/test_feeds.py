import json
from html import escape

import pytest
from hypothesis import given
from hypothesis import strategies as st

from newsdesk.errors import SourceError
from newsdesk.ingest.feeds import parse_feed
from newsdesk.ingest.feeds.lenient import read_lenient
from newsdesk.ingest.feeds.raw import MAX_ENTRIES
from newsdesk.ingest.feeds.strict import read_strict
from newsdesk.records import Category, Entry, Feed, Skipped

URL = "https://example.org/news/rss"


def rss(*items, head=""):
    listed = "".join(f"<item>{item}</item>" for item in items)
    return f'<rss version="2.0"><channel><title>Desk</title>{head}{listed}</channel></rss>'


def atom(entry, attributes=""):
    return f'<feed xmlns="http://www.w3.org/2005/Atom" {attributes}><entry>{entry}</entry></feed>'


def read(document):
    return parse_feed(document.encode(), URL)


def only(document):
    [entry] = read(document).entries
    return entry


@pytest.mark.parametrize("flaw", ["", "<x>&</x>"], ids=["well-formed", "bare ampersand"])
def test_rss_entry_is_read_in_full(flaw):
    item = """<guid isPermaLink="false"> 7 </guid><title>Q&amp;amp;A</title>
    <link>a?utm_source=x</link><description>&lt;p&gt;Body&lt;/p&gt;</description>
    <author>ANN LEE</author><category domain="geo">Peru</category>
    <pubDate>Mon, 01 Jun 2020 12:00:00 CEST</pubDate>"""
    assert only(rss(item, head=f"<language>en-GB</language>{flaw}")) == Entry(
        external_id="7",
        title="Q&A",
        text="Body",
        link="https://example.org/news/a",
        author="Ann Lee",
        published="2020-06-01T10:00:00Z",
        language="en",
        categories=(Category("geo", "Peru"),),
    )


def test_atom_entry_follows_xml_base_and_takes_its_fullest_text():
    entry = """<link rel="edit" href="e"/><link href="a"/><updated>2020-06-01T10:00:00Z</updated>
    <summary>One</summary><content type="xhtml"><div><p>One</p><p>a &lt;b</p></div></content>"""
    assert only(atom(entry, 'xml:base="/fr/" xml:lang="fr"')) == Entry(
        text="One\na <b",
        link="https://example.org/fr/a",
        updated="2020-06-01T10:00:00Z",
        language="fr",
    )


def test_json_feed_survives_fields_of_the_wrong_type():
    feed = read(json.dumps({"items": [{"id": 7, "content_text": "<b>", "tags": {}}, None]}))
    assert feed.entries == [Entry(external_id="7", text="<b>")]
    assert feed.skipped == [Skipped("entry 2", "not a JSON object")]


@pytest.mark.parametrize(
    ("start", "encoding", "charset"),
    [
        ("\ufeff", "utf-8", "iso-8859-1"),
        ('\n\n<?xml version="1.0" encoding="koi8-r"?>', "koi8-r", None),
        ('<?xml version="1.0" encoding="utf-16"?>', "utf-16", None),
        ("", "cp1251", "windows-1251"),
        ("", "utf-8", "no-such-charset"),
        ("<br /><b>Warning</b>: from PHP", "utf-8", None),
    ],
)
def test_odd_starts_and_encodings_are_read(start, encoding, charset):
    body = (start + rss("<title>Мир</title>")).encode(encoding)
    assert parse_feed(body, charset=charset).entries == [Entry(title="Мир")]


def test_html_entities_under_the_netscape_doctype_are_kept():
    doctype = '<!DOCTYPE rss PUBLIC "-//Netscape//DTD RSS 0.91//EN" "rss-0.91.dtd">'
    assert only(doctype + rss("<title>Caf&eacute;</title>")).title == "Café"


def test_reference_to_half_a_character_loses_no_entry():
    assert only(rss("<title>a&#55357;</title>")).title == "a\ufffd"


def test_description_escaped_twice_is_plain():
    body = escape(escape("<p>One</p><p>Two</p>"))
    assert only(rss(f"<description>{body}</description>")).text == "One\nTwo"


def test_permalink_guid_stands_in_for_a_missing_link():
    assert only(rss(f"<guid>{URL}/1</guid>")).link == f"{URL}/1"


def test_feed_without_entries_is_fine():
    assert read(rss()) == Feed("Desk", [], [])


def test_duplicates_stay_and_empty_entries_are_counted():
    feed = read(rss("<title>A</title>", "", "<title>A</title>"))
    assert feed.entries == [Entry(title="A")] * 2
    assert feed.skipped == [Skipped("entry 2", "no title, text or link")]


def test_download_cut_anywhere_yields_only_whole_entries():
    document = rss(*["<title>Café</title><description><![CDATA[a </item> b]]></description>"] * 2)
    whole, body = read(document).entries, document.encode()
    for end in range(len(body)):
        try:
            entries = parse_feed(body[:end]).entries
        except SourceError:
            assert b"</description></item>" not in body[:end]
        else:
            assert entries == whole[: body[:end].count(b"</description></item>")]


@pytest.mark.parametrize("target", ["https://example.org/story?a=1&b=2", "https://reddit.test/c/1"])
def test_reddit_entry_links_to_the_article_without_boilerplate(target):
    body = f"""<p>Post</p> submitted by <a href="/u/a">/u/a</a>
    <a href="{escape(target)}">[link]</a> <a href="https://reddit.test/c/1">[comments]</a>"""
    entry = f'<link href="https://reddit.test/c/1"/><content type="html">{escape(body)}</content>'
    expected = Entry(text="Post", link=target, comments_link="https://reddit.test/c/1")
    assert only(atom(entry)) == expected


def test_google_news_entry_credits_its_publisher():
    entry = only(
        rss("""<title>A - B - Post - Online</title><link>https://news.google.com/a</link>
        <description>Related</description><source url="x">Post - Online</source>""")
    )
    assert (entry.title, entry.publisher, entry.text) == ("A - B", "Post - Online", "")


def test_google_alert_links_to_the_article():
    link = "https://www.google.com/url?sa=t&amp;url=https://example.org/a%3Fid%3D1&amp;ct=ga"
    assert only(atom(f'<link href="{link}"/>')).link == "https://example.org/a?id=1"


BOMB = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
REFUSED = {
    "empty": " \n",
    "links to https://example.org/f: try": "<html><link rel=alternate type=text/xml href=/f>",
    "neither XML nor JSON": "Too many requests",
    "starts with <urlset>": "<urlset/>",
    "subscriptions": "<opml/>",
    "not a JSON Feed": '{"error": 1}',
    "JSON is broken": '{"items": [',
    "nested too deeply": "[" * 100_000,
    "nested over 256": rss("<a>" * 300 + "</a>" * 300),
    "entities": f'<!DOCTYPE rss [<!ENTITY e0 "x">{BOMB}]>' + rss("<title>&e9;</title>"),
    "over 500 categories": rss("<category>&</category>" * 501),
    "the limit is 50,000": rss(*[""] * (MAX_ENTRIES + 1)),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_refusal_names_its_cause(cause):
    with pytest.raises(SourceError, match=cause):
        read(REFUSED[cause])


def test_outside_entity_is_not_loaded(tmp_path):
    (tmp_path / "private").write_text("private")
    doctype = f'<!DOCTYPE rss [<!ENTITY e SYSTEM "{(tmp_path / "private").as_uri()}">]>'
    with pytest.raises(SourceError, match="entities"):
        read(doctype + rss("<title>&e;</title>"))


@given(st.lists(st.sampled_from(["&", "< ", "&#1;", "&auml;", "\0", "<br>", "<b>", "é", "]]>"])))
def test_a_broken_entry_does_not_cost_its_neighbours(pieces):
    broken = f"<title>B</title><description>{''.join(pieces)}</description>"
    feed = read(rss("<title>A</title>", broken, "<title>C</title>"))
    assert [entry.title for entry in feed.entries] == ["A", "B", "C"]


@pytest.mark.parametrize("flaw", ["", "<x>&</x>"], ids=["well-formed", "bare ampersand"])
@pytest.mark.parametrize(
    ("inside", "field", "value"),
    [
        ("", "author", "Of Feed"),
        ("<source><author><name>Of Source</name></author></source>", "author", "Of Source"),
        ("<author><name>Own</name></author>", "author", "Own"),
        ('<link type="application/pdf" href="rss.pdf"/><link href="rss"/>', "link", URL),
        (
            '<link rel="http://www.iana.org/assignments/relation/alternate" href="rss"/>',
            "link",
            URL,
        ),
        ('<content type="application/pdf">JVBERi0x</content><summary>S</summary>', "text", "S"),
    ],
)
def test_atom_authors_links_and_content_follow_rfc_4287(flaw, inside, field, value):
    head = f"{flaw}<author><name>Of Feed</name></author>"
    document = atom(f"<title>A</title>{inside}").replace("<entry>", f"{head}<entry>")
    assert getattr(only(document), field) == value


def test_undeclared_latin_1_keeps_its_accents():
    title = "Café für Müller à Genève"
    assert parse_feed(rss(f"<title>{title}</title>").encode("latin-1")).entries[0].title == title


def test_declaration_after_blank_lines_is_believed():
    document = '\n\n<?xml version="1.0" encoding="iso-8859-15"?>' + rss("<title>5 €</title>")
    assert parse_feed(document.encode("iso-8859-15")).entries == [Entry(title="5 €")]


@pytest.mark.parametrize("encoding", ["utf-8", "iso-8859-15"])
def test_declaration_outranks_a_meta_charset_in_an_entry(encoding):
    item = "<title>Café</title><description><![CDATA[<META charset=koi8-r>]]></description>"
    document = f'<?xml version="1.0" encoding="{encoding}"?>' + rss(item)
    assert parse_feed(document.encode(encoding)).entries == [Entry(title="Café")]


def test_imported_html_entities_are_read_without_loading_their_file(tmp_path):
    (tmp_path / "lat1.ent").write_text('<!ENTITY eacute "private">')
    entities = f'<!ENTITY % lat1 PUBLIC "-//W3C//x" "{(tmp_path / "lat1.ent").as_uri()}"> %lat1;'
    assert only(f"<!DOCTYPE rss [{entities}]>" + rss("<title>Caf&eacute;</title>")).title == "Café"


@pytest.mark.parametrize("flaw", ["", "<x>&</x>"], ids=["well-formed", "bare ampersand"])
@pytest.mark.parametrize(
    "title",
    [
        f'<title type="html">{escape("The <code>&lt;dialog&gt;</code> tag")}</title>',
        '<title type="xhtml"><div>The &lt;dialog&gt; tag</div></title>',
    ],
)
def test_escaped_word_in_a_marked_up_title_is_kept(flaw, title):
    assert only(atom(title + flaw)).title == "The <dialog> tag"


def test_atom_media_type_may_be_in_capitals():
    assert only(atom('<content type="TEXT/HTML">&lt;p>One</content>')).text == "One"


@pytest.mark.parametrize("time", ["22:00 NZT", "18:00 CST+0800", "06:00 US/Eastern", "13:00 МСК"])
def test_rare_zones_have_their_real_offset(time):
    entry = only(rss(f"<title>A</title><pubDate>Mon, 01 Jun 2020 {time}</pubDate>"))
    assert entry.published == "2020-06-01T10:00:00Z"


@pytest.mark.parametrize("reader", [read_strict, read_lenient])
def test_bing_names_the_outlet(reader):
    feed = rss("<title>A</title><News:Source>Harbour Herald</News:Source>").replace(
        "<rss ", '<rss xmlns:News="https://www.bing.com/news/search?q=ferry&amp;format=rss" '
    )
    assert reader(feed, URL).entries[0].source_title == "Harbour Herald"


@pytest.mark.parametrize(
    ("date", "published", "doubts"),
    [
        ("Thu, 01 Jan 1970 00:00:00 +0100", None, ()),
        ("Mon, 01 Jan 0001 00:00:00 +0000", None, ()),
        ("soon", None, ("an unreadable date",)),
        ("Mon, 01 Jun 2020 12:00:00 XYZT", "2020-06-01T12:00:00Z",
         ('the unknown time zone "XYZT", read as UTC',)),
        ("Mon, 01 Jun 2020 12:00:00 UT", "2020-06-01T12:00:00Z", ()),
    ],
)  # fmt: skip
def test_doubtful_date_is_missing_or_reported(date, published, doubts):
    entry = only(rss(f"<title>A</title><pubDate>{date}</pubDate>"))
    assert (entry.published, entry.doubts) == (published, doubts)
