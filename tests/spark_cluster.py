"""A scratch Spark standalone cluster on loopback, for tests and benchmarks."""

import json
import shutil
import sys
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

from servers import HOST, Daemon, free_port, own_environment, wait_for

# Short-lived JVMs start sooner without the optimising compiler. Benchmarks keep it.
QUICK_JVM = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:-UsePerfData"


def missing_for_spark():
    needs = {"Java": shutil.which("java"), "pyspark": find_spec("pyspark")}
    return [name for name, found in needs.items() if not found]


def read_json(port, path):
    """None while nothing answers there."""
    with suppress(OSError, ValueError):
        opener = build_opener(ProxyHandler({}))
        with opener.open(f"http://{HOST}:{port}{path}", timeout=10) as reply:
            return json.load(reply)
    return None


class SparkCluster:
    """A master and its one-core workers. Their logs, and those of executors, are in `folder`."""

    def __init__(self, folder, workers=2, java_options=""):
        self.folder = folder
        self.workers = {}
        self.driver_ui_port, self._port, self._ui_port = free_port(), free_port(), free_port()
        self.url = f"spark://{HOST}:{self._port}"
        self._size, self._java_options, self._daemons = workers, java_options, []
        self.variables = {
            "SPARK_CONF_DIR": str(folder / "conf"),
            "SPARK_LOCAL_IP": HOST,
            "SPARK_LOCAL_DIRS": str(folder / "local"),
        }

    def __enter__(self):
        settings = {
            "spark.master": self.url,
            "spark.driver.host": HOST,
            "spark.driver.memory": "512m",
            "spark.executor.memory": "512m",
            "spark.driver.extraJavaOptions": self._java_options,
            "spark.executor.extraJavaOptions": self._java_options,
            "spark.ui.port": self.driver_ui_port,
            "spark.master.rest.enabled": "false",
            "spark.worker.timeout": 30,
        }
        (self.folder / "conf").mkdir(parents=True)
        (self.folder / "conf/spark-defaults.conf").write_text(
            "".join(f"{name} {value}\n" for name, value in settings.items())
        )
        try:
            ports = "--port", self._port, "--webui-port", self._ui_port
            self._master = self._start("master", "master.Master", *ports)
            wait_for(lambda: self._master.check_alive() and self.state(), "Spark's master")
            self.add_workers(self._size)
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        for daemon in reversed(self._daemons):
            daemon.end()

    def _start(self, name, main_class, *arguments):
        home = Path(find_spec("pyspark").origin).parent
        variables = self.variables | {
            "SPARK_HOME": str(home),
            "SPARK_DAEMON_MEMORY": "256m",
            "SPARK_DAEMON_JAVA_OPTS": QUICK_JVM,
            "PYSPARK_PYTHON": sys.executable,
            "PGAPPNAME": name,  # so that the database shows which worker a connection comes from
        }
        command = [home / "bin/spark-class", f"org.apache.spark.deploy.{main_class}"]
        command += ["--host", HOST, *map(str, arguments)]
        log, env = self.folder / f"{name}.log", own_environment() | variables
        self._daemons.append(Daemon(command, log, cwd=self.folder, env=env))
        return self._daemons[-1]

    def add_workers(self, number):
        for _ in range(number):
            name = f"worker{len(self._daemons)}"
            self.workers[name] = self._start(
                name, "worker.Worker", "--cores", 1, "--memory", "1g", "--webui-port", free_port(),
                "--work-dir", self.folder / name, self.url,
            )  # fmt: skip

        def have_joined():
            assert all(worker.check_alive() for worker in self.workers.values())
            return (self.state() or {}).get("aliveworkers") == len(self.workers)

        wait_for(have_joined, "Spark's workers")

    def kill_worker(self, name):
        """With its executors, as when its machine fails."""
        self.workers.pop(name).end()

    def state(self):
        return read_json(self._ui_port, "/json/")

    def driver_environment(self):
        """What the running driver's UI shows of its settings, or None."""
        for application in read_json(self.driver_ui_port, "/api/v1/applications") or []:
            path = f"/api/v1/applications/{application['id']}/environment"
            return read_json(self.driver_ui_port, path)
        return None

    def logs(self):
        patterns = "*.log", "worker*/*/*/stderr", "worker*/*/*/stdout"
        return [path for pattern in patterns for path in self.folder.glob(pattern)]
