"""Behind a real nginx with TLS, configured as docs/operating.md says."""

import json
import re
import ssl
import subprocess

import pytest
from websockets.exceptions import InvalidStatus

from games.web import wrong_address
from tests.support.processes import (
    ROOT,
    accepts_connections,
    eventually,
    free_port,
    require_program,
)
from tests.support.server import Server


@pytest.fixture(scope="module")
def other_ports():
    return {name: free_port() for name in ("unset", "set", "down")}


@pytest.fixture(scope="module")
def proxied(tmp_path_factory, prepared, _servers, other_ports):
    folder, port = tmp_path_factory.mktemp("nginx"), free_port()
    server = Server(prepared(folder / "site"), PYRAMID_SITE_URL=f"https://127.0.0.1:{port}")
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
    # With nginx's own choice of Host: before sites with and without PYRAMID_SITE_URL, and none.
    careless = re.sub(r".*(ssl_cert|header Host).*\n| ssl", "", block)
    block += "".join(
        careless.replace(f":{port};", f":{other_ports[name]};").replace(
            f"127.0.0.1:{server.port};", f"{target};"
        )
        for name, target in (
            ("unset", f"127.0.0.1:{_servers('redis').port}"),
            ("set", f"localhost:{server.port}"),
            ("down", f"127.0.0.1:{free_port()}"),
        )
    )
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; error_log {folder}/errors;\n"
        f"events {{}} http {{ access_log off; {scratch}\n{block} }}"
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
    # Some checks run only if they find Django's middleware under its own name.
    as_djangos = """
from django.conf import settings
from django.core.management import call_command
from django.utils.module_loading import import_string

parents = (import_string(name).__bases__[-1] for name in settings.MIDDLEWARE)
settings.MIDDLEWARE = [f"{each.__module__}.{each.__name__}" for each in parents]
settings.SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
call_command("check", deploy=True, fail_level="WARNING")
"""
    checked = proxied[0].run("shell", "--no-imports", "--command", as_djangos)
    assert "no issues" in checked.stdout, checked.stderr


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


def test_a_proxy_that_hides_the_host_is_named_wherever_it_causes_a_refusal(
    proxied, other_ports, server, visit
):
    url = f"http://127.0.0.1:{other_ports['unset']}"
    player = visit(server, base_url=url)
    with pytest.raises(InvalidStatus, match="403") as caught:
        player.connect("/ws/leaderboard/daily")
    for text in (
        player.submit("/daily").text,
        player.try_post("/api/daily").json()["message"],
        json.loads(caught.value.response.body)["message"],
        server.log,
    ):
        assert f"a page at {url}, but the server knows the site as {server.url}." in text
        assert "PYRAMID_SITE_URL" in text
    assert server.log.count(url) == 1
    assert "Allow cookies" in player.http.post("/daily", headers={"Origin": server.url}).text


def test_a_hidden_host_is_named_on_a_site_that_has_its_url_set(proxied, other_ports, visit):
    server, url = proxied
    http = visit(server, base_url=f"http://127.0.0.1:{other_ports['set']}").http
    for text in (http.get("/").text, http.get("/api/me").json()["message"], server.log):
        assert f"asked for localhost:{server.port}, but PYRAMID_SITE_URL is {url}." in text


def test_made_up_addresses_cannot_fill_the_log(caplog, monkeypatch):
    monkeypatch.setattr(wrong_address, "_logged", {})
    for number in range(50):
        wrong_address.wrong_host(f"{number}.example" + "x" * 1000)
    assert len(caplog.records) == wrong_address.LOGGED_AN_HOUR
    assert len(caplog.records[0].cause) < 300


def test_nginx_logs_no_private_link_while_the_site_is_down(proxied, other_ports, visit):
    server, _ = proxied
    http = visit(server, base_url=f"http://127.0.0.1:{other_ports['down']}").http
    assert http.get("/join/private").status_code == 502
    assert "private" not in (server.folder.parent / "errors").read_text()


@pytest.mark.parametrize(("proxies", "status"), [("127.0.0.1", 200), ("127.0.0.2", 301)])
def test_forwarded_headers_count_only_from_a_trusted_proxy(site_folder, visit, proxies, status):
    variables = {"PYRAMID_SITE_URL": "https://127.0.0.1", "PYRAMID_TRUSTED_PROXIES": proxies}
    with Server(site_folder, **variables) as server:
        headers = {"X-Forwarded-Proto": "https", "Daphne-Root-Path": "/rules"}
        assert visit(server).http.get("/rules", headers=headers).status_code == status
