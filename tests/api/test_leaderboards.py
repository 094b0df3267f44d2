import csv
import io
import re

from tests.support.server import Server


def test_a_score_reaches_an_open_board_as_it_lands(each_server, visit):
    viewer, player = visit(each_server), visit(each_server, "Noor")
    board = viewer.connect(f"/ws/leaderboard/daily?group={viewer.make_group(player)}")
    assert board.receive()["entries"] == []
    score = player.win_daily().state["score"]
    (entry,) = board.receive()["entries"]
    assert (entry["rank"], entry["name"], entry["score"], entry["replay"]) == (
        1,
        "Noor",
        score,
        None,
    )
    assert player.get("/api/leaderboard/daily")["you"]["score"] == score


def test_a_name_stays_text_in_pages_json_and_spreadsheets(server, visit):
    names = ["=1+2;@SUM(A1)", '<img src=x a="b">']
    players = [visit(server, name) for name in names]
    group = players[0].make_group(players[1], name="<i>Class 4B</i>")
    for player in players:
        player.page(f"/games/{player.win_daily().id}/result")

    page = players[0].page(f"/leaderboard?group={group}")
    assert "&lt;img src=x" in page
    assert not re.search("<img src=x|<i>Class", page)
    entries = players[0].get(f"/api/leaderboard/all?group={group}")["entries"]
    assert sorted(entry["name"] for entry in entries) == sorted(names)
    sheet = players[0].http.get(f"/api/leaderboard/daily.csv?group={group}").content
    cells = {row["name"] for row in csv.DictReader(io.StringIO(sheet.decode("utf-8-sig")))}
    assert cells == {"'=1+2;'@SUM(A1)", names[1]}
    assert visit(server).http.get(f"/api/leaderboard/daily.csv?group={group}").status_code == 404


def test_a_link_moves_a_player_only_when_confirmed_and_only_once(server, visit):
    old, new, thief = visit(server, "Mover"), visit(server), visit(server)
    attempt = old.win_daily().id
    link = re.search(r"/me/restore\?code=([\w-]+)", old.submit("/me/transfer").text)
    for _preview in range(2):
        new.page(link[0])
    assert new.get("/api/me")["name"] is None
    new.submit("/me/restore", code=link[1])
    assert (new.get("/api/me")["name"], new.post("/api/daily")["id"]) == ("Mover", attempt)
    assert "used or expired" in thief.submit("/me/restore", code=link[1]).text


def test_a_player_downloads_their_data_and_deletes_it(server, visit):
    player = visit(server, "Leaver")
    game = player.win_daily()
    player.page(f"/games/{game.id}/result")
    data = player.get("/me/data")
    assert (data["name"], [result["game_id"] for result in data["results"]]) == (
        "Leaver",
        [game.id],
    )
    old_cookies = dict(player.http.cookies)
    player.submit("/me/delete")
    assert server.query("SELECT * FROM games_result WHERE game_id = ?", game.id) == []
    assert visit(server, cookies=old_cookies).get("/api/me")["name"] is None


def test_admin_appears_with_an_admin_and_hides_and_shows_a_name_and_a_result(site_folder, visit):
    with Server(site_folder, DJANGO_SUPERUSER_PASSWORD="a long password") as server:
        player, admin = visit(server, "Rude"), visit(server)
        player.page(f"/games/{player.win_daily().id}/result")
        server.run("createsuperuser", "--noinput", "--username=op", "--email=op@example.org")
        admin.submit("/admin/login/?next=/admin/", username="op", password="a long password")

        def act(action, model, confirmation):
            ((row,),) = server.query(f"SELECT id FROM games_{model}")  # noqa: S608
            assert "Rude" in admin.page(f"/admin/games/{model}/{row}/change/")
            done = admin.submit(f"/admin/games/{model}/", action=action, _selected_action=row)
            assert confirmation in done.text
            return [entry["name"] for entry in admin.get("/api/leaderboard/daily")["entries"]]

        assert act("hide", "player", "Hidden: 1.") == ["Hidden name"]
        assert act("hide", "result", "Hidden: 1.") == []
        assert act("show", "result", "Shown again: 1.") == ["Hidden name"]
        assert act("show", "player", "Shown again: 1.") == ["Rude"]


def test_a_challenge_on_the_open_daily_leads_to_the_friends_own_attempt(server, visit):
    sender, friend = visit(server, "Sender"), visit(server, "Friend")
    url = sender.post(f"/api/games/{sender.win_daily().id}/challenge")["url"]
    assert "ghost" not in friend.page(url)
    game_id = friend.submit(url).url.path.rsplit("/", 1)[1]
    assert friend.post("/api/daily")["id"] == game_id
    friend.open_game(game_id).move("finish")
    assert "Sender</bdi>'s challenge" in friend.page(f"/games/{game_id}/result")
    assert all("Fell short" in player.page(url) for player in (sender, friend))


def test_a_hidden_result_keeps_its_replay_from_everyone_but_its_owner(server, visit):
    player, other = visit(server), visit(server)
    game = player.win_practice().id
    challenge = player.post(f"/api/games/{game}/challenge")["url"]
    gets = [f"/api/games/{game}/replay", f"/api/games/{game}/link", f"/games/{game}/review"]

    def statuses(visitor):
        posts = (visitor.try_post(f"/api/games/{game}/{each}") for each in ("review", "again"))
        return {answer.status_code for answer in (*map(visitor.http.get, gets), *posts)}

    assert statuses(other) == {200}
    server.query("UPDATE games_result SET hidden = true WHERE game_id = ?", game)
    assert (statuses(other), statuses(player)) == ({404}, {200})
    assert other.http.get(challenge).status_code == 404
