import pytest

from newsdesk.config.urls import redact, secrets_of


def test_search_words_in_a_url_are_not_cut_out_of_the_news():
    url = "https://a.example/rss?keywords=hydrogen&author=johnson&country_code=france"
    assert secrets_of(f"{url}&authorization=letmein", {}) == ["letmein"]


@pytest.mark.parametrize(
    ("url", "repeated"),
    [
        ("https://abcdef0123456789@a.example/rss", "abcdef0123456789"),
        ("https://abcdef0123456789:x@a.example/rss", "abcdef0123456789"),
        ("https://a.example/rss?token=abc/def", r"abc\/def"),
        ("https://a.example/rss?token=abc/def%2B", "abc%2Fdef%2B"),
        ("https://a.example/rss?token=abc%26def", "abc&amp;def"),
    ],
)
def test_token_is_removed_however_the_feed_spells_it(url, repeated):
    assert redact(repeated, secrets_of(url, {})) == "REDACTED"
