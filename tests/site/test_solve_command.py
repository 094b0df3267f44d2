import json
import subprocess

import pytest

from games.engine.game import Status
from tests.support.decks import DEAD_END, EASY, game_of, trap, winning_line
from tests.support.server import PYRAMID


def solve(*options, decks=()):
    text = "\n".join(" ".join(deck) for deck in decks)
    return subprocess.run([PYRAMID, "solve", *options], input=text, capture_output=True, text=True)


def test_json_gives_one_line_a_deck_in_the_fewest_passes():
    won, lost = map(json.loads, solve("--json", "-", decks=[trap(), DEAD_END]).stdout.splitlines())
    assert game_of(trap(), moves=won["moves"]).status is Status.WON
    assert won["passes"] == winning_line(trap(), fewest_passes=True).count("recycle") + 1
    assert lost == {"winnable": False, "passes": None, "moves": []}


def test_a_spent_budget_is_null():
    assert (
        json.loads(solve("--json", "--any", "--budget=1", "-", decks=[trap()]).stdout)["winnable"]
        is None
    )


def test_the_default_output_is_for_people(tmp_path):
    path = tmp_path / "decks.txt"
    path.write_text(f"My decks\r\n{', '.join(EASY)}\r\n{' '.join(DEAD_END)}\r\n", encoding="utf-16")
    lines = solve("--rules", "relaxed", path).stdout.splitlines()
    assert lines[0] == "Deck 1: winnable in 1 pass, 16 moves."
    assert lines[-2:] == ["Deck 2: not winnable.", "Relaxed: 1 of 2 decks winnable."]


@pytest.mark.parametrize(
    ("file", "cause"), [("-", "Line 2: the deck has 51"), ("absent", "No such file")]
)
def test_bad_input_is_named_and_nothing_is_solved(file, cause):
    done = solve(file, decks=[EASY, EASY[1:]])
    assert (done.returncode, done.stdout, cause in done.stderr) == (2, "", True)
