"""Country tags against publishers' labels, and headlines tagged in a second."""

from pathlib import Path

from benchmarks.measure import read_rows, seconds
from newsdesk.analysis.countries.tagging import tag_countries


def run(data: Path, scratch: Path) -> None:
    print(f"  gazetteer built in {seconds(tag_countries, 'Brazil', ''):.2f} s")
    for name in ("countries_reuters", "countries_nyt"):
        precision, recall, f1 = score(read_rows(data / f"text/{name}.csv.gz"))
        print(f"  {name}: F1 {f1:.3f}, precision {precision:.3f}, recall {recall:.3f}")
    titles = [row["title"] for row in read_rows(data / "text/headlines.csv.gz")]
    taken = seconds(lambda: [tag_countries(title, "") for title in titles])
    print(f"  {len(titles) / taken:,.0f} headlines a second")


def score(rows: list[dict[str, str]]) -> tuple[float, float, float]:
    """Precision, recall and F1 over (article, country). US labels all home news: unscored."""
    found, wanted = set(), set()
    for row in rows:
        tagged = {tag.country for tag in tag_countries(row["title"], row["text"])}
        found |= {(row["id"], code) for code in tagged - {"US"}}
        wanted |= {(row["id"], code) for code in set(row["countries"].split()) - {"US"}}
    right = len(found & wanted)
    return right / len(found), right / len(wanted), 2 * right / (len(found) + len(wanted))
