import base64
import random
import string
import uuid

import pytest
from hypothesis import given
from hypothesis import strategies as st

from newsdesk.config.secrets import is_token, redact
from newsdesk.config.sources import read_sources
from newsdesk.config.urls import secrets_of
from newsdesk.errors import NewsdeskError

WORDS = "hydrogen paris olympics world cup Strength NATO covid Wirtschaftsnachrichten szczecin"
KEY = "3f2b8c1e-9a47-4d05-b6e3-71c0a9d4e852"


def base64url(rng, size):
    return base64.urlsafe_b64encode(rng.randbytes(size)).decode().rstrip("=")


@pytest.mark.parametrize(
    ("draw", "share"),
    [
        (lambda rng: str(uuid.UUID(bytes=rng.randbytes(16))), 1),
        (lambda rng: rng.randbytes(16).hex(), 1),
        (lambda rng: base64url(rng, 16), 0.98),
        (lambda rng: base64url(rng, 32), 0.995),
        (lambda rng: f"eyJhbGciOiJIUzI1NiJ9.{base64url(rng, 30)}.{base64url(rng, 32)}", 1),
        (lambda rng: "".join(rng.choices(string.ascii_lowercase + string.digits, k=20)), 0.9),
        (lambda rng: "".join(rng.choices(string.ascii_letters + string.digits, k=10)), 0.75),
    ],
)
def test_random_path_segment_is_known_by_its_looks(draw, share):
    rng = random.Random(1)
    tokens = [draw(rng) for _ in range(300)]
    gone = [redact(t, secrets_of(f"https://a.example/p/{t}.rss", {})) == "REDACTED" for t in tokens]
    assert sum(gone) / len(gone) >= share


@given(
    st.lists(st.sampled_from(WORDS.split()), min_size=1, max_size=4),
    st.sampled_from(["", "-", "_"]),
    st.sampled_from(["", "19", "2024"]),
    st.sampled_from(["/{}/rss", "/rss?x={}", "/rss?keywords={}", "/${{TOPIC}}", "/?t=${{TOPIC}}"]),
)
def test_slug_is_no_secret(words, joint, year, place):
    slug = joint.join([*words, year])
    assert not is_token(slug)
    assert secrets_of(f"https://a.example{place.format(slug)}", {"TOPIC": slug}) == []


@pytest.mark.parametrize(
    "path",
    [
        "videos.xml?channel_id=UCx9Kq2LmZ7pB4vT0aRw3Ydg",
        "channel/UCx9Kq2LmZ7pB4vT0aRw3Ydg",
        "rss?author=johnson&country_code=france&code=AAPL&session=2024",
        "section/100003114/f1-2024-g20-cop28/iPhone15ProMax",
    ],
)
def test_public_id_is_no_secret(path):
    assert secrets_of(f"https://a.example/{path}", {}) == []


@pytest.mark.parametrize(
    ("url", "link"),
    [
        ("https://a.example/rss?key=hydrogen", "/1?a=b&amp;key={}"),
        ("https://a.example/rss?key=hydrogen", "/1?auth={}"),
        ("https://a.example/rss?key=hydrogen", "/go?to=%2F1%3Fkey%3D{}"),
        ("https://ada:hydrogen@a.example/rss", "https://ada:{}@a.example/1"),
        ("https://a.example/rss?k=${PASSWORD}", "/1?k={}"),
        ("https://a.example/private/${PASSWORD}/rss", "/private/{}/1"),
    ],
)
def test_password_that_is_a_word_leaves_links_and_stays_in_the_news(url, link):
    news = "Green hydrogen plant opens https://a.example/hydrogen/1?tag=hydrogen "
    secrets = secrets_of(url, {"PASSWORD": "hydrogen"})
    assert redact(news + link.format("hydrogen"), secrets) == news + link.format("REDACTED")


@pytest.mark.parametrize("url", [f"https://a.example/p/{KEY}", f"a.example/rss?t={KEY}"])
@pytest.mark.parametrize(
    "line",
    ["- {}: wire", "- {}:", "- path: {}", "- opml: {}", "- path: a\n  priority: {}", "- *{}"],
)
def test_misplaced_url_shows_its_token_in_no_message_or_name(tmp_path, line, url):
    (tmp_path / "sources.yaml").write_text(f"feeds:\n{line.format(url)}\n")
    with pytest.raises(NewsdeskError) as error:
        [source] = read_sources(tmp_path)
        assert KEY[:8] not in source.name
        source.files()
    assert KEY[:8] not in str(error.value)


@pytest.mark.parametrize(
    ("url", "repeated"),
    [
        ("https://abcdef0123456789@a.example/rss", "abcdef0123456789"),
        ("https://abcdef0123456789:x@a.example/rss", "abcdef0123456789"),
        (f"https://a.example/private/feed-{KEY}.rss", KEY.upper()),
        (f"https://a.example/rss?{KEY}", KEY.replace("-", "")),
        ("https://a.example/rss?token=abc/def", r"abc\/def"),
        ("https://a.example/rss?token=abc/def%2B", "abc%2Fdef%2B"),
        ("https://a.example/rss?token=abc%26def", "abc&amp;def"),
    ],
)
def test_token_is_removed_however_the_feed_spells_it(url, repeated):
    assert redact(repeated, secrets_of(url, {})) == "REDACTED"
