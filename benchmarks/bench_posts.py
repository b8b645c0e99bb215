"""18,846 newsgroup posts, beside the email package with SQLAlchemy inserts."""

import email
import resource
import tarfile
from collections.abc import Iterator
from email.utils import parseaddr
from pathlib import Path

from benchmarks.measure import compare, seconds, timed_run
from newsdesk.engines.local import batched
from support import Project

POSTS = 18_846
COLUMNS = ("source", "author", "author_email", "subject", "organization", "text")


def run(data: Path, scratch: Path) -> None:
    archive = data / "text/20news_all.tar.gz"
    project = Project(scratch / "posts")
    project.sources(collections=[{"name": "posts", "kind": "post", "path": str(archive)}])
    before = _cpu()
    ours, peak = timed_run(project, "-t", "load_collections")
    print(f"  sayn run: {_cpu() - before:.2f} s of CPU, {peak} MB")
    assert project.count("logs_documents") == POSTS
    print(f"  again, unchanged: {timed_run(project, '-t', 'load_collections')[0]:.2f} s")
    for rival, size in (("a commit per post", 1), ("batches of 1,000", 1_000)):
        before = _cpu()
        theirs = seconds(_plain_loop, archive, scratch / f"plain_{size}.db", size)
        compare("whole run", ours, theirs, f"{rival} ({_cpu() - before:.2f} s of CPU)")


def _cpu() -> float:
    usages = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return sum(usage.ru_utime + usage.ru_stime for usage in usages)


def _plain_loop(archive: Path, database: Path, size: int) -> None:
    import sqlalchemy as sa

    engine = sa.create_engine(f"sqlite:///{database}")
    posts = sa.Table("posts", sa.MetaData(), *(sa.Column(name, sa.Text) for name in COLUMNS))
    posts.create(engine)
    with engine.connect() as connection:
        for rows in batched(_rows(archive), size):
            with connection.begin():
                connection.execute(posts.insert(), rows)


def _rows(path: Path) -> Iterator[dict[str, str]]:
    with tarfile.open(path) as archive:
        for member in archive:
            if file := archive.extractfile(member):
                message = email.message_from_bytes(file.read())
                values = (
                    member.name.split("/")[1], *parseaddr(str(message["From"])),
                    message["Subject"], message["Organization"], message.get_payload(),
                )  # fmt: skip
                yield dict(zip(COLUMNS, map(str, values), strict=True))
