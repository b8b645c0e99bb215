"""Scratch processes on loopback for tests and benchmarks: PostgreSQL, and a project on it."""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import closing, contextmanager, suppress
from importlib.util import find_spec
from itertools import count
from pathlib import Path

from support import BIN, Project

HOST = "127.0.0.1"


def postgresql_programs():
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), key=lambda p: float(p.parent.name))
    path = os.pathsep.join([*map(str, reversed(debian)), os.environ["PATH"]])
    initdb = shutil.which("initdb", path=path)
    return initdb and Path(initdb).resolve().parent


def missing_for_postgresql():
    needs = {"PostgreSQL": postgresql_programs(), "psycopg2": find_spec("psycopg2")}
    needs["Linux"] = sys.platform == "linux"  # a Daemon's processes are found in /proc
    return [name for name, found in needs.items() if not found]


def own_environment():
    """Without the variables that could lead to somebody's real database or cluster."""
    foreign = ("PG", "SPARK_", "PYSPARK_", "HADOOP_", "YARN_")
    return {name: value for name, value in os.environ.items() if not name.startswith(foreign)}


def free_port():
    with socket.create_server((HOST, 0)) as probe:
        return probe.getsockname()[1]


def wait_for(condition, what, seconds=120):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"waited {seconds} s for {what}"
        time.sleep(0.05)
    return result


class Daemon(subprocess.Popen):
    """A process in a session of its own, by which all that it starts can be found and ended."""

    def __init__(self, command, log, **options):
        self.log = log
        with log.open("ab") as file:
            streams = {"stdin": subprocess.DEVNULL, "stdout": file, "stderr": file}
            super().__init__(command, start_new_session=True, **streams, **options)

    def check_alive(self):
        assert self.poll() is None, self.log.read_text()
        return True

    def family(self):
        found = []
        for process in Path("/proc").glob("[0-9]*"):
            with suppress(OSError):
                pid = int(process.name)
                if (
                    os.getsid(pid) == self.pid
                    and "(zombie)" not in (process / "status").read_text()
                ):
                    found.append(pid)
        return found

    def end(self):
        while family := self.family():
            for pid in family:
                with suppress(ProcessLookupError):
                    os.kill(pid, signal.SIGKILL)
        self.wait()


class PostgreSQLServer:
    def __init__(self, **settings):
        self.settings = settings | {"listen_addresses": HOST, "unix_socket_directories": ""}
        self.port = free_port()
        self.password = f"hush-{secrets.token_hex(8)}"
        self._numbers = count(1)
        self._process = None

    def __enter__(self):
        # PostgreSQL refuses to run as root, and its own user cannot enter pytest's folders.
        self.folder = Path(tempfile.mkdtemp(prefix="newsdesk-postgresql-"))
        self._options = {"cwd": self.folder, "env": own_environment()}
        try:
            if os.geteuid() == 0:
                shutil.chown(self.folder, "postgres")
                self._options["user"] = "postgres"
            subprocess.run(
                [
                    postgresql_programs() / "initdb", "--pgdata=data", "--username=newsdesk",
                    "--auth=scram-sha-256", f"--pwfile={self._password_file()}", "--no-sync",
                    "--encoding=UTF8", "--locale=C",
                ],
                check=True, stdout=subprocess.DEVNULL, **self._options,
            )  # fmt: skip
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        if self._process:
            self.crash()
        shutil.rmtree(self.folder)

    def _password_file(self):
        path = self.folder / "password"
        path.write_text(self.password)
        path.chmod(0o644)  # the folder keeps others out
        return path

    def start(self):
        command = [postgresql_programs() / "postgres", "-D", "data", "-p", str(self.port)]
        command += [f"--{name}={value}" for name, value in self.settings.items()]
        self._process = Daemon(command, self.folder / "server.log", **self._options)
        wait_for(lambda: self._process.check_alive() and self._answers(), "PostgreSQL")

    def crash(self):
        """An immediate shutdown: the next start recovers, and empties unlogged tables."""
        self._process.send_signal(signal.SIGQUIT)
        self._process.wait()

    def _answers(self):
        import psycopg2

        with suppress(psycopg2.OperationalError), closing(self.connect("postgres")):
            return True
        return False

    def connect(self, database):
        import psycopg2

        connection = psycopg2.connect(
            host=HOST, hostaddr=HOST, port=self.port, dbname=database, user="newsdesk",
            password=self.password, application_name="tests",
        )  # fmt: skip
        connection.autocommit = True
        return connection

    def new_database(self):
        name = f"news{next(self._numbers)}"
        with closing(self.connect("postgres")) as db:
            # Like most real databases, it sorts by a language and has a local time zone.
            english = " LOCALE_PROVIDER icu ICU_LOCALE 'en-US'" * (db.server_version >= 15_00_00)
            db.cursor().execute(f"CREATE DATABASE {name} TEMPLATE template0{english}")
            db.cursor().execute(f"ALTER DATABASE {name} SET TimeZone = 'America/Lima'")
        return name

    def variables(self, database):
        return {
            "PGHOST": HOST,
            "PGPORT": str(self.port),
            "PGDATABASE": database,
            "PGUSER": "newsdesk",
            "PGPASSWORD": self.password,
        }


class ClusterProject(Project):
    """The cluster profile on a database of its own: with `spark`, or else the local engine."""

    def __init__(self, folder, server, spark=None):
        super().__init__(folder, "cluster")
        self.server, self.database, self.engine = server, server.new_database(), "spark"
        self.env = own_environment() | server.variables(self.database)
        self.use(spark)

    def use(self, spark):
        engine = "spark" if spark else "local"
        self.edit("settings.yaml", f"engine: {self.engine}", f"engine: {engine}")
        self.engine = engine
        self.env |= spark.variables if spark else {}

    def on_sqlite(self):
        """The prod profile of the same folder."""
        prod = Project(self.folder, exists=True)
        prod.env = self.env
        return prod

    def connect(self):
        return self.server.connect(self.database)

    def rows(self, sql, *values):
        with closing(self.connect()) as db, db.cursor() as cursor:
            cursor.execute(sql.replace("?", "%s"), values or None)
            return cursor.fetchall() if cursor.description else []

    @contextmanager
    def running(self, *args):
        """A run in the background. Nothing of it outlives the block."""
        log = self.folder / "run.out"
        log.unlink(missing_ok=True)
        command = [BIN / "sayn", "run", "-p", self.profile, *args]
        run = Daemon(command, log, cwd=self.folder, env=self.env)
        try:
            yield run
        finally:
            run.end()
