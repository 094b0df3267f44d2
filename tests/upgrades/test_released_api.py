"""The release and this code are asked the same things, well and badly, and answer alike."""

import json
from itertools import product

from tests.support.decks import EASY, EASY_LINE

ODD_VALUES = [None, True, 1, 1.5, -1, 10**30, "", "x", [], ["draw"], [1], {}, [[[[[1]]]]]]
ODD_BODIES = [b" ", b"{", b"[]", b"null", b"\xff", b'{"unknown": 1}']
POSTS = {
    "games": {"rules": "strict", "difficulty": "random", "deck": " ".join(EASY)},
    "daily": {"day": "2026-01-05"},
    "games/{won}/moves": {"version": 16, "moves": ["undo"]},
    "games/{open}/moves": {"version": 1, "moves": ["Kc"]},
    "games/{won}/again": {"version": 3},
    "games/{others}/again": {"version": 0},
    "games/unknown/moves": {"version": 0, "moves": ["nonsense"]},
    "embed/games": {"rules": "relaxed", "difficulty": "random", "again": None},
    "embed/games/{open}/moves": {"version": 0, "moves": []},
    "races": {"rules": "strict", "difficulty": "easy"},
    "races/{alone}/ready": {"ready": False},
    "races/{race}/remove": {"seat": 9},
    "races/{race}/rival": {"pace": "swift"},
    "races/{race}/configure": {
        "rules": "classic",
        "difficulty": "easy",
        "minutes": 5,
        "auto_start": False,
    },
    "races/{race}/rematch": {"seat": False},
    "races/{race}/leave": {"keep_hosting": True},
    "races/hello/ready": {"ready": True},
    **{f"races/{{alone}}/{action}": {} for action in ("start", "end", "join", "dance")},
    **{
        f"games/{{{game}}}/{action}": {}
        for game, action in product(("won", "open", "others"), ("coach", "review", "challenge"))
    },
    "me": {"name": "Noor"},  # Last, because a room now shows a new name at once.
}
GETS = """me games/{won} games/{open} games/{others} games/unknown games/no.slug games/{won}/replay
    games/{open}/replay games/{won}/link games/{open}/link games/{others}/link races/{race}
    races/BCDFGH races/hello leaderboard/all?day=2026-01-05&page=1&group={group}
    leaderboard/week?day=2026-01-05
    leaderboard/yearly leaderboard/daily?page=x leaderboard/daily?page=999
    leaderboard/daily?day=soon
    leaderboard/daily?group=none leaderboard/daily.csv?group={group} leaderboard/yearly.csv
    me/ / docs
""".split()
# What differs between any two sites.
CHANCE = {
    "id",
    "code",
    "url",
    "token",
    "tag",
    "game",
    "now",
    "time_ms",
    "elapsed_ms",
    "pyramid",
    "hint",
}
# Wording is not public. These sentences of the release would now be untrue.
REWORDED = {
    "Computer (swift)": "Zephyr (computer)",
    "The board must be one of: daily, week, month, all, streaks.": (
        "The board must be one of: daily, week, month, all, streaks, rating."
    ),
    "Ranked by the total of daily scores ever, then by the lower total time.": (
        "Ranked by the total of daily scores ever, "
        "then by fewest moves taken back, then by the lower total time."
    ),
    "Ranked by the total of daily scores from Monday to Sunday, then by the lower total time.": (
        "Ranked by the total of daily scores from Monday to Sunday, "
        "then by fewest moves taken back, then by the lower total time."
    ),
    "You are not in such a group. Ask a member for its link.": (
        "You are not in such a group. Ask its maker for the link."
    ),
    "A move is draw, recycle, undo, restart, finish, a King (Kh) or a pair (6d+7c).": (
        "A move is draw, recycle, undo, restart, finish, pause, resume, a King (Kh) "
        "or a pair (6d+7c)."
    ),
    "Strict is for practice. Races use: classic, relaxed, thirteens.": (
        "Strict is for practice. Races use: classic, relaxed, thirteens, open-stock."
    ),
}


def without_chance(value):
    if isinstance(value, str):
        return REWORDED.get(value, value)
    if isinstance(value, dict):
        return {k: type(v) if k in CHANCE else without_chance(v) for k, v in value.items()}
    return [without_chance(item) for item in value] if isinstance(value, list) else value


def as_released(value, released):
    """Without the fields that have been added since, as the protocol allows."""
    if isinstance(value, dict) and isinstance(released, dict):
        return {k: as_released(v, released[k]) for k, v in value.items() if k in released}
    if isinstance(value, list | tuple) and type(value) is type(released):
        padded = [*released, *[None] * len(value)]
        return type(value)(map(as_released, value, padded))
    return value


def requests():
    for path, method in product(GETS, ("GET", "HEAD", "DELETE")):
        yield method, path, b"", True
    for path, good in POSTS.items():
        odd = [good | {name: value} for name, value in product(good, ODD_VALUES)]
        missing = [{k: v for k, v in good.items() if k != name} for name in good]
        for body in (*(json.dumps(each).encode() for each in (good, *missing, *odd)), *ODD_BODIES):
            yield "POST", path, body, True
        yield from (
            ("POST", path, b"{}", False),
            ("GET", path, b"", True),
            ("PUT", path, b"", True),
        )
    yield "PUT", "me", b"", False


def answers_of(server, visit):
    player = visit(server, "Noor")
    names = {"won": player.win_practice().id, "others": visit(server, "Other").practice().id}
    with player.practice() as game:
        game.play(EASY_LINE[:1])
    names |= {
        "open": game.id,
        "race": player.post("/api/races")["code"],
        "alone": player.post("/api/races")["code"],
        "group": player.make_group(),
    }
    for method, path, body, has_token in requests():
        address, headers = f"/api/{path.format(**names)}", player.csrf if has_token else {}
        answer = player.http.request(method, address, content=body, headers=headers)
        kind = answer.headers["Content-Type"]
        content = answer.json() if answer.content and "json" in kind else answer.content
        if "csv" in kind:  # By place, because a row may gain more cells at its end.
            content = [dict(enumerate(line.split(","))) for line in answer.text.splitlines()]
        yield (method, path, body), (answer.status_code, kind, without_chance(content))


def test_every_released_answer_and_error_stays_as_it_was(released_server, server, tmp_path, visit):
    with released_server(tmp_path / "site") as old:
        released = list(answers_of(old, visit))
    assert {answer[0] for _, answer in released} == {200, 400, 403, 404, 405, 409, 413}
    pairs = zip(released, answers_of(server, visit), strict=True)
    changed = [
        f"{before}\n  now {now[1]}" for before, now in pairs if before != as_released(now, before)
    ]
    assert not changed, "\n".join(changed[:5])
