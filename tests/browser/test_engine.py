"""The browser's engine, as it is served, held to the server's."""

import hashlib
import json
import random
from collections import Counter

import orjson
import pytest

from frontend.pages.table_terms import table_rules
from games.deals.climb import stages
from games.engine.cards import ORDERED_DECK
from games.engine.deals import Deal, shuffle
from games.engine.game import MAX_MOVES, Status, new_game, play
from games.engine.hints import legal_moves
from games.engine.moves import DRAW, FINISH, PAUSE, RECYCLE, RESTART, RESUME, UNDO, removal
from games.engine.position import Position, playable
from games.engine.rules import CLASSIC, RELAXED, RULE_SETS
from games.engine.snapshot import snapshot
from games.refusals import Refused
from games.solver.dealer import prove_deal
from games.solver.difficulty import Difficulty
from games.solver.solve import solve
from tests.support.browser import script_url
from tests.support.strategies import random_game

GAMES = 1000
FIELDS = """version status score best_score passes_left pyramid stock stock_seen waste undoable
    taken_back hint""".split()
OTHER_MOVES = DRAW, RECYCLE, UNDO, UNDO, UNDO, RESTART, PAUSE, RESUME
# The table has one sentence for the two ways in which there is nothing to turn over.
SAME_REASON = {"waste_empty": "stock_not_empty"}
REASONS = {
    "is over": "game_over",
    "is paused": "paused",
    "not paused": "not_paused",
    "all the moves": "too_many_moves",
    "take back": "nothing_to_undo",
    "reaches back": "nothing_to_undo",
    "No move can": "stuck",
    "stock is empty": "stock_empty",
    "no cards to turn": "stock_not_empty",
    "last pass": "no_passes_left",
    "covered by": "covered",
    "top of the waste": "not_playable",
    "not 13": "not_thirteen",
}
# JSON text both ways, because Playwright is slow to carry large objects.
PLAY_EACH = """async (setup) => {
    const { module, rules, games, fields, reasons, inFull } = JSON.parse(setup);
    const { afterMove, firstState, moveFault } = await import(module);
    const figures = (state) => [...fields.map((name) => state[name]), !!state.paused];
    const answers = games.map(async ({ deal, moves }) => {
        const dealt = { ...rules, deal };
        let state = firstState(dealt, deal);
        const trace = [figures(state)];
        for (const move of moves) {
            // As after a reload, which leaves only the line.
            if (trace.length % 17 === 0) state = { ...state, earlier: undefined };
            const fault = moveFault(state, dealt, move);
            if (!fault) state = afterMove(state, dealt, move);
            const words = fault && Object.keys(reasons).find((each) => fault.includes(each));
            trace.push(fault ? reasons[words] : figures(state));
        }
        if (inFull) return trace;
        const text = new TextEncoder().encode(JSON.stringify(trace));
        return [...new Uint8Array(await crypto.subtle.digest("SHA-256", text))];
    });
    return JSON.stringify(await Promise.all(answers));
}"""
PREDICT_EACH = """async (setup) => {
    const { module, rules, turns } = JSON.parse(setup);
    const { afterMove, moveFault } = await import(module);
    let earlier;
    const answers = turns.map(({ state, move, candidates }) => {
        const known = { ...state, earlier };
        const { earlier: link, ...predicted } = afterMove(known, rules, move);
        earlier = link;
        return { predicted, allowed: candidates.filter((each) => !moveFault(known, rules, each)) };
    });
    return JSON.stringify(answers);
}"""


class Trial:
    """A game in the server's engine, with its answer to each move that was tried."""

    def __init__(self, deal, endgame=()):
        self.game, self.moves = new_game(deal, Position(*endgame)), []
        self.deal = {"deck": deal.deck, "endgame": endgame}
        self.trace = [self.figures()]

    def figures(self):
        state = snapshot(self.game)
        return [*(state[name] for name in FIELDS), "paused" in state]

    def attempt(self, move):
        self.moves.append(move.text)
        try:
            self.game = play(self.game, move, 0)
            self.trace.append(self.figures())
        except Refused as refusal:
            self.trace.append(SAME_REASON.get(refusal.reason, str(refusal.reason)))


