"""What to tell someone whose query runs, but may not mean what they think."""

from newsdesk.errors import did_you_mean
from newsdesk.query.index import name_token, same_source
from newsdesk.query.nodes import Query, Term
from newsdesk.query.tokens import tokenise
from newsdesk.reading.documents import DocumentReader
from newsdesk.store import search

MAX_SUGGESTED = 8


def warnings_about(query: Query, reader: DocumentReader) -> list[str]:
    folders = {folder for source in reader.sources.values() for folder in source.folders}
    return [
        *query.doubts,
        *(
            f'no source is named "{name}".{_suggestion(name, reader)}'
            for name in query.sources
            if not any(same_source(name, known) for known in reader.sources)
            and not _is_indexed("source", name, reader)  # as a publisher, or a table's own source
        ),
        *(
            f'no folder is named "{name}".{did_you_mean(name, folders)}'
            for name in query.folders
            if name_token("folder", name) not in {name_token("folder", known) for known in folders}
        ),
    ]


def _is_indexed(field: str, name: str, reader: DocumentReader) -> bool:
    if not reader.db.columns("nd_search_index"):
        return False
    term = Term("fields", ((name_token(field, name),),), False, field, name)
    return any(search.matches(reader.db, Query(name, term), 1))


def _suggestion(name: str, reader: DocumentReader) -> str:
    """The sources that have these words in their name or title, or else the nearest name."""
    words = tokenise(name)
    fitting = sorted(
        source
        for source, settings in reader.sources.items()
        if words and set(words) <= set(tokenise(f"{source} {settings.title or ''}"))
    )
    if not fitting:
        return did_you_mean(name, reader.sources)
    if len(fitting) == 1:
        return f" Did you mean source:{fitting[0]}?"
    shown = fitting[:MAX_SUGGESTED]
    if all(name_token("source", s).startswith(name_token("source", name)) for s in fitting):
        more = " and more" if fitting != shown else ""
        return f" Did you mean source:{'_'.join(words)}*, which finds {', '.join(shown)}{more}?"
    return f" Did you mean source:({' OR '.join(shown)})?"
