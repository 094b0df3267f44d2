"""A real PostgreSQL in a temporary folder."""

import os
import shutil
import subprocess
import tempfile
from contextlib import suppress
from itertools import count
from pathlib import Path

import psutil
import psycopg

from tests.support.processes import eventually, free_port, require_program

PASSWORD = "not-for-the-logs"


class Postgres:
    def __init__(self):
        debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
        self._programs = Path(require_program("pg_ctl", also_in=debian)).resolve().parent
        self._folder = Path(tempfile.mkdtemp(prefix="pyramid-postgres-"))
        self._numbers = count()
        self._paused = []
        self.port = free_port()
        # PostgreSQL refuses to run as root.
        self._user = "nobody" if os.geteuid() == 0 else None
        (self._folder / "password").write_text(PASSWORD)
        if self._user:
            shutil.chown(self._folder, self._user)
        options = "--username=pyramid --pwfile=password --auth=scram-sha-256 --no-sync -E UTF8"
        self._run("initdb", "-D", "data", "--locale=C", *options.split())

    def start(self):
        options = f"-p {self.port} -c listen_addresses=127.0.0.1 -k {self._folder}"
        self._run("pg_ctl", "start", "-D", "data", "-w", "-l", "log", "-o", options)
        return self

    def stop(self):
        """As in a crash."""
        self.resume()
        if (self._folder / "data/postmaster.pid").exists():
            self._run("pg_ctl", "stop", "-D", "data", "-w", "-m", "immediate")

    def pause(self):
        """It goes silent: connections stay open and new ones are taken, but nothing is answered."""
        pid = (self._folder / "data/postmaster.pid").read_text().split()[0]
        postmaster = psutil.Process(int(pid))
        postmaster.suspend()  # First, so that it starts no more backends.
        eventually(lambda: postmaster.status() == psutil.STATUS_STOPPED)
        self._paused = [postmaster, *postmaster.children()]
        for backend in self._paused[1:]:
            with suppress(psutil.NoSuchProcess):
                backend.suspend()

    def resume(self):
        while self._paused:
            with suppress(psutil.NoSuchProcess):
                self._paused.pop().resume()

    def remove(self):
        self.stop()
        shutil.rmtree(self._folder)

    def new_database(self):
        name = f"site{next(self._numbers)}"
        with psycopg.connect(self._url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self._url(name)

    def _url(self, name):
        return f"postgres://pyramid:{PASSWORD}@127.0.0.1:{self.port}/{name}"

    def _run(self, program, *arguments):
        command = [self._programs / program, *arguments]
        subprocess.run(
            command, cwd=self._folder, user=self._user, check=True, stdout=subprocess.DEVNULL
        )

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.remove()
