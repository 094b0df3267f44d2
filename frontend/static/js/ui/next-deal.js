// Shows the next practice game on the table that is already open. That takes one request, where a
// page load takes two and a new socket.

/** @import { Setup } from "../net/game.js" */
/** @import { Table } from "./table.js" */
import { api, pages } from "../net/routes.js";
import { byId, findAll } from "./page.js";

/** After this the form is sent the ordinary way, which the service worker can answer offline. */
const PATIENCE_MS = 5000;

let isDealing = false;

/**
 * @param {Table} table
 * @param {HTMLFormElement} form One that deals a game.
 * @returns {Promise<boolean>} False if the form has still to be sent.
 */
export async function dealInPlace(table, form) {
  if (isDealing) return true; // A double tap.
  isDealing = true;
  const dealt = await send(form);
  isDealing = false;
  if (!dealt) return false;
  if (dealt.setup.dealsInPlace) show(table, form, dealt.setup, dealt.best);
  else location.assign(pages.game(dealt.setup.id));
  return true;
}

/** @type {(form: HTMLFormElement) => Promise<{ setup: Setup, best: number | null } | undefined>} */
async function send(form) {
  const abort = new AbortController();
  setTimeout(() => abort.abort(), PATIENCE_MS);
  const fields = [...form.querySelectorAll("input")].map(({ name, value }) => [name, value]);
  try {
    const response = await fetch(form.action, {
      method: "POST",
      body: new URLSearchParams(fields),
      headers: { Accept: "application/json" },
      signal: abort.signal,
    });
    return response.ok ? await response.json() : undefined;
  } catch {
    return undefined;
  }
}

/** @type {(table: Table, form: HTMLFormElement, setup: Setup, best: number | null) => void} */
function show(table, form, setup, best) {
  history.pushState(null, "", pages.game(setup.id));
  findAll("[name=replaces]", form)[0].setAttribute("value", setup.id);
  findAll("#menu [data-link]")[0].dataset.link = api.game(setup.id, "link");
  byId("best").textContent = `${best || "–"}`;
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  table.load(setup);
}
