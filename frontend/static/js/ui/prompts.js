// The three prompts of a first game. Each goes for good once the player has done what it says.

/** @import { Rules, State } from "../types" */
import { arePartners } from "../engine/hints.js";
import { isRemoval, playableCards } from "../engine/position.js";
import { gettext } from "../words.js";
import { changeSetting, settings } from "./settings.js";

// Bits of the `taught` setting.
const [PAIR, DRAW, GOAL] = [1, 2, 4];

/**
 * @typedef {{ bit: number, text: string, move?: string }} Prompt
 * @type {(state: State, rules: Rules) => Prompt | undefined}
 */
export function promptFor(state, rules) {
  if (state.status !== "playing" || state.paused || state.isGuess || state.isEnding) return;
  const free = playableCards(state, rules);
  const pairs = free.flatMap((card) =>
    free.filter((other) => arePartners(card, other)).map((other) => `${card}+${other}`),
  );
  const move = pairs[0] ?? free.find((card) => card[0] === "K");
  if (move && !knows(PAIR))
    return { bit: PAIR, move, text: gettext("Tap two cards that make 13, or a King.") };
  if (!move && state.stock && !knows(DRAW))
    return { bit: DRAW, move: "draw", text: gettext("No pair? Tap the stock for a new card.") };
  if (knows(PAIR) && !knows(GOAL))
    return { bit: GOAL, text: gettext("Free the shaded cards to reach the top.") };
}

/** @type {(move: string, shown?: Prompt) => void} */
export function learnFrom(move, shown) {
  const isDraw = move === "draw";
  const hasRead = shown?.bit === GOAL && (isRemoval(move) || isDraw);
  const learnt = (isRemoval(move) ? PAIR : 0) | (isDraw ? DRAW : 0) | (hasRead ? GOAL : 0);
  if (!knows(learnt)) changeSetting("taught", `${Number(settings.taught) | learnt}`);
}

/** @param {number} bits */
const knows = (bits) => (Number(settings.taught) & bits) === bits;
