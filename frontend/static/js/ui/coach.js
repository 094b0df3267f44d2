// The three questions that a player can put to the solver in practice.

/** @import { Setup } from "../net/game.js" */
/** @import { Json } from "../types" */
/** @import { Table } from "./table.js" */
import { request } from "../net/api.js";
import { copyName, keep, recall } from "../net/kept.js";
import { api } from "../net/routes.js";
import { gettext, ngettext } from "../words.js";
import { notify } from "./feedback.js";
import { byId, findAll, sleep } from "./page.js";

const SETTLE_MS = 50;

/** @param {Table} table */
export function openCoach(table) {
  const dialog = byId("coach", HTMLDialogElement);
  const answer = byId("coach-answer");
  let isThinking = false;
  answer.textContent = "";
  for (const button of findAll("[data-ask]")) {
    button.onclick = async () => {
      if (isThinking) return;
      isThinking = true;
      answer.textContent = gettext("Thinking…");
      // The solver must be asked about the position on the screen.
      while (table.game.pending.length && dialog.open) {
        await sleep(SETTLE_MS);
      }
      const advice = await request(api.game(table.game.setup.id, "coach"), {});
      isThinking = false;
      if (typeof advice.winnable === "boolean") noteHelp(table.game.setup);
      if (!dialog.open) return;
      answer.textContent = follow(table, button.dataset.ask ?? "", advice);
      if (!answer.textContent) dialog.close();
    };
  }
  dialog.showModal();
}

/** @param {Setup} setup So that the game shows no stars if it ends offline. */
function noteHelp(setup) {
  setup.isHelped = true;
  const copy = recall(copyName(setup.id));
  if (copy) keep(copyName(setup.id), { ...copy, isHelped: true });
}

/**
 * Acts on the advice, or gives the sentence to show instead.
 * @param {Table} table
 * @param {string} question
 * @param {Json} advice
 */
function follow(table, question, { error, message, version, winnable, move, undos }) {
  const { state } = table.game;
  if (error) return message;
  if (version !== state.version) return gettext("The game has moved on. Ask again.");
  if (winnable === null)
    return gettext("The solver could not settle this position in the time allowed.");
  if (winnable && question !== "move") return gettext("Yes: this game can still be won from here.");
  if (winnable) {
    table.suggest(move);
    return "";
  }
  if (!undos) return gettext("No. Nobody could have won this deal.");
  if (question !== "rewind")
    return ngettext(
      "No, not from here. It could still be won %(count)s move ago.",
      "No, not from here. It could still be won %(count)s moves ago.",
      undos,
    );
  if (undos > state.undoable)
    return ngettext(
      "That was %(count)s move ago, further than Undo reaches. Restart the deal.",
      "That was %(count)s moves ago, further than Undo reaches. Restart the deal.",
      undos,
    );
  for (let undone = 0; undone < undos; undone++) table.play("undo");
  notify(
    ngettext(
      "Went back %(count)s move. It can be won from here.",
      "Went back %(count)s moves. It can be won from here.",
      undos,
    ),
  );
  return "";
}
