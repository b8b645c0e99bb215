import asyncio
import gzip
import time

import pytest

from newsdesk.ingest import http
from support import Reply, Web


@pytest.fixture(autouse=True)
def short_pauses(monkeypatch):
    monkeypatch.setattr(http, "RETRY_PAUSES", (0, 0))


def get(*urls, named=("127.0.0.1",)):
    async def fetch():
        async with http.Fetcher(named, {}) as fetcher:
            return await asyncio.gather(*map(fetcher.get, urls))

    return asyncio.run(fetch())


def redirect(to, status=302):
    return Reply(status=status, headers={"Location": to})


def test_passing_failure_is_retried_a_bounded_number_of_times(web):
    with pytest.raises(http.FetchError, match="503 Service Unavailable"):
        get(web.publish("/", Reply(status=503)))
    assert len(web.requests) == 3
    assert web.requests[0].headers["User-Agent"].startswith("newsdesk/")


def test_few_requests_to_one_host_run_at_once():
    with Web(delay=0.2) as web:
        get(*(web.publish(f"/{n}", b"x") for n in range(8)))
    times = sorted(request.time for request in web.requests)
    assert times[http.CONNECTIONS_PER_HOST] - times[0] >= 0.2


def test_compressed_body_is_capped(web):
    body = gzip.compress(bytes(http.MAX_BYTES + 1), 1)
    with pytest.raises(http.FetchError, match="larger than 32 MB"):
        get(web.publish("/", Reply(body, headers={"Content-Encoding": "gzip"})))


def test_endless_trickle_is_cut_off(web, monkeypatch):
    def trickle(request):
        request.wfile.write(b"HTTP/1.0 200 OK\r\n\r\n")
        for _ in range(100):
            request.wfile.write(b" ")
            time.sleep(0.05)

    monkeypatch.setattr(http, "MAX_SECONDS", 0.3)
    with pytest.raises(http.FetchError, match="took too long"):
        get(web.publish("/", trickle))
    assert len(web.requests) == 1


def test_redirect_loop_is_refused(web):
    with pytest.raises(http.FetchError, match="more than 8 times"):
        get(web.publish("/", redirect("/")))


def test_redirect_to_a_file_is_refused(web, tmp_path):
    with pytest.raises(http.FetchError, match="not an http"):
        get(web.publish("/", redirect(tmp_path.as_uri())))


def test_redirect_reaches_a_private_address_only_if_it_is_named(web):
    web.publish("/inner", b"inner")
    by_name = web.publish("/a", redirect(web.url.replace("127.0.0.1", "localhost") + "/inner"))
    with Web("127.0.0.2") as other:
        by_number = web.publish("/b", redirect(other.publish("/inner", b"inner")))
        for url in (by_name, by_number):
            with pytest.raises(http.FetchError, match="private address"):
                get(url)
        assert "/inner" not in web.paths() + other.paths()
        assert get(by_number, named=["127.0.0.1", "127.0.0.2"])[0].body == b"inner"


def test_only_permanent_redirects_count_as_a_move(web):
    web.publish("/b", redirect("/c"))
    web.publish("/c", b"feed")
    [reply] = get(web.publish("/a", redirect("/b", 301)))
    assert reply.moved_to == f"{web.url}/b"


def test_proxy_variables_are_followed(web, monkeypatch):
    with Web("127.0.0.2") as proxy:
        proxy.publish(f"{web.url}/feed", b"through the proxy")
        monkeypatch.setenv("http_proxy", proxy.url)
        monkeypatch.setenv("no_proxy", "")
        assert get(f"{web.url}/feed")[0].body == b"through the proxy"


@pytest.mark.parametrize(
    ("header", "until"),
    [
        ("120", "2026-01-01T00:02:00Z"),
        ("Thu, 01 Jan 2026 03:00:00 GMT", "2026-01-01T03:00:00Z"),
        ("9" * 400, "2026-01-08T00:00:00Z"),
        ("soon", None),
    ],
)
def test_retry_after_takes_seconds_or_a_date(header, until):
    assert http.retry_time(header, "2026-01-01T00:00:00Z") == until


def test_netrc_is_not_offered_to_sites_behind_a_proxy(web, monkeypatch, tmp_path):
    (tmp_path / "netrc").write_text("default login anonymous password private")
    monkeypatch.setenv("NETRC", str(tmp_path / "netrc"))
    with Web("127.0.0.2") as proxy:
        proxy.publish(f"{web.url}/feed", b"feed")
        monkeypatch.setenv("http_proxy", proxy.url.replace("//", "//me:word@"))
        monkeypatch.setenv("no_proxy", "")
        get(f"{web.url}/feed")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        get(web.publish("/direct", b"feed"))
    [proxied], [direct] = proxy.requests, web.requests
    assert "Proxy-Authorization" in proxied.headers
    assert "Proxy-Authorization" not in direct.headers
    assert "Authorization" not in [*proxied.headers, *direct.headers]


@pytest.mark.parametrize(
    ("start", "location", "kept"),
    [
        ("https", "https://a.example/new", True),
        ("http", "https://a.example/new", True),
        ("https", "http://a.example/new", False),
        ("https", "https://a.example:8443/new", False),
        ("https", "//b.example/new", False),
    ],
)
def test_credentials_follow_a_redirect_only_on_their_own_site(start, location, kept):
    reply = http.Reply(f"{start}://me:word@a.example/old", 301, {"Location": location}, None, b"")
    assert ("me:word@" in http.redirect_target(reply)) == kept


@pytest.mark.parametrize(("status", "gone"), [(301, True), (302, False)])
def test_410_behind_a_temporary_redirect_does_not_end_the_feed(web, status, gone):
    web.publish("/closed", Reply(status=410))
    with pytest.raises(http.FetchError, match="410") as failure:
        get(web.publish("/", redirect("/closed", status)))
    assert (failure.value.status == 410) == gone


def outcomes(urls):
    async def fetch():
        async with http.Fetcher({"127.0.0.1"}, {}) as fetcher:
            return await asyncio.gather(*map(fetcher.get, urls), return_exceptions=True)

    return asyncio.run(fetch())


def test_many_feeds_on_a_silent_host_cost_little_more_than_one(web, monkeypatch):
    monkeypatch.setattr(http, "MAX_SILENCE_SECONDS", 1)
    monkeypatch.setattr(http, "PROBE_SECONDS", 0.05)
    start = time.monotonic()
    errors = outcomes([web.publish("/", lambda _: time.sleep(5))] * 400)
    assert {str(error) for error in errors} == {"127.0.0.1 took too long to answer."}
    assert time.monotonic() - start < 8
    assert len(web.requests) < 40


def test_hanging_feeds_do_not_cost_the_good_ones_of_their_host(web, monkeypatch):
    monkeypatch.setattr(http, "MAX_SILENCE_SECONDS", 1)
    hanging, good = web.publish("/a", lambda _: time.sleep(5)), web.publish("/b", b"news")
    assert [reply.body for reply in outcomes([hanging] * 8 + [good] * 9)[8:]] == [b"news"] * 9
