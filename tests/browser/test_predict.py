"""The browser's one piece of rules, held to the engine."""

import json
import random
import re

import pytest

from frontend.pages.rendering import table_rules
from games.engine.cards import ORDERED_DECK
from games.engine.game import play
from games.engine.hints import legal_moves
from games.engine.moves import DRAW, PAUSE, RECYCLE, RESTART, RESUME, UNDO, removal
from games.engine.rules import RULE_SETS
from games.engine.snapshot import snapshot
from games.refusals import Refused
from tests.support.strategies import random_game

# JSON text both ways, because Playwright is slow to carry large objects.
PREDICT_EACH = """async (setup) => {
    const { module, rules, turns } = JSON.parse(setup);
    const { moveFault, predict } = await import(module);
    let earlier;
    const answers = turns.map(({ state, move, candidates }) => {
        const known = { ...state, earlier };
        const { earlier: link, ...predicted } = predict(known, rules, move);
        earlier = link;
        return { predicted, allowed: candidates.filter((each) => !moveFault(known, rules, each)) };
    });
    return JSON.stringify(answers);
}"""


def is_legal(game, move):
    try:
        return bool(play(game, move, 0))
    except Refused:
        return False


@pytest.mark.parametrize("rules", RULE_SETS)
def test_predictions_match_the_engine(page, rules):
    page.goto("/rules")
    module = re.search(r"/static/\w+/js/", page.content())[0] + "board/predict.js"
    for seed in range(4):
        (games, log), chance = random_game(rules, seed), random.Random(seed)
        candidates = [
            [DRAW, RECYCLE, UNDO, RESTART, PAUSE, RESUME, *legal_moves(game.deal, game.position)]
            + [removal(*chance.sample(ORDERED_DECK, chance.choice([1, 2, 2]))) for _ in range(30)]
            for game in games
        ]
        turns = [
            {
                "state": snapshot(game),
                "move": move.text,
                "candidates": [each.text for each in moves],
            }
            for game, (_, move), moves in zip(games, log, candidates, strict=False)
        ]
        setup = {"module": module, "rules": table_rules(RULE_SETS[rules]), "turns": turns}
        answers = json.loads(page.evaluate(PREDICT_EACH, json.dumps(setup)))
        assert len(answers) == len(log)
        for index, answer in enumerate(answers):
            game, predicted, actual = games[index], answer["predicted"], snapshot(games[index + 1])
            assert answer["allowed"] == [m.text for m in candidates[index] if is_legal(game, m)]
            for field in ("version", "pyramid", "stock", "passes_left"):
                assert predicted[field] == actual[field]
            assert predicted.get("isEnding", False) == (actual["status"] == "won")
            for guess, truth in zip(predicted["waste"], actual["waste"], strict=True):
                has_been_seen = game.seen >> game.deal.deck.index(truth) & 1
                assert guess == truth or (
                    guess is None and (not has_been_seen or log[index].move is UNDO)
                )
