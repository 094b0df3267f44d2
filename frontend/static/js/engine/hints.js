// The plain hint, which also says whether a game is stuck. It needs the whole deck.

/** @import { Rules, State } from "../types" */
import { cardValue } from "../board/cards.js";
import { canRecycle, isRemoval, knownStock, playableCards, withCardsMoved } from "./position.js";

/** @type {(state: State, rules: Rules) => string | null} Null if the position is stuck. */
export function hintFor(state, rules) {
  if (rules.earlyStuck === "no_match_left" && !hasMatch(state, rules)) return null;
  if (rules.earlyStuck === "no_removal_in_reach" && !reachesRemoval(state, rules)) return null;
  return firstMove(state, rules);
}

/** @type {(card: string, other: string | null) => boolean} */
export const arePartners = (card, other) => !!other && cardValue(card) + cardValue(other) === 13;

/** @type {(state: State, rules: Rules) => string | null} A removal, or else a turn of the stock. */
function firstMove(state, rules) {
  /** @type {string[]} */
  const earlier = [];
  for (const card of playableCards(state, rules)) {
    if (card[0] === "K") return card;
    const partner = earlier.find((other) => arePartners(card, other));
    if (partner) return `${partner}+${card}`;
    earlier.unshift(card);
  }
  if (state.stock) return "draw";
  return canRecycle(state) ? "recycle" : null;
}

/** @type {(state: State, rules: Rules) => boolean} Whether a free pyramid card could ever go. */
function hasMatch(state, rules) {
  const free = playableCards(state, rules).filter((card) => state.pyramid.includes(card));
  const others = [...free, ...state.waste, ...knownStock(state, rules.deal)];
  return free.some((card) => card[0] === "K" || others.some((other) => arePartners(card, other)));
}

/**
 * Whether drawing alone ever brings up a removal. The rest of this pass and one whole pass more
 * show every card that can come to the top.
 * @type {(state: State, rules: Rules, recycles?: number) => boolean}
 */
function reachesRemoval(state, rules, recycles = 0) {
  const move = recycles < 2 && firstMove(state, rules);
  if (!move || isRemoval(move)) return !!move;
  const after = withCardsMoved(state, rules, move);
  return reachesRemoval(after, rules, recycles + Number(move === "recycle"));
}
