"""The real `pyramid serve`, and a look into what it stores."""

import json
import re
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import httpx
import psutil
import psycopg

from tests.support.processes import (
    ROOT,
    accepts_connections,
    clean_environment,
    eventually,
    free_port,
)
from tests.support.redis_cluster import stored_header

PYRAMID = str(Path(sys.executable).with_name("pyramid"))
_OPERATING = (ROOT / "docs/operating.md").read_text().replace("\\\n", "")
UVICORN_RECIPE = re.search(r'pip install ".\[uvicorn][^`]*', _OPERATING)[0].splitlines()
UVICORN = sys.executable, "-m", *UVICORN_RECIPE[-1].split(), "--workers=1"


class Server:
    def __init__(
        self, folder, *options, program=(PYRAMID,), command=None, limits=False, **variables
    ):
        self.folder, self.port = folder, free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.program = program
        self.command = [*(command or (*program, "serve")), "--port", str(self.port), *options]
        defaults = {"PYRAMID_DATA_DIR": folder, "PYRAMID_RATE_LIMITS": "on" if limits else "off"}
        self.environment = clean_environment(**defaults | variables)
        self.log_path = folder.with_name(f"{folder.name}-{self.port}.log")
        self.process = None

    def start(self, seconds=60):
        self.log_path.parent.mkdir(parents=True, exist_ok=True)
        with self.log_path.open("ab") as log:
            self.process = subprocess.Popen(
                self.command, env=self.environment, stdout=log, stderr=log, cwd=self.log_path.parent
            )
        eventually(lambda: self.process.poll() is not None or self._is_up(), seconds)
        assert self.process.poll() is None, self.log
        return self

    def stop(self):
        self.process.terminate()
        return self.process.wait(30)

    def kill(self):
        for process in [*self.workers(), self.process]:
            process.kill()
        self.process.wait()

    @contextmanager
    def frozen(self):
        process = psutil.Process(self.process.pid)
        process.suspend()
        try:
            yield
        finally:
            process.resume()

    def health(self):
        try:
            return httpx.get(
                f"{self.url}/healthz", trust_env=False, timeout=10, verify=False
            ).status_code
        except httpx.TransportError:
            return None

    def _is_up(self):
        return accepts_connections(self.port) and self.health() == 200  # The first is far cheaper.

    def metric(self, name):
        token = {"Authorization": f"Bearer {self.environment['PYRAMID_METRICS_TOKEN']}"}
        options = {"trust_env": False, "timeout": 30, "verify": False}  # No certificates to load.
        text = httpx.get(f"{self.url}/metrics", headers=token, **options).text
        lines = (line.rpartition(" ") for line in text.splitlines())
        return sum(float(value) for each, _, value in lines if each == name)

    def workers(self):
        """The supervisor's workers. Empty with one worker, which is the server's own process."""
        workers = []
        for child in psutil.Process(self.process.pid).children():
            with suppress(psutil.NoSuchProcess):  # It may die while we look.
                if "pyramid_site.server.process" in child.cmdline():
                    workers.append(child)
        return workers

    def cpu_seconds(self):
        """Its solver processes included."""
        process = psutil.Process(self.process.pid)
        return sum(
            sum(each.cpu_times()[:2]) for each in (process, *process.children(recursive=True))
        )

    def memory_bytes(self):
        return psutil.Process(self.process.pid).memory_info().rss

    def wait_until_idle(self):
        """Until it has stocked its shelf of deals and saved its results."""

        def is_idle():
            before = self.cpu_seconds()
            time.sleep(1)
            return self.cpu_seconds() - before < 0.1

        eventually(is_idle, 120)

    def run(self, *arguments):
        """Another `pyramid` command on the same site."""
        return subprocess.run(
            [*self.program, *map(str, arguments)],
            env=self.environment,
            capture_output=True,
            text=True,
        )

    @property
    def log(self):
        return self.log_path.read_text()

    def query(self, statement, *parameters):
        if url := self.environment.get("DATABASE_URL"):
            with psycopg.connect(url) as connection:
                return connection.execute(statement.replace("?", "%s"), parameters).fetchall()
        return _query_sqlite(self.folder / "site.sqlite3", statement, parameters)

    def live_header(self, key):
        if url := self.environment.get("REDIS_URL"):
            return json.loads(stored_header(url, key))
        statement = "SELECT header FROM records WHERE key = ?"
        return json.loads(_query_sqlite(self.folder / "live.sqlite3", statement, [key])[0][0])

    def live_holds(self, key):
        """The rows of a hold. It works only on the SQLite store."""
        return _query_sqlite(
            self.folder / "live.sqlite3", "SELECT * FROM holds WHERE key = ?", [key]
        )

    def deck_of(self, game_id):
        return tuple(self.live_header(f"game:{game_id}")["deck"].split())

    def race_deck(self, code):
        return tuple(self.live_header(f"race:{code}")["deck"])

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        if self.process.poll() is None:
            self.stop()


def _query_sqlite(path, statement, parameters):
    with closing(sqlite3.connect(path, timeout=10)) as connection, connection:
        return connection.execute(statement, parameters).fetchall()
