"""A made-up sitemap of 50,000 addresses on loopback, one published every ten minutes."""

from pathlib import Path

from benchmarks.measure import timed_run
from support import Project, Reply, Web, ago, news_url, sitemap, sitemap_url


def run(_data: Path, scratch: Path) -> None:
    with Web() as web:
        stories = [(f"{web.url}/{n}", f"Story number {n}", ago(n / 144)) for n in range(50_001)]
        for n, (_, title, _) in enumerate(stories[:60]):
            web.publish(f"/{n}", f"<html><title>{title}</title></html>".encode())
        for kind, urls in {
            "news": [news_url(*story) for story in stories],
            "plain": [sitemap_url(link, time) for link, _, time in stories],
        }.items():
            project = Project(scratch / kind)
            project.sources({"name": kind, "url": f"{web.url}/{kind}.xml"})
            for label, reply in {
                "first run": sitemap(*urls[1:]),
                "nothing new": sitemap(*urls[1:]),
                "nothing new, no ETag": Reply(sitemap(*urls[1:])),
                "one new": sitemap(*urls[:-1]),
            }.items():
                web.publish(f"/{kind}.xml", reply)
                web.requests.clear()
                seconds, megabytes = timed_run(project, "-t", "load_data")
                print(
                    f"  {kind}, {label}: {seconds:.1f} s, {megabytes} MB, "
                    f"{len(web.requests)} requests, {project.count('logs_documents')} stored"
                )
