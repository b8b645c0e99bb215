"""One `sayn run`: its lock, its record, the message it ends with, and how it is judged later."""

from collections.abc import Mapping
from importlib.util import find_spec

from newsdesk.config.project import Profile
from newsdesk.config.sources import read_sources
from newsdesk.errors import NewsdeskError, missing_extra
from newsdesk.phrasing import counted
from newsdesk.query.fields import declared_fields
from newsdesk.records import Field
from newsdesk.store import runs
from newsdesk.store.connection import connect
from newsdesk.store.schema import create_schema
from newsdesk.store.sources import fetches_of_run
from newsdesk.store.times import run_times, take_back_future


class Run:
    def __init__(self, profile: Profile) -> None:
        self.profile = profile
        if profile.engine == "spark" and not find_spec("pyspark"):
            raise missing_extra("engine: spark", "cluster")
        self.tasks: list[runs.TaskRun] = []
        self.fields: dict[str, Field] = {}  # as the tasks declare them
        self.notes: list[str] = []  # for the closing message
        self.db = connect(profile, create=True)
        with self.db.explained():
            self.db.prepare_for_writing()
            create_schema(self.db)
            self.run_id = runs.start_run(self.db)
            times = run_times(self.db)
            if times.is_behind:
                self.notes.append(f"The clock says {times.started}, before earlier runs. Check it.")
            elif take_back_future(self.db, times.started):
                self.notes.append("An earlier run's clock was ahead. Its times were set to now.")

    def check_config(self) -> None:
        _ = self.profile.output_dir  # a mistake in it stops the run now, not halfway
        self.sources = read_sources(self.profile.config_dir)

    def declare(self, task: str, declaration: Mapping[str, str]) -> None:
        for field in declared_fields(task, declaration):
            if self.fields.setdefault(field.name, field) != field:
                raise NewsdeskError(f"{task}: another task has declared the field {field.name}.")

    def finish(self, *, failed: bool) -> list[str]:
        """Record the outcome, and return the lines of the closing message."""
        with self.db.explained():
            runs.finish_run(self.db, self.run_id, "failed" if failed else "succeeded", self.tasks)
            return self._closing_message() if self.tasks else []

    def _closing_message(self) -> list[str]:
        [run] = runs.recent_runs(self.db, 1)
        lines = []
        if run.sources:
            arrived = f"{counted(run.new, 'new document')} and {counted(run.edited, 'edit')}"
            arrived = arrived if run.new or run.edited else "Nothing new"
            lines.append(f"{arrived} from {counted(run.sources, 'source')}.")
            if unwell := sum(
                fetch.status != "ok" for fetch in fetches_of_run(self.db, self.run_id)
            ):
                status = self.profile.command("newsdesk status")
                lines.append(f"{counted(unwell, 'source')} to look at: see {status}.")
        elif not self.sources:
            lines.append(f"{self.profile.config_dir / 'sources.yaml'} lists no sources yet.")
        lines += self.notes
        briefing = self.profile.output_dir / "index.html"
        lines.append(f"Output:   {briefing if briefing.exists() else self.profile.output_dir}")
        lines.append(f"Database: {self.db.name}")
        if self.profile.is_sample:
            lines.append(
                "This was the fictional sample. To go live, list your feeds in "
                "config/sources.yaml and run `sayn run -p prod`."
            )
        return lines
