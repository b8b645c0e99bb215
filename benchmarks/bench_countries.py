"""Country tags against publishers' labels, and headlines tagged in a second."""

from pathlib import Path

from benchmarks.measure import read_rows, seconds
from newsdesk.analysis.countries.tagging import tag_countries


def run(data: Path, scratch: Path) -> None:
    print(f"  gazetteer built in {seconds(tag_countries, 'Brazil', ''):.2f} s")
    for name in ("countries_reuters", "countries_nyt"):
        found, wanted = set(), set()
        for row in read_rows(data / f"text/{name}.csv.gz"):
            # US is not scored: it labels all domestic news.
            tagged = {tag.country for tag in tag_countries(row["title"], row["text"])}
            found |= {(row["id"], code) for code in tagged - {"US"}}
            wanted |= {(row["id"], code) for code in set(row["countries"].split()) - {"US"}}
        right = len(found & wanted)
        print(
            f"  {name}: F1 {2 * right / (len(found) + len(wanted)):.3f},"
            f" precision {right / len(found):.3f}, recall {right / len(wanted):.3f}"
        )
    titles = [row["title"] for row in read_rows(data / "text/headlines.csv.gz")]
    taken = seconds(lambda: [tag_countries(title, "") for title in titles])
    print(f"  {len(titles) / taken:,.0f} headlines a second")