def any_move(game, chance):
    """Mostly a legal one, so that games get somewhere."""
    roll = chance.random()
    if game.is_paused and roll < 0.5:
        return RESUME
    if game.status is Status.STUCK and roll < 0.6:
        return UNDO
    if roll < 0.8 and game.hint:
        return game.hint
    if roll < 0.86 and game.hint:
        return chance.choice(list(legal_moves(game.deal, game.position)))
    if roll < 0.93:
        return chance.choice(OTHER_MOVES)
    free = [game.deal.deck[place] for place in playable(game.deal.rules, game.position)]
    cards = chance.choice([ORDERED_DECK, free])
    return removal(*chance.sample(cards, min(len(cards), chance.choice([1, 2, 2]))) or ["Kc"])


def generated(rules, number):
    chance = random.Random(f"{rules.id} {number}")
    if rules is CLASSIC and number < len(stages()):
        trial = Trial(stages()[number].deal, stages()[number].endgame)
    elif number % 200 == 199:  # Random play hardly ever wins Strict.
        deal = Deal.of(rules, prove_deal(rules.id, Difficulty.WINNABLE, b"%d" % number))
        trial = Trial(deal)
        for move in solve(deal).line:
            trial.attempt(move)
    else:
        trial = Trial(Deal.of(rules, shuffle(chance.randbytes(8))))
    for _ in range(chance.choice([10, 25, 50, 160])):
        if not trial.game.is_final:
            trial.attempt(any_move(trial.game, chance))
    if number % 10 == 0:  # As far back as undo goes, and one more.
        for _ in range(trial.game.undoable + 1):
            trial.attempt(UNDO)
    for move in (FINISH, any_move(trial.game, chance)):
        trial.attempt(move)
    return trial


def compare(page, rules, trials):
    def in_browser(chosen, **options):
        games = [{"deal": trial.deal, "moves": trial.moves} for trial in chosen]
        setup = {"module": script_url(page), "rules": table_rules(rules), "games": games}
        setup |= {"fields": FIELDS, "reasons": REASONS, **options}
        return json.loads(page.evaluate(PLAY_EACH, json.dumps(setup)))

    page.goto("/embed")
    for trial, digest in zip(trials, in_browser(trials), strict=True):
        if bytes(digest) != hashlib.sha256(orjson.dumps(trial.trace)).digest():
            (trace,) = in_browser([trial], inFull=True)
            at = next(at for at, step in enumerate(trace) if step != trial.trace[at])
            pytest.fail(f"After {trial.moves[:at]}: {trace[at]}, not {trial.trace[at]}")


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_with_the_whole_deck_every_state_and_refusal_is_the_servers(page, rules):
    trials = [generated(rules, number) for number in range(GAMES)]
    compare(page, rules, trials)
    steps = (step for trial in trials for step in trial.trace)
    met = Counter(step if isinstance(step, str) else step[1] for step in steps)
    unmet = {"too_many_moves", "no_passes_left"}
    assert set(met) >= {"won", "stuck", "finished", *REASONS.values()} - unmet, met


def test_both_engines_stop_a_game_at_the_same_length(page):
    trial = Trial(Deal.of(RELAXED, shuffle(b"long")))
    while trial.game.version < MAX_MOVES - 1:
        trial.attempt(UNDO if trial.game.undoable else DRAW)
    for move in (PAUSE, UNDO, DRAW, FINISH):
        trial.attempt(move)
    assert trial.trace.count("too_many_moves") == 2
    compare(page, RELAXED, [trial])


def is_legal(game, move):
    try:
        return bool(play(game, move, 0))
    except Refused:
        return False


@pytest.mark.parametrize("rules", RULE_SETS)
def test_without_the_deck_it_shows_all_that_can_be_known(page, rules):
    page.goto("/embed")
    module = script_url(page)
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
            if actual["status"] != "won" and not predicted.get("isGuess"):
                for field in ("score", "best_score", "taken_back"):
                    assert predicted[field] == actual[field]
            assert predicted.get("isEnding", False) == (actual["status"] == "won")
            for guess, truth in zip(predicted["waste"], actual["waste"], strict=True):
                has_been_seen = game.seen >> game.deal.deck.index(truth) & 1
                assert guess == truth or (
                    guess is None and (not has_been_seen or log[index].move is UNDO)
                )
