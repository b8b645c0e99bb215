"""Apprise's real services, against loopback servers that enforce the services' limits."""

import asyncio
import html
import io
import json
import logging
import re
import socket
import time
from urllib.parse import urlsplit

import pytest
from aiosmtpd.controller import Controller
from requests.adapters import HTTPAdapter
from servers import HOST, free_port

from newsdesk.errors import NewsdeskError
from newsdesk.files import fingerprint
from newsdesk.render import sending
from newsdesk.render.delivery import deliver
from newsdesk.render.recipients import recipients_of
from support import Reply

URLS = {
    "slack": "slack://T1/B2/c3",
    "slack blocks": "slack://T1/B2/c3?blocks=yes",
    "teams": "workflow://teams.example/flow/signature",
    "google": "gchat://space/key/token",
    "telegram": "tgram://123456789:token/-100",
    "discord": f"discord://{'1' * 18}/{'a' * 64}",
}
LINK = "https://a.example/a_b_c-(d)~e?x=1&copy=2#f"


class Chat:
    """Keeps what a reader would see. `allowance` messages are taken before each 429."""

    def __init__(self):
        self.shown, self.pauses, self.allowance, self.left = [], [], 1000, 1000

    def pause(self, seconds):
        self.pauses.append(seconds)
        self.left = self.allowance

    def __call__(self, request):
        if not self.left:
            body = b'{"ok": false, "parameters": {"retry_after": 41}}'
            return Reply(body if "chat_id" in json.loads(request.body) else b"{}", 429)
        self.left -= 1
        match json.loads(request.body):
            case {"attachments": [{"text": text}]}:
                text, fits = html.unescape(text[:8000]), True
            case {"attachments": [{"blocks": [_, {"text": {"text": text}}, *_]}]}:
                text, fits = html.unescape(text), len(text) <= 3000
            case {"attachments": [{"content": {"body": [*_, {"text": text}]}}]}:
                fits = len(request.body) <= 28_000
            case {"chat_id": _, "text": text, "parse_mode": "HTML"}:
                tags = set(re.findall(r"</?([^>]*)>?", text))
                text = html.unescape(re.sub("</?b>", "", text))
                fits = tags <= {"b"} and len(text.encode("utf-16-le")) <= 2 * 4096
            case {"content": text}:
                fits = len(text) <= 2000
            case {"text": text}:
                fits = len(text) <= 4096
        if fits:
            self.shown.append(text)
        return Reply(b"ok", 200 if fits else 400)


@pytest.fixture
def chat(web, monkeypatch):
    chat, send = Chat(), HTTPAdapter.send
    url = web.publish("/chat", chat)

    def on_loopback(adapter, request, **options):
        request.url = url
        return send(adapter, request, **options | {"proxies": {}})

    monkeypatch.setattr(HTTPAdapter, "send", on_loopback)
    monkeypatch.setattr("apprise.URLBase.throttle", lambda *_, **__: None)
    monkeypatch.setattr(sending, "sleep", chat.pause)
    return chat


def parts(url, stories, warnings=None):
    warn = pytest.fail if warnings is None else warnings.append
    return deliver(url, lambda _: True, "Ports", stories, lambda _, some: "\n\n".join(some), warn)


def taken(url, stories, warnings=None):
    return [story for part, _ in parts(url, stories, warnings) for story in part]


def hook(web, reply, parameters=""):
    return web.publish("/hook", reply).replace("http", "json") + parameters


@pytest.mark.parametrize("service", URLS)
@pytest.mark.parametrize("words", ["R&D's 1 < 2 ", "Порт 港 🚢 "])
def test_long_digest_arrives_whole_with_its_links(chat, service, words):
    stories = [f"Story{n}: {words * 20}end\n{LINK}{n}x" for n in range(120)]
    assert taken(URLS[service], stories) == stories
    shown = "\n".join(chat.shown).replace("\u00a0", " ")
    assert all(shown.count(line) == 1 for story in stories for line in story.split("\n"))
    assert "\\" not in shown


@pytest.mark.parametrize("service", URLS)
def test_story_longer_than_a_message_is_not_cut(chat, service):
    words = [f"w{n}&x" for n in range(4000)] + [LINK]
    taken(URLS[service], [" ".join(words)])
    assert re.findall(r"w\d+&x|https\S+#f", " ".join(chat.shown)) == words


