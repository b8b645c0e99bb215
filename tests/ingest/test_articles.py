"""Every page written here is fictional."""

import json
import logging
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from newsdesk.ingest.articles import NoArticle, is_whole_article, read_article
from newsdesk.ingest.feeds import parse_feed

ROOT = Path(__file__).parents[2]
COOKIES = "We use cookies to measure visits and to show advertising that suits you. We and our 214 partners store and/or access information on your device. Choose Accept all to agree, or change your mind at any time in the settings."


def prose(count):
    """Paragraphs of 30 words."""
    return [
        f"The harbour board of Examplemouth opened berth {n} after engineers had tested its cranes for a month. Ships that waited outside the port can now unload within a single day."
        for n in range(count)
    ]


def paragraphs(count):
    return "".join(f"<p>{line}</p>" for line in prose(count))


def linked(kind="NewsArticle", **fields):
    return f'<script type="application/ld+json">{json.dumps({"@type": kind, **fields})}</script>'


def page(content, head="", beside="", title="Harbour news"):
    return f"<html><head><title>{title}</title>{head}</head><body><article>{content}</article>{beside}</body></html>".encode()


def outcome(body, content_type="text/html"):
    try:
        read_article(body, content_type, "utf-8")
    except NoArticle as refusal:
        return refusal.outcome
    return "article"


def test_real_pages_are_extracted_with_f1_of_095(test_data, monkeypatch):
    monkeypatch.syspath_prepend(ROOT)
    from benchmarks.bench_articles import article_or_empty, saved_pages, shingle_f1

    pages, references = zip(*saved_pages(test_data), strict=True)
    articles = [article_or_empty(body) for body in pages]
    assert shingle_f1([article.text for article in articles], references) >= 0.95
    assert sum(article.published is not None for article in articles) >= 0.8 * len(pages)


@pytest.mark.parametrize(
    "body",
    [
        page(paragraphs(3)),
        page(paragraphs(6), beside=f'<div class="cookie-banner"><p>{COOKIES}</p></div>'),
        page(paragraphs(6), beside="<aside>Subscribe for unlimited access. Already a subscriber? Log in.</aside>"),
        page(paragraphs(6) + '<video src="berth.mp4"></video>', linked() + linked("VideoObject")),
        page(paragraphs(6), linked(isAccessibleForFree=False)),
        page(paragraphs(6), linked(), title="Page not found: why links rot"),
    ],
    ids=["brief", "cookie banner", "subscribe box", "embedded video", "paid but whole", "about errors"],
)  # fmt: skip
def test_whole_article_passes(body):
    assert read_article(body, "text/html", None).text.startswith(prose(1)[0])


@pytest.mark.parametrize(
    "wall",
    [
        "Subscribe to continue reading.",
        "You’ve reached your limit of free articles.",
        "Dieser Artikel ist nur für Abonnenten.",
        "La suite est réservée aux abonnés.",
        "Suscríbete para seguir leyendo.",
        "Conteúdo exclusivo para assinantes.",
        "Articolo riservato agli abbonati.",
        "Материал доступен только подписчикам.",
        "この記事は有料会員限定です。",
        "订阅后继续阅读",
    ],
)
def test_teaser_above_a_paywall_is_refused(wall):
    assert outcome(page(paragraphs(5), beside=f"<aside>{wall}</aside>")) == "paywall"
    assert outcome(page(f"{paragraphs(12)}<p>{wall}</p>")) == "paywall"


