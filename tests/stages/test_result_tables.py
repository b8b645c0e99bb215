from contextlib import closing

import pytest

from newsdesk.config.project import Profile
from newsdesk.errors import NewsdeskError
from newsdesk.store.connection import connect
from newsdesk.store.results import ResultTable
from newsdesk.store.schema import create_schema


@pytest.fixture
def db():
    profile = Profile("", {}, {"type": "sqlite", "database": ":memory:"})
    with closing(connect(profile, create=True)) as db:
        create_schema(db)
        yield db


@pytest.mark.parametrize(
    ("name", "columns"),
    [
        ("nd_sources", {"quoted": "TEXT"}),
        ("ND_Pages", {"number": "INTEGER"}),
        ("logs_documents", None),
        ("dim_documents_nlp", {"mood": "REAL"}),
    ],
)
def test_a_task_cannot_replace_a_table_of_newsdesk(db, name, columns):
    with pytest.raises(NewsdeskError, match="is newsdesk's own"):
        ResultTable(db, name, columns)


def test_a_column_takes_its_new_type(db):
    for type_, stored in [("TEXT", "10"), ("REAL", 10.0)]:
        table = ResultTable(db, "f_scores", {"score": type_})
        table.reset()
        table.replace([1], [(1, 10)])
        assert db.column("SELECT score FROM {f_scores}") == [stored]
