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

VIEW_PAUSES = (0.02, 0.1, 0.5, 1, 0)


@contextmanager
def reading(profile: Profile) -> Iterator[Database]:
    with closing(connect(profile)) as db, db.explained():
        if check_format(db) < FORMAT_VERSION:
            with closing(connect(profile)) as writer:
                writer.prepare_for_writing()
                create_schema(writer)
        yield db


@contextmanager
def reading_documents(profile: Profile) -> Iterator[DocumentReader]:
    """One unchanging view of the documents."""
    with reading(profile) as db:
        for pause in VIEW_PAUSES:  # a run drops each view for a moment to recreate it
            with db.snapshot():
                if db.columns("dim_documents") or not pause:
                    yield DocumentReader(Model(db), profile.zone)
                    return
            time.sleep(pause)
