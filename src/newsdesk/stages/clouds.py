"""Redraws the word clouds whose words or settings changed."""

import re
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from newsdesk import __version__, clock
from newsdesk.analysis.quotes import own_words
from newsdesk.engines.local import parallel_map
from newsdesk.errors import NewsdeskError
from newsdesk.files import file_digest, fingerprint, write_if_changed
from newsdesk.graph.stage import Stage
from newsdesk.records import Document, Span
from newsdesk.site.paths import cloud_name, cloud_path
from newsdesk.store.clouds import drawn_clouds, forget_cloud, save_cloud
from newsdesk.store.retention import removed_so_far

OVERALL = ""
MAX_DOCUMENTS = 5_000  # per cloud; an even share of more gives much the same hundred words
MAX_CHARACTERS = 1_000_000  # likewise
MAX_TEXT = 3_000  # so that one long post does not speak for its group
MASK_NAME = re.compile(r"([^.].*)_mask\.(?:png|jpe?g)")


class Order(NamedTuple):
    source: str
    texts: list[tuple[str, str | None]]
    stop_words: list[str]
    mask: Path | None
    drawn_from: str | None  # the fingerprint of the picture on disk


class Drawing(NamedTuple):
    source: str
    drawn_from: str | None  # None where there are no words to draw
    png: bytes | None = None
    warning: str | None = None


def draw_clouds(stage: Stage) -> None:
    output = stage.profile.output_dir
    masks = _masks(stage.profile.config_dir / "masks")
    settings = str(output), [(mask.name, file_digest(mask)) for mask in masks.values()]
    # A removed document no longer says which source it came from.
    queue = stage.queue(*settings, removed_so_far(stage.db))
    drawn = drawn_clouds(stage.db)
    due = {source for source in drawn if not (output / cloud_path(source)).exists()}
    if len(queue):
        due |= {OVERALL, *stage.model.queued_sources(queue)}
        due |= {source for source in drawn if not stage.model.newest([source])}
    if len(due - drawn.keys()) > 1:
        import_module("newsdesk.render.clouds")  # once, rather than in every worker
    warnings: dict[str, list[str]] = {}
    orders = _orders(stage, sorted(due), drawn, masks)
    for done, drawing in enumerate(parallel_map(_draw, orders), 1):
        path = output / cloud_path(drawing.source)
        if drawing.drawn_from is None:
            path.unlink(missing_ok=True)
            forget_cloud(stage.db, drawing.source)
        else:
            if drawing.png:
                # Stopped after the write, a run must not take the new picture for the old one.
                save_cloud(stage.db, drawing.source, "")
                write_if_changed(path, drawing.png)
            save_cloud(stage.db, drawing.source, drawing.drawn_from)
        if drawing.warning:
            warnings.setdefault(drawing.warning, []).append(cloud_name(drawing.source))
        stage.progress(f"{done} of {len(due)} clouds")
    queue.clear()
    for warning, names in warnings.items():
        stage.warn(f"{', '.join(names)}: {warning}")
    if due and masks:
        used = {name for source in drawn_clouds(stage.db) for name in _mask_names(source)}
        for unused in sorted(masks.keys() - used):
            stage.warn(f'{masks[unused]}: no cloud uses it. Name it after a source, or "all".')


def _masks(folder: Path) -> dict[str, Path]:
    """By the name of their cloud, in lower case."""
    named = ((MASK_NAME.fullmatch(path.name.lower()), path) for path in sorted(folder.glob("*")))
    return {name[1]: path for name, path in named if name}


def _mask_names(source: str) -> list[str]:
    """Best first. A source called "all" does not get the mask of the overall cloud."""
    own = [] if source.lower() in (OVERALL, "all") else [source.lower()]
    return [*own, cloud_name(source).lower()]


def _orders(
    stage: Stage, sources: list[str], drawn: dict[str, str], masks: dict[str, Path]
) -> Iterator[Order]:
    days = stage.number("days", minimum=1)
    stop_words = stage.parameters.get("stopwords") or []
    if isinstance(stop_words, str):
        stop_words = stop_words.replace(",", " ").split()
    for source in sources:
        ids = _recent_ids(stage, source, days)
        documents = stage.model.documents(ids[:: len(ids) // MAX_DOCUMENTS + 1])
        if source == OVERALL:
            documents = list({d.canonical_id: d for d in reversed(documents)}.values())
        is_current = (
            not stage.full_load and (stage.profile.output_dir / cloud_path(source)).exists()
        )
        yield Order(
            source,
            _texts(documents),
            sorted(map(str, stop_words)),
            next((masks[name] for name in _mask_names(source) if name in masks), None),
            drawn.get(source) if is_current else None,
        )


def _recent_ids(stage: Stage, source: str, days: float) -> list[int]:
    sources = [source] if source else stage.model.front_sources()
    if not (newest := stage.model.newest(sources)):
        return []
    span = Span(clock.shifted(newest, days=-days), clock.shifted(newest, seconds=1))
    return [document.document_id for document in stage.model.listed(sources, span)]


def _texts(documents: list[Document]) -> list[tuple[str, str | None]]:
    characters = sum(min(len(_read(d)), MAX_TEXT) for d in documents)
    return [(_words(d), d.language) for d in documents[:: characters // MAX_CHARACTERS + 1]]


def _read(document: Document) -> str:
    """News speaks through its headline."""
    return (document.kind == "news" and document.title) or document.text


def _words(document: Document) -> str:
    title, text = document.title, document.text
    if document.kind == "news":
        return _read(document)[:MAX_TEXT]
    if document.kind == "post":  # a reply's subject is a quotation too
        title, text = "" if title.lower().startswith("re:") else title, own_words(text)
    return f"{title}\n{text[:MAX_TEXT]}"


def _draw(order: Order) -> Drawing:
    from newsdesk.analysis.terms import top_terms

    if not (terms := top_terms(order.texts, order.stop_words)):
        return Drawing(order.source, None)
    drawn_from = fingerprint(__version__, terms, order.mask and file_digest(order.mask))
    if drawn_from == order.drawn_from:
        return Drawing(order.source, drawn_from)
    from newsdesk.render.clouds import draw_cloud

    try:
        return Drawing(order.source, drawn_from, *draw_cloud(terms, order.mask))
    except NewsdeskError as error:
        return Drawing(
            order.source, drawn_from, draw_cloud(terms).png, f"{error} Drawn without it."
        )
