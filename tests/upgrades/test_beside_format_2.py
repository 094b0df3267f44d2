"""A worker of format 2, which knows no pause, is left running beside one of this release."""

from tests.support.decks import EASY_LINE
from tests.support.processes import eventually
from tests.support.redis_server import RedisServer
from tests.support.server import Server


def test_it_refuses_a_paused_game_and_sets_none_aside(format_2_server, tmp_path, visit):
    with (
        RedisServer(tmp_path / "redis") as redis,
        format_2_server(tmp_path / "site", REDIS_URL=redis.url) as old,
    ):
        on_old = visit(old, "Amira")
        left_open = on_old.practice()
        left_open.play(["Ks"])
        assert old.live_header(f"game:{left_open.id}")["format"] == 2

        with Server(tmp_path / "site", REDIS_URL=redis.url) as new:
            on_new = visit(new, cookies=dict(on_old.http.cookies))
            paused, saved = on_new.practice(), on_new.practice()
            paused.play(["Ks", "pause"])
            with old.frozen():  # Or it could win every lease on a result that it cannot read.
                saved.play(["Ks", "pause", "finish"])
                eventually(lambda: not redis.client.keys(f"*game:{saved.id}"))
            for game in (paused, saved):
                refusal = on_old.http.get(f"/api/games/{game.id}")
                assert (refusal.status_code, "newer release" in refusal.text) == (503, True)
            assert paused.play(["resume", *EASY_LINE[1:]])["status"] == "won"

            # Its open socket reads new moves without reading the header again.
            assert on_new.open_game(left_open.id).move("pause")["error"] == "cannot_pause"
            assert left_open.play(EASY_LINE[1:])["status"] == "won"
        assert "set aside" not in old.log
