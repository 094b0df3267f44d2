// The count of moves taken back, on the tables where it costs something.

/** @import { Game } from "../net/game.js" */
import { showText } from "./feedback.js";

/** @param {Game} game An undo counts at once, and a restart when the server has answered. */
export const takenBack = ({ confirmed, pending }) =>
  (confirmed.taken_back ?? 0) + pending.filter((move) => move === "undo").length;

/** @param {Game} game */
export const showTakenBack = (game) => showText("taken-back", `${takenBack(game)}`);
