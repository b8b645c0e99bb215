"""Opening a profile's database."""

import os
from importlib.util import find_spec

from newsdesk.config.project import Profile
from newsdesk.config.urls import cluster_variables, environment
from newsdesk.errors import NewsdeskError, missing_extra
from newsdesk.store.database import Database


def connect(profile: Profile, *, create: bool = False) -> Database:
    match profile.credentials.get("type"):
        case "sqlite":
            from newsdesk.store.sqlite import SQLite

            return SQLite(profile, create=create)
        case "postgresql":
            prepare_driver(profile)
            from newsdesk.store.postgresql import PostgreSQL

            return PostgreSQL(profile)
    raise NewsdeskError("settings.yaml: newsdesk needs a credential of type sqlite or postgresql.")


def prepare_driver(profile: Profile) -> None:
    """libpq and Spark read only the process's variables, and a scheduled run has only `.env`."""
    if profile.is_on_server:
        if not find_spec("psycopg2"):
            raise missing_extra("PostgreSQL", "cluster")
        os.environ.update(cluster_variables(environment()))
