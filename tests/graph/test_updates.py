"""What a run keeps from the one before must never show."""

import random
import re

from newsdesk import clock
from support import item, rss

START = "2020-01-01T00:00:00Z"
OUTLETS = ("alpha", "bravo", "delta")


def pages(project):
    files = [*project.output.rglob("*.html"), *project.output.rglob("*.atom")]
    return {
        path: re.sub(r"Made [^<]+", "", path.read_text())
        for path in files
        if path.name != "health.html"
    }


def headlines(count, day, first=0):
    rows = "".join(f"w{n}x v{n}y,{day}\n" for n in range(first, first + count))
    return f"title,published\n{rows}"


def test_pages_kept_up_run_by_run_equal_pages_made_at_once(project, web):
    chance, entries = random.Random(1), {}
    project.desks(ports="harbour", everything="-nothing")

    def publish(hour):
        for _ in range(60):
            event = f"e{hour // 100}n{chance.randrange(40)}"
            words = [f"{event}{letter}" for letter in chance.sample("abcdef", 5)]
            when = clock.shifted(START, hours=hour - chance.uniform(0, 30))
            title = " ".join([*words, chance.choice(["harbour", "field"])])
            entries[chance.choice(OUTLETS), len(entries)] = title, when
        for key in chance.sample(list(entries), 8):  # edits move documents on and off a desk
            title, when = entries[key]
            entries[key] = f"{title.rpartition(' ')[0]} {chance.choice(['harbour', 'hill'])}", when
        return [
            web.feed(
                outlet,
                rss(
                    *(
                        item(title, link=f"https://{outlet}.example/{n}", pubDate=when)
                        for (name, n), (title, when) in entries.items()
                        if name == outlet
                    )
                ),
            )
            for outlet in OUTLETS
        ]

    # Stories grow and stop being new, and in the end the first ones leave the period.
    for hour in (0, 14, 30, 60, 700, 715, 735):
        project.sources(*publish(hour))
        project.sayn("-x", "wordcloud")
        if hour in (60, 735):
            kept_up = pages(project)
            project.sayn("-f", "-t", "site")
            assert kept_up == pages(project)
    assert any("new since yesterday" in text for text in kept_up.values())
    assert any(".2020-01-" in path.name for path in kept_up)


def test_large_cloud_shows_back_dated_rows_at_once(project):
    project.sources(collections=[{"name": "a", "kind": "news", "path": "*.csv"}])

    def cloud_after(name, text):
        project.write(f"config/{name}.csv", text)
        project.sayn("-t", "+wordcloud")
        return (project.output / "clouds/a_wordcloud.png").read_bytes()

    first = cloud_after(1, headlines(600, "2026-03-09"))
    late = "title,published\n" + "".join(f"Comet {n},2026-03-01\n" for n in range(20))
    assert cloud_after(2, late) != first


def test_term_rises_as_soon_as_its_headlines_arrive(project):
    project.desks()
    project.sources(collections=[{"name": "a", "kind": "news", "path": "*.csv"}])
    for day in range(1, 9):
        project.write(f"config/{day}.csv", headlines(100, f"2026-03-0{day}", day * 100))
    project.write("config/today.csv", headlines(600, "2026-03-10", 1000))

    def rising_after(name, count):
        rows = "".join(f"{name}{n}q sees Great Comet,2026-03-10\n" for n in range(count))
        project.write(f"config/{name}.csv", f"title,published\n{rows}")
        project.sayn("-x", "wordcloud")
        return project.page("index.html").xpath("string(//ul[contains(@class, 'rising')])")

    assert rising_after("x", 1) == ""
    assert "21 headlines in two days" in rising_after("y", 20)
    assert (
        len(project.page("index.html").xpath("//ul[contains(@class, 'rising')]//details/p")) == 21
    )


def test_pages_of_a_run_that_was_stopped_are_not_taken_for_the_old_ones(project):
    project.write(
        "config/1.csv", "title,published\nHarbour early,2026-03-01\nHarbour late,2026-03-09"
    )
    project.sources(collections=[{"name": "a", "kind": "news", "path": "*.csv"}])
    project.desks(ports="harbour")
    project.sayn("-x", "wordcloud")
    clean = pages(project)
    # The desk's feed is written first, and then its page cannot be.
    page = project.output / "desks/ports.html"
    page.rename(project.folder / "aside")
    page.mkdir()
    project.sayn("-t", "site", "-s", "2026-03-01", "-e", "2026-03-02", status=255)
    assert "Harbour late" not in (project.output / "desks/ports.atom").read_text()
    page.rmdir()
    (project.folder / "aside").rename(page)
    project.sayn("-t", "site")
    assert pages(project) == clean
