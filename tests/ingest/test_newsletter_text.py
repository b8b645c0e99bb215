import time
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st
from mail_server import newsletter

from newsdesk.config.mailboxes import is_mailbox_template, mailbox_at, without_password
from newsdesk.ingest.messages.containers import RawMessage
from newsdesk.ingest.newsletters.entries import read_newsletter
from newsdesk.ingest.newsletters.lines import html_lines, text_lines
from newsdesk.ingest.newsletters.trimmings import own_text

NEWS = "The harbour board has approved a second tidal turbine for the northern channel."
WEB = "https://tide.example/issues/12"
LEAVE = "https://click.example/c/PRIVATE"


def read(html=None, plain=None, **headers):
    return read_newsletter(RawMessage("UID 1", newsletter("Tides", html, plain, **headers)))[0]


LAYOUTS = {
    "tables": f"""<html><head><title>Tides</title></head><body>
        <span style="max-height: 0px; overflow: hidden">Teaser&zwnj;&nbsp;&#847;</span>
        <table><tr><td id="templatePreheader"><a href="{WEB}?e=PRIVATE&utm_source=x">View this email in your browser</a></td></tr>
        <tr><td style="font-size:0px"><div style="font-size:14px">{NEWS}</div></td></tr>
        <tr><td>Copyright © 2024 Tide, All rights reserved.<br>You are receiving this email because you opted in.<br>
        Our mailing address is:<br>1 Quay Street<br>Want to change how you receive these emails?<br>
        You can <a href="{LEAVE}">update your preferences</a> or <a href="{LEAVE}">unsubscribe from this list</a>.</td></tr></table>""",
    "click here": f"""<p class="preheader">Teaser</p><p>Trouble viewing this email? <a href="{WEB}">Click here</a>.</p>
        <p>{NEWS}</p><p>To unsubscribe, click <a href="{LEAVE}">here</a>.</p><p>Tide Ltd, 1 Quay Street</p>""",
    "both at the top": f"""<p><a href="{LEAVE}">Unsubscribe</a> | <a href="{WEB}">View online</a></p><p>{NEWS}</p>""",
    "named footer": f"""<h1><a href="{WEB}?token=PRIVATE&r=PRIVATE"></a></h1><a href="{WEB}"><div>Read in browser</div></a><p>{NEWS}</p>
        <div class="footer"><p>Tide Ltd, 1 Quay Street</p><a href="{LEAVE}"><p>Unsubscribe</p></a></div>""",
    "German": f"""<p><a href="{WEB}">Im Browser ansehen</a></p><p>{NEWS}</p><p>Impressum | Datenschutz</p>
        <p><a href="{LEAVE}">Newsletter abbestellen</a></p>""",
}  # fmt: skip


@pytest.mark.parametrize("layout", LAYOUTS)
def test_only_the_news_and_the_web_version_are_kept(layout):
    entry = read(LAYOUTS[layout])
    assert (entry.text, entry.link, entry.publisher) == (NEWS, WEB, "Tide Weekly")


def test_plain_text_is_trimmed_too():
    wrapped = NEWS.replace(" northern", "\nnorthern")
    entry = read(
        plain=f"View this post on the web at\n{WEB}\n\n{wrapped}\n\n-----\nUnsubscribe:\n<{LEAVE}>\nTide Ltd"
    )
    assert (entry.text, entry.link) == (NEWS, WEB)


@pytest.mark.parametrize(
    "line",
    [
        "Regulators fined the firm for making it hard to unsubscribe from its service.",
        'The paper <a href="https://a.example/1">closed its web version</a> after twenty years of losses in the region.',
        'Voters may <a href="https://a.example/opt-out-law">opt out</a> of the register from next year, the minister said.',
        'Read <a href="https://a.example/1">the report</a> online.',
    ],
)
def test_news_that_uses_a_footers_words_stays(line):
    entry = read(
        f'<p>{NEWS}</p><p>© Reuters</p><p>{line}</p><p>{NEWS}</p><a href="{LEAVE}">Unsubscribe</a>'
    )
    assert (len(entry.text.splitlines()), entry.link) == (4, None)


@pytest.mark.parametrize(
    ("url", "link"),
    [
        ("https://a.example/?u=1&id=2&e=PRIVATE", "https://a.example/?u=1&id=2"),
        (f"{WEB}?who=ada%40example.org", WEB),
        ("https://a.example/view/ada@example.org/12", None),
        ("https://a.example/view?token=PRIVATE", None),
        ("https://a.example/unsubscribe/PRIVATE", None),
        (LEAVE, None),
        ("javascript:alert(1)", None),
    ],
)
def test_the_link_is_never_the_readers_own(url, link):
    html = f'<p><a href="{url}">View in browser</a></p><p>{NEWS}</p>'
    assert read(html, List_Unsubscribe=f"<{LEAVE}>").link == link


def test_a_header_or_the_heading_may_name_the_web_version():
    assert read(f"<p>{NEWS}</p>", List_Post=f"<{WEB}>").link == WEB
    assert read(f"<p>{NEWS}</p>", List_Post="<mailto:list@a.example>").link is None
    assert read(f'<h1><a href="{WEB}">Tides</a></h1><p>{NEWS}</p>').link == WEB


PIECES = ["<p>", "</p>", f'<a href="{LEAVE}">', "</a>", f" {LEAVE} ", "Unsubscribe", "\n", NEWS]
PIECES += ["<footer>", "<html class=footer>", "&#xfdd0;9&#xfdd1;", "&#1;", "<", "View online"]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3)).map("".join))
def test_no_address_survives_in_any_text(body):
    for lines in (html_lines(body), text_lines(body)):
        assert LEAVE not in own_text(lines, set())


@given(st.text(min_size=1))
def test_a_password_may_hold_anything(password):
    template = "imaps://ada@example.org:${P}@mail.example.org/A/B"
    spelt_out = template.replace("${P}", quote(password, safe=""))
    for mailbox in (mailbox_at(template, {"P": password}), mailbox_at("${U}", {"U": spelt_out})):
        assert (mailbox.user, mailbox.password) == ("ada@example.org", password)
        assert (mailbox.host, mailbox.port, mailbox.folder) == ("mail.example.org", 993, "A/B")
    assert without_password(spelt_out) == without_password(template)


@pytest.mark.parametrize(
    "address",
    ["imap://a:b@host/F", "imaps://a:b@host", "imaps://host/F", "imaps://a:p@ss/x@host/F"],
)
def test_an_unsafe_or_unclear_address_is_refused(address):
    assert not is_mailbox_template(address)


@pytest.mark.parametrize(
    "piece", ["<footer></footer>", "www.", "<a href=x>", "<div>", "view this "]
)
def test_a_body_of_endless_repeats_is_read_quickly(piece):
    body, start = piece * (500_000 // len(piece)), time.process_time()
    for lines in (html_lines(body), text_lines(body)):
        own_text(lines, set())
    assert time.process_time() - start < 5
