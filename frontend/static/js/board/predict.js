// What a move will do, so that it can show before the server answers. The server still decides.

import { gettext } from "../words.js";
/** @import { Rules, State } from "../types" */
import { cardName, cardNames, cardValue, coversOf } from "./cards.js";

/** @param {State} state */
export const isFinal = (state) => state.status === "won" || state.status === "finished";

/**
 * @param {State} state
 * @param {Rules} rules
 */
export function playableCards(state, rules) {
  const { pyramid, waste, stock_seen } = state;
  const free = pyramid.filter((_, place) => !coversOf(pyramid, place).length);
  const tops = [waste.at(-1), rules.openStock ? stock_seen[0] : null];
  return [...free, ...tops].filter((card) => typeof card === "string");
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
 * Why the server would refuse a move, or "" if it would not.
 * @param {State} state
 * @param {Rules} rules
 * @param {string} move
 */
export function moveFault(state, rules, move) {
  if (state.status === "waiting") return gettext("Wait for the start.");
  if (isFinal(state)) return gettext("This game is over.");
  if (move === "finish" || move === "restart") return "";
  if (move === "undo") return state.undoable ? "" : gettext("There is no move to take back.");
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
  /** @type {State} */
  const next = { ...state, version: state.version + 1, status: "playing", hint: null };
  if (move === "undo" && state.earlier) {
    const { earlier } = state;
    const undoable = state.undoable - 1;
    return { ...earlier, version: next.version, hint: null, undoable, isGuess: state.isGuess };
  }
  if (["undo", "restart", "finish"].includes(move) || moveFault(state, rules, move)) {
    const undoable = Math.max(0, state.undoable - 1);
    return { ...next, undoable, earlier: undefined, isGuess: true };
  }
  const undoable = Math.min(state.undoable + 1, rules.undoMemory ?? Infinity);
  return { ...next, ...pilesAfter(state, rules, move), undoable, earlier: state };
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
