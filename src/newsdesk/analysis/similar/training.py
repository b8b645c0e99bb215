"""Learns the models from a sample of reviews. The same sample gives the same models."""

from collections import Counter
from collections.abc import Callable, Mapping
from itertools import chain, islice

import numpy as np

from newsdesk.analysis.similar.doc2vec import learn_output_layer
from newsdesk.analysis.similar.models import Models
from newsdesk.analysis.similar.phrases import Text, learn_phrases, sentences_of, terms_of
from newsdesk.analysis.similar.profiles import MAX_REVIEWS, Profiler
from newsdesk.analysis.similar.weights import learn_weights
from newsdesk.analysis.similar.words import DIMENSIONS, MIN_COUNT, learn_word_vectors

PANEL_ITEMS = 2_000


def train(sample: Mapping[str, list[Text]], method: str, report: Callable[[str], None]) -> Models:
    """Reviews of no item, under the name "", only teach phrases and word vectors."""
    texts = list(chain(*sample.values()))
    report(f"sentences: splitting {len(texts):,} reviews")
    split = {item: list(map(sentences_of, reviews)) for item, reviews in sample.items()}

    sentences = [sentence for review in chain(*split.values()) for sentence in review]
    report(f"phrases: learning from {len(sentences):,} sentences")
    phrases = learn_phrases(sentences, MIN_COUNT)
    terms = {item: [terms_of(review, phrases) for review in split[item]] for item in split}
    del split, sentences

    report(f"vectors: learning words and {len(phrases):,} phrases")
    words, word_vectors = learn_word_vectors(list(chain(*terms.values())))
    items = {item: reviews for item, reviews in terms.items() if item and any(reviews)}
    weights, rare_weight = learn_weights(list(items.values()), texts)
    counts, output_layer = {}, word_vectors[:0]
    if method == "doc2vec" and words and items:
        seen = Counter(term for review in chain(*terms.values()) for term in review)
        counts = {word: seen[word] for word in words}
        output_layer = learn_output_layer(list(items.values()), counts)
    centre = np.zeros(DIMENSIONS)
    models = Models(
        phrases, weights, rare_weight, words, word_vectors, counts, output_layer, centre, {}
    )
    return _with_panel(models, dict(islice(items.items(), PANEL_ITEMS)))


def _with_panel(models: Models, items: Mapping[str, list[list[str]]]) -> Models:
    profiler = Profiler(models)
    latest = {item: reviews[:MAX_REVIEWS] for item, reviews in items.items()}
    kinds = {item: profiler.kind(reviews) for item, reviews in latest.items()}
    # As if with one more item at zero, or two items would be opposites whatever they say.
    centre = sum(kinds.values(), models.centre) / (len(kinds) + 1)
    panel = {item: profiler.vector(latest[item], kinds[item], centre) for item in latest}
    return models._replace(centre=centre, panel=panel)
