// A finished game's replay, with the solver's verdict and its winning line.

/** @import { Frame, Json } from "../types" */
import { Board } from "../board/board.js";
import { shortcutKey } from "../board/keyboard.js";
import { request } from "../net/api.js";
import { isPassing, requestReview } from "../net/reviewing.js";
import { api, pages } from "../net/routes.js";
import { prepareForOffline } from "../offline/preparing.js";
import { byId, clockText, findAll, readSetup } from "../ui/page.js";
import { gettext } from "../words.js";

const AUTOPLAY_MS = 650;
const RETRIES_WHILE_BUSY = 2;

const { id, rules } = readSetup();
const board = new Board(byId("board"), rules, false);
const stage = /** @type {HTMLElement} */ (board.root.parentElement);
const scrub = byId("scrub", HTMLInputElement);

/** @type {Frame[]} */
let played = [];
/** @type {Frame[]} The game as played, or as played up to its turning point and then won. */
let frames = [];
/** @type {Json} */
let review = {};
let index = 0;
let autoplay = 0;

/** @param {number} wanted */
function goTo(wanted) {
  const before = index;
  index = Math.max(0, Math.min(wanted, frames.length - 1));
  const { state, move, time_ms } = frames[index];
  const isOnLine = frames !== played && index >= review.version;
  const isAtBlame = frames === played && index === review.version && !!review.move;
  const next = frames[index + 1];
  board.show(state, Math.abs(index - before) <= 1);
  board.mark(isAtBlame ? review.move : isOnLine && next ? next.move : null);
  stage.classList.toggle("on-line", isOnLine);
  stage.classList.toggle("at-mistake", isAtBlame && !!review.foreseeable);
  markDoomed(frames === played && index >= review.version ? review.cards : []);

  let caption = move ? `${index}. ${frames[index].label}` : gettext("The deal");
  if (isAtBlame) caption = blameCaption(next.label);
  if (isOnLine)
    caption = next ? gettext("Best: %(move)s", { move: next.label }) : gettext("Cleared");
  byId("caption").textContent = caption;
  byId("score").textContent = `${state.score}`;
  byId("time").textContent = clockText(time_ms);
  scrub.max = `${frames.length - 1}`;
  scrub.value = `${index}`;
  scrub.setAttribute("aria-valuetext", caption);
  byId("turning-point").style.setProperty("--at", `${review.version / (frames.length - 1)}`);
  byId("show-turning-point").textContent =
    frames === played ? gettext("Show the turning point") : gettext("Back to the game");
  if (!next) setAutoplay(false);
}

/** @param {string} move */
function blameCaption(move) {
  if (review.foreseeable === null) return gettext("Turning point: %(move)s", { move });
  return review.foreseeable
    ? gettext("Mistake: %(move)s", { move })
    : gettext("Unlucky: %(move)s", { move });
}

/** @param {string[]} cards */
function markDoomed(cards) {
  for (const element of findAll("button", board.root)) {
    const isDoomed = cards.includes(element.dataset.card ?? "");
    element.classList.toggle("doomed", isDoomed);
    // The board rewrites a card's label whenever it likes, but leaves its description alone.
    if (isDoomed) element.setAttribute("aria-describedby", "marks");
    else element.removeAttribute("aria-describedby");
  }
}

/** @param {number} wanted */
function stepTo(wanted) {
  setAutoplay(false);
  goTo(wanted);
}

/** @param {boolean} isOn */
function setAutoplay(isOn) {
  clearInterval(autoplay);
  autoplay = isOn ? setInterval(() => goTo(index + 1), AUTOPLAY_MS) : 0;
  byId("autoplay").textContent = isOn ? gettext("Pause") : gettext("Watch");
}

/** @param {Frame[]} sequence */
function showTurningPoint(sequence) {
  frames = sequence;
  stepTo(review.version);
  stage.scrollIntoView({ block: "nearest" });
}

/** @type {(explanation: string, ruling?: string) => void} */
function say(explanation, ruling = "") {
  byId("ruling").textContent = ruling;
  byId("explanation").textContent = explanation;
  stage.style.setProperty("--verdict", `${byId("verdict").offsetHeight}px`);
}

/** @type {(id: string, text: string | null | undefined) => void} */
function note(id, text) {
  byId(id).textContent = text ?? "";
  byId(id).hidden = !text;
}

function showVerdict() {
  const { explanation, message, foreseeable, cards, odds, advice } = review;
  const ruling = foreseeable ? gettext("Foreseeable.") : gettext("Unlucky.");
  say(explanation ?? message, typeof foreseeable === "boolean" ? ruling : "");
  stage.classList.toggle("at-risk", !!odds);
  const marks = odds
    ? gettext("A card marked “!” was put at risk by this move.")
    : gettext("This move doomed what is marked “×”.");
  note("marks", cards?.length ? marks : null);
  note("advice", advice);
  note("method", odds && methodOf(odds.orders));
}

/** @param {number} orders */
const methodOf = (orders) =>
  gettext(
    "The odds come from %(orders)s shuffles of the cards not yet seen at this move. The solver played out this move and the others in each, with best play afterwards and every card in view, so a person would do less well.",
    { orders },
  );

async function askSolver() {
  byId("ask-again").hidden = true;
  review = await requestReview(id, RETRIES_WHILE_BUSY);
  showVerdict();
  byId("ask-again").hidden = !isPassing(review.error);
  byId("show-line").hidden = !review.line?.length;
  byId("turning-point").hidden = !review.move;
  byId("show-turning-point").hidden = !review.move;
  if (review.move && index === 0 && !autoplay) showTurningPoint(played);
  else goTo(index);
}

async function tryAgain() {
  // The winning line is no part of the game, so a try from there begins where the line does.
  const lastOpen = played.length - 2;
  const version = Math.min(index, frames === played ? lastOpen : review.version);
  const answer = await request(api.game(id, "again"), { version });
  if (answer.id) location.href = pages.game(answer.id);
  else {
    say(answer.message);
    byId("verdict").scrollIntoView({ block: "nearest" });
  }
}

function listen() {
  scrub.oninput = () => stepTo(Number(scrub.value));
  byId("first").onclick = () => stepTo(0);
  byId("back").onclick = () => stepTo(index - 1);
  byId("forward").onclick = () => stepTo(index + 1);
  byId("last").onclick = () => stepTo(Infinity);
  byId("autoplay").onclick = () => {
    if (index === frames.length - 1) goTo(0);
    setAutoplay(!autoplay);
  };
  byId("ask-again").onclick = askSolver;
  byId("show-turning-point").onclick = () => showTurningPoint(played);
  byId("show-line").onclick = () =>
    showTurningPoint([...played.slice(0, review.version + 1), ...review.line.slice(1)]);
  byId("try-again")?.addEventListener("click", tryAgain);
  addEventListener("keydown", (event) => {
    const key = shortcutKey(event);
    if (key === "arrowleft") stepTo(index - 1);
    if (key === "arrowright") stepTo(index + 1);
  });
}

const replay = await request(api.game(id, "replay"));
if (replay.error) say(replay.message);
else {
  frames = played = replay.frames;
  listen();
  goTo(0);
  stage.scrollIntoView({ block: "nearest" });
  await askSolver();
}

prepareForOffline();
