"""What a newcomer gets: a fresh clone, a wheel, or a git URL."""

import re
import shutil
import signal
import subprocess

import pytest

from tests.support.processes import ROOT, clean_environment
from tests.support.server import Server

pytestmark = pytest.mark.timeout(600)


def run(*command, cwd=None):
    done = subprocess.run(command, cwd=cwd, env=clean_environment(), capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture
def clone(tmp_path):
    """The working tree as it would be committed, in a repository of its own."""
    folder = tmp_path / "fresh clone"
    listing = run("git", "ls-files", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in listing.splitlines():
        if (ROOT / name).exists():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    run("git", "init", cwd=folder)
    run("git", "add", ".", cwd=folder)
    author = "-c", "user.name=test", "-c", "user.email=test@example.org"
    run("git", *author, "commit", "-m", "All", cwd=folder)
    return folder


def play_a_game(server, visit):
    player = visit(server)
    page = player.page(f"/games/{player.win_daily().id}")
    for asset in re.findall(r'"(/static/[^"]+)"', page):
        assert player.http.get(asset).status_code == 200


def test_a_clone_a_wheel_and_a_git_url_each_serve_a_game(clone, tmp_path, visit):
    """One test, so that the dependencies are installed once."""
    scripts_run_installs_once_and_stops_on_ctrl_c(clone, tmp_path / "site", visit)
    repository, programs = tmp_path / "repository.git", clone / ".venv/bin"
    run("git", "clone", "--bare", clone, repository)
    pip = programs / "python", "-m", "pip"
    run(*pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, clone)
    for package in ("pyramid_site", "games", "leaderboards", "frontend"):
        shutil.rmtree(clone / package)
    for name, target in (("wheel", *tmp_path.glob("*.whl")), ("git", f"git+{repository.as_uri()}")):
        run(*pip, "uninstall", "--yes", "pyramid-solitaire")
        run(*pip, "install", "--no-compile", target)
        with Server(tmp_path / name / "site", command=(programs / "pyramid", "serve")) as server:
            play_a_game(server, visit)


def scripts_run_installs_once_and_stops_on_ctrl_c(clone, folder, visit):
    server = Server(folder, command=[clone / "scripts/run"])
    for _first_and_second_start in range(2):
        server.start(seconds=500)
        try:
            play_a_game(server, visit)
        finally:
            server.process.send_signal(signal.SIGINT)
        assert server.process.wait(30) == 0
    assert (server.log.count("Installing"), server.log.count(f"{server.url}/")) == (1, 2)
