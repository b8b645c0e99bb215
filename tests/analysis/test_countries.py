import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from newsdesk.analysis.countries.names import (
    country_code,
    country_name,
    country_names,
    region_countries,
    region_names,
)
from newsdesk.analysis.countries.tagging import tag_countries
from newsdesk.records import Category, CountryTag

NYT = "http://www.nytimes.com/namespaces/keywords/"


def codes(title, text="", categories=(), language=None):
    return " ".join(tag.country for tag in tag_countries(title, text, categories, language))


@pytest.mark.parametrize(
    ("name", "code"),
    [("uk", "GB"), ("U.S.A.", "US"), ("TURKIYE", "TR"), ("Côte d’Ivoire", "CI"), ("bra", "BR"), ("St. Lucia", "LC"), ("Narnia", None), ("", None)],
)  # fmt: skip
def test_country_is_found_by_name_alias_or_code(name, code):
    assert country_code(name) == code


def test_every_suggested_name_resolves():
    assert all(map(region_countries, region_names()))
    for code in map(country_code, country_names()):
        assert country_code(country_name(code)) == code


def test_regions_have_everyday_spellings():
    assert {"BR", "MX", "CU"} <= region_countries("latin america")
    assert region_countries("Southeast Asia") == region_countries("South-eastern Asia")
    assert region_countries("Atlantis") is None


@pytest.mark.parametrize(
    ("title", "expected"),
    [
        ("Brazil’s president meets Russians", "BR RU"),
        ("U.K. AND US SIGN PACT WITH JAPAN", "GB JP US"),
        ("Floods reach São Paulo and Queensland", "AU BR"),
        ("South Sudan and Papua New Guinea open talks", "PG SS"),
        ("Jordan Votes on a New Parliament", "JO"),
        ("Protests in Tbilisi as Georgia votes", "GE"),
        ("Turkey Raises Interest Rates", "TR"),
        ("London Mayor opens a bridge", "GB"),
        ("Pekín responde a EE. UU.", "CN US"),
        ("Переговоры России и Китая в Минске", "BY CN RU"),
        ("中国与俄罗斯举行会谈", "CN RU"),
        ("タイで洪水", "TH"),
        ("محادثات بين مصر وتركيا", "EG TR"),
    ],
)
@pytest.mark.parametrize("language", [None, "en"])
def test_names_adjectives_and_cities_are_tagged(title, expected, language):
    assert codes(title, language=language) == expected


@pytest.mark.parametrize(
    "title",
    [
        "New Mexico Chile Growers Try Solar Panels",
        "How to roast a turkey",
        "The Best Roast Turkey",
        "Michael Jordan sells his team",
        "Jordan Peele Makes Another Film",
        "Storm hits Atlanta, Georgia",
        "Storm hits Paris, Texas",
        "Paris Hilton Sails the Indian Ocean",
        "Snow in New England and New Jersey",
        "タイムを更新",
    ],
)
def test_lookalikes_are_not_foreign_news(title):
    assert codes(title) in ("", "US")


@pytest.mark.parametrize(
    "title", ["Write to us", "Between Us", "TELL US MORE", "Latin American art"]
)
def test_lookalikes_are_not_the_united_states(title):
    assert codes(title) == ""


def test_person_in_the_text_explains_the_title():
    assert codes("Jordan Scores Again", "It was another night for Michael Jordan.") == ""


def test_evidence_is_the_words_as_written():
    assert tag_countries("Pekín responde a EE. UU.", "") == [
        CountryTag("CN", "text", "Pekín"),
        CountryTag("US", "text", "EE. UU."),
    ]


def test_publishers_tag_outranks_the_text():
    tags = [Category(NYT + "nyt_geo", "Rio de Janeiro (Brazil)"), Category("", "Brazil")]
    assert tag_countries("Brazil votes", "", tags) == [CountryTag("BR", "tag", tags[0].term)]


@pytest.mark.parametrize(
    ("scheme", "term", "expected"),
    [
        (NYT + "nyt_geo", "Great Britain", "GB"),
        (NYT + "nyt_geo", "Jordan", "JO"),
        (NYT + "nyt_geo", "Georgia (Georgian Republic)", "GE"),
        (NYT + "nyt_geo", "Georgia", ""),
        (NYT + "nyt_geo", "Athens (Ga)", ""),
        (NYT + "nyt_org", "Labour Party (Great Britain)", ""),
        ("https://example.org/food/turkey", "Turkey", ""),
        ("", "turkey", ""),
        ("", "AI", ""),
        ("", "world/south-korea", "KR"),
        ("", "Россия", "RU"),
    ],
)
def test_category_counts_only_where_it_names_a_country(scheme, term, expected):
    assert codes("A quiet day", categories=[Category(scheme, term)]) == expected


fragments = st.sampled_from(["U.S.", "Paris", "New", "Jordan", "中国", "Рим", ", ", " ", "(", ")"])
texts = st.lists(fragments | st.text(max_size=3), max_size=12).map("".join)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(texts, texts, texts)
def test_any_input_gives_one_tag_per_country_with_quoted_evidence(title, text, term):
    tags = tag_countries(title, text, [Category("geo", term)])
    assert [tag.country for tag in tags] == sorted({tag.country for tag in tags})
    assert all(
        tag.evidence in title or tag.evidence in text or tag.evidence == term for tag in tags
    )
