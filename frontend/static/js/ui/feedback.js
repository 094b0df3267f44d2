// Tells the player what just happened: the panel, notices, sounds and words for a screen reader.

/** @import { Rules, State } from "../types" */
import { cardName, cardNames, cardValue } from "../board/cards.js";
import { vanish } from "../board/motion.js";
import { isAtStart, waitFault } from "../engine/faults.js";
import { countRows, isFinal, playableCards } from "../engine/position.js";
import { ROWS } from "../engine/scoring.js";
import { gettext, ngettext } from "../words.js";
import { byId, findAll, loadStyles } from "./page.js";
import { settings } from "./settings.js";

const NOTICE_MS = 4000;
/** Most answers come sooner, and need no explaining. */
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

/** @param {string} text Why the table is as it is. It shows whenever there is no other notice. */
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

/** @type {(id: string, text: string) => void} Spares a screen reader the same words again. */
export function showText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/** @type {(state: State, rules: Rules) => string} What a player may be wondering about. */
export function explanationOf(state, rules) {
  const { waste, stock, stock_seen, status } = state;
  const isFaceDown =
    waste[waste.length - 1] === null || (rules.openStock && stock && !stock_seen[0]);
  return (
    waitFault(state) ||
    (isFaceDown ? gettext("The new card stays face down until the server answers.") : "") ||
    (status === "playing" ? whyNoWin(state) : "")
  );
}

/** @param {State} state One that is not won. */
const whyNoWin = ({ pyramid }) =>
  pyramid.some(Boolean) ? "" : gettext("To win Strict, the stock and the waste must go too.");

/** @param {State} state Gives a sentence only if the score on the table is not the one to count. */
export const whatCounts = ({ score, best_score = score }) =>
  best_score > score ? gettext("Your best try counts: %(score)s.", { score: best_score }) : "";

/** @param {string} name */
export function sound(name) {
  if (settings.sound === "off" || navigator.userActivation?.hasBeenActive === false) return;
  // A game is no worse for a sound that could not be fetched or played.
  const play = () => import("./sound.js").then((module) => module.playSound(name)).catch(() => {});
  afterFrame(play);
}

/** @param {() => void} work What can wait until a tap has shown. */
function afterFrame(work) {
  if (document.hidden) work();
  else requestAnimationFrame(() => setTimeout(work));
}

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
  const couldTurn = state.stock > 0 || (state.waste.length > 0 && state.passes_left !== 0);
  const cause = couldTurn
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

/**
 * @param {State} before
 * @param {State} state
 * @param {Rules} rules
 */
export function showChange(before, state, rules) {
  afterFrame(() => {
    const sentences = describe(before, state, rules);
    // The server's answer adds to what was said of the same move, and does not cut it short.
    if (state.version !== before.version) byId("narration").textContent = "";
    if (sentences.length) byId("narration").append(`${sentences.join(" ")} `);
  });
  const rowsLeft = countRows(state);
  if (rowsLeft && rowsLeft < countRows(before)) {
    sound("row");
    showBonus(rules.scoring.rows[ROWS - 1 - rowsLeft], rowsLeft);
  }
  if (state.status === "won" && before.status !== "won") sound("win");
}

/** @param {boolean} isWon */
export async function showSunrise(isWon) {
  if (isWon) await loadStyles("result");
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

/** @type {(before: State, state: State, rules: Rules) => string[]} */
function describe(before, state, rules) {
  const [was, is] = [playableCards(before, rules), playableCards(state, rules)];
  const inPlay = [...state.pyramid, ...state.waste, ...state.stock_seen];
  const removed = state.stock > before.stock ? [] : was.filter((card) => !inPlay.includes(card));
  const top = state.waste[state.waste.length - 1];
  const freed = is.filter((card) => !was.includes(card) && card !== top);
  const isTakenBack = state.undoable < before.undoable || before.isGuess;
  const isSame = state.status === before.status;
  return [
    isTakenBack && !isFinal(state) && !waitFault(state) && gettext("Taken back."),
    before.paused && !state.paused && !isFinal(state) && gettext("Resumed."),
    removed.length && gettext("Removed %(cards)s.", { cards: cardNames(removed) }),
    state.stock > before.stock &&
      ngettext("The stock has %(count)s card.", "The stock has %(count)s cards.", state.stock),
    top &&
      top !== before.waste[before.waste.length - 1] &&
      gettext("Waste: %(card)s.", { card: cardName(top) }),
    freed.length && gettext("Now free: %(cards)s.", { cards: cardNames(freed) }),
    state.score !== before.score && gettext("Score %(score)s.", { score: state.score }),
    !isSame && state.status === "stuck" && gettext("Stuck. Undo, or start again."),
    !isSame && state.status === "won" && gettext("You cleared the pyramid!"),
  ].filter((sentence) => typeof sentence === "string");
}
