"""How the pages are put together: their routes, and their trips to SQL."""

import html
import re

import pytest

from games.engine.rules import CLASSIC
from games.play.loading import load_game
from games.play.practice import start_practice
from games.races.challenges import challenge_from
from games.runtime.sql import sql, sql_threads
from leaderboards.groups import create_group
from tests.support.decks import EASY
from tests.support.in_process import IN_PROCESS, new_player, signed_in, win_daily
from tests.support.processes import ROOT


def test_no_template_or_view_spells_out_a_path():
    sources = [*ROOT.glob("frontend/templates/**/*.html"), *ROOT.glob("frontend/pages/*.py")]
    spelt = re.compile(r"""(?:href|action|src|data-link)="/|f?"/[a-z]""")
    assert len(sources) > 40
    assert [path.name for path in sources if spelt.search(path.read_text())] == []


@IN_PROCESS[0]
@pytest.mark.usefixtures("store")
async def test_a_page_reads_sql_in_one_trip(time, monkeypatch):
    player = await new_player()
    won = await win_daily(player, time)
    group, challenge = (
        await sql(create_group)(player, "Family"),
        await challenge_from(await load_game(won)),
    )
    practice = await start_practice(player.id, CLASSIC, EASY)
    paths = """/ /daily /daily/2026-01-05 /leaderboard /rules /deck /groups /me /me/data /me/delete
        /me/devices /me/restore /race /embedding /duel /me/races
        /leaderboard?board=rating""".split()
    paths += [f"/games/{practice.id}", f"/groups/{group.id}", f"/challenge/{challenge}"]
    trips, submit, client = [], sql_threads().submit, signed_in(player)
    monkeypatch.setattr(sql_threads(), "submit", lambda *job: trips.append(path) or submit(*job))
    for path in paths:
        assert (await client.get(path)).status_code == 200, path
    assert trips == paths


def test_a_links_preview_names_its_own_address(server, visit):
    for path in ("/", "/daily/2026-01-05", "/leaderboard?board=week&page=1"):
        found = re.search(r'<meta property="og:url" content="(.*?)">', visit(server).page(path))
        assert html.unescape(found[1]) == server.url + path


def test_names_and_codes_are_kept_from_a_browsers_translator():
    sources = [*ROOT.glob("frontend/templates/**/*.html"), *ROOT.glob("frontend/static/js/**/*.js")]
    opening = re.compile(r'<bdi[^>]*>|<\w+ class="(?:tag|code)\b[^>]*>(?=[#<]|\{\{)')
    found = [tag for path in sources for tag in opening.findall(path.read_text())]
    assert len(found) > 30
    assert [tag for tag in found if 'translate="no"' not in tag and "time-left" not in tag] == []
