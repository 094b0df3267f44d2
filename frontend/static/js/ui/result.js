// The dialog at the end of a game. The server writes its contents.

/** @import { Game } from "../net/game.js" */
/** @import { Table } from "./table.js" */
import { isStill } from "../board/motion.js";
import { isFinal } from "../board/predict.js";
import { pages } from "../net/routes.js";
import { gettext } from "../words.js";
import { startCountdowns } from "./countdown.js";
import { byId, findAll, loadStyles } from "./page.js";

const CELEBRATION_MS = 1300;
const COUNT_UP_MS = 900;
const RETRY_MS = 3000;

/** @type {WeakSet<Game>} */
const celebrated = new WeakSet();

/** @param {Table} table An embedded one can go on to the next deal during any wait here. */
export async function showResult(table) {
  const { game } = table;
  const { setup, state } = game;
  if (!isFinal(state)) return;
  const dialog = byId("result", HTMLDialogElement);
  const isFreshWin =
    state.status === "won" && setup.state.status !== "won" && !celebrated.has(game);
  celebrated.add(game);
  const pause = new Promise((resolve) =>
    setTimeout(resolve, isFreshWin && !isStill() ? CELEBRATION_MS : 0),
  );
  let isFilled = await fill(game);
  await pause;
  if (table.game !== game) return;
  if (!dialog.open) dialog.showModal();
  if (isFreshWin && !isStill()) findAll(".total b", dialog).forEach(countUp);
  while (!isFilled && dialog.open && table.game === game) {
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    isFilled = await fill(game);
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

/** @param {Game} game */
async function fill({ setup, state }) {
  const [dialog, body] = [byId("result"), byId("result-body")];
  const styles = Promise.all(["highlights", "result"].map(loadStyles));
  const headers = { "X-Game-Token": setup.token ?? "" };
  const html = await fetch(pages.result(setup.id), { headers })
    .then((response) => (response.ok ? response.text() : ""))
    .catch(() => "");
  dialog.querySelector("footer")?.remove();
  if (!html) {
    body.innerHTML = '<h2 id="result-title" tabindex="-1" autofocus></h2><p></p>';
    const [heading, paragraph] = body.children;
    heading.textContent =
      state.status === "won" ? gettext("Pyramid cleared!") : gettext("Game finished");
    paragraph.textContent = gettext(
      "Your result is safe. Its details will show when the server can be reached.",
    );
    return false;
  }
  body.innerHTML = html;
  dialog.append(...findAll("footer", body)); // Out of the part that scrolls.
  await styles;
  startCountdowns(body);
  const known = findAll("[data-best]", body)[0]?.dataset.best;
  for (const best of known ? findAll("#best") : []) {
    // An embedded table has no player, so its best lasts as long as the page.
    const earlier = (setup.token && Number(best.textContent)) || -Infinity;
    best.textContent = `${Math.max(Number(known), earlier)}`;
  }
  return true;
}
