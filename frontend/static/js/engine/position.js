// Where the cards lie, and how a draw, a recycle or a removal changes that.

/** @import { Deal, Rules, State, Status } from "../types" */
import { coversOf, rowOf } from "../board/cards.js";

export const DECK_SIZE = 52;
export const PYRAMID_SIZE = 28;

/** @param {{ status: Status }} game A state, or a race's entrant. */
export const isFinal = ({ status }) => status === "won" || status === "finished";

/** @param {string} move */
export const isRemoval = (move) => /^K|\+/.test(move);

/** @type {(state: State, rules: Rules) => boolean} */
export const isWon = ({ pyramid, stock, waste }, rules) =>
  !pyramid.some(Boolean) && !(rules.mustRemoveAll && stock + waste.length);

/** @param {State} state Whether the waste could be turned over, once the stock is empty. */
export const canRecycle = ({ waste, passes_left }) => waste.length > 0 && passes_left !== 0;

/** @param {State} state Null if the top card is still face down, and undefined if there is none. */
export const topOfWaste = ({ waste }) => waste[waste.length - 1];

/** @param {State} state */
export const countRows = ({ pyramid }) =>
  new Set(pyramid.flatMap((card, place) => (card ? [rowOf(place)] : []))).size;

/** @type {(state: State, rules: Rules) => string[]} In the order of the deck. */
export function playableCards(state, rules) {
  const { pyramid, stock_seen } = state;
  const free = pyramid.filter((_, place) => !coversOf(pyramid, place).length);
  const tops = [topOfWaste(state), rules.openStock ? stock_seen[0] : null];
  return [...free, ...tops].filter((card) => typeof card === "string");
}

/**
 * The stock's cards from the top: those seen, and then the rest if the deal is known. The stock is
 * turned in order, so the cards never seen are always the last of the deck.
 * @type {(state: State, deal?: Deal) => (string | null)[]}
 */
export const knownStock = ({ stock, stock_seen }, deal) => [
  ...stock_seen,
  ...(deal?.deck.slice(DECK_SIZE - stock + stock_seen.length) ?? []),
];

/** @type {(state: State, rules: Rules, move: string) => State} Only the piles and passes change. */
export function withCardsMoved(state, rules, move) {
  const after = { ...state, ...pilesAfter(state, rules, move) };
  if (rules.openStock && !after.stock_seen.length)
    after.stock_seen = knownStock(after, rules.deal).slice(0, 1);
  return after;
}

/** @type {(state: State, rules: Rules, move: string) => Partial<State>} */
function pilesAfter(state, rules, move) {
  const { pyramid, stock, stock_seen, waste, passes_left } = state;
  if (move === "recycle") {
    const passesLeft = passes_left && passes_left - 1;
    return { stock: waste.length, stock_seen: waste, waste: [], passes_left: passesLeft };
  }
  if (move === "draw") {
    const length = Math.min(rules.draw, stock);
    const known = knownStock(state, rules.deal);
    const turned = Array.from({ length }, (_, index) => known[index] ?? null);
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
