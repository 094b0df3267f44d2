"""Fixtures for two kinds of test: against a real server, and in this process with a set clock."""

import shutil
from contextlib import ExitStack
from datetime import UTC, datetime
from functools import cache

import hypothesis
import pytest
from asgiref.sync import sync_to_async
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import User
from django.db import connections
from django.db.models.signals import post_migrate
from filelock import FileLock

from games import clock
from games.live.current import live_store
from games.runtime.solvers import SolverPool
from games.runtime.sql import sql
from games.runtime.worker import Worker
from games.solver.dealer import prove_daily
from pyramid_site.interpreter import collect_less_often
from tests.support.processes import eventually
from tests.support.redis_server import RedisServer
from tests.support.scheduling import pytest_collection_modifyitems  # noqa: F401
from tests.support.server import UVICORN, Server
from tests.support.visitor import Visitor

collect_less_often()
hypothesis.settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=60,
    suppress_health_check=[*hypothesis.HealthCheck],
)
hypothesis.settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_teardown():
    """Emptying the database would make Django's permissions again, which is most of its cost.

    So a test that needs them in this process's database calls `create_permissions` itself.
    """
    receiver = "django.contrib.auth.management.create_permissions"
    post_migrate.disconnect(dispatch_uid=receiver)
    try:
        return (yield)
    finally:
        post_migrate.connect(create_permissions, dispatch_uid=receiver)


@pytest.fixture(scope="session")
def prepared(tmp_path_factory, worker_id):
    """Fills a folder with a site that has been started once. It has dailies, and no player."""
    base = tmp_path_factory.getbasetemp()
    template = (base if worker_id == "master" else base.parent) / "prepared-site"

    def fill(folder):
        with FileLock(template.with_suffix(".lock")):
            if not template.exists():
                with Server(base / "first-start") as server:
                    eventually(lambda: len(server.query("SELECT day FROM games_daily")) > 1, 120)
                shutil.copytree(server.folder, template, ignore=shutil.ignore_patterns("live.*"))
        return shutil.copytree(template, folder)

    return fill


@pytest.fixture
def site_folder(prepared, tmp_path):
    return prepared(tmp_path / "site")


@pytest.fixture(scope="session")
def _servers(tmp_path_factory, prepared):
    """Gives the one server of each kind, started when first wanted."""

    @cache
    def server_of(kind):
        folder = tmp_path_factory.mktemp(kind)
        url = stack.enter_context(RedisServer(folder / "redis")).url if kind != "sqlite" else None
        command = UVICORN if kind == "uvicorn" else None
        server = Server(
            prepared(folder / "site"), command=command, REDIS_URL=url, PYRAMID_METRICS_TOKEN="any"
        )
        return stack.enter_context(server)

    with ExitStack() as stack:
        yield server_of


@pytest.fixture
def shared_server(_servers):
    """On `redis`, on `sqlite`, or on Redis under `uvicorn`. A traceback fails the test."""
    logged = {}

    def server_of(kind):
        server = _servers(kind)
        logged.setdefault(server, len(server.log))
        return server

    yield server_of
    for server, length in logged.items():
        assert "Traceback" not in server.log[length:]


@pytest.fixture
def server(shared_server):
    return shared_server("redis")


@pytest.fixture(params=["redis", "sqlite"])
def each_server(request, shared_server):
    return shared_server(request.param)


@pytest.fixture
def visit():
    visitors = []

    def new_visitor(*arguments, **options):
        visitors.append(Visitor(*arguments, **options))
        return visitors[-1]

    yield new_visitor
    for visitor in visitors:
        visitor.close()


class SetClock:
    def __init__(self):
        self.monotonic_ms = 0
        self.set("2026-03-02T12:00")

    def set(self, moment):
        self.ms = clock.to_ms(datetime.fromisoformat(moment).replace(tzinfo=UTC))

    def advance(self, seconds):
        self.ms += round(seconds * 1000)
        self.monotonic_ms += round(seconds * 1000)

    def step_back(self, seconds):
        self.ms -= seconds * 1000


@pytest.fixture
def time(monkeypatch):
    """The clock of this process, and so of its SQLite store. It starts on a Monday at noon."""
    set_clock = SetClock()
    monkeypatch.setattr(clock, "now_ms", lambda: set_clock.ms)
    monkeypatch.setattr(clock, "monotonic_ms", lambda: set_clock.monotonic_ms)
    return set_clock


@pytest.fixture
async def worker():
    """A worker with no duties: a test does the background work when it wants it done."""
    async with Worker() as worker:
        yield worker


@pytest.fixture(scope="session")
def _dailies_found():
    return {}


@pytest.fixture
def _each_daily_found_once(monkeypatch, _dailies_found):
    """Most tests play the same Monday, and the search for it is slow and always ends alike."""
    run = SolverPool._run

    async def run_or_recall(pool, job, *arguments):
        if job is not prove_daily:
            return await run(pool, job, *arguments)
        if arguments not in _dailies_found:
            _dailies_found[arguments] = await run(pool, job, *arguments)
        return _dailies_found[arguments]

    monkeypatch.setattr(SolverPool, "_run", run_or_recall)


@pytest.fixture
async def store(settings, tmp_path, time, worker, _each_daily_found_once):
    settings.SQLITE_STORE_PATH = tmp_path / "live.sqlite3"
    return live_store()


@pytest.fixture
async def admin_login(settings, store):
    """What to post to the admin's login page."""
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
    login = {"username": "op", "password": "a long password"}
    await sql(User.objects.create_superuser)(**login)
    yield login
    await sync_to_async(connections.close_all)()  # Django's test client leaves them open.
