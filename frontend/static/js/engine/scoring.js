// What a position and a move are worth.

/** @import { Rules, State } from "../types" */
import { countRows, DECK_SIZE, isRemoval, PYRAMID_SIZE } from "./position.js";

export const ROWS = 7;

/** @type {(state: State, rules: Rules) => number} The points for the cards and rows now gone. */
export function worthOf(state, { scoring }) {
  const left = state.pyramid.filter(Boolean).length;
  const rows = scoring.rows.slice(0, ROWS - countRows(state));
  return (
    scoring.per_pyramid_card * (PYRAMID_SIZE - left) +
    scoring.per_card * (DECK_SIZE - left - state.stock - state.waste.length) +
    rows.reduce((sum, bonus) => sum + bonus, 0)
  );
}

/**
 * What one move scores, without the bonus for a win.
 * @type {(before: State, after: State, rules: Rules, move: string) => number}
 */
export function pointsFor(before, after, rules, move) {
  const { per_removal, per_recycle, per_card_turned } = rules.scoring;
  if (isRemoval(move)) return per_removal + worthOf(after, rules) - worthOf(before, rules);
  return move === "recycle" ? per_recycle : per_card_turned * (before.stock - after.stock);
}

/** @type {(state: State, rules: Rules) => number} Only for a game whose deal and line are known. */
export const countRecycles = ({ line = [] }, { deal }) =>
  (deal?.endgame[3] ?? 0) + line.filter((move) => move === "recycle").length;

/** @type {(state: State, rules: Rules) => number} */
export function clearBonus(state, rules) {
  const { clear } = rules.scoring;
  return clear[Math.min(countRecycles(state, rules), clear.length - 1)];
}
