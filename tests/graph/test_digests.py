import email
import email.policy
import json
import socket
from collections import defaultdict
from datetime import time
from zoneinfo import ZoneInfo

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.handlers import Sink

from newsdesk.config.schedule import Schedule
from newsdesk.render.delivery import defused, deliver
from support import Reply, item, rss

STRIKE = "Harbour strike shuts Valparaiso container port"


@pytest.fixture
def mailbox():
    class Mailbox(Sink):
        def __init__(self):
            self.messages = []
            self.refused = set()
            self.received = defaultdict(str)

        async def handle_RCPT(self, _server, _session, envelope, address, _options):
            if address in self.refused:
                return "550 No such user"
            envelope.rcpt_tos.append(address)
            return "250 OK"

        async def handle_DATA(self, _server, _session, envelope):
            self.messages.append(
                email.message_from_bytes(envelope.content, policy=email.policy.default)
            )
            for address in envelope.rcpt_tos:
                self.received[address] += self.messages[-1].get_body(["html"]).get_content()
            return "250 OK"

    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    server = Controller(Mailbox(), hostname="127.0.0.1", port=port)
    server.start()
    server.handler.url = f"mailto://127.0.0.1:{port}?from=desk@a.example&to=analyst@a.example"
    yield server.handler
    server.stop()


def report(title, outlet, day="2020-01-10"):
    return item(title, link=f"https://{outlet}.example/{len(title)}", pubDate=day)


def hook(web, status=200):
    return web.publish("/hook-7c1e55", Reply(status=status)).replace("http", "json")


def posted(web):
    messages = [json.loads(r.body)["message"] for r in web.requests if r.command == "POST"]
    web.requests.clear()
    return messages


def test_first_digest_mails_the_last_day_as_html_once(project, web, mailbox):
    entries = [
        report(f"{STRIKE} <b>& more", "a"),
        report("Old harbour museum closes", "a", "2020-01-05"),
    ]
    project.sources(web.feed("wire", rss(*entries)))
    project.write(".env", f"MAIL={mailbox.url}")
    project.desks(ports={"match": "harbour", "deliver": ["${MAIL}"]})
    project.sayn()
    web.feed("wire", rss(*entries, report("Harbour pilots get a new boat", "a")))
    project.sayn()
    [message] = mailbox.messages
    body = message.get_body(["html"]).get_content()
    assert message["Subject"] == f"Ports: {STRIKE} <b>& more"
    assert 'href="https://a.example/' in body
    assert "&amp; more" in body
    assert "museum" not in body
    assert project.files_holding("analyst@a.example") == [".env"]


def test_story_is_sent_again_for_a_development_and_not_for_a_retelling(project, web):
    def run(outlets, *options, match="harbour", more=()):
        project.desks(ports={"match": match, "deliver": hook(web), "at": "every run"})
        project.sources(
            web.feed(
                "wire", rss(report("Comet seen", "z"), *(report(STRIKE, o) for o in outlets), *more)
            )
        )
        project.sayn(*options)
        return posted(web)

    project.edit("project.yaml", 'site_url: ""', "site_url: https://team.example/news")
    [first] = run("a")
    assert "https://team.example/news/desks/ports.html" in first
    assert run("ab") == run("abc", "-f") == run("abc", match="strike OR comet") == []
    turn = "Valparaiso container port reopens after harbour strike"
    [update] = run("abc", more=[report(turn, "d", "2020-01-10 09:00")])
    assert f"Update: {turn}" in update and STRIKE not in update
    assert "https://team.example/news/stories/" in update


def test_headline_that_is_edited_to_report_a_turn_is_sent_once(project, web):
    def run(title, *options):
        project.sources(web.feed("wire", rss(item(title, guid="live", pubDate="2020-01-10"))))
        project.sayn("-x", "wordcloud", *options)
        return posted(web)

    project.desks(ports={"match": "harbour", "deliver": hook(web), "at": "every run"})
    assert run("Harbour talks open") and not run("Harbour talks begin today")
    assert "collapse" in run("Harbour talks collapse")[0]
    assert not run("Harbour talks collapse", "-f")


