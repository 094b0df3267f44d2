// Tells the player what just happened, by notices, sounds and a label for each cleared row.

/** @import { Rules, State } from "../types" */
import { vanish } from "../board/motion.js";
import { waitFault } from "../engine/faults.js";
import { countRows, topOfWaste } from "../engine/position.js";
import { ROWS } from "../engine/scoring.js";
import { gettext } from "../words.js";
import { narrate } from "./narration.js";
import { byId, showText } from "./page.js";
import { settings } from "./settings.js";

const NOTICE_MS = 4000;
/** The server usually answers sooner than this, and then the wait needs no explaining. */
const EXPLAIN_AFTER_MS = 1000;
let notice = "";
let noticeTimer = 0;
let explanation = "";
let isExplanationDue = false;
let explanationTimer = 0;

/**
 * @param {string} text
 * @param {boolean} stays Until the next notice or move.
 */
export function notify(text, stays = false) {
  notice = text;
  showNotice();
  clearTimeout(noticeTimer);
  if (text && !stays) noticeTimer = setTimeout(notify, NOTICE_MS, "");
}

/**
 * Sets the standing explanation, which shows after a moment whenever there is no other notice.
 * @param {string} text
 */
export function explain(text) {
  if (text === explanation) return;
  if (notice === explanation) notice = ""; // A refusal that gave this reason is out of date too.
  explanation = text;
  /** @param {boolean} isDue */
  const show = (isDue) => {
    isExplanationDue = isDue;
    showNotice();
  };
  show(false);
  clearTimeout(explanationTimer);
  explanationTimer = setTimeout(show, EXPLAIN_AFTER_MS, true);
}

function showNotice() {
  const text = notice || (isExplanationDue ? explanation : "");
  showText("notice", text);
  byId("table").classList.toggle("has-notice", !!text);
}

/** @type {(state: State, rules: Rules) => string} Why play waits or cannot end, or "". */
export function explanationOf(state, rules) {
  const { stock, stock_seen, status } = state;
  const isFaceDown = topOfWaste(state) === null || (rules.openStock && stock && !stock_seen[0]);
  return (
    waitFault(state) ||
    (isFaceDown ? gettext("The new card stays face down until the server answers.") : "") ||
    (status === "playing" ? whyNoWin(state) : "")
  );
}

/** @param {State} state One that is not won. If its pyramid is gone, this says why not. */
export const whyNoWin = ({ pyramid }) =>
  pyramid.some(Boolean) ? "" : gettext("To win Strict, the stock and the waste must go too.");

/** @param {string} name */
export function sound(name) {
  if (settings.sound === "off" || navigator.userActivation?.hasBeenActive === false) return;
  // A game is no worse for a sound that could not be fetched or played.
  const play = () => import("./sound.js").then((module) => module.playSound(name)).catch(() => {});
  afterFrame(play);
}

/** @param {() => void} work It runs after the next paint, so that it never delays a tap. */
function afterFrame(work) {
  if (document.hidden) work();
  else requestAnimationFrame(() => setTimeout(work));
}

/**
 * @param {State} before
 * @param {State} state
 * @param {Rules} rules
 */
export function showChange(before, state, rules) {
  afterFrame(() => narrate(before, state, rules));
  const rowsLeft = countRows(state);
  if (rowsLeft && rowsLeft < countRows(before)) {
    sound("row");
    showBonus(rules.scoring.rows[ROWS - 1 - rowsLeft], rowsLeft);
  }
  if (state.status === "won" && before.status !== "won") sound("win");
}

/** @type {(points: number | undefined, row: number) => void} */
function showBonus(points, row) {
  const board = byId("board");
  const label = document.createElement("span");
  const from = { x: 0, y: (board.clientHeight * (row + 1)) / 10, w: 0, h: 0 };
  label.className = "bonus";
  label.textContent = points
    ? gettext("Row cleared +%(points)s", { points })
    : gettext("Row cleared");
  label.style.top = `${from.y}px`;
  board.append(label);
  vanish(label, from, { ...from, y: from.y - 40 }, 0.9, 1100);
}
