import json
import os
import signal
import subprocess
from itertools import islice

import psutil
import pytest

from games.engine.game import Status
from tests.support.decks import DEAD_END, EASY, game_of, seeded_decks, trap, winning_line
from tests.support.processes import eventually
from tests.support.server import PYRAMID


def solve(*options, decks=()):
    text = "\n".join(" ".join(deck) for deck in decks)
    return subprocess.run([PYRAMID, "solve", *options], input=text, capture_output=True, text=True)


def test_json_gives_one_line_a_deck_in_the_fewest_passes():
    won, lost = map(json.loads, solve("--json", "-", decks=[trap(), DEAD_END]).stdout.splitlines())
    assert game_of(trap(), moves=won["moves"]).status is Status.WON
    assert won["passes"] == winning_line(trap(), fewest_passes=True).count("recycle") + 1
    assert lost == {"winnable": False, "passes": None, "moves": []}


def test_a_large_file_gives_the_same_answers_in_the_same_order():
    decks = list(islice(seeded_decks(), 60))
    answers = map(json.loads, solve("--json", "--any", "-", decks=decks).stdout.splitlines())
    assert [each["moves"] for each in answers] == [list(winning_line(deck)) for deck in decks]


@pytest.mark.parametrize("ending", ["ctrl-c", "reader leaves"])
def test_a_large_file_uses_every_core_and_stops_cleanly(tmp_path, ending):
    path, cores = tmp_path / "decks.txt", os.cpu_count()
    path.write_text("\n".join(map(" ".join, islice(seeded_decks(), 1000))))
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "process_group": 0}
    # A shell's background job ignores Ctrl-C, and passes that on to whatever it starts.
    options["preexec_fn"] = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen([PYRAMID, "solve", path], **options) as command:
        assert command.stdout.readline().startswith(b"Deck 1: ")
        helpers = psutil.Process(command.pid).children(recursive=True)
        assert len(helpers) >= min(cores, 40) or cores == 1
        if ending == "ctrl-c":
            os.killpg(command.pid, signal.SIGINT)
        else:
            command.stdout.close()
        errors = command.communicate()[1] if ending == "ctrl-c" else command.stderr.read()
        assert (errors, command.wait()) == (b"", 130 if ending == "ctrl-c" else 0)
    eventually(lambda: not any(helper.is_running() for helper in helpers))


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


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
)
def test_a_file_is_read_however_it_was_saved(tmp_path, encoding):
    path, text = tmp_path / "deck.txt", "“" + "\u00a0".join(EASY) + "”"
    if encoding != "cp1252":
        text = " ".join(EASY).translate(str.maketrans("cdhs", "♣♦♥♠"))
    path.write_text(text, encoding=encoding)
    assert game_of(EASY, moves=json.loads(solve("--json", path).stdout)["moves"]).score == 815
