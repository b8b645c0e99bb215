import pytest

from newsdesk.analysis.aboutness import OwnWords, passage, relevance
from newsdesk.models.languages import ENGLISH, MULTILINGUAL, model_for


@pytest.mark.parametrize(
    ("text", "language", "expected"),
    [
        ("Bank cuts jobs", "en-GB", ENGLISH),
        ("Armani Privé: Couture", "fr", ENGLISH),
        ("Comme des Garçons: Fall 2018", "fr", ENGLISH),
        ("Entlassungen bei Bosch", "de", MULTILINGUAL),
        ("LA BANQUE SUPPRIME DES POSTES", "fr", MULTILINGUAL),
        ("Harga Beras Naik Lagi", "id", MULTILINGUAL),
        ("港口罢工", "zh", MULTILINGUAL),
        ("Benki yapunguza wafanyakazi", "sw", ""),
    ],
)
def test_model_is_chosen_by_language_and_names_count_as_english(text, language, expected):
    assert model_for(text, language) == expected


def test_own_words_count_in_any_inflection_and_stop_words_do_not():
    words = OwnWords("taxes and hacking", "en")
    shares = map(words.share_in, ["Hackers dodge tax", "A tax rise", "Taxi and bus", ""])
    assert list(shares) == [1, 0.5, 0, 0]
    assert OwnWords("?", "en").share_in("Why?") == 0


def test_relevance_runs_from_a_half_at_the_bar_to_one():
    assert [relevance(s, 0, bar=0.3) for s in (0.29, 0.3, 1)] == [None, 0.5, 1]
    assert relevance(0.29, 1, bar=0.3) > 0.5


def test_passage_is_the_title_and_the_lead_said_once():
    assert passage("Port  shuts", "Port shuts") == passage(None, "Port shuts") == "Port shuts"
    assert len(passage("Port shuts", "Dockers left at noon. " * 500)) < 300
