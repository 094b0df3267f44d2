"""A real Redis, with the durability settings that docker-compose.yml gives it."""

import signal
import subprocess

import redis
import yaml
from redis.backoff import NoBackoff
from redis.retry import Retry

from tests.support.processes import ROOT, eventually, free_port, require_program


def compose_services():
    return yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]


class RedisServer:
    def __init__(self, folder, *more_options):
        self.folder, self.port = folder, free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self.client = redis.Redis(port=self.port, host="127.0.0.1", retry=Retry(NoBackoff(), 0))
        self._options = [*compose_services()["redis"]["command"][1:], *more_options]
        self.process = None

    def start(self, *more_options):
        self.folder.mkdir(parents=True, exist_ok=True)
        where = ["--port", str(self.port), "--bind", "127.0.0.1", "--dir", str(self.folder)]
        command = [require_program("redis-server"), *self._options, *more_options, *where]
        self.process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        eventually(self._answers)
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()

    def pause(self):
        self.process.send_signal(signal.SIGSTOP)

    def resume(self):
        self.process.send_signal(signal.SIGCONT)

    def _answers(self):
        try:
            return self.client.dbsize() >= 0
        except redis.RedisError:
            return False

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()
