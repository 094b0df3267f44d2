// The state after a move. Given the whole deck, that is exactly what the server will say. Without
// it, an unseen card is null, and the hint and any ending wait for the server.

/** @import { Deal, Rules, State } from "../types" */
import { moveFault } from "./faults.js";
import { hintFor } from "./hints.js";
import { isWon, knownStock, PYRAMID_SIZE, withCardsMoved } from "./position.js";
import { clearBonus, pointsFor, worthOf } from "./scoring.js";

/** @type {(rules: Rules, deal: Deal) => State} */
export function firstState(rules, { deck, endgame }) {
  const [pyramidMask = 2 ** PYRAMID_SIZE - 1, stockMask, wasteMask = 0, recycles = 0] = endgame;
  /** @type {(mask: number) => (string | null)[]} The masks are too wide for bitwise operators. */
  const cardsIn = (mask) => deck.map((card, at) => (Math.floor(mask / 2 ** at) % 2 ? card : null));
  const stock = endgame.length ? cardsIn(stockMask).filter(Boolean) : deck.slice(PYRAMID_SIZE);
  /** @type {State} */
  const state = {
    version: 0,
    status: "playing",
    score: rules.scoring.start + rules.scoring.per_recycle * recycles,
    passes_left: rules.passes && rules.passes - 1 - recycles,
    pyramid: cardsIn(pyramidMask).slice(0, PYRAMID_SIZE),
    stock: stock.length,
    stock_seen: endgame.length ? stock : stock.slice(0, Number(rules.openStock)),
    waste: cardsIn(wasteMask).filter(Boolean),
    undoable: 0,
    taken_back: 0,
    hint: null,
    line: [],
  };
  state.best_score = state.score += worthOf(state, rules);
  return judged(state, rules);
}

/** @type {(state: State, rules: Rules, move: string) => State} */
export function afterMove(state, rules, move) {
  const version = state.version + 1;
  // A waiting move is illegal if the one before it left the game stuck. The server will refuse it.
  if (moveFault(state, rules, move)) return { ...state, version };
  if (move === "pause" || move === "resume") return { ...state, version, paused: move === "pause" };
  if (move === "undo" || move === "restart") return { ...takeBack(state, rules, move), version };
  if (move !== "finish") return { ...advance(state, rules, move), version };
  const ended = { ...state, version, hint: null, undoable: 0, paused: false };
  return state.line
    ? { ...ended, status: "finished" }
    : { ...ended, status: "playing", isEnding: true };
}

/**
 * Plays a draw, a recycle or a removal.
 * @type {(state: State, rules: Rules, move: string) => State}
 */
function advance(state, rules, move) {
  let after = withCardsMoved(state, rules, move);
  after.score += pointsFor(state, after, rules, move);
  after.undoable = Math.min(state.undoable + 1, rules.undoMemory ?? Infinity);
  after.earlier = state;
  after = state.line
    ? judged({ ...after, line: [...state.line, move] }, rules)
    : { ...after, hint: null, isEnding: isWon(after, rules) };
  return { ...after, best_score: Math.max(after.score, state.best_score ?? state.score) };
}

/** @type {(state: State, rules: Rules) => State} The state with its status and hint set. */
function judged(state, rules) {
  if (isWon(state, rules)) {
    const score = state.score + clearBonus(state, rules);
    return { ...state, status: "won", score, hint: null, undoable: 0 };
  }
  const hint = hintFor(state, rules);
  return { ...state, status: hint ? "playing" : "stuck", hint };
}

/** @type {(state: State, rules: Rules, move: string) => State} */
function takeBack(state, rules, move) {
  const { line, best_score, taken_back = 0 } = state;
  const isUndo = move === "undo";
  const kept = {
    best_score,
    taken_back: taken_back + (isUndo ? 1 : (line?.length ?? 0)),
    undoable: isUndo ? state.undoable - 1 : 0,
  };
  const earlier =
    (isUndo && state.earlier) || (line && replayed(line.slice(0, isUndo ? -1 : 0), rules));
  if (!earlier)
    return { ...state, ...kept, status: "playing", hint: null, earlier: undefined, isGuess: true };
  // A card that has been seen stays seen.
  const seen = earlier.stock - state.stock + state.stock_seen.length;
  return { ...earlier, ...kept, stock_seen: knownStock(earlier, rules.deal).slice(0, seen) };
}

/** @type {(line: string[], rules: Rules) => State | undefined} */
const replayed = (line, rules) =>
  rules.deal &&
  line.reduce((state, move) => advance(state, rules, move), firstState(rules, rules.deal));
