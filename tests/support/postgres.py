"""A real PostgreSQL in a temporary folder."""

import os
import shutil
import subprocess
import tempfile
from contextlib import suppress
from itertools import count
from pathlib import Path
from zlib import crc32

import psutil
import psycopg

from tests.support.processes import ROOT, eventually, free_port, require_program

PASSWORD = "not-for-the-logs"
_SETTINGS = "fsync = off\n"  # Tests crash the server and never the machine, so nothing is lost.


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
        self._make_cluster()

    def start(self):
        options = f"-p {self.port} -c listen_addresses=127.0.0.1 -k {self._folder}"
        self._run("pg_ctl", "start", "-D", "data", "-w", "-l", "log", "-o", options)
        return self

    def stop(self):
        """Stops it at once, as a crash would."""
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

    def restart_as_standby(self):
        """It then follows no primary, answers reads and refuses writes, until `promote`."""
        self.stop()
        (self._folder / "data/standby.signal").touch()
        self.start()

    def promote(self):
        self._run("pg_ctl", "promote", "-D", "data", "-w")

    def remove(self):
        self.stop()
        shutil.rmtree(self._folder)

    def new_database(self):
        name = f"site{next(self._numbers)}"
        with psycopg.connect(self._url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self._url(name)

    def _make_cluster(self):
        """`initdb` runs once for each build of PostgreSQL, and its work is copied after that."""
        options = "--username=pyramid --pwfile=password --auth=scram-sha-256 --no-sync -E UTF8"
        build = (self._programs / "initdb").stat().st_mtime
        name = crc32(f"{self._programs} {build} {options} {PASSWORD} {_SETTINGS}".encode())
        kept, data = ROOT / f".pytest_cache/postgres-{name}", self._folder / "data"
        if kept.exists():
            shutil.copytree(kept, data)
            self._hand_over()
            return
        (self._folder / "password").write_text(PASSWORD)
        self._hand_over()
        self._run("initdb", "-D", "data", "--locale=C", *options.split())
        with (data / "postgresql.conf").open("a") as file:
            file.write(_SETTINGS)
        copy = shutil.copytree(data, kept.with_name(self._folder.name))
        try:
            copy.rename(kept)
        except OSError:  # Another process was first.
            shutil.rmtree(copy)

    def _hand_over(self):
        if self._user:
            subprocess.run(["chown", "-R", self._user, self._folder], check=True)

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
