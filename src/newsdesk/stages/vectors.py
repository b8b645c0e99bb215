"""Keeps the transformer vectors that desks with `about:` need. Without such a desk, none."""

from contextlib import suppress
from functools import partial

from newsdesk.config.desks import read_desks, read_mutes
from newsdesk.config.project import Profile
from newsdesk.errors import NewsdeskError
from newsdesk.graph.results import keep_results
from newsdesk.graph.stage import Stage
from newsdesk.query.outside import outside_terms
from newsdesk.records import Document, Field
from newsdesk.store.vectors import stop_keeping


def keep_vectors(stage: Stage, fields: list[Field]) -> None:
    """They only save time, so a bad rule or a missing model is left for `desks` to report."""
    with suppress(NewsdeskError):
        if descriptions := _descriptions(stage.profile, fields):
            _keep(stage, descriptions)
        else:
            stop_keeping(stage.db, stage.name)


def _descriptions(profile: Profile, fields: list[Field]) -> list[str]:
    rules = [desk.match for desk in read_desks(profile.config_dir)]
    rules += [rule for rule, _ in read_mutes(profile.config_dir)]
    if not (rules := [rule for rule in rules if "about" in rule.lower()]):
        return []
    from newsdesk.query.parser import parse_query

    queries = [parse_query(rule, [field.name for field in fields]) for rule in rules]
    terms = (term for query in queries for term in outside_terms(query.root))
    return sorted({value for field, value, _ in terms if field == "about"})


def _keep(stage: Stage, descriptions: list[str]) -> None:
    from newsdesk.reading.passages import Embedder

    names = Embedder(stage.profile, stage.progress).names
    keep_results(
        stage,
        list,
        "nd_vectors",
        prepare=partial(vector_rows, descriptions),
        notify=(),
        settings=names,
        parallel=False,  # the models use every core, and each process would load them again
    )


def vector_rows(
    descriptions: list[str], stage: Stage, documents: list[Document]
) -> list[tuple[int, str, bytes]]:
    """For all documents in other languages, and the English ones that a description may fit."""
    from newsdesk.models.languages import ENGLISH, MULTILINGUAL
    from newsdesk.reading.meaning import Description
    from newsdesk.reading.passages import Embedder, passages_of

    embedder = Embedder(stage.profile, stage.progress)
    asked = [Description(text, embedder) for text in descriptions]
    passages = passages_of(documents)
    foreign = [p for p in passages if any(d.reader_of(p) == MULTILINGUAL for d in asked)]
    english = [p for p in passages if p.reader == ENGLISH]
    plausible = sorted({p for d in asked if d.is_english for p in d.plausible(english)})
    return [
        (p.document_id, embedder.key(reader, p.text), vector)
        for reader, wanted in ((ENGLISH, plausible), (MULTILINGUAL, foreign))
        for p, vector in zip(wanted, embedder.embed(reader, [p.text for p in wanted]), strict=True)
    ]
