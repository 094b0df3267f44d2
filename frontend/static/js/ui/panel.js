// Draws what surrounds the cards: the figures, the controls, and the signs of a pause or a win.

/** @import { Rules, State } from "../types" */
import { cardValue } from "../board/cards.js";
import { isAtStart } from "../engine/faults.js";
import { canRecycle, isFinal } from "../engine/position.js";
import { gettext } from "../words.js";
import { whyNoWin } from "./feedback.js";
import { byId, findAll, loadStyles, showText } from "./page.js";

/** @param {State} state Names the best score if it is above the present one, or gives "". */
export const whatCounts = ({ score, best_score = score }) =>
  best_score > score ? gettext("Your best try counts: %(score)s.", { score: best_score }) : "";

/** @param {string | null} card Lights its pair in the strip of pairs. */
export function showPairOf(card) {
  const value = card ? cardValue(card) : 0;
  findAll("#pairs li").forEach((pair, index) => {
    pair.classList.toggle("lit", index + 1 === Math.min(value, 13 - value));
  });
}

/**
 * @param {State} state
 * @param {Rules} rules
 */
export function showPanel(state, rules) {
  showText("score", `${state.score}`);
  byId("score").dataset.score = `${state.score}`;
  const { passes } = rules;
  const pass = passes && { pass: passes - (state.passes_left ?? 0), passes };
  showText("passes", pass ? gettext("%(pass)s of %(passes)s", pass) : "∞");
  const isStuck = state.status === "stuck" && !state.paused;
  byId("stuck").hidden = !isStuck;
  byId("pairs").hidden = isStuck;
  byId("table").classList.toggle("is-stuck", isStuck);
  const cause =
    state.stock || canRecycle(state)
      ? gettext("no draw can bring up a match.")
      : gettext("no moves are left.");
  showText("stuck-cause", isStuck ? `${cause} ${whyNoWin(state)} ${whatCounts(state)}` : "");
  const isOver = isFinal(state);
  for (const button of /** @type {HTMLButtonElement[]} */ (findAll("[data-action]"))) {
    const { action = "" } = button.dataset;
    if (["undo", "hint", "coach", "finish", "pause"].includes(action)) button.hidden = isOver;
    if (action === "result") button.hidden = !isOver;
    if (["undo", "hint", "coach", "pause"].includes(action))
      button.disabled = !!state.paused || (action === "undo" && isAtStart(state, rules));
  }
}

/** @param {boolean} isWon */
export function showSunrise(isWon) {
  // The styles are not awaited, because the next deal may be on the table before they come.
  if (isWon) loadStyles("result");
  byId("sunrise").hidden = !isWon;
}

/** @type {(shown: State, confirmed: State) => void} */
export function showPause({ paused }, confirmed) {
  const isNew = paused && byId("paused").hidden;
  byId("paused").hidden = !paused;
  if (isNew && document.hasFocus()) byId("resume").focus();
  const note = confirmed.paused
    ? gettext("The clock is stopped.")
    : gettext("The clock stops when the server answers.");
  showText("pause-note", paused ? note : "");
}
