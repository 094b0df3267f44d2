// A practice game's page. A stage's page adds to it.

/** @import { Setup } from "../net/game.js" */
import { isFinal } from "../board/predict.js";
import { pages } from "../net/routes.js";
import { notify } from "../ui/feedback.js";
import { byId, readSetup } from "../ui/page.js";
import { Table } from "../ui/table.js";
import { gettext } from "../words.js";

const setup = /** @type {Setup} */ (readSetup());
const form = byId("new-deal", HTMLFormElement);
let wantsReview = false;

/** @type {(action: string, path: string) => Promise<void>} */
async function replaceGame(action, path) {
  if (!(await table.mayDiscard(action))) return;
  form.action = path;
  form.submit();
}

/** @type {Table} */
export const table = new Table(setup, {
  new: () => replaceGame(gettext("New deal"), pages.play),
  restart: () => replaceGame(gettext("Restart"), pages.again(setup.id)),
  review: async () => {
    wantsReview = await table.mayFinish(
      gettext("Finish and review"),
      gettext("This ends the game, and shows which move lost it."),
    );
    if (wantsReview) table.play("finish");
  },
  coach: async () => {
    // A module that once failed to load stays failed, so do not try without a connection.
    if (byId("connection").textContent) notify(gettext("The coach needs a connection."));
    else (await import("../ui/coach.js")).openCoach(table);
  },
  result: async () => {
    if (wantsReview) location.assign(pages.review(setup.id));
    else (await import("../ui/result.js")).showResult(table);
  },
});

if (isFinal(setup.state)) table.actions.result();
