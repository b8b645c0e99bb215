from datetime import UTC, date, datetime

import pytest

from support import workbook

pytestmark = pytest.mark.xdist_group("cluster")


def test_workbooks_load_on_spark(cluster, spark):
    rows = [["Export"], ["title", "date", "item"], ["Quiet room", date(2024, 3, 4), "Inn"]]
    cluster.write("config/a.xlsx", workbook({"Notes": [["Made in May"]], "Rows": rows}))
    kinds = ("news", "post", "review")
    cluster.sources(collections=[{"name": k, "kind": k, "path": "a.xlsx"} for k in kinds])
    cluster.use(spark)
    assert '"Notes"' in cluster.load()
    assert cluster.rows("SELECT kind, title, published FROM dim_documents ORDER BY 1") == [
        (kind, "Quiet room", datetime(2024, 3, 4, tzinfo=UTC)) for kind in kinds
    ]
