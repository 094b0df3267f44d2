// What a move will do, so that it can show before the server answers. The server still decides.

import { gettext, ngettext } from "../words.js";
/** @import { Rules, State } from "../types" */
import { cardName, cardNames, cardValue, coversOf } from "./cards.js";

/** @param {State} state */
export const isFinal = (state) => state.status === "won" || state.status === "finished";

/** @param {string} move */
export const isRemoval = (move) => /^K|\+/.test(move);

/**
 * @param {State} state
 * @param {Rules} rules
 */
export function playableCards(state, rules) {
  const { pyramid, waste, stock_seen } = state;
  const free = pyramid.filter((_, place) => !coversOf(pyramid, place).length);
  const tops = [waste[waste.length - 1], rules.openStock ? stock_seen[0] : null];
  return [...free, ...tops].filter((card) => typeof card === "string");
}

/**
 * Whether there is nothing to take back. Where undo is limited, `undoable` alone cannot tell.
 * @type {(state: State, rules: Rules) => boolean}
 */
export const isAtStart = ({ undoable, pyramid, stock, passes_left }, rules) =>
  !undoable &&
  (!rules.undoMemory ||
    (pyramid.filter(Boolean).length + stock === 52 &&
      passes_left === (rules.passes && rules.passes - 1)));

/**
 * Why play must wait for the server's answer, or "" if it need not.
 * @param {State} state
 */
export function waitFault({ isEnding, isGuess }) {
  if (isEnding) return gettext("Waiting for the server to end the game.");
  return isGuess ? gettext("Waiting for the server to show the earlier position.") : "";
}

/**
 * Why a card cannot be played, or "" if it can.
 * @param {State} state
 * @param {Rules} rules
 * @param {string} card
 */
export function cardFault(state, rules, card) {
  if (playableCards(state, rules).includes(card)) return "";
  const place = state.pyramid.indexOf(card);
  if (place < 0) return gettext("Only the top of the waste can be played.");
  return gettext("The %(card)s is covered by the %(covers)s.", {
    card: cardName(card),
    covers: cardNames(coversOf(state.pyramid, place)),
  });
}

/**
 * Why a move cannot be made, or "" if it can.
 * @param {State} state
 * @param {Rules} rules
 * @param {string} move
 */
export function moveFault(state, rules, move) {
  if (state.status === "waiting") return gettext("Wait for the start.");
  if (isFinal(state)) return gettext("This game is over.");
  if (state.isEnding) return waitFault(state);
  if (move === "finish" || move === (state.paused ? "resume" : "pause")) return "";
  if (state.paused) return gettext("The game is paused.");
  if (move === "undo" && state.undoable) return "";
  if (state.isGuess) return move === "restart" && state.undoable ? "" : waitFault(state);
  if (move === "undo" || move === "restart") {
    if (isAtStart(state, rules)) return gettext("There is no move to take back.");
    if (move === "restart") return "";
    return ngettext(
      "Undo reaches back only %(count)s move.",
      "Undo reaches back only %(count)s moves.",
      rules.undoMemory ?? 0,
    );
  }
  if (state.status === "stuck") return gettext("No move can clear another card.");
  if (move === "draw") return state.stock ? "" : gettext("The stock is empty.");
  if (move === "recycle") {
    if (state.stock || !state.waste.length) return gettext("There are no cards to turn over.");
    return state.passes_left === 0 ? gettext("That was the last pass through the stock.") : "";
  }
  const cards = move.split("+");
  const values = cards.map(cardValue);
  const total = values[0] + (values[1] ?? 0);
  const fault = cards.map((card) => cardFault(state, rules, card)).find(Boolean);
  return (
    fault ??
    (total === 13
      ? ""
      : gettext("%(sum)s makes %(total)s, not 13.", { sum: values.join(" + "), total }))
  );
}

/**
 * The state after a move. The score and any ending wait for the server.
 * @param {State} state
 * @param {Rules} rules
 * @param {string} move
 * @returns {State}
 */
export function predict(state, rules, move) {
  const common = { version: state.version + 1, hint: null, best_score: state.best_score };
  // The server will refuse it: the move before it turned out to leave the game stuck.
  if (moveFault(state, rules, move)) return { ...state, ...common };
  if (move === "pause" || move === "resume")
    return { ...state, ...common, paused: move === "pause" };
  /** @type {State} */
  const next = { ...state, ...common, status: "playing" };
  if (move === "finish") return { ...next, undoable: 0, paused: false, isEnding: true };
  if (move === "undo" || move === "restart") {
    const undoable = move === "undo" ? state.undoable - 1 : 0;
    if (move === "undo" && state.earlier) return { ...state.earlier, ...common, undoable };
    return { ...next, undoable, earlier: undefined, isGuess: true };
  }
  const undoable = Math.min(state.undoable + 1, rules.undoMemory ?? Infinity);
  const after = { ...next, ...pilesAfter(state, rules, move), undoable, earlier: state };
  const mustGoOn = rules.mustRemoveAll && after.stock + after.waste.length > 0;
  return { ...after, isEnding: !mustGoOn && !after.pyramid.some(Boolean) };
}

/**
 * @param {State} state
 * @param {Rules} rules
 * @param {string} move
 * @returns {Partial<State>}
 */
function pilesAfter({ pyramid, stock, stock_seen, waste, passes_left }, rules, move) {
  if (move === "recycle") {
    const passesLeft = passes_left && passes_left - 1;
    return { stock: waste.length, stock_seen: waste, waste: [], passes_left: passesLeft };
  }
  if (move === "draw") {
    const length = Math.min(rules.draw, stock);
    const turned = Array.from({ length }, (_, index) => stock_seen[index] ?? null);
    return {
      stock: stock - length,
      stock_seen: stock_seen.slice(length),
      waste: [...waste, ...turned],
    };
  }
  const cards = move.split("+");
  /** @param {string | null} card */
  const stays = (card) => !card || !cards.includes(card);
  const unplayed = stock_seen.filter(stays);
  return {
    pyramid: pyramid.map((card) => (stays(card) ? card : null)),
    waste: waste.filter(stays),
    stock_seen: unplayed,
    stock: stock - stock_seen.length + unplayed.length,
  };
}
