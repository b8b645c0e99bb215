import os

import pytest
from servers import ClusterProject, PostgreSQLServer, missing_for_postgresql, own_environment
from spark_cluster import QUICK_JVM, SparkCluster, missing_for_spark


@pytest.fixture(autouse=True)
def no_foreign_servers(monkeypatch):
    """Some tests connect from this process, whose variables may name a real database."""
    for name in os.environ.keys() - own_environment().keys():
        monkeypatch.delenv(name)


@pytest.fixture(scope="session")
def postgresql():
    if missing := missing_for_postgresql():
        pytest.skip(f"not installed: {', '.join(missing)}")
    with PostgreSQLServer(fsync="off") as server:
        yield server


@pytest.fixture(scope="session")
def spark_servers(postgresql, tmp_path_factory):
    if missing := missing_for_spark():
        pytest.skip(f"not installed: {', '.join(missing)}")
    with SparkCluster(tmp_path_factory.mktemp("spark"), java_options=QUICK_JVM) as servers:
        yield servers


@pytest.fixture
def spark(spark_servers):
    """A master with two workers, even after a test that killed one."""
    spark_servers.add_workers(2 - len(spark_servers.workers))
    return spark_servers


@pytest.fixture
def cluster(tmp_path, postgresql):
    """As `project`, on an empty PostgreSQL database with the local engine."""
    return ClusterProject(tmp_path / "cluster", postgresql).without_sentence_model()
