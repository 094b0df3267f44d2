// A daily or practice game's page.

/** @import { Setup } from "../net/game.js" */
import { isFinal } from "../board/predict.js";
import { byId, readSetup } from "../ui/page.js";
import { Table } from "../ui/table.js";

const setup = /** @type {Setup & { kind: string }} */ (readSetup());
const form = byId("new-deal", HTMLFormElement);

/** @type {(action: string, path: string) => Promise<void>} */
async function replaceGame(action, path) {
  if (!(await table.mayDiscard(action))) return;
  form.action = path;
  form.submit();
}

/** @type {Table} */
const table = new Table(setup, {
  new: () => replaceGame("New deal", "/play"),
  // A ranked attempt restarts within itself, on the same clock. Anything else is a new game.
  restart: async () => {
    if (setup.kind !== "daily" || isFinal(table.game.state)) {
      await replaceGame("Restart", `/games/${setup.id}/again`);
    } else if (await table.mayDiscard("Restart")) table.play("restart");
  },
  coach: async () => (await import("../ui/coach.js")).openCoach(table),
  result: async () => (await import("../ui/result.js")).showResult(table.game),
});

if (isFinal(setup.state)) table.actions.result();
