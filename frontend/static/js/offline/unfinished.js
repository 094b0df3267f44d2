// The practice games that this device can go on with, wherever they were dealt.

/** @import { Setup } from "../net/game.js" */
/** @import { Json } from "../types" */
import { isFinal } from "../engine/position.js";
import { copyName, deviceGameName, keep, recall, recallAll } from "../net/kept.js";
import { pages } from "../net/routes.js";
import { finishDeviceGame } from "./device-game.js";

/** @type {(copy: Json) => Setup} A kept copy's setup, with the time since then on its clock. */
export function setupOf(copy) {
  const isRunning = !copy.state.paused && !isFinal(copy.shown);
  const elapsedMs = copy.elapsedMs + (isRunning ? Math.max(0, Date.now() - copy.at) : 0);
  return { .../** @type {Setup} */ (copy), elapsedMs };
}

/** Device games and copies, the latest first. `isOwn` is true for those dealt on this device. */
export function unfinishedGames() {
  const own = recallAll(deviceGameName)
    .filter((record) => !record.isFinal)
    .map(({ id, rules, stage, score, log, at }) => {
      const isTouched = log.length > 0;
      return {
        path: pages.offline(id),
        rules,
        stage,
        score,
        at,
        isTouched,
        isOwn: true,
        isHelped: false,
      };
    });
  const copies = recallAll(copyName)
    .filter(({ shown, isReplaced }) => !isFinal(shown) && !isReplaced)
    .map(({ id, rules, stage, shown: { score, version }, at, isHelped }) => {
      const common = { path: pages.game(id), score, at, isTouched: version > 0, isOwn: false };
      return { ...common, isHelped, rules: rules.id, stage: stage?.number };
    });
  return [...own, ...copies].sort((first, second) => second.at - first.at);
}

/** @param {string} id Of a game that a new one replaces, which the server would have ended. */
export function finishReplaced(id) {
  finishDeviceGame(id);
  const copy = recall(copyName(id));
  if (!copy?.shown.version || isFinal(copy.shown)) return;
  const { state, moves } = recall(id) ?? { state: copy.state, moves: [] };
  keep(id, { state, moves: [...moves, "finish"], isLasting: true });
  keep(copyName(id), { ...copy, isLasting: true, shown: { ...copy.shown, status: "finished" } });
}
