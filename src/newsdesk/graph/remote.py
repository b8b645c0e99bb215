"""A stage as it travels to an executor, which opens its own connection."""

from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass, field, replace
from typing import Any, Self

from newsdesk.config.project import Profile
from newsdesk.graph.stage import Stage
from newsdesk.store.postgresql import PostgreSQL


@dataclass(frozen=True)
class RemoteStage:
    name: str
    run_id: int
    parameters: Mapping[str, Any]
    # The password goes inside the task. Spark's configuration would show it in logs and the UI.
    profile: Profile = field(repr=False)

    @classmethod
    def of(cls, stage: Stage) -> Self:
        parameters, credentials = dict(stage.profile.parameters), server_of(stage).credentials()
        profile = replace(stage.profile, parameters=parameters, credentials=credentials)
        return cls(stage.name, stage.run_id, dict(stage.parameters), profile)

    @contextmanager
    def opened(self) -> Iterator[tuple[Stage, list[str]]]:
        """With the list that collects its warnings."""
        warnings: list[str] = []
        with closing(PostgreSQL(self.profile)) as db, db.explained():
            stage = Stage(
                self.name, db, self.profile, self.run_id, self.parameters, full_load=False,
                chosen_days=(None, None), progress=lambda _: None, warn=warnings.append,
            )  # fmt: skip
            yield stage, warnings


def server_of(stage: Stage) -> PostgreSQL:
    assert isinstance(stage.db, PostgreSQL), "the profile allows Spark only with PostgreSQL"
    return stage.db
