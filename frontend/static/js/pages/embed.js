// The table that other sites frame. A token takes the place of cookies, and is kept for the next
// load where the browser allows storage.

/** @import { Json } from "../types" */
import { isFinal } from "../engine/position.js";
import { request } from "../net/api.js";
import { keep, recall } from "../net/kept.js";
import { api } from "../net/routes.js";
import { siteApi } from "../net/site-routes.js";
import { notify } from "../ui/feedback.js";
import { byId, closeDialogs, readSetup } from "../ui/page.js";
import { Table } from "../ui/table.js";
import { gettext } from "../words.js";

const RETRY_MS = 5000;

const { rules, difficulty } = readSetup();
const keptAs = `embed:${rules.id}:${difficulty}`;
/** @type {Table | undefined} */
let table;

/** Goes on with the last game, if it is unfinished or has moves to account for. */
async function resume() {
  // Before Open Stock had levels, its game was kept as a winnable one.
  const last = recall(keptAs) ?? recall(`embed:${rules.id}:winnable`);
  if (!last) return deal(false);
  const { id, token } = last;
  const answer = await request(api.embeddedMoves(id), { version: 0, moves: [] }, { token });
  const hasMoves = !!recall(id);
  if (answer.state && (hasMoves || !isFinal(answer.state))) return show({ ...answer, id, token });
  if (!answer.state && !["not_found", "forbidden"].includes(answer.error)) {
    byId("connection").textContent = answer.message;
    setTimeout(resume, RETRY_MS);
    return;
  }
  keep(id);
  await deal(false);
  if (hasMoves) notify(gettext("Your last game is gone, with the moves still waiting."), true);
}

/** @param {boolean} isSameDeal */
async function deal(isSameDeal) {
  const last = table?.game.setup;
  const body = { rules: rules.id, difficulty, again: isSameDeal ? last?.id : undefined };
  const answer = await request(siteApi.newEmbeddedGame, body, { token: last?.token ?? "" });
  if (answer.state) {
    if (last) keep(last.id);
    return show(answer);
  }
  byId("connection").textContent = answer.message;
  if (!table) setTimeout(deal, RETRY_MS, false);
}

/** @param {Json} game */
function show({ id, token, state, elapsed_ms = 0 }) {
  const setup = { id, token, state, rules, elapsedMs: elapsed_ms };
  const isFresh = !state.version && !recall(id);
  byId("connection").textContent = "";
  closeDialogs();
  if (table) table.load(setup);
  else {
    table = new Table(setup, {
      new: async () => (await table?.mayDiscard(gettext("New deal"))) && deal(false),
      restart: async () => (await table?.mayDiscard(gettext("Restart"))) && deal(true),
    });
  }
  // An embedded table knows nobody, so in place of the prompts it has one line for everyone.
  if (isFresh) notify(gettext("Tap two cards that make 13, or a King."));
  keepGame();
}

function keepGame() {
  if (table) keep(keptAs, { id: table.game.setup.id, token: table.game.setup.token });
}

// Another tab may have dealt since, and a reload must still come back to this one's game.
addEventListener("pagehide", keepGame);
resume();
