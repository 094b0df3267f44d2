// The dialog at the end of a game. The server writes its contents. Until it can, the page does.

/** @import { PlayedGame } from "../types" */
/** @import { Table } from "./table.js" */
import { isStill } from "../board/motion.js";
import { isFinal } from "../engine/position.js";
import { pages } from "../net/routes.js";
import { gettext } from "../words.js";
import { byId, findAll, loadStyles, sleep } from "./page.js";

const CELEBRATION_MS = 1300;
const COUNT_UP_MS = 900;
const RESULT_RETRY_MS = 3000;
/** How long the dialog waits for the server's HTML, before it opens with the page's own words. */
const ACCOUNT_MS = 2000;
const SAVED_POLL_MS = 50;

/** @type {WeakSet<PlayedGame>} */
const celebrated = new WeakSet();

/** @param {Table} table It can go on to the next deal during any wait here, hence `isCurrent`. */
export async function showResult(table) {
  const { game } = table;
  const { setup, state } = game;
  const isCurrent = () => table.game === game && isFinal(game.state);
  if (!isCurrent()) return;
  const dialog = byId("result", HTMLDialogElement);
  const isFreshWin =
    state.status === "won" && setup.state.status !== "won" && !celebrated.has(game);
  celebrated.add(game);
  const styles = Promise.all(["highlights", "result"].map(loadStyles));
  const celebration = sleep(isFreshWin && !isStill() ? CELEBRATION_MS : 0);
  const account = fetchAccount(game, isCurrent);
  const html = await Promise.race([account, sleep(navigator.onLine ? ACCOUNT_MS : 0)]);
  await Promise.race([styles, sleep(ACCOUNT_MS)]);
  await celebration;
  if (!isCurrent()) return;
  writeResult(table, html);
  if (!dialog.open) dialog.showModal();
  if (isFreshWin && !isStill()) findAll(".total b", dialog).forEach(countUp);
  const late = !html && (await account);
  if (late && isCurrent()) writeResult(table, late);
  else if (!isCurrent() && table.game === game) dialog.close(); // The last move was dropped.
}

/**
 * The result's HTML. This waits until the server has saved the game, and tries again on a failure.
 * @type {(game: PlayedGame, isWanted: () => boolean) => Promise<string | undefined>}
 */
async function fetchAccount(game, isWanted) {
  const headers = { "X-Game-Token": game.setup.token ?? "" };
  while (isWanted()) {
    const { savedAs } = game;
    const html =
      savedAs &&
      (await fetch(pages.result(savedAs), { headers })
        .then((response) => (response.ok ? response.text() : ""))
        .catch(() => ""));
    if (html) {
      showBest(html, game);
      return html;
    }
    await sleep(savedAs ? RESULT_RETRY_MS : SAVED_POLL_MS);
  }
}

/** @param {HTMLElement} figure */
function countUp(figure) {
  const score = Number(figure.textContent);
  const startedAt = performance.now();
  const step = () => {
    const left = Math.max(0, 1 - (performance.now() - startedAt) / COUNT_UP_MS);
    figure.textContent = `${Math.round(score * (1 - left ** 3))}`;
    if (left) requestAnimationFrame(step);
  };
  step();
}

/** @type {(table: Table, html: string | void) => void} */
function writeResult(table, html) {
  const [dialog, body] = [byId("result"), byId("result-body")];
  dialog.querySelector("footer")?.remove();
  body.innerHTML = html ?? byId("own-result").innerHTML;
  if (!html) writeOwnAccount(table.game, body);
  dialog.append(...findAll("footer", body)); // Out of the part that scrolls.
  table.onResult(body);
  if (dialog.hasAttribute("open")) byId("result-title").focus();
}

/**
 * Puts the best score from a result into the panel, even if the table has gone on to another deal.
 * @type {(html: string, game: PlayedGame) => void}
 */
function showBest(html, { setup }) {
  const known = html.match(/data-best="(-?\d+)/)?.[1];
  for (const best of known ? findAll("#best") : []) {
    // An embedded table has no player, so its best lasts as long as the page.
    const earlier = (setup.token && Number(best.textContent)) || -Infinity;
    best.textContent = `${Math.max(Number(known), earlier)}`;
  }
}

/** @type {(game: PlayedGame, body: HTMLElement) => void} Fills in parts/own_result.html. */
function writeOwnAccount({ state: { status, score, best_score }, isKept, pending }, body) {
  const isCleared = status === "won";
  body.children[0].classList.toggle("cleared", isCleared);
  findAll(".sunrise", body)[0].hidden = !isCleared;
  byId("result-title").textContent = isCleared
    ? gettext("Pyramid cleared!")
    : gettext("Game finished");
  if (!isKept && byId("to-be-saved"))
    byId("to-be-saved").textContent = pending.length
      ? gettext("Reconnecting… Keep this page open.")
      : "";
  for (const total of findAll(".total b", body))
    total.textContent = `${isCleared ? score : best_score}`;
}
