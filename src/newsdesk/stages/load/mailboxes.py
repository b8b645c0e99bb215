"""Loads a folder of newsletters. What was read, and how far, is saved in one transaction."""

from functools import partial

from newsdesk.config.mailboxes import mailbox_at
from newsdesk.config.secrets import Secret
from newsdesk.config.sources import Source
from newsdesk.config.urls import environment
from newsdesk.engines.local import parallel_map
from newsdesk.errors import SourceError
from newsdesk.graph.stage import Stage
from newsdesk.ingest.identity import Keys
from newsdesk.ingest.messages.containers import RawMessage
from newsdesk.ingest.newsletters.entries import read_newsletter
from newsdesk.ingest.newsletters.imap import Cursor, Folder, Part, opened
from newsdesk.phrasing import counted
from newsdesk.records import Entry, Skipped, SourceState
from newsdesk.stages.load.attempts import record_failure, record_success
from newsdesk.stages.load.batches import Batch, split_outcomes
from newsdesk.stages.load.intake import Intake
from newsdesk.store import sources as registry

IF_QUIET = "Check that newsletters are still filed in this folder."


def read_mailbox(stage: Stage, source: Source, state: SourceState) -> None:
    try:
        mailbox = mailbox_at(source.imap or "", environment())
        # The cursor takes the place of a feed's digest, so whatever resets a feed resets it too.
        with opened(mailbox, Cursor.of(state.body_digest)) as folder, stage.db.transaction():
            _store(stage, source, state, folder, mailbox.secrets())
    except SourceError as error:
        record_failure(stage, state, str(error))


def _store(
    stage: Stage, source: Source, state: SourceState, folder: Folder, secrets: list[Secret]
) -> None:
    intake, total, done = None, len(folder.waiting), 0
    for batch in parallel_map(partial(_parse, secrets), folder.parts()):
        intake = intake or Intake(
            stage.db, state.source_id, source.kind, stage.kept_since,
            now=stage.now(), is_followed=bool(state.body_digest),
        )  # fmt: skip
        intake.take(batch)
        done += len(batch.entries) + len(batch.skipped)
        stage.progress(f"{state.name}: {done:,} of {total:,} messages")
    registry.save_state(stage.db, state._replace(body_digest=folder.cursor.saved()))
    notice = None
    if folder.waiting and not folder.fault:
        notice = (
            f"{counted(len(folder.waiting), 'message is', 'messages are')} left for the next run."
        )
        stage.warn(f"{state.name}: {notice}")
    if intake or not folder.fault:
        record_success(stage, state, intake, notice=notice, if_quiet=IF_QUIET)
    if folder.fault:  # last, so that it decides the source's health
        record_failure(stage, state, folder.fault)


def _parse(secrets: list[Secret], part: Part) -> Batch:
    read, skipped = split_outcomes(
        [raw if isinstance(raw, Skipped) else _read(raw, secrets) for raw in part]
    )
    return Batch([entry for entry, _ in read], [keys for _, keys in read], skipped)


def _read(raw: RawMessage, secrets: list[Secret]) -> tuple[Entry, Keys] | Skipped:
    try:
        return read_newsletter(raw, secrets)
    except Exception as error:  # anyone can send a message, and it must not block the folder
        return Skipped(raw.place, f"could not be parsed ({type(error).__name__})")
