"""Keeps a project that runs unattended from growing by accident."""

import os
import shutil
from pathlib import Path

from newsdesk import clock
from newsdesk.stages.context import BATCH_SIZE, Stage
from newsdesk.store import retention

MAX_LOG_BYTES = 5_000_000


def keep_house(stage: Stage, log: Path) -> None:
    if log.exists() and log.stat().st_size > MAX_LOG_BYTES:
        shutil.copyfile(log, f"{log}.1")
        os.truncate(log, 0)  # SAYN holds it open, so it cannot be moved
    days = stage.number("record_days", minimum=1)
    retention.remove_records(stage.db, clock.shifted(clock.now(), days=-days))
    if since := stage.profile.kept_since:
        removed = 0
        for canonical_ids in retention.expired(stage.db, since, BATCH_SIZE):
            removed += retention.remove_documents(stage.db, canonical_ids)
            stage.progress(f"removed {removed:,} documents")
        if removed:
            retention.remove_loose_ends(stage.db)
