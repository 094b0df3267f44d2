"""A site whose commands run in this process, on real stores, with no server."""

import sqlite3
from contextlib import closing

import pytest
from django.core.management import call_command
from django.db import connection

from games import clock
from games.live.current import live_store
from games.live.store import Agenda, Entry
from games.models import Kind, Player
from games.play.terms import Header, Terms, header_text
from pyramid_site.data.connecting import in_live_store, open_database
from pyramid_site.server.preparation import migrating
from tests.support.decks import EASY
from tests.support.postgres import Postgres
from tests.support.redis_server import RedisServer


@pytest.fixture(scope="package")
def postgres():
    with Postgres() as postgres:
        yield postgres


@pytest.fixture(scope="package")
def _redis(tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("redis")) as redis:
        yield redis


@pytest.fixture
def redis(_redis):
    _redis.client.flushall()
    return _redis


class Host:
    """One data folder. Each method acts under the settings last given to `set`."""

    def __init__(self, settings, folder):
        self._settings, self.folder = settings, folder
        folder.mkdir(exist_ok=True)
        self.set()

    def set(self, database="", redis=""):
        self._settings.DATA_DIR = self.folder
        self._settings.SQLITE_STORE_PATH = self.folder / "live.sqlite3"
        self._settings.CLUSTER_NODES_PATH = self.folder / "redis-nodes.json"
        self._settings.DATABASE_URL, self._settings.REDIS_URL = database, redis
        return self

    def start(self):
        with migrating():
            if not connection.introspection.table_names():
                call_command("migrate", verbosity=0)
        return self

    def database(self):
        return open_database(self._settings.DATABASE_URL)

    def add_player(self, player_id, created_at=None):
        with self.database():
            moment = created_at or clock.now()
            Player.objects.create(id=player_id, created_at=moment, last_seen=moment.date())

    def players(self):
        with self.database():
            return sorted(Player.objects.values_list("id", flat=True))

    def add_game(self, moves=0):
        terms = Terms(
            id="one",
            kind=Kind.EMBED,
            owner=None,
            rules="classic",
            deck=" ".join(EASY),
            started_at=1,
            closes_at=2,
        )
        header, entries = header_text(Header(terms, False)), [Entry(1, "draw")] * moves
        self._live(lambda: live_store().create("game:one", header, 1, entries))

    def records(self):
        async def read():
            keys = await live_store().scheduled(Agenda.DEADLINES)
            return (await live_store().read(dict.fromkeys(keys, 0)))[1] if keys else {}

        return {key: tail.version for key, tail in self._live(read).items()}

    def load_sql(self, statements):
        with closing(sqlite3.connect(self.folder / "site.sqlite3")) as database:
            database.executescript("\n".join(["PRAGMA synchronous = OFF;", *statements]))

    def _live(self, work):
        return in_live_store(self._settings.REDIS_URL, work)


@pytest.fixture
def host(settings, tmp_path, django_db_blocker):
    with django_db_blocker.unblock():
        yield lambda name="host": Host(settings, tmp_path / name)
