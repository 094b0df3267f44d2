// The practice games that the server has yet to hear of in full.

import { copyName, deviceGameName, recall, recallAll } from "../net/kept.js";

/** As long as the server leaves a practice game open. */
const LIFETIME_MS = 7 * 24 * 60 * 60 * 1000;

/** @param {string} [openId] The game on this page, which sends its own moves. */
export const copiesWithMoves = (openId) =>
  recallAll(copyName).filter(({ id }) => id !== openId && recall(id));

export const endedDeviceGames = () =>
  recallAll(deviceGameName).filter(
    (game) => game.isFinal || Date.now() - game.dealtAt > LIFETIME_MS,
  );

/** @param {string} [openId] */
export const hasWaitingGames = (openId) =>
  endedDeviceGames().length + copiesWithMoves(openId).length > 0;
