import gzip
import json
import random
from urllib.parse import urljoin, urlsplit

import pytest

from newsdesk.errors import SourceError
from newsdesk.ingest.listings import parse_listing
from support import Reply

URL = "https://bank.example/press/"
TITLES = [
    "Policy rate stays at 3.25 per cent",
    "Quarterly survey of lenders is published",
    "New banknotes enter circulation in March",
    "Governor to speak on payments & fraud",
]
TEASER = "The committee met on two days and weighed the outlook for prices, wages and credit."
MENU = "".join(
    f'<li><a href="/topic/{n}">All about the bank, part number {n}</a>' for n in range(30)
)
LAYOUTS = {
    "list": '<ul>|<li><span>{date}</span> <a href="{link}">{title}</a> <a href="{link}.pdf">PDF</a></li>|</ul>',
    "table": '<table>|<tr><td>{date}<td><a href="{link}">{title}</a><td><a href="{link}.pdf">Annex, 2 MB</a>|</table>',
    "terms": '<dl>|<dt>{date}</dt><dd><a href="{link}">{title}</a></dd>|</dl>',
    "cards": '<div>|<a href="{link}"><span>News</span><h3>{title}</h3><p>{teaser}</p><i>{date}</i></a>|</div>',
    "plain cards": '<div>|<a href="{link}"><div>{date}</div><div>{title}</div><p>{teaser}</p></a>|</div>',
    "buttons": '<div>|<div><h3>{title}</h3><p>{date}</p><a href="{link}">Weiterlesen</a></div>|</div>',
    "flat": '<div>|<h3><a href="{link}">{title}</a></h3><p>{date}</p><p>{teaser}</p>|</div>',
    "lines": '<p>|{date} <a href="{link}">{title}</a><br>|</p>',
    "days": '<div>|<h4>{date}</h4><ul><li><a href="{link}">{title}</a></li></ul>|</div>',
    "prefixed": '<ul>|<li><a href="{link}">{date} - {title}</a></li>|</ul>',
    "led in": '<div>|<p>{date} Press release <a href="{link}">{title}</a></p>|</div>',
    "footed": '<div>|<article><h2>{title}</h2><footer>{date} <a href="{link}">Read more</a></footer></article>|</div>',
    "counted": '<div class="content-sidebar-wrap">|<h2><a href="{link}">{title} <span>{date}</span> <span>3 comments</span></a></h2>|</div>',
    "sized": '<div>|<div><a href="{link}">{title}</a> <a href="/get{link}">Text of {link} (9 kB)</a><p>{date}</div>|</div>',
    "labelled": '<div>|<div><p><a href="/kind/{title}">Notice</a></p><p><a href="{link}">{title}</a></p>{date}</div>|</div>',
}  # fmt: skip


def page(layout="list", date="{} March 2026", titles=TITLES, frame=None):
    start, row, end = LAYOUTS[layout].split("|")
    rows = "".join(
        row.format(date=date.format(20 - n), link=f"/press/{n}", title=title, teaser=TEASER)
        for n, title in enumerate(titles)
    )
    frame = frame or f"<nav><ul>{MENU}</ul></nav><main>@</main><footer><ul>{MENU}</ul></footer>"
    body = frame.replace("@", f'{start}{rows}{end}<div><a href="?page=2">Older</a></div>')
    return f"<html><title>Press</title><body>{body}</body></html>".encode()


def entries(body, selector=None):
    return parse_listing(body, URL, "utf-8", selector).entries


@pytest.mark.parametrize("layout", LAYOUTS)
def test_title_link_and_date_of_each_item(layout):
    assert [(e.title, e.link, e.published) for e in entries(page(layout))] == [
        (title, f"{URL}{n}", f"2026-03-{20 - n}T00:00:00Z") for n, title in enumerate(TITLES)
    ]


@pytest.mark.parametrize("seed", range(40))
def test_furniture_and_wrappers_never_change_the_list(seed):
    rng = random.Random(seed)
    parts = ["@"] + [
        f"<{tag}><ul>{MENU}</ul></{tag.split()[0]}>"
        for tag in rng.sample(["nav", "footer", "aside", "div class=menu", "div id=sidebar"], 3)
    ]
    rng.shuffle(parts)
    depth = rng.randrange(5)
    frame = "<div class='has-sidebar'>" * depth + "".join(parts) + "</div>" * depth
    titles = [f"{rng.choice(TITLES)} ({n})" for n in range(rng.randint(3, 18))]
    found = entries(page(rng.choice(list(LAYOUTS)), titles=titles, frame=frame))
    assert [entry.title for entry in found] == titles


