from hypothesis import given
from hypothesis import strategies as st

from newsdesk.analysis.stopwords import LANGUAGES, stop_words
from newsdesk.analysis.terms import top_terms

GERMAN = ["Der Hafen war nicht offen", "Die Brücke und der Hafen sind zu"]


def terms(*texts, language=None, **options):
    return top_terms([(text, language) for text in texts], **options)


def test_stop_words_follow_the_language_tag():
    assert len(LANGUAGES) >= 25
    assert all(map(stop_words, LANGUAGES))
    assert "não" in stop_words(" pt-BR ")
    assert stop_words("tlh") == frozenset()


def test_news_words_and_acronyms_are_not_stop_words():
    found = terms("The world tells us who set fire to a state bill", "US and WHO", "US, U.S.")
    assert found.keys() == {"world", "tells", "set", "fire", "state", "bill", "US", "WHO"}
    assert found["US"] == 3


def test_capitals_throughout_are_not_acronyms():
    assert terms("THE PORT IS SHUT") == {"Port": 1, "Shut": 1}


def test_case_and_possessives_fold_into_the_usual_spelling():
    assert terms("Oslo’s", "OSLO", "Oslo", "l'Oslo") == {"Oslo": 4}


def test_numbers_and_addresses_are_left_out():
    assert terms("2024 3.5 21st 5bn 10-12 G7 https://example.org/a").keys() == {"G7"}


def test_extra_stop_words_ignore_case_and_leave_room_under_the_limit():
    assert terms("Live live port port ship", extra_stop_words=["LIVE"], limit=1) == {"port": 2}


def test_wrongly_declared_language_is_recognised_and_spares_english_words():
    assert terms(*GERMAN, "The war of the ports", language="en") == (
        {"Hafen": 2, "offen": 1, "Brücke": 1, "war": 1, "ports": 1}
    )


def test_vowel_signs_stay_inside_words():
    assert terms("दिल्ली में बारिश", language="hi").keys() == {"दिल्ली", "बारिश"}
    assert terms("مُحَمَّد في بيروت", language="ar").keys() == {"مُحَمَّد", "بيروت"}


def test_text_without_spaces_is_cut_into_words():
    assert terms("中国经济", "访问中国", language="zh") == {"中国": 2, "经济": 1, "访问": 1}
    assert terms("東京のニュース", language="ja").keys() == {"東京", "ニュース"}


@given(
    st.lists(
        st.tuples(
            st.sampled_from([*GERMAN, "War", "war port", "中国经济", "国经中国"]) | st.text(),
            st.sampled_from([None, "en", "de"]),
        )
    )
)
def test_order_of_texts_does_not_matter(texts):
    assert list(top_terms(texts).items()) == list(top_terms(reversed(texts)).items())
