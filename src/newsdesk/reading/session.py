"""Reading the database from outside a run, which may be writing to it meanwhile."""

import time
from collections.abc import Iterator
from contextlib import closing, contextmanager

from newsdesk.config.project import Profile
from newsdesk.reading.documents import DocumentReader
from newsdesk.store.connection import connect
from newsdesk.store.database import Database
from newsdesk.store.model import Model
from newsdesk.store.schema import FORMAT_VERSION, check_format, create_schema
from newsdesk.store.trends import TOTALS

VIEW_PAUSES = (0.02, 0.1, 0.5, 1, 0)
MODELS_READ = (
    "dim_documents",
    "dim_summaries",
    "dim_stories",
    "dim_items",
    "dim_feed_health",
    *TOTALS.values(),
)


@contextmanager
def reading(profile: Profile) -> Iterator[Database]:
    with closing(connect(profile)) as db, db.explained():
        if check_format(db) < FORMAT_VERSION:
            with closing(connect(profile)) as writer:
                writer.prepare_for_writing()
                create_schema(writer)
        yield db


@contextmanager
def unchanging(db: Database) -> Iterator[None]:
    """One state of the database, in which no run has just dropped a view to make it again."""
    for pause in VIEW_PAUSES:
        with db.snapshot():
            if not pause or all(map(db.columns, MODELS_READ)) or not db.is_being_written():
                yield
                return
        time.sleep(pause)


@contextmanager
def reading_documents(profile: Profile) -> Iterator[DocumentReader]:
    with reading(profile) as db, unchanging(db):
        yield DocumentReader(Model(db), profile.zone)