def test_development_is_sent_once_as_a_subject_whoever_tells_or_stops_telling_it(project, web):
    def run(**titles):
        told.update(titles)
        entries = {
            o: item(
                t,
                guid=o,
                description="Fines. It concerns Acme.",
                link=f"https://{o}.example/1",
                pubDate="2020-01-10",
            )
            for o, t in told.items()
        }
        project.sources(*(web.feed(outlet, rss(entry)) for outlet, entry in entries.items()))
        project.sayn("-x", "wordcloud")
        return "".join(posted(web))

    told = {}
    project.desks(acme={"match": "Acme", "deliver": hook(web), "at": "every run"})
    assert "Also mentioned" in run(aa="Norland fines firms over store rules")
    assert "fines Acme" in run(bb="Norland fines Acme over store rules")
    assert "appeals" in run(cc="Acme appeals over Norland store rules")
    assert not run(aa="Acme appeals over store rules of Norland")
    del told["bb"], told["cc"]
    project.newsdesk("forget", "cc", "--yes")
    assert not run(dd="Acme appeals over Norland's store rules")


def test_long_digest_is_ranked_limited_and_never_clipped(project, web, mailbox):
    trivia = [
        item(
            f"Harbour w{n}a w{n}b w{n}c w{n}d",
            link=f"https://t.example/{n}/{'x' * 200}",
            pubDate="2020-01-11 00:30",
        )
        for n in range(400)
    ]
    ousted = [
        report(f"Harbour president ousted, {o} says", o, "2020-01-10 23:59")
        for o in ("aa", "bb", "cc")
    ]
    project.sources(
        web.feed("wire", rss(*trivia), title="The Wire"), web.feed("world", rss(*ousted))
    )
    project.desks(ports={"match": "kind:news harbour", "deliver": mailbox.url, "limit": 5})
    project.sayn("-x", "wordcloud")

    assert len(mailbox.messages) > 1
    assert all(len(message.as_bytes()) < 100_000 for message in mailbox.messages)
    assert mailbox.messages[0]["Subject"].startswith("Ports: Harbour president ousted")
    body = mailbox.received["analyst@a.example"]
    assert body.count("<h3") == 5 and "The Wire" in body and "kind:" not in body
    assert all(f"https://{outlet}.example/" in body for outlet in ("aa", "bb", "cc"))
    assert all(f"w{n}a " in body for n in range(400))


def test_digest_command_previews_and_tries_without_using_up_news(project, web):
    project.sources(web.feed("wire", rss(report(STRIKE, "a"))))
    project.desks(ports={"match": "harbour", "deliver": hook(web)})
    project.sayn("-x", "wordcloud", "digests")
    assert STRIKE in project.newsdesk("digest", "ports") and not posted(web)
    project.newsdesk("digest", "ports", "--send")
    assert STRIKE in posted(web)[0]
    project.sayn("-t", "digests")
    assert STRIKE in posted(web)[0]
    hook(web, 500)
    failed = project.command("newsdesk", "digest", "-p", "prod", "ports", "--send", status=1)
    assert "answered 500" in failed.stderr and "7c1e55" not in failed.output


def test_failed_delivery_is_visible_stops_nothing_and_is_tried_again(project, web):
    project.sources(web.feed("wire", rss(report(STRIKE, "a"))))
    project.desks(ports={"match": "harbour", "deliver": ["${UNSET_HOOK}", hook(web, 500)]})
    output = project.sayn() + project.newsdesk("status", status=None)
    assert "UNSET_HOOK is not set" in output
    assert "digest of ports was not sent, delivery 2: the JSON service answered 500" in output
    assert "7c1e55" not in output
    assert project.files_holding("7c1e55") == ["config/desks.yaml"]
    posted(web)
    project.desks(ports={"match": "harbour", "deliver": hook(web)})
    project.sayn()
    assert STRIKE in posted(web)[0]
    assert "not sent" not in project.newsdesk("status")


def test_long_digest_resumes_after_a_refusal_even_under_an_edited_url(project, web):
    titles = [f"Harbour{n} " + " ".join(f"w{n}x{i}" for i in range(1800)) for n in range(3)]
    entries = (item(t, link=f"https://a.example/{t[7]}", pubDate="2020-01-10") for t in titles)
    project.sources(web.feed("wire", rss(*entries)))
    replies = iter([Reply(), Reply(status=500)])
    url = web.publish("/old", lambda _: next(replies)).replace("http", "json")
    project.desks(ports={"match": "harbour0 OR harbour1 OR harbour2", "deliver": url})
    assert "answered 500" in project.sayn("-t", "+digests")
    taken, _ = posted(web)
    project.edit("config/desks.yaml", url, hook(web))
    project.sayn("-t", "digests")
    received = taken + "".join(posted(web))
    assert [received.count(title) for title in titles] == [1, 1, 1]


