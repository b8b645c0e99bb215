"""A folder of 20,000 newsletters and a workbook of 200,000 rows, up to `dim_documents`."""

import random
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from pathlib import Path

from mail_server import Dovecot, newsletter

from benchmarks.measure import read_rows, timed_run
from newsdesk.engines.local import batched
from support import Project, workbook

MESSAGES, ROWS = 20_000, 200_000
START = datetime(2024, 1, 1)
CELL = '<tr><td style="{}"><p>{} <a href="https://click.example/{}">More</a></p></td></tr>'
STYLE = "padding:9px 18px;color:#202020;font-family:Helvetica,Arial,sans-serif;" * 12


def run(data: Path, scratch: Path) -> None:
    words = " ".join(row["text"] for row in read_rows(data / "text/hotel_reviews.csv.gz")).split()
    chance = random.Random(0)

    def prose(length: int) -> str:
        start = chance.randrange(len(words) - length)
        return " ".join(words[start : start + length])

    def issue(n: int) -> bytes:
        cells = "".join(CELL.format(STYLE, prose(40), f"{n}/{k}") for k in range(15))
        html = (
            f'<a href="https://letters.example/issues/{n}">View in browser</a>'
            f'<table>{cells}</table><a href="https://click.example/u/{n}">Unsubscribe</a>'
        )
        date = format_datetime(START.replace(tzinfo=UTC) + timedelta(hours=n))
        sender = f"Letter {n % 50} <{n % 50}@letters.example>"
        return newsletter(prose(8), html, sender=sender, Date=date, Message_ID=f"<{n}@x>")

    project = Project(scratch / "mail")
    with Dovecot() as server:
        folder, size = server.new_folder(), 0
        for messages in batched(map(issue, range(MESSAGES)), 500):
            server.deliver(folder, *messages)
            size += sum(map(len, messages))
        project.env |= server.variables()
        project.sources(server.feed(folder))
        measure(project, f"{size // 10**6} MB of newsletters")

    rows = [["Media report"], ["Date", "Headline", "Outlet", "URL", "Text", "Reach"]] + [
        [
            START + timedelta(minutes=n),
            prose(9),
            f"Outlet {n % 300}",
            f"https://a.example/{n}",
            prose(30),
            n,
        ]
        for n in range(ROWS)
    ]
    project = Project(scratch / "book")
    path = project.write("config/export.xlsx", workbook({"Hits": rows}, strings_to_formulas=False))
    project.sources(collections=[{"kind": "news", "path": path.name}])
    measure(project, f"a workbook of {path.stat().st_size // 10**6} MB")


def measure(project: Project, what: str) -> None:
    for label in (what, "nothing new"):
        seconds, peak = timed_run(project, "-t", "+dim_documents")
        print(f"  {label}: {seconds:.1f} s, {peak} MB, {project.count('dim_documents'):,} stored")
