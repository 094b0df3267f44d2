// Sends the server the practice games that were played without it, whatever page is open.

/** @import { Json } from "../types" */
import { request } from "../net/api.js";
import { Game } from "../net/game.js";
import { deviceGameName, keep, keptOwner, recall } from "../net/kept.js";
import { siteApi } from "../net/site-routes.js";
import { gettext, ngettext } from "../words.js";
import { finishDeviceGame, savedName } from "./device-game.js";
import { tell } from "./news.js";
import { setupOf } from "./unfinished.js";
import { copiesWithMoves, endedDeviceGames } from "./waiting.js";

const RETRY_MS = 10_000;
/** Errors after which a game is sent again later. A release without the route says "not_found". */
const PASSING = ["unavailable", "rate_limited", "busy", "server_error", "forbidden", "not_found"];

/** @type {Set<string>} */
const followed = new Set();
let retryTimer = 0;

export async function sendWaitingGames() {
  for (const copy of copiesWithMoves()) if (!followed.has(copy.id)) follow(copy);
  // One tab at a time, or two could each make a player.
  const isDone = await (navigator.locks?.request("pyramid-sending", sendFinished) ??
    sendFinished());
  clearTimeout(retryTimer);
  if (!isDone) retryTimer = setTimeout(sendWaitingGames, RETRY_MS);
}

/** @param {Json} copy Plays its kept moves to the server as its own table would. */
function follow(copy) {
  const game = new Game(setupOf(copy), {
    change: () => game.pending.length || game.close(),
    connection: () => {},
    dropped: tellOfLoss,
    lost: () => {},
  });
  followed.add(copy.id);
  game.resume();
}

/** Sends the finished device games, oldest first. It gives false if one must be tried again. */
async function sendFinished() {
  const records = endedDeviceGames().sort((first, second) => first.at - second.at);
  let saved = 0;
  let isDone = true;
  for (const { id } of records) {
    finishDeviceGame(id);
    const record = recall(deviceGameName(id));
    if (!record?.isFinal) continue;
    const answer = await request(siteApi.offlineGames, bodyOf(record));
    isDone = !PASSING.includes(answer.error);
    if (!isDone) break;
    if (answer.error) tellOfLoss(answer.message);
    else saved += Number(keep(savedName(id), { id: answer.id }));
    keep(deviceGameName(id));
  }
  if (saved)
    tell(
      ngettext(
        "%(count)s game played offline is now saved.",
        "%(count)s games played offline are now saved.",
        saved,
      ),
    );
  return isDone;
}

/** @param {Json} record */
function bodyOf({ id, rules, difficulty, deal, stage, log, dealtAt }) {
  /** @type {[number, string][]} */
  const moves = log;
  return {
    key: id,
    ...(stage ? { stage } : { rules, difficulty, deck: deal.deck.join(" ") }),
    log: moves.map(([ms, move], at) => `${ms - (moves[at - 1]?.[0] ?? 0)}:${move}`).join(" "),
    owner: keptOwner(),
    age_ms: Date.now() - dealtAt,
  };
}

/** @param {string} reason */
function tellOfLoss(reason) {
  tell(`${gettext("A game played offline could not be saved.")} ${reason}`, true);
}
