// The practice games that this device can go on with, wherever they were dealt.

import { isFinal } from "../engine/position.js";
import { copyName, deviceGameName, keep, recall, recallAll } from "../net/kept.js";
import { pages } from "../net/routes.js";
import { finishDeviceGame } from "./device-game.js";

/** The latest first. `isOwn` if it was dealt here. */
export function unfinishedGames() {
  const own = recallAll(deviceGameName)
    .filter((record) => !record.isFinal)
    .map(({ id, rules, stage, score, log, at }) => {
      const isTouched = log.length > 0;
      return { path: pages.offline(id), rules, stage, score, at, isTouched, isOwn: true };
    });
  const copies = recallAll(copyName)
    .filter(({ shown, isReplaced }) => !isFinal(shown) && !isReplaced)
    .map(({ id, rules, stage, shown: { score, version }, at }) => {
      const common = { path: pages.game(id), score, at, isTouched: version > 0, isOwn: false };
      return { ...common, rules: rules.id, stage: stage?.number };
    });
  return [...own, ...copies].sort((first, second) => second.at - first.at);
}

/** @param {string} id Of a game that a new one replaces, which the server would have ended. */
export function finishReplaced(id) {
  finishDeviceGame(id);
  const copy = recall(copyName(id));
  if (!copy?.shown.version || isFinal(copy.shown)) return;
  const { state, moves } = recall(id) ?? { state: copy.state, moves: [] };
  keep(id, { state, moves: [...moves, "finish"] });
  keep(copyName(id), { ...copy, shown: { ...copy.shown, status: "finished" } });
}
