"""One copy of each model for the whole process, loaded when it is first needed."""

import threading
from collections.abc import Callable
from typing import Any, TypeVar

from newsdesk.models.cache import Progress
from newsdesk.models.sentences import SentenceModel
from newsdesk.models.static import StaticModel

Loaded = TypeVar("Loaded")

_models: dict[str | None, Any] = {}
_locks: dict[str | None, threading.Lock] = {}


def sentence_model(name: str, parameter: str, progress: Progress) -> SentenceModel:
    return _once(name, lambda: SentenceModel(name, progress, parameter))


def static_model(progress: Progress) -> StaticModel:
    return _once(None, lambda: StaticModel(progress))


def _once(key: str | None, load: Callable[[], Loaded]) -> Loaded:
    with _locks.setdefault(key, threading.Lock()):
        if key not in _models:
            _models[key] = load()
    model: Loaded = _models[key]
    return model
