// A ranked attempt at the daily, where each move taken back counts.

/** @import { Setup } from "../net/game.js" */
import { moveFault } from "../engine/faults.js";
import { isFinal } from "../engine/position.js";
import { byId, readSetup } from "../ui/page.js";
import { ask, Table } from "../ui/table.js";
import { gettext, ngettext } from "../words.js";

const setup = /** @type {Setup & { undoCostsRank: boolean }} */ (readSetup());
const cost = setup.undoCostsRank
  ? gettext("On equal scores, fewer moves taken back ranks higher, and any rules out gold.")
  : gettext("Any move taken back rules out a gold medal.");
let knowsCost = false;

/** @type {(move: string, action: string, moves: number) => Promise<void>} */
async function takeBack(move, action, moves) {
  const { game } = table;
  const isAllowed = !moveFault(game.state, table.rules, move);
  const isNews = !knowsCost && !game.state.taken_back;
  if (isAllowed && (isNews || moves > 1)) {
    knowsCost = true;
    const count = ngettext(
      "This takes back %(count)s move.",
      "This takes back %(count)s moves.",
      moves,
    );
    if (!(await ask(action, isNews ? `${count} ${cost}` : count))) return;
  }
  table.play(move);
}

/** @type {Table} */
const table = new Table(setup, {
  undo: () => takeBack("undo", gettext("Undo"), 1),
  // Until it is final, an attempt restarts within itself, on the same clock.
  restart: () =>
    isFinal(table.game.state)
      ? byId("again", HTMLFormElement).submit()
      : takeBack("restart", gettext("Restart"), table.game.state.undoable),
});

/** @type {Event | undefined} */
let installPrompt;
addEventListener("beforeinstallprompt", (event) => {
  event.preventDefault();
  installPrompt = event;
});
table.onResult = (body) => {
  // A module that once failed to load stays failed, so wait until the server has been heard.
  if (!body.querySelector("[data-countdown]")) return;
  // The result reads well without either.
  Promise.allSettled([
    import("../ui/countdown.js").then((module) => module.startCountdowns(body)),
    import("../offline/install.js").then((module) => module.offerToInstall(installPrompt)),
  ]);
};

if (isFinal(setup.state)) table.actions.result();
