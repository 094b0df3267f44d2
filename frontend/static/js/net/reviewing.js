// Asks for a game's review. The solver takes one question from a player at a time.

import { sleep } from "../ui/page.js";
import { request } from "./api.js";
import { api } from "./routes.js";

const FIRST_WAIT_MS = 500;

/**
 * @param {string} id
 * @param {number} retries How many times to ask again while the solver is busy.
 */
export async function requestReview(id, retries) {
  for (let tried = 0; ; tried++) {
    const answer = await request(api.game(id, "review"), {});
    if (answer.error !== "busy" || tried === retries) return answer;
    await sleep(FIRST_WAIT_MS * 2 ** tried);
  }
}

/** @param {string | undefined} error Whether it is temporary, so that asking again may work. */
export const isPassing = (error) => ["busy", "unavailable", "rate_limited"].includes(error ?? "");