@pytest.mark.parametrize(
    "others", [",zoe@a.example,bob@a.example", "&cc=zoe@a.example&bcc=bob@a.example"]
)
def test_refused_recipient_catches_up_and_the_others_get_nothing_twice(
    project, web, mailbox, others
):
    titles = [STRIKE, "Harbour pilots get a new boat"]

    def run(stories, url=mailbox.url + others):
        project.sources(web.feed("wire", rss(*(report(t, "a") for t in titles[:stories]))))
        project.desks(ports={"match": "harbour", "deliver": url})
        project.sayn("-t", "+digests")
        texts = (mailbox.received[f"{name}@a.example"] for name in ("analyst", "zoe", "bob"))
        return [[text.count(title) for title in titles] for text in texts]

    mailbox.refused = {"zoe@a.example"}
    assert run(1) == run(2) == [[1, 0], [0, 0], [1, 0]]  # the second story is not due yet
    assert "not sent, delivery 1: for recipient 2," in project.newsdesk("status", status=None)
    assert project.files_holding("zoe@") == ["config/desks.yaml"]
    mailbox.refused = set()
    assert run(2, f"{mailbox.url}{others}&name=Desk") == [[1, 0], [1, 1], [1, 0]]
    assert "not sent" not in project.newsdesk("status", status=None)


def test_refused_chat_topic_stops_failing_once_it_is_taken_off_the_url(project, web):
    def reply(request):
        return Reply(b"{}", 403 if json.loads(request.body)["topic"] == "shut" else 200)

    url = web.publish("/", reply).replace("http", "ntfy")
    project.sources(web.feed("wire", rss(report(STRIKE, "a"))))
    project.desks(ports={"match": "harbour", "deliver": f"{url}shut/open?mode=private"})
    assert "delivery 1: for recipient 1, the ntfy service" in project.sayn("-t", "+digests")
    assert len(posted(web)) == 2
    project.desks(ports={"match": "harbour", "deliver": f"{url}open?mode=private"})
    project.sayn("-t", "digests")
    assert posted(web) == []
    assert "not sent" not in project.newsdesk("status", status=None)


def test_post_that_mentions_several_people_is_made_once(web):
    url = web.publish("/api/v1/statuses", Reply(b"{}")).replace("http://", "mastodon://token@")
    url = url.replace("api/v1/statuses", "@ann/@bob?visibility=public")
    assert list(deliver(url, lambda _: True, "Ports", [1], lambda *_: STRIKE)) == [([1], [])]
    assert web.paths() == ["/api/v1/statuses"]


def test_headline_calls_nobody_and_its_link_still_works():
    text = defused("@ALL @room @**all** [a](http://b.example)\nhttps://a.example/@everyone/1\n")
    assert text.count("\u200b") == 4
    assert text.endswith("\nhttps://a.example/%40everyone/1\n")


@pytest.mark.parametrize(
    ("last", "now", "due"),
    [
        (None, "2026-07-02T04:59:00Z", False),
        (None, "2026-07-02T05:00:00Z", True),
        ("2026-07-02T05:00:00Z", "2026-07-03T04:59:00Z", False),
        ("2026-07-02T04:00:00Z", "2026-07-03T04:00:00Z", True),
        ("2026-10-24T05:00:00Z", "2026-10-25T05:30:00Z", False),  # the clocks went back
    ],
)
def test_digest_is_due_in_the_first_run_after_the_local_hour(last, now, due):
    assert Schedule((time(7),), True).is_due(last, now, ZoneInfo("Europe/Paris")) == due


def test_run_reports_the_digest_and_advises_for_its_profile_and_an_unnamed_feed_shows_its_title(
    project, web
):
    project.sources(web.publish("/feed", rss("Harbour strike")), f"{web.url}/missing")
    project.desks(
        sea={"match": "harbour", "deliver": web.publish("/hook", b"").replace("http", "json")}
    )
    said = project.sayn("-x", "wordcloud")
    assert "Sent 1 digest." in said
    assert "`newsdesk status -p prod`" in said
    assert "Harbour strike (Test, undated)" in web.requests[-1].body.decode()
