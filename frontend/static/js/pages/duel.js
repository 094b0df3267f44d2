// The wait for an opponent.

import { request } from "../net/api.js";
import { pages } from "../net/routes.js";
import { raceApi, racePages } from "../race/routes.js";
import { byId, readSetup } from "../ui/page.js";

let isLooking = false;
let hasCancelled = false;

/** @param {string} fault */
function show(fault) {
  byId("looking").hidden = !isLooking;
  byId("find").hidden = isLooking;
  byId("fault").textContent = fault;
}

async function look() {
  isLooking = true;
  show("");
  const { code, message } = await request(raceApi.duels, {});
  isLooking = false;
  // If Cancel came too late and there is a duel, go to it: staying away would be a loss.
  if (code) location.replace(racePages.race(code));
  else if (hasCancelled) location.replace(pages.home);
  else show(message);
}

byId("cancel").onclick = () => {
  hasCancelled = true;
  request(raceApi.cancelDuel, {});
};
// Leaving cancels the search, or the player could be paired and lose. Only a kept-alive request
// outlasts the page.
addEventListener("pagehide", () => {
  if (isLooking) request(raceApi.cancelDuel, {}, { keepalive: true });
});
if (readSetup().looksAtOnce) look();
