// The practice games that the server has yet to hear of in full.

import { copyName, deviceGameName, recall, recallAll } from "../net/kept.js";

/** As long as the server leaves a practice game open. */
const LIFETIME_MS = 7 * 24 * 60 * 60 * 1000;

/** Leaves out the game at this page's address, whose table sends its moves. */
export const copiesWithMoves = () =>
  recallAll(copyName).filter(({ id }) => !location.pathname.endsWith(id) && recall(id));

export const endedDeviceGames = () =>
  recallAll(deviceGameName).filter(
    (game) => game.isFinal || Date.now() - game.dealtAt > LIFETIME_MS,
  );

export const hasWaitingGames = () => endedDeviceGames().length + copiesWithMoves().length > 0;
