"""Which word clouds are on disk, each with a fingerprint of what it shows."""

from newsdesk.store.database import Database


def drawn_clouds(db: Database) -> dict[str, str]:
    return dict(db.rows("SELECT source, drawn_from FROM {nd_clouds}"))


def save_cloud(db: Database, source: str, drawn_from: str) -> None:
    db.upsert("nd_clouds", "source", source=source, drawn_from=drawn_from)


def forget_cloud(db: Database, source: str) -> None:
    db.execute("DELETE FROM {nd_clouds} WHERE source = ?", source)
