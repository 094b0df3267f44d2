import sys

import pytest

from tests.support.processes import export_commit
from tests.support.server import Server

FORMAT_1_RELEASE = "8fdfca653454619b87f247afd38e0b96bd24223b"
FORMAT_2_RELEASE = "9f7375bf6f38d9165ff48e84b7a2cd2d5a255767"


@pytest.fixture(scope="session")
def released_server(tmp_path_factory):
    return _server_of(FORMAT_1_RELEASE, tmp_path_factory.mktemp("release"))


@pytest.fixture(scope="session")
def format_2_server(tmp_path_factory):
    return _server_of(FORMAT_2_RELEASE, tmp_path_factory.mktemp("release"))


def _server_of(commit, code):
    """Makes a `Server` that runs the code of a release, taken from this repository's history."""
    export_commit(commit, code)
    # Its solvers take a low priority, at which a busy machine keeps a new race waiting for a deal.
    (code / "sitecustomize.py").write_text("import os\nos.nice = lambda increment: 0\n")

    def server(folder, **variables):
        program = sys.executable, "-P", "-m", "pyramid_site"
        return Server(folder, program=program, PYTHONPATH=code, **variables)

    return server