@pytest.mark.parametrize(
    ("expected", "body"),
    [
        ("paywall", page(paragraphs(3), linked(isAccessibleForFree="False"))),
        ("paywall", page(paragraphs(10), linked(isAccessibleForFree=False, wordCount=1500))),
        ("paywall", page(paragraphs(2) + "<p>The board also said that…</p>")),
        ("consent_wall", page(f"<p>{COOKIES}</p>" * 3)),
        ("consent_wall", page("<p>Wir und unsere 90 Partner verarbeiten Daten.</p>")),
        ("video", page(paragraphs(4), '<meta property="og:type" content="video.other">')),
        ("video", page(paragraphs(4), linked("VideoObject"))),
        ("video", page(paragraphs(2) + "<video></video>", linked())),
        ("no_article", page(paragraphs(1))),
        ("no_article", page(paragraphs(3), title="Just a moment...")),
        ("no_article", page(paragraphs(8), title="Page not found | Example Post")),
        ("no_article", page("<p>Please verify you are a human.</p>" + paragraphs(2))),
        ("no_article", page("<p>Sign in to your account.</p>" + paragraphs(2))),
        ("no_article", page("".join(f'</article><article><h2><a href="/{n}">Berth {n} opens</a></h2><p>{line}</p>' for n, line in enumerate(prose(25))))),
        ("no_article", b""),
        ("not_html", b"%PDF-1.7 <</Type/Catalog>>"),
        ("not_html", b"\x89PNG\r\n\x1a\n\0\0<"),
        ("too_large", page("x" * 5_000_000)),
        ("too_large", page("<p " + " ".join(f"a{n}" for n in range(100_000)) + ">")),
        ("too_large", page("<br>" * 20_000)),
        ("too_large", page("<div>" * 5_000 + paragraphs(9))),
    ],
    ids=lambda value: value if isinstance(value, str) else "page",
)  # fmt: skip
def test_page_without_an_article_says_why(expected, body):
    assert outcome(body) == expected


def test_declared_type_decides_before_the_body():
    assert outcome(page(paragraphs(9)), "application/pdf") == "not_html"
    assert outcome(page(paragraphs(9)), "video/mp4") == "video"
    assert outcome(page(paragraphs(9)), "Text/HTML; charset=utf-8") == "article"


def test_declared_charset_is_used():
    body = page(paragraphs(5)).replace(b"Examplemouth", "Пример".encode("cp1251"))
    assert "Пример" in read_article(body, None, "windows-1251").text


@pytest.mark.parametrize(
    ("markup", "published"),
    [
        (linked(datePublished="2026-03-09T16:05:00+02:00"), "2026-03-09T14:05:00Z"),
        (linked(datePublished="2026-03-09") + '<meta property="article:published_time" content="2026-03-09T14:05:00Z">', "2026-03-09T14:05:00Z"),
        ('<time datetime="2026-03-09">Monday</time>', "2026-03-09T00:00:00Z"),
        ('<time datetime="2026-03-09"></time><time datetime="2025-01-01"></time>', None),
        (linked(datePublished="1970-01-01T00:00:00Z"), None),
        ('<meta name="date" content="2026"><footer>© 2026 Example Post</footer>', None),
    ],
)  # fmt: skip
def test_date_is_what_the_page_states(markup, published):
    assert read_article(page(markup + paragraphs(6)), None, None).published == published


def test_no_page_text_stays_in_logs_or_caches(caplog):
    from trafilatura import utils

    caplog.set_level(logging.DEBUG)
    outcome(page(paragraphs(9) + "<ul><li>Examplemouth</li></ul><odd>Examplemouth</odd>"))
    assert not caplog.records
    assert utils.trim.cache_info().currsize == utils.line_processing.cache_info().currsize == 0


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.lists(st.binary(max_size=8) | st.sampled_from([b"<p>", b"<table><td>", b"</html>", b"<!--", b"<?x?>", b"&#1;", b"<a:b>", b"<li>", paragraphs(3).encode(), linked(wordCount=[]).encode()])))  # fmt: skip
def test_any_bytes_give_an_article_or_an_outcome(parts):
    with suppress(NoArticle):
        assert read_article(b"".join(parts), None, None).text


@pytest.mark.parametrize(
    "ending",
    [" and […]", "...", "\nRead more", " Continue reading →", "\nWeiterlesen", "\n続きを読む", " […]\nThe post Berths appeared first on Example Post."],
)  # fmt: skip
def test_feed_text_that_breaks_off_is_a_teaser(ending):
    assert not is_whole_article("\n".join(prose(9)) + ending)


def test_feed_text_is_whole_when_long_enough():
    assert not is_whole_article("\n".join(prose(3)))
    assert is_whole_article("\n".join(prose(9)) + " Children there now read more.")
    assert is_whole_article("港の新しい岸壁が月曜日に開業した。" * 40)


def test_sample_articles_are_whole():
    feed = parse_feed((ROOT / "sample/feeds/voltwright_energy.xml").read_bytes())
    assert {is_whole_article(entry.text) for entry in feed.entries} == {True}


@pytest.mark.slow
def test_judging_feed_text_does_not_import_the_extractor():
    code = "import sys, newsdesk.ingest.articles as a; a.is_whole_article('x'); assert 'trafilatura' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], check=True)
