import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from newsdesk.analysis.similar.arrays import from_bytes, unit
from newsdesk.analysis.similar.listing import shared_terms, without_repeats
from newsdesk.analysis.similar.models import Models
from newsdesk.analysis.similar.neighbours import Space, nearest, vector_of
from newsdesk.analysis.similar.phrases import Text, learn_phrases, sentences_of, spelling, terms_of
from newsdesk.analysis.similar.profiles import profile_items
from newsdesk.analysis.similar.training import train
from newsdesk.analysis.similar.weights import learn_weights
from newsdesk.analysis.similar.words import DIMENSIONS


def terms(text, language=None, phrases=()):
    return terms_of(sentences_of(Text("", text, language)), phrases)


def test_stop_words_follow_the_language():
    assert terms("The die was cast") == ["die", "cast"]
    assert terms("Die Aussicht war schön", "de") == ["aussicht", "schön"]
    assert terms("L’hôtel est calme", "fr") == ["hôtel", "calme"]


def test_a_phrase_spans_stop_words_but_not_punctuation():
    texts = [f"{word}, value for money. Front desk, {word}" for word in ("Good", "Poor", "Fair")]
    phrases = learn_phrases([s for text in texts for s in sentences_of(Text("", text, None))], 3)
    assert phrases == {"value for money", "front desk"}
    assert terms("At the front desk", phrases=phrases) == ["front", "desk", "front desk"]
    assert terms("In front, desk. Front. Desk", phrases=phrases) == ["front", "desk"] * 2


def test_unspaced_scripts_form_phrases_from_characters():
    assert spelling("早餐") in terms("早餐很好", "zh", {"早 餐"})


@given(st.text(), st.sampled_from([None, "de", "zh", "xx"]))
def test_any_text_gives_plain_words(text, language):
    assert all(term and " " not in term for term in terms(text, language))


def test_what_reviewers_agree_on_weighs_more_and_names_say_nothing_of_kind():
    items = [[["shuttle", "oslo"], ["shuttle"], ["husband"]]] * 2 + [[["husband"], [], []]] * 2
    weights, _ = learn_weights(items, [Text("", "a night in Oslo", None)])
    assert weights["shuttle"].wording > weights["husband"].wording
    assert weights["oslo"].kind == 0 < weights["shuttle"].kind


def test_lists_show_a_phrase_in_place_of_its_words():
    assert without_repeats(["desk", "spa", "front desk", "front"], 5) == ["front desk", "spa"]
    assert shared_terms(["spa", "bar", "pool"], ["pool", "spa"], 1) == ["spa"]


@given(st.integers(1, 25), st.integers(0, 1000))
def test_products_are_exact_and_the_nearest_are_those_of_a_full_sort(size, seed):
    draw = np.random.default_rng(seed)
    vectors = [
        vector_of(
            unit(draw.normal(size=DIMENSIONS)) * draw.choice([0, 0.7]),
            DIMENSIONS + draw.choice(20, count, replace=False),
            unit(draw.random(count)) * 0.7,
        )
        for count in draw.integers(0, 6, size)
    ]
    full = np.zeros((size, DIMENSIONS + 20), int)
    for row, vector in zip(full, vectors, strict=True):
        row[vector["column"]] = vector["value"]
    expected, space = full @ full.T, Space(vectors)
    [(_, products)] = space.blocks(range(size))
    assert (products == expected).all()
    assert (space.products(vectors[0]) == expected[0]).all()
    in_order = sorted(range(1, size), key=lambda other: -expected[0, other])
    assert [other for other, _ in nearest(0, products[0])] == in_order[:10]


@pytest.mark.parametrize("method", ["blend", "doc2vec"])
@pytest.mark.parametrize(
    "reviews",
    [
        {"A": "Quiet"},
        {"A": "!!!"},
        {"": "Quiet room. Quiet room. Quiet room."},
        {"A": "Quiet room. Quiet room.", "B": "Quiet room", "C": "5"},
    ],
)
def test_the_smallest_collections_train_and_survive_storage(reviews, method):
    sample = {item: [Text("", text, None)] for item, text in reviews.items()}
    models = train(sample, method, print)
    profiles = profile_items(Models.from_parts(models.to_parts()), sample)
    assert profiles == profile_items(models, sample)
    assert {item for item in profiles if profiles[item]} == {
        item for item in reviews if "Quiet" in reviews[item]
    }


def test_a_stored_pickle_is_refused(tmp_path):
    np.save(tmp_path / "objects.npy", np.array([{}]), allow_pickle=True)
    with pytest.raises(ValueError, match="allow_pickle"):
        from_bytes((tmp_path / "objects.npy").read_bytes())
