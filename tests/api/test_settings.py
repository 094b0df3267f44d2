"""The server keeps a device's settings alive, because Safari would let a script's cookies lapse."""

import pytest

YEAR_SECONDS = 365 * 24 * 60 * 60


def cookies_set(response):
    lines = response.headers.get_list("set-cookie")
    return {line.partition("=")[0]: line for line in lines}


@pytest.mark.parametrize("path", ["/", "/rules", "/leaderboard"])
def test_a_page_renews_the_settings_that_were_chosen_and_no_others(server, visit, path):
    visitor = visit(server)
    for name, value in (("theme", "dark"), ("deck", "four"), ("table", 'oak" onload="')):
        visitor.http.cookies.set(name, value)
    response = visitor.http.get(path)
    renewed = cookies_set(response)
    assert renewed.keys() & {"theme", "deck", "table", "sound"} == {"theme", "deck"}
    assert int(renewed["theme"].split("Max-Age=")[1].split(";")[0]) > YEAR_SECONDS
    assert "HttpOnly" not in renewed["theme"]
    assert 'data-theme="dark" data-table="dusk"' in response.text


def test_only_a_known_setting_is_set_and_it_makes_no_player(server, visit):
    visitor = visit(server)
    assert cookies_set(visitor.try_post("/settings/side/right")).keys() == {"side"}
    for path in ("/settings/side/up", "/settings/sessionid/on"):
        response = visitor.try_post(path)
        assert (response.status_code, cookies_set(response)) == (400, {})


def test_the_embed_renews_nothing_and_takes_only_a_known_theme(server, visit):
    visitor = visit(server)
    visitor.post("/settings/theme/light")
    for asked, shown in (("dark", "dark"), ("sepia", "light")):
        response = visitor.http.get(f"/embed?theme={asked}")
        assert f'data-theme="{shown}"' in response.text
        assert cookies_set(response) == {}


@pytest.mark.parametrize("way_out", ["/me/leave", "/me/delete"])
def test_the_next_person_on_a_shared_computer_is_prompted_and_keeps_the_look(
    server, visit, way_out
):
    visitor = visit(server, "First pupil")
    visitor.post("/settings/taught/7")
    visitor.post("/settings/table/plain")
    visitor.submit(way_out)
    table = visitor.submit("/play").text
    assert 'id="prompt"' in table
    assert 'data-table="plain"' in table
