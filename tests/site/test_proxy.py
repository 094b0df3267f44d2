"""Behind a real nginx with TLS, configured as docs/operating.md says."""

import re
import ssl
import subprocess

import pytest

from tests.support.processes import (
    ROOT,
    accepts_connections,
    eventually,
    free_port,
    require_program,
)
from tests.support.server import Server


@pytest.fixture(scope="module")
def proxied(tmp_path_factory):
    folder, port = tmp_path_factory.mktemp("nginx"), free_port()
    server = Server(folder / "site", PYRAMID_SITE_URL=f"https://127.0.0.1:{port}")
    request = (
        "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -keyout privkey.pem -out fullchain.pem"
    )
    subprocess.run(
        [require_program("openssl"), *request.split()], cwd=folder, check=True, capture_output=True
    )
    documented = re.search(
        r"```nginx\n(.*?)```", (ROOT / "docs/operating.md").read_text(), re.DOTALL
    )[1]
    block = (
        documented.replace("listen 443", f"listen 127.0.0.1:{port}")
        .replace("/etc/letsencrypt/live/pyramid.example.org", str(folder))
        .replace("127.0.0.1:8000", f"127.0.0.1:{server.port}")
    )
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; error_log stderr; events {{}}\n"
        f"http {{ access_log off; {scratch}\n{block} }}"
    )
    with (
        server,
        subprocess.Popen([require_program("nginx"), "-p", folder, "-c", "nginx.conf"]) as nginx,
    ):
        eventually(lambda: accepts_connections(port))
        yield server, f"https://127.0.0.1:{port}"
        nginx.terminate()


def test_the_site_url_alone_passes_the_deployment_checks(proxied):
    assert proxied[0].run("check", "--deploy", "--fail-level=WARNING").returncode == 0


def test_a_game_and_an_invitation_work_through_the_proxy(proxied, visit):
    server, url = proxied
    player = visit(server, base_url=url)
    game_id = player.post("/api/daily")["id"]
    assert all(cookie.secure for cookie in player.http.cookies.jar)
    unverified = ssl._create_unverified_context()  # noqa: S323
    assert player.open_game(game_id, ssl=unverified).move("draw")["version"] == 1
    lobby = player.submit("/race")
    assert f'value="{url}/race/' in lobby.text
    assert "max-age" in lobby.headers["Strict-Transport-Security"]


@pytest.mark.parametrize(("proxies", "status"), [("127.0.0.1", 200), ("127.0.0.2", 301)])
def test_forwarded_headers_count_only_from_a_trusted_proxy(site_folder, visit, proxies, status):
    variables = {"PYRAMID_SITE_URL": "https://127.0.0.1", "PYRAMID_TRUSTED_PROXIES": proxies}
    with Server(site_folder, **variables) as server:
        headers = {"X-Forwarded-Proto": "https", "Daphne-Root-Path": "/rules"}
        assert visit(server).http.get("/rules", headers=headers).status_code == status
