// Fills in the chart of mistakes, by asking for the review of each lost game that has had none.

import { isPassing, requestReview } from "../net/reviewing.js";
import { byId, findAll } from "../ui/page.js";

const RETRIES_WHILE_BUSY = 5;

const chart = byId("outcomes");
/** @param {string | undefined} outcome */
const gamesOf = (outcome) => findAll(`.shares [data-outcome="${outcome}"]`, chart);

function showCounts() {
  for (const row of findAll(".key [data-outcome]", chart))
    findAll("b", row)[0].textContent = `${gamesOf(row.dataset.outcome).length}`;
  const share = gamesOf("foreseeable").length / findAll(".shares > *", chart).length;
  byId("mistake-share").textContent = `${Math.round(100 * share)}%`;
  for (const part of findAll(".until-reviewed", chart)) part.hidden = !gamesOf("unreviewed").length;
}

async function reviewTheRest() {
  byId("review-rest").hidden = true;
  byId("review-fault").textContent = "";
  for (const game of gamesOf("unreviewed")) {
    const { error, message, foreseeable } = await requestReview(
      game.dataset.game ?? "",
      RETRIES_WHILE_BUSY,
    );
    if (isPassing(error)) {
      byId("review-fault").textContent = message;
      byId("review-rest").hidden = false;
      return;
    }
    if (error) continue; // Its deal is withheld, and it waits for another visit.
    game.dataset.outcome = foreseeable === null ? "no-move" : foreseeable ? "foreseeable" : "luck";
    showCounts();
  }
}

byId("review-rest").onclick = reviewTheRest;
await reviewTheRest();
