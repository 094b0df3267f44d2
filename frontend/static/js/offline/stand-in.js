// A page that the service worker gave in place of the server's. It was written for nobody, so it
// takes this device's settings from the cookies.

import { request } from "../net/api.js";
import { recallAll } from "../net/kept.js";
import { siteApi } from "../net/site-routes.js";
import { findAll, sleep } from "../ui/page.js";
import { settings, showSettings } from "../ui/settings.js";

const PROBE_MS = 3000;

/** @param {Record<string, string[]>} choices The values that each setting can have. */
export function takeCookies(choices) {
  const cookies = Object.fromEntries(document.cookie.split("; ").map((each) => each.split("=")));
  for (const [name, values] of Object.entries(choices))
    if (values.includes(cookies[name])) settings[name] = cookies[name];
  showSettings();
  // A form reaches the server if the network is back, and then needs the real CSRF token. Forms
  // that are added later get it as they are sent.
  const fillTokens = () => {
    for (const field of findAll("[name=csrfmiddlewaretoken]"))
      field.setAttribute("value", cookies.csrftoken);
  };
  fillTokens();
  addEventListener("submit", fillTokens);
}

/** Shows the note that moves are kept, if this page's game or race has some waiting. */
export function showMovesKept() {
  const isWaiting = recallAll(String).some(({ path }) => path === location.pathname);
  for (const note of findAll("#moves-kept")) note.hidden = !isWaiting;
}

/** Waits until the server answers promptly. */
export async function serverIsBack() {
  do {
    await Promise.race([
      sleep(PROBE_MS),
      new Promise((resolve) => addEventListener("online", resolve, { once: true })),
    ]);
  } while ((await request(siteApi.me, undefined, { timeout: PROBE_MS })).error);
}
