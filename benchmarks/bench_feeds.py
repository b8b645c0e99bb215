"""200 real feeds on 50 loopback hosts that answer after 100 ms."""

import sqlite3
from contextlib import ExitStack
from pathlib import Path

import feedparser
import pandas as pd
from nltk.tokenize import NLTKWordTokenizer, PunktSentenceTokenizer
from reader import make_reader
from wordcloud import WordCloud

from benchmarks.measure import compare, seconds
from support import Project, Web, archive_members


def plain_script(feeds: list[dict[str, str]], folder: Path) -> None:
    """Titles to counts and clouds as a first script does it: in turn, and all of it every time."""
    titles = pd.DataFrame(
        {"source": feed["name"], "title": entry.get("title", "")}
        for feed in feeds
        for entry in feedparser.parse(feed["url"]).entries
    )
    titles["words"] = titles.title.map(NLTKWordTokenizer().tokenize).map(len)
    titles["sentences"] = titles.title.map(PunktSentenceTokenizer().tokenize).map(len)
    titles.to_sql("titles", sqlite3.connect(folder / "plain.db"), if_exists="replace")
    for source, text in titles.groupby("source").title.agg(" ".join).items():
        if WordCloud().process_text(text):
            WordCloud(max_words=100).generate(text).to_file(folder / f"{source}.png")


def run(data: Path, scratch: Path) -> None:
    with ExitStack() as stack:
        hosts = [stack.enter_context(Web(f"127.0.0.{n + 2}", delay=0.1)) for n in range(50)]
        bodies = archive_members(data / "feeds/corpus.tar.xz").values()
        feeds = [hosts[n % 50].feed(f"feed{n}", body) for n, body in enumerate(bodies)]
        loading, whole = Project(scratch / "loading"), Project(scratch / "whole")
        loading.sources(*feeds)
        whole.sources(*feeds)

        reader = stack.enter_context(make_reader(str(scratch / "reader.db")))
        for feed in feeds:
            reader.add_feed(feed["url"])
        theirs = seconds(lambda: reader.update_feeds(workers=20))
        compare("load_data", seconds(loading.sayn, "-t", "load_data"), theirs, "reader")

        theirs = seconds(plain_script, feeds, scratch)
        compare("whole graph, first run", seconds(whole.sayn), theirs, "plain script")
        compare("whole graph, nothing new", seconds(whole.sayn), theirs, "plain script")
