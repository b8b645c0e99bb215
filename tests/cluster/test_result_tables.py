from contextlib import closing

import pytest

from newsdesk.config.project import Profile
from newsdesk.store.connection import connect
from newsdesk.store.results import ResultTable

pytestmark = pytest.mark.xdist_group("cluster")


@pytest.fixture
def db(postgresql, monkeypatch):
    for name, value in postgresql.variables(postgresql.new_database()).items():
        monkeypatch.setenv(name, value)
    with closing(connect(Profile("", {"schema": "public"}, {"type": "postgresql"}))) as db:
        yield db


def test_a_column_with_a_capital_does_not_make_every_run_start_over(db):
    table = ResultTable(db, "f_scores", {"Score": "REAL"})
    table.reset()
    assert not table.is_missing()


def test_a_table_is_made_again_only_for_a_new_type(db):
    ResultTable(db, "f_scores", {"score": "TEXT"}).reset()
    table = ResultTable(db, "f_scores", {"score": "REAL"})
    table.reset()
    db.execute("CREATE VIEW best AS SELECT MAX(score) FROM f_scores")
    table.reset()
    table.replace([1, 2], [(1, 9), (2, 10)])
    assert db.value("SELECT * FROM best") == 10
