"""Keeps a project that runs unattended from growing by accident."""

import os
import shutil
from pathlib import Path

from newsdesk import clock
from newsdesk.graph.stage import BATCH_SIZE, Stage
from newsdesk.store import retention

MAX_LOG_BYTES = 5_000_000


def keep_house(stage: Stage, log: Path) -> None:
    if log.exists() and log.stat().st_size > MAX_LOG_BYTES:
        shutil.copyfile(log, f"{log}.1")
        os.truncate(log, 0)  # SAYN holds it open, so it cannot be moved
    days = stage.number("record_days", minimum=1)
    retention.remove_records(stage.db, clock.shifted(stage.times.confirmed, days=-days))
    if since := stage.kept_since:
        _remove_expired(stage, since)


def _remove_expired(stage: Stage, since: str) -> None:
    db, removed = stage.db, 0
    ids = retention.expired(db, since, BATCH_SIZE)
    while ids:
        with db.transaction():
            retention.expire(db, ids)
            removed += len(ids)
            ids = retention.expired(db, since, BATCH_SIZE)
            if not ids:  # with the last batch, or a kill would leave them behind
                retention.remove_loose_ends(db)
        stage.progress(f"removed {removed:,} documents")