@pytest.mark.parametrize("service", URLS)
@pytest.mark.parametrize("parameter", ["", "format=markdown"])
def test_headline_calls_nobody_and_disguises_no_link(chat, service, parameter):
    tricks = ["<!channel>", "<users/all>", "<at>ann</at>", "@everyone", "<@123456789>", "@ann"]
    tricks += ["[bank](http://b.example)", "<http://b.example|bank>"]
    url = URLS[service] + "?&"["?" in URLS[service]] + parameter
    taken(url, [" ".join(tricks) + "\nhttps://a.example/<users/all>"])
    [shown] = chat.shown
    assert [trick for trick in tricks if trick in shown] == []
    assert " ".join(tricks) in shown.replace("\u200b", "").replace("\u00a0", " ")


@pytest.mark.parametrize(("service", "pause"), [("telegram", 41), ("slack", 2), ("google", 2)])
def test_rate_limit_is_waited_out(chat, service, pause):
    chat.allowance = chat.left = 20
    stories = [f"Story{n}: " + "words " * 500 for n in range(45)]
    assert taken(URLS[service], stories) == stories
    assert re.findall(r"Story(\d+)", "".join(chat.shown)) == [str(n) for n in range(45)]
    assert set(chat.pauses) == {pause}


def test_rate_limit_that_never_ends_is_a_refusal(chat):
    chat.allowance = chat.left = 0
    with pytest.raises(NewsdeskError, match="answered 429"):
        taken(URLS["teams"], ["Strike"])


@pytest.mark.parametrize("seconds", [0, 0.6], ids=["hangs up", "is silent"])
def test_unanswered_message_counts_as_sent_and_the_rest_waits(web, seconds):
    url, warnings = hook(web, lambda _: time.sleep(seconds), "?rto=0.3&retry=2"), []
    stories = ["first " * 4000, "second " * 4000]
    delivery = parts(url, stories, warnings)
    assert next(delivery) == (stories[:1], [])
    with pytest.raises(NewsdeskError, match="the rest of the digest waits"):
        next(delivery)
    assert len(web.requests) == len(warnings) == 1


def test_message_that_never_went_out_is_a_refusal(web):
    web.publish("/api/v1/login", lambda _: time.sleep(0.6))
    with socket.create_server((HOST, 0)) as mute:
        port = mute.getsockname()[1]
        for url in (
            f"json://{HOST}:{free_port()}/?optional=yes",
            f"jsons://{HOST}:{port}/?cto=0.3&rto=0.3",
            f"mailto://{HOST}:{port}?from=a@a.example&cto=0.3",
            f"rocket://ann:secret@{urlsplit(web.url).netloc}/#news?rto=0.3",
        ):
            with pytest.raises(NewsdeskError, match="could not be reached"):
                taken(url, ["Harbour strike"])


@pytest.mark.parametrize("slow_step", ["RCPT", "DATA"])
def test_slow_mail_counts_as_sent_only_once_the_server_has_it(slow_step):
    async def slowly(*_):
        await asyncio.sleep(2)
        return "250 OK"

    handler = type("Handler", (), {f"handle_{slow_step}": slowly})()
    server, warnings = Controller(handler, hostname=HOST, port=free_port()), []
    url = f"mailto://{HOST}:{server.port}?from=a@a.example&to=b@a.example&rto=0.5"
    server.start()
    try:
        if slow_step == "DATA":
            assert taken(url, ["Strike"], warnings) == ["Strike"]
            assert "did not answer" in warnings[0]
        else:
            with pytest.raises(NewsdeskError, match="could not be reached"):
                taken(url, ["Strike"])
    finally:
        server.stop()


def test_url_reaches_no_log(web, monkeypatch):
    log = io.StringIO()
    monkeypatch.setattr(logging.root, "handlers", [logging.StreamHandler(log)])
    taken(hook(web, Reply()), ["Strike"])
    assert log.getvalue() == ""


@pytest.mark.parametrize(
    ("url", "name", "addressees"),
    [
        ("slack://T1/B2/c3/#b/a", "channels", ["#b", "a"]),
        ("slack://T1/B2/c3", "channels", [None]),
        ("tgram://123456789:token/-100/22:3", "targets", [(-100, None), (22, 3)]),
        ("ntfy://h.example/b/a?mode=private", "topics", ["b", "a"]),
        ("ntfy://b/a?mode=cloud", "topics", ["b", "a"]),
        ("matrixs://u:p@h.example/#a/#b", "rooms", ["#a", "#b"]),
        (
            "mailto://h.example?from=a@h.example&cc=Zoe Li <z@h.example>,a@h.example",
            "targets",
            [(False, "a@h.example"), ("Zoe Li", "z@h.example")],
        ),
    ],
)
def test_recipients_keep_the_keys_that_databases_hold(url, name, addressees):
    assert {r.key for r in recipients_of(url)} == {fingerprint(name, a) for a in addressees}
