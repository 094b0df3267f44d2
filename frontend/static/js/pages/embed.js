// The table that other sites frame. A token in memory takes the place of cookies and storage.

import { request } from "../net/api.js";
import { api } from "../net/routes.js";
import { byId, readSetup } from "../ui/page.js";
import { Table } from "../ui/table.js";
import { gettext } from "../words.js";

const RETRY_MS = 5000;

const { rules, difficulty } = readSetup();
/** @type {Table | undefined} */
let table;

/** @param {boolean} isSameDeal */
async function deal(isSameDeal) {
  const last = table?.game.setup;
  const body = { rules: rules.id, difficulty, again: isSameDeal ? last?.id : undefined };
  const { id, token, state, message } = await request(api.newEmbeddedGame, body, {
    token: last?.token ?? "",
  });
  byId("connection").textContent = message ?? "";
  if (!state) {
    if (!table) setTimeout(deal, RETRY_MS, false);
    return;
  }
  const setup = { id, token, state, rules, elapsedMs: 0 };
  if (table) table.load(setup);
  else {
    table = new Table(setup, {
      new: async () => (await table?.mayDiscard(gettext("New deal"))) && deal(false),
      restart: async () => (await table?.mayDiscard(gettext("Restart"))) && deal(true),
      result: async () => table && (await import("../ui/result.js")).showResult(table.game),
    });
  }
}

deal(false);
