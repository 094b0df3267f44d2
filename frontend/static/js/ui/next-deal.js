// Shows the next practice game on the table that is already open. That takes one request, where a
// page load takes two and a new socket.

/** @import { Setup } from "../net/game.js" */
/** @import { Table } from "./table.js" */
import { api, pages } from "../net/routes.js";
import { gettext } from "../words.js";
import { closeDialogs, findAll, showText } from "./page.js";

/** As long as the service worker gives the server, before it deals on the device. */
const PATIENCE_MS = 10_000;

let isDealing = false;

// The server is ending the old game, so the table takes no input until the new one is here. And the
// second tap of a double tap must not deal again, however soon the first was answered.
for (const type of ["click", "keydown", "pointerdown"]) {
  addEventListener(
    type,
    (event) => {
      const { target, detail } = /** @type {UIEvent & { target: Element }} */ (event);
      const deals = target.closest("[data-action=new], [data-action=restart]");
      if (isDealing || (deals && detail > 1)) event.stopImmediatePropagation();
    },
    { capture: true },
  );
}

/**
 * @param {Table} table
 * @param {HTMLFormElement} form One that deals a game.
 * @param {() => void} dealOffline
 */
export async function dealInPlace(table, form, dealOffline) {
  if (isDealing) return;
  isDealing = true;
  const timer = navigator.serviceWorker?.controller ? setTimeout(dealOffline, PATIENCE_MS) : 0;
  // Some browsers fail the request when a link is followed, and that link must win.
  let isLeaving = false;
  window.onbeforeunload = () => {
    isLeaving = true;
  };
  const dealt = await send(form).catch(() => undefined);
  clearTimeout(timer);
  window.onbeforeunload = null;
  isDealing = false;
  if (isLeaving) return;
  // Sent the ordinary way, the form leads to a page that explains the refusal, or to offline play.
  if (!dealt) form.submit();
  else if (dealt.setup.dealsInPlace) show(table, form, dealt.setup, dealt.best);
  else location.assign(pages.game(dealt.setup.id));
}

/** @type {(form: HTMLFormElement) => Promise<{ setup: Setup, best: number | null } | undefined>} */
async function send(form) {
  const fields = [...form.querySelectorAll("input")].map(({ name, value }) => [name, value]);
  const response = await fetch(form.action, {
    method: "POST",
    body: new URLSearchParams(fields),
    headers: { Accept: "application/json" },
  });
  return response.ok ? response.json() : undefined;
}

/** @type {(table: Table, form: HTMLFormElement, setup: Setup, best: number | null) => void} */
function show(table, form, setup, best) {
  table.game.giveWay(false); // Again, in case a move was made while this module loaded.
  history.pushState(null, "", pages.game(setup.id));
  findAll("[name=replaces]", form)[0].setAttribute("value", setup.id);
  findAll("#menu [data-link]")[0].dataset.link = api.game(setup.id, "link");
  showText("best", `${best ?? "–"}`);
  closeDialogs();
  findAll(":focus")[0]?.blur(); // Or Space would press New deal again, instead of drawing.
  table.load(setup);
  showText("narration", gettext("New deal"));
}
