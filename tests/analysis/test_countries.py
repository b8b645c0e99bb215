import pycld2
import pytest
from babel import Locale
from hypothesis import given, settings
from hypothesis import strategies as st

from newsdesk.analysis.countries.names import (
    country_code,
    country_name,
    country_names,
    region_countries,
    region_names,
)
from newsdesk.analysis.countries.tagging import country_mentions, tag_countries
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
        CountryTag("CN", "text", "Pekín", 0.9),
        CountryTag("US", "text", "EE. UU.", 0.9),
    ]


def test_publishers_tag_outranks_the_text():
    tags = [Category(NYT + "nyt_geo", "Rio de Janeiro (Brazil)"), Category("", "Brazil")]
    assert [tag[:3] for tag in tag_countries("Brazil votes", "", tags)] == [
        ("BR", "tag", tags[0].term)
    ]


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


@pytest.mark.parametrize(
    ("language", "title", "expected"),
    [
        ("bn", "সরকার গঠনের প্রস্তুতি শুরু", ""),
        ("bn", "ইরানে নতুন নিষেধাজ্ঞা", "IR"),
        ("bn", "বাংলাদেশে ভারতের সঙ্গে চীনের বৈঠক", "BD CN IN"),
        ("en", "বাংলাদেশে ভারী বৃষ্টি", "BD"),
        ("bn", "ইসরায়েলি হামলার পর বৈঠক ডাকার দাবি", "IL"),
        ("fa", "دوشنبه در آستانه انتخابات ایران", "IR"),
        ("he", "השר דוחה את ההצעה", ""),
        ("hi", "भारत और पाकिस्तान में चीनी की कीमत", "IN PK"),
        ("ta", "இந்தியாவில் மழை, இலங்கையில் வெள்ளம்", "IN LK"),
        ("he", "ישראל ואיראן: מתיחות בלבנון", "IL IR LB"),
        ("ar", "والسعودية ولبنان للعراق", "IQ LB SA"),
        ("ar", "تقرير مالي جديد", ""),
        ("ko", "미국과 중국이 일본에서 인도적 지원", "CN JP US"),
        ("th", "ไทยและจีนลงนามข้อตกลง", "CN TH"),
        ("zh", "其中国家队表现最好", ""),
        ("ka", "საქართველოში და რუსეთის", "GE RU"),
        ("am", "በኢትዮጵያ ዝናብ", "ET"),
        ("el", "Η Ελλάδα και η στάση της Γερμανίας", "DE GR"),
        ("ru", "Переговоры в Вене после боёв у Малой Токмачки", "AT"),
        ("fi", "Venäjän ja Suomen raja", "FI RU"),
        ("pl", "Wybory w Polsce", "PL"),
        ("sk", "Na Malej Fatre napadol sneh", ""),
        ("de", "Sturm trifft Long Island und später Italiens Küste", "IT"),
        ("tr", "Mali kriz Almanya'da sürüyor", "DE"),
    ],
)
def test_names_are_whole_words_in_the_forms_of_their_language(language, title, expected):
    assert codes(title, language=language) == expected


@pytest.mark.parametrize(
    "language",
    ["az", "bg", "cs", "da", "fa", "gu", "hu", "hy", "id", "kk", "km", "kn", "lo", "lt", "ml", "mr",
     "my", "ne", "pa", "ro", "si", "sr", "sv", "sw", "te", "uk", "ur", "vi"],
)  # fmt: skip
def test_cldr_names_are_found(language):
    names = Locale.parse(language).territories
    for code in ("BR", "DE", "JP", "ZA"):
        assert codes(names[code], language=language) == code


def test_no_detected_language_fails_to_load():
    tags = dict(pycld2.LANGUAGES)
    for name in pycld2.DETECTED_LANGUAGES:
        assert codes("Brazil", language=tags[name]) == "BR"


@pytest.mark.parametrize(
    "title",
    [
        "Hiker found near Turkey Creek Bridge outside Denver",
        "Flood Closes Turkey Creek Road",
        "Fire near China Lake spreads quickly",
        "Crash on Cuba Road kills driver",
        "Shooting in Lebanon, Ohio leaves two hurt",
        "Lebanon High School wins state title",
        "Israel Montalvo pleads guilty",
        "Israel Montalvo Pleads Guilty",
        "Police arrested Israel Smith on Friday",
        "Police arrested Israel J. Montalvo on Friday",
        "Police arrested Israel Montalvo-Reyes on Friday",
        "Driver was Cuba Whitlock, 34, police say",
        "Singer Michael Ireland releases album",
        "A talk with Mr. France",
    ],
)
def test_part_of_a_local_or_personal_name_is_no_country(title):
    assert codes(title) in ("", "US")


@pytest.mark.parametrize(
    ("title", "expected"),
    [
        ("Israel Hamas war enters third year", "IL"),
        ("Israel Strikes Gaza as talks stall again", "IL PS"),
        ("Israel Defense Forces name a chief", "IL"),
        ("Kenya Airways cancels flights", "KE"),
        ("China Evergrande shares fall again", "CN"),
        ("India Bridge Collapses", "IN"),
        ("Drought in Mexico, Texas and Arizona", "MX US"),
    ],
)
def test_country_beside_another_name_still_counts(title, expected):
    assert codes(title) == expected


def test_every_mention_has_its_position():
    mentions = country_mentions("Peru and Chile", "In 日本, Peru's envoy met Israel Montalvo.")
    assert [(m.country, m.start) for m in mentions.title] == [("PE", 0), ("CL", 9)]
    assert [(m.country, m.start) for m in mentions.text] == [("JP", 3), ("PE", 7)]


@settings(derandomize=True, deadline=None, max_examples=200)
@given(texts, st.sampled_from(["en", "bn", "ru", "zh", "not a language"]))
def test_a_position_is_where_the_words_stand(text, language):
    for mention in country_mentions("", text, language).text:
        assert text.startswith(mention.words, mention.start)
