"""Which word clouds exist, and a fingerprint of what each was drawn from."""

from newsdesk.store.database import Database


def drawn_clouds(db: Database) -> dict[str, str]:
    return dict(db.rows("SELECT source, fingerprint FROM {clouds}"))


def mark_drawn(db: Database, source: str, fingerprint: str) -> None:
    db.upsert("clouds", "source", source=source, fingerprint=fingerprint)


def forget_cloud(db: Database, source: str) -> None:
    db.execute("DELETE FROM {clouds} WHERE source = ?", source)
