"""A real PgBouncer in transaction mode, in front of a `Postgres`."""

import os
import subprocess
import tempfile
from pathlib import Path

from tests.support.postgres import PASSWORD
from tests.support.processes import accepts_connections, eventually, free_port, require_program

# Round robin, so that one client's transactions really do land on different connections.
_SETTINGS = """
[databases]
* = host=127.0.0.1 port={target}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = scram-sha-256
auth_file = users
pool_mode = transaction
server_round_robin = 1
"""


class PgBouncer:
    def __init__(self, postgres):
        self._target, self._port = postgres.port, free_port()

    def url_for(self, direct_url):
        return direct_url.replace(f":{self._target}/", f":{self._port}/")

    def __enter__(self):
        command = [require_program("pgbouncer"), "--quiet", "settings"]
        self._scratch = tempfile.TemporaryDirectory(prefix="pyramid-pgbouncer-")
        folder = Path(self._scratch.name)
        folder.chmod(0o755)
        (folder / "settings").write_text(_SETTINGS.format(target=self._target, port=self._port))
        (folder / "users").write_text(f'"pyramid" "{PASSWORD}"\n')
        user = "nobody" if os.geteuid() == 0 else None  # It refuses to run as root.
        self._process = subprocess.Popen(command, cwd=folder, user=user)
        eventually(lambda: accepts_connections(self._port))
        return self

    def __exit__(self, *_):
        self._process.kill()
        self._process.wait()
        self._scratch.cleanup()
