import pytest

from newsdesk.models.download import ENGLISH_MODEL
from support import rss

pytestmark = pytest.mark.xdist_group("cluster")


def test_executors_keep_the_vectors_that_a_desk_needs(cluster, spark, web):
    project, cuts = cluster, "Engine maker to cut 9,000 jobs"
    project.edit("project.yaml", "sentence_model: none", f"sentence_model: {ENGLISH_MODEL}")
    project.sources(web.feed("wire", rss(cuts, "Choir wins a national prize")))
    project.desks(cuts='about:"layoffs and job cuts"')
    project.use(spark)
    project.sayn("-t", "+desks")
    assert project.column("SELECT LENGTH(vector) FROM nd_vectors") == [768]
    assert project.column("SELECT COUNT(*) FROM f_desk_documents") == [1]
    assert [hit["title"] for hit in project.search('about:"job losses"')] == [cuts]
