"""The API against its own description."""

import subprocess
import sys
from pathlib import Path

from tests.support.processes import clean_environment

CHECKS = """not_a_server_error status_code_conformance content_type_conformance
    response_schema_conformance unsupported_method""".split()


def test_the_description_lists_every_documented_route(server, visit):
    paths = visit(server).get("/api/openapi.json")["paths"]
    assert {"/api/me", "/api/games/{game_id}/moves", "/api/leaderboard/{board}.csv"} <= set(paths)
    assert set(paths["/api/me"]) == {"get", "post"}
    assert sum(path.startswith("/api/races/{code}/") for path in paths) == 16


def test_generated_requests_get_the_answers_that_are_described(server, visit, tmp_path):
    player = visit(server, "Fuzzer")
    games = [player.win_practice().id, player.practice().id, player.win_daily().id]
    race = player.post("/api/races")["code"]
    # Most requests name a real game or race, or nothing would get past a 404.
    (tmp_path / "schemathesis.toml").write_text(
        f"[dictionaries.games]\nvalues = {games}\n[dictionaries.races]\nvalues = {[race]}\n"
        '[parameters]\n"path.game_id" = { dictionary = "games", probability = 0.8 }\n'
        '"path.code" = { dictionary = "races", probability = 0.8 }\n'
    )
    headers = player.csrf | {"Cookie": player.cookie}
    command = [
        Path(sys.executable).with_name("schemathesis"),
        "run",
        f"{server.url}/api/openapi.json",
    ]
    command += ["--seed=1", "--max-examples=20", "--phases=coverage,fuzzing", "--no-color"]
    command += [
        "--request-timeout=120",
        "--generation-database=none",
        f"--checks={','.join(CHECKS)}",
    ]
    command += [f"--header={name}:{value}" for name, value in headers.items()]
    done = subprocess.run(
        command, cwd=tmp_path, env=clean_environment(no_proxy="*"), capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert "Selected: 40/40" in done.stdout
    assert player.get(f"/api/races/{race}")["entrants"] != [], done.stdout
