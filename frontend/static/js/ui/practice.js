// A practice game's table, wherever the game was dealt. A stage adds to it.

/** @import { Setup } from "../net/game.js" */
import { isFinal } from "../engine/position.js";
import { pages } from "../net/routes.js";
import { prepareForOffline } from "../offline/preparing.js";
import { gettext } from "../words.js";
import { notify } from "./feedback.js";
import { byId, sleep } from "./page.js";
import { showResult } from "./result.js";
import { ask, Table } from "./table.js";

const FINISH_POLL_MS = 50;

/** @type {(setup: Setup, GameKind?: Table["GameKind"]) => Table} */
export function openPractice(setup, GameKind) {
  const form = byId("new-deal", HTMLFormElement);
  let wantsReview = false;

  /** @type {(action: string, isSameDeal: boolean) => Promise<unknown>} */
  async function replaceGame(action, isSameDeal) {
    if (!(await table.mayDiscard(action))) return;
    const { game } = table;
    const { id, rules, difficulty = "" } = game.setup;
    const dealsOffline = !!(isCutOff() && navigator.serviceWorker?.controller);
    notify(gettext("Dealing…"));
    await game.giveWay(!dealsOffline);
    const asked = isSameDeal ? `again=${id}` : `replaces=${id}&difficulty=${difficulty}`;
    const dealOffline = () => location.assign(pages.offline(`new?rules=${rules.id}&${asked}`));
    // The server would end this game without the moves that it has not had.
    if (rules.deal && game.isKept && (dealsOffline || game.pending.length)) return dealOffline();
    const loss = gettext("You will lose the position you have reached.");
    if (game.pending.length && !game.isKept && !(await ask(action, loss))) return;
    form.action = isSameDeal ? pages.again(id) : pages.play;
    wantsReview = false;
    const inPlace =
      game.setup.dealsInPlace && !isCutOff() && (await import("./next-deal.js").catch(() => {}));
    if (inPlace) inPlace.dealInPlace(table, form, dealOffline);
    else form.submit();
  }

  const actions = {
    new: () => replaceGame(gettext("New deal"), false),
    restart: () => replaceGame(gettext("Restart"), true),
    review: async () => {
      if (isCutOff()) return notify(gettext("The review needs a connection."));
      wantsReview = await table.mayFinish(
        gettext("Finish and review"),
        gettext("This ends the game, and shows which move lost it."),
      );
      if (wantsReview) table.play("finish");
    },
    coach: async () => {
      // A module that once failed to load stays failed, so do not try without a connection.
      if (isCutOff()) notify(gettext("The coach needs a connection."));
      else (await import("./coach.js")).openCoach(table);
    },
    result: async () => {
      while (wantsReview && table.game.pending.length && !isCutOff()) await sleep(FINISH_POLL_MS);
      if (wantsReview && table.game.savedAs) location.assign(pages.review(table.game.savedAs));
      else showResult(table);
    },
  };
  /** @type {Table} */
  const table = new Table(setup, actions, GameKind);
  if (isFinal(setup.state)) actions.result();
  // After a deal in place, Back and Forward lead to other games' addresses.
  addEventListener("popstate", () => location.reload());
  prepareForOffline();
  return table;
}

const isCutOff = () => !!byId("connection").textContent;
