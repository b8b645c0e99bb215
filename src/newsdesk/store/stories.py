"""Stories: the logs of assignments and merges, the tables built on them, and the open window."""

from collections.abc import Iterable, Mapping, Sequence

from newsdesk.store.database import Database, Row

WORDS_ALONE = (
    "Stories were grouped by words alone, without the sentence model, "
    "so one event may appear more than once."
)
_HEADLINE = (
    *("document_id", "outlet", "published", "language", "title", "lead", "words", "lead_words"),
    *("series", "sentence", "english", "multilingual"),
)
_STORY = ("story_id", "central_id", "first_published", "last_published")


def merged_into(db: Database, story_ids: list[int]) -> dict[int, int]:
    """The live story of each of these that was merged away."""
    chains = db.rows(
        "WITH RECURSIVE chain (story_id, into_id, steps) AS ("
        " SELECT story_id, into_id, 1 FROM {logs_story_merges} WHERE story_id IN (?...)"
        " UNION ALL SELECT c.story_id, m.into_id, c.steps + 1"
        " FROM chain AS c JOIN {logs_story_merges} AS m ON m.story_id = c.into_id"
        ") SELECT story_id, into_id FROM chain ORDER BY steps",
        list(story_ids),
    )
    return dict(chains)


def former_ids(db: Database, story_ids: list[int]) -> dict[int, list[int]]:
    """The ids merged into each of these stories, directly or not. One with none is left out."""
    former: dict[int, list[int]] = {}
    for live_id, story_id in db.rows(
        "WITH RECURSIVE tree (live_id, story_id) AS ("
        " SELECT into_id, story_id FROM {logs_story_merges} WHERE into_id IN (?...)"
        " UNION ALL SELECT t.live_id, m.story_id"
        " FROM tree AS t JOIN {logs_story_merges} AS m ON m.into_id = t.story_id"
        ") SELECT live_id, story_id FROM tree ORDER BY story_id",
        list(story_ids),
    ):
        former.setdefault(live_id, []).append(story_id)
    return former


def grouping_notice(db: Database) -> str | None:
    """What a page says when the last grouping had no sentence model."""
    return WORDS_ALONE if db.value("SELECT model FROM {nd_story_method}") == "" else None


class Stories:
    """The logs, and the two tables that follow from them."""

    def __init__(self, db: Database, run_id: int) -> None:
        self.db = db
        self.run_id = run_id

    def reset(self) -> None:
        for table in ("f_story_documents", "nd_stories", "nd_story_backlog", "nd_story_headlines"):
            self.db.execute(f"DELETE FROM {{{table}}}")

    def assigned(self, canonical_ids: list[int]) -> dict[int, int]:
        """The live story of each of these that has one."""
        logged = self.db.rows(
            "SELECT canonical_id, story_id FROM {logs_story_assignments}"
            " WHERE canonical_id IN (?...)",
            canonical_ids,
        )
        live = merged_into(self.db, [story_id for _, story_id in logged])
        return {key: live.get(int(story_id), int(story_id)) for key, story_id in logged}

    def assign(self, rows: Iterable[tuple[int, int, int]]) -> None:
        columns = ("canonical_id", "document_id", "story_id", "run_id")
        self.db.insert("logs_story_assignments", columns, ((*row, self.run_id) for row in rows))

    def merge(self, story_id: int, into_id: int) -> list[int]:
        """Returns the documents that moved."""
        moved = self.db.column(
            "SELECT document_id FROM {f_story_documents} WHERE story_id = ?", story_id
        )
        row = story_id, into_id, self.run_id
        self.db.insert("logs_story_merges", ("story_id", "into_id", "run_id"), [row])
        self.db.execute(
            "UPDATE {f_story_documents} SET story_id = ? WHERE story_id = ?", into_id, story_id
        )
        self.db.execute("DELETE FROM {nd_stories} WHERE story_id = ?", story_id)
        return moved

    def place(self, document_ids: list[int], story_of: Mapping[int, int]) -> list[int]:
        """Put these documents in their stories, or in none. Returns the stories affected."""
        where = "FROM {f_story_documents} WHERE document_id IN (?...)"
        before = self.db.column(f"SELECT story_id {where}", document_ids)
        self.db.execute(f"DELETE {where}", document_ids)
        self.db.insert("f_story_documents", ("document_id", "story_id"), story_of.items())
        return sorted({*before, *story_of.values()})

    def describe(self, story_ids: list[int], rows: Iterable[Sequence[object]]) -> None:
        self.db.execute("DELETE FROM {nd_stories} WHERE story_id IN (?...)", story_ids)
        self.db.insert("nd_stories", _STORY, rows)

    def newest(self, until: str) -> str | None:
        sql = "SELECT MAX(last_published) FROM {nd_stories} WHERE last_published <= ?"
        return self.db.value(sql, until)  # type: ignore[no-any-return]


