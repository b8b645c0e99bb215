"""The models that grouping uses, each loaded when a headline first needs it."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from functools import cached_property, lru_cache
from typing import TypeVar

import numpy as np

from newsdesk.analysis.stories.headlines import Headline
from newsdesk.analysis.stories.vectors import Matrix
from newsdesk.analysis.stories.window import MAX_WINDOW
from newsdesk.errors import NewsdeskError
from newsdesk.models.bridge import bridge
from newsdesk.models.cache import Progress
from newsdesk.models.languages import ENGLISH, LANGUAGES, MULTILINGUAL, model_for
from newsdesk.models.loaded import sentence_model, static_model
from newsdesk.models.sentences import SentenceModel, unit_rows
from newsdesk.models.static import StaticModel

LEAD_WEIGHT = 0.8  # in the static vector, beside the title's 1
MIN_FOREIGN_SHARE = 0.1  # of an outlet's headlines
MOSTLY_FOREIGN = 0.5  # then even a title that is mostly names is in the outlet's language

Loaded = TypeVar("Loaded")

_model_for = lru_cache(maxsize=MAX_WINDOW)(model_for)


class Encoders:
    """An empty name stands for no model. Without the English one, there are only words."""

    def __init__(
        self, english: str, multilingual: str, progress: Progress, warn: Callable[[str], None]
    ) -> None:
        self._progress, self._warn = progress, warn
        self._multilingual_name = multilingual
        self._english = (
            self._load(lambda: sentence_model(english, ENGLISH, progress)) if english else None
        )
        self.name = f"{english} {multilingual}" if self._english else ""
        self.changed: set[Headline] = set()  # those that were given a vector

    def foreign_among(self, headlines: Collection[Headline]) -> set[Headline]:
        """A stray title in an English outlet is more often a name than a reason to download."""
        others = [h for h in headlines if h.features.language in LANGUAGES]
        if not others:
            return set()
        in_all = Counter(h.features.outlet for h in headlines)
        in_others = Counter(h.features.outlet for h in others)

        def is_foreign(headline: Headline) -> bool:
            outlet = headline.features.outlet
            share = in_others[outlet] / in_all[outlet]
            if share > MOSTLY_FOREIGN and in_others[outlet] > 1:
                return True
            return share >= MIN_FOREIGN_SHARE and _reader(headline) == MULTILINGUAL

        foreign = set(filter(is_foreign, others))
        return foreign if foreign and self._multilingual else set()

    def add_rough(self, headlines: Sequence[Headline]) -> None:
        lacking = [h for h in headlines if not h.static and _reader(h) == ENGLISH]
        if not (lacking and self._english):
            return
        if not self._static:
            self.add_english(headlines)
            return
        vectors = self._static.vectors([h.features.sentence for h in lacking])
        vectors += LEAD_WEIGHT * self._static.vectors([h.features.lead_words for h in lacking])
        for headline, vector in zip(lacking, unit_rows(vectors).astype(np.float16), strict=True):
            headline.static = vector.tobytes()

    def add_english(self, headlines: Sequence[Headline]) -> None:
        lacking = [h for h in headlines if not h.english and _reader(h) == ENGLISH]
        if lacking and self._english:
            vectors = self._english.embed([h.features.sentence for h in lacking])
            for headline, vector in zip(lacking, vectors, strict=True):
                headline.english = vector
            self.changed.update(lacking)

    def add_multilingual(self, headlines: Sequence[Headline]) -> None:
        lacking = [h for h in headlines if not h.multilingual]
        if lacking and self._multilingual:
            vectors = self._multilingual.embed([h.features.title for h in lacking])
            for headline, vector in zip(lacking, vectors, strict=True):
                headline.multilingual = vector
            self.changed.update(lacking)

    def estimate_multilingual(self, static: Matrix) -> Matrix:
        return static @ self._bridge

    @cached_property
    def _bridge(self) -> Matrix:
        assert self._static and self._multilingual  # both gave vectors
        return bridge(self._static, self._multilingual, self._progress)

    @cached_property
    def _static(self) -> StaticModel | None:
        return self._load(lambda: static_model(self._progress))

    @cached_property
    def _multilingual(self) -> SentenceModel | None:
        if not (self._english and self._multilingual_name):
            return None
        return self._load(
            lambda: sentence_model(self._multilingual_name, MULTILINGUAL, self._progress),
            "Other languages are grouped by words alone. ",
        )

    def _load(self, load: Callable[[], Loaded], meanwhile: str = "") -> Loaded | None:
        try:
            return load()
        except NewsdeskError as error:
            self._warn(f"{error} {meanwhile}The next run with news tries again.")
            return None


def _reader(headline: Headline) -> str:
    features = headline.features
    return (
        ENGLISH
        if features.language == "en"
        else _model_for(f"{features.title} {features.lead}", features.language)
    )
