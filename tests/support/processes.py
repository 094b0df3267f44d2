"""What the helpers that run real programs share."""

import os
import shutil
import socket
import subprocess
import time
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
SITE_VARIABLES = ("PYRAMID_", "_PYRAMID_", "REDIS_URL", "DATABASE_URL", "DJANGO_SETTINGS_MODULE")


def clean_environment(**variables):
    kept = {key: value for key, value in os.environ.items() if not key.startswith(SITE_VARIABLES)}
    kept.pop("PYTHONDONTWRITEBYTECODE", None)  # Every server would compile Django afresh.
    return kept | {key: str(value) for key, value in variables.items() if value is not None}


def require_program(*names, also_in=()):
    """The path of the first name found. With none, the test is skipped, or in CI fails."""
    search = os.pathsep.join([os.environ["PATH"], "/usr/sbin", *map(str, also_in)])
    for name in names:
        if name and (path := shutil.which(name, path=search)):
            return path
    return missing(names[-1])


def missing(what, remedy="scripts/test installs it"):
    message = f"{what} is not here; {remedy}"
    if os.environ.get("CI") == "true":
        pytest.fail(message)
    pytest.skip(message)


def export_commit(commit, folder):
    archive = subprocess.run(["git", "archive", commit], cwd=ROOT, capture_output=True)
    if archive.returncode:
        missing(f"commit {commit[:7]}", "run `git fetch --unshallow`")
    subprocess.run(["tar", "-x"], input=archive.stdout, cwd=folder, check=True)


def free_port():
    """From below the range that outgoing connections use, so it stays free across a restart."""
    while True:
        port = 10_000 + int.from_bytes(os.urandom(2)) % 20_000
        with socket.socket() as probe:
            try:
                probe.bind(("127.0.0.1", port))
            except OSError:
                continue
        return port


def accepts_connections(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def eventually(condition, seconds=30):
    """The condition's first true value. A long wait asks less often, to leave the CPU free."""
    began = time.monotonic()
    while not (value := condition()):
        waited = time.monotonic() - began
        assert waited < seconds, f"still {value!r} after {seconds} s"
        time.sleep(min(0.03 + waited / 10, 0.2))
    return value