class Backlog:
    """The documents that wait for a story. The stage's queue has no order in time."""

    def __init__(self, db: Database) -> None:
        self.db = db

    def __len__(self) -> int:
        return int(self.db.value("SELECT COUNT(*) FROM {nd_story_backlog}"))

    def add(self, rows: Iterable[tuple[int, str]]) -> None:
        self.db.insert("nd_story_backlog", ("document_id", "published"), rows)

    def earliest_day(self, limit: int) -> list[int]:
        first = self.db.value("SELECT MIN(published) FROM {nd_story_backlog}")
        return self.db.column(
            "SELECT document_id FROM {nd_story_backlog} WHERE published <= ?"
            " ORDER BY published, document_id LIMIT ?",
            first and max(first, f"{first[:10]}T23:59:59Z"),
            limit,
        )

    def remove(self, document_ids: list[int]) -> None:
        self.db.execute("DELETE FROM {nd_story_backlog} WHERE document_id IN (?...)", document_ids)


class HeadlineCache:
    """The words and embeddings of recent headlines."""

    def __init__(self, db: Database) -> None:
        self.db = db

    def use_model(self, name: str) -> None:
        """Embeddings of different models cannot be compared, so a change drops them."""
        if self.db.value("SELECT model FROM {nd_story_method}") != name:
            with self.db.transaction():
                self.db.execute("DELETE FROM {nd_story_headlines}")
                self.db.execute("DELETE FROM {nd_story_method}")
                self.db.insert("nd_story_method", ("model",), [(name,)])

    def window(self, ends_from: str, ends_by: str, starts_by: str, limit: int) -> list[Row]:
        """(story_id, first, last, document_id) for each headline of a period, newest first."""
        return self.db.rows(
            "SELECT s.story_id, s.first_published, s.last_published, f.document_id"
            " FROM {nd_stories} AS s"
            " JOIN {f_story_documents} AS f ON f.story_id = s.story_id"
            " JOIN {logs_story_assignments} AS a ON a.document_id = f.document_id"
            " WHERE s.last_published BETWEEN ? AND ? AND s.first_published <= ?"
            " ORDER BY s.last_published DESC, s.story_id DESC, f.document_id LIMIT ?",
            ends_from,
            ends_by,
            starts_by,
            limit,
        )

    def read(self, document_ids: list[int]) -> list[Row]:
        return self.db.rows(
            f"SELECT {', '.join(_HEADLINE)} FROM {{nd_story_headlines}}"
            " WHERE document_id IN (?...)",
            document_ids,
        )

    def has_multilingual(self, document_ids: list[int]) -> bool:
        return any(multilingual for *_, multilingual in self.read(document_ids))

    def save(self, rows: Iterable[Row]) -> None:
        ordered = sorted(rows)
        self.forget([row[0] for row in ordered])
        self.db.insert("nd_story_headlines", _HEADLINE, ordered)

    def forget(self, document_ids: list[int]) -> None:
        self.db.execute(
            "DELETE FROM {nd_story_headlines} WHERE document_id IN (?...)", document_ids
        )

    def forget_before(self, time: str) -> None:
        self.db.execute("DELETE FROM {nd_story_headlines} WHERE published < ?", time)
