import pytest
from graph.test_trends import counts, fill

from support import item, rss

pytestmark = pytest.mark.xdist_group("cluster")


def test_trends_are_the_same_on_postgresql(cluster, project, web):
    feed = web.feed("feed", rss(item("Harbour fees fall", pubDate="2024-03-06T10:00:00Z")))
    for each in (cluster, project):
        fill(each).sources(feed)
        each.sayn("-x", "wordcloud")
    for by in ([], ["--by", "source"], ["--by", "country"], ["--by", "language"]):
        assert counts(cluster, "harbour", *by) == counts(project, "harbour", *by) != []