@pytest.mark.parametrize("seed", range(40))
def test_damaged_page_gives_web_links_or_a_clear_error(seed):
    rng = random.Random(seed)
    body = bytearray(page(rng.choice(list(LAYOUTS)), frame="@"))
    for _ in range(12):
        at = rng.randrange(len(body))
        body[at : at + rng.randrange(20)] = rng.choice([b"<", b'"', b"\xff", b"</a>", b"//[", b""])
    try:
        assert all(e.title and e.link.startswith("http") for e in entries(bytes(body)))
    except SourceError as error:
        assert str(error).endswith(".")


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize(
    "age", ["{} hours ago", "{}m ago", "{}h", "Yesterday", "vor {} Stunden", "{}分钟前"]
)
def test_an_age_is_no_date_and_changes_nothing(layout, age):
    found = entries(page(layout, age))
    assert [(e.title, e.published) for e in found] == [(title, None) for title in TITLES]
    assert entries(page(layout, age.replace("{}", "5"))) == found


def test_headline_that_is_little_more_than_a_date_stays():
    titles = [f"Minutes, {day} January 2026" for day in (5, 12, 19)]
    found = entries(page(titles=titles))
    assert [entry.title for entry in found] == titles
    assert found[0].published == "2026-03-20T00:00:00Z"


def test_items_may_share_a_title():
    found = entries(page(titles=["Rate decision"] * 3))
    assert [(e.title, e.published[8:10]) for e in found] == [
        ("Rate decision", day) for day in ("20", "19", "18")
    ]


def test_age_within_a_headline_stays():
    titles = [f"What the bank said {n} years ago" for n in (10, 20, 30)]
    assert [entry.title for entry in entries(page(titles=titles))] == titles


@pytest.mark.parametrize("date", ["{}/03/2026", "3/{}/26", "{}.03.2026", "{}. März 2026"])
def test_dates_as_sites_write_them(date):
    assert entries(page(date=date))[0].published == "2026-03-20T00:00:00Z"


def test_date_that_could_be_either_is_not_guessed():
    first = entries(page(date="04/03/2026"))[0]
    assert first.published is None
    assert "day-first" in first.doubts[0]


@pytest.mark.parametrize("selector", ["footer a", "footer li"])
def test_selector_overrules_the_guess(selector):
    assert len(entries(page(), selector)) == 30


@pytest.mark.parametrize(
    ("body", "selector", "cause"),
    [
        (page(frame=f"<div class=menu>{MENU}</div><p>Welcome"), None, "redesign"),
        (
            page(frame=f"<nav>{MENU}</nav><div id=app></div><script src=a></script>"),
            None,
            "scripts",
        ),
        (page(), "h5 a", '"links: h5 a" finds no article'),
        (page(), "svg|a", "finds no article"),
        (b"%PDF-1.7", None, "not that of a web page"),
        (b"<rss><channel></channel></rss>", None, 'under "url:"'),
    ],
)
def test_page_without_a_list_says_why(body, selector, cause):
    with pytest.raises(SourceError, match=cause):
        entries(body, selector)


def test_real_pages(test_data):
    def places(links):
        return {urlsplit(link)[2:4] for link in links}

    right = 0
    with gzip.open(test_data / "listings/listings.jsonl.gz", "rt", encoding="utf-8") as file:
        for saved in map(json.loads, file):
            wanted = places(urljoin(URL, link.strip()) for link in saved["links"])
            found = places(entry.link for entry in entries(saved["html"].encode()))
            right += 2 * len(found & wanted) >= 0.85 * (len(found) + len(wanted))
    assert right >= 18


def test_followed_page_is_not_edited_by_time_and_fails_after_a_redesign(project, web):
    def load(body):
        web.publish("/press", body)
        project.load()

    web.publish("/robots.txt", b"User-agent: *\nDisallow: /private")
    moved = web.publish("/moved", Reply(status=302, headers={"Location": "/private"}))
    project.sources(
        {"name": "bank", "page": f"{web.url}/press"},
        {"name": "shut", "page": moved},
        web.feed("wire", b'<rss version="2.0"><channel></channel></rss>'),
    )
    load(page("cards", "{} minutes ago"))
    load(page("cards", "2 hours ago", [*TITLES, "Deputy governor is appointed for five years"]))
    assert project.rows("SELECT dated, timely FROM logs_documents") == [(0, 0)] * 4 + [(0, 1)]
    assert "robots.txt" in project.health()["shut"][1]
    assert "/private" not in web.paths()
    load(page(frame="<div id=app></div><script src=a.js></script>"))
    status, detail = project.health()["bank"]
    assert status == "failing"
    assert "needs scripts" in detail


def test_sample_has_a_press_page(sample):
    sql = "SELECT dated FROM dim_documents WHERE source = 'marrowgate_press'"
    assert sample.column(sql) == [1] * 4
