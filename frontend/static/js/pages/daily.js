// A ranked attempt at the daily, where each move taken back counts.

import { isFinal, moveFault } from "../board/predict.js";
import { readSetup } from "../ui/page.js";
import { ask } from "../ui/table.js";
import { gettext, ngettext } from "../words.js";
import { table } from "./game.js";

const { game, actions } = table;
const playAgain = actions.restart;
const cost = readSetup().undoCostsRank
  ? gettext("On equal scores, fewer moves taken back ranks higher. Gold needs none.")
  : gettext("A gold medal needs no move taken back.");
let knowsCost = false;

/** @type {(move: string, action: string, moves: number) => Promise<void>} */
async function takeBack(move, action, moves) {
  const isAllowed = !moveFault(game.state, table.rules, move);
  const isNews = !knowsCost && !game.takenBack;
  if (isAllowed && (isNews || moves > 1)) {
    knowsCost = true;
    const count = ngettext(
      "This takes back %(count)s move.",
      "This takes back %(count)s moves.",
      moves,
    );
    if (!(await ask(action, isNews ? `${count} ${cost}` : count))) return;
  }
  table.play(move);
}

actions.undo = () => takeBack("undo", gettext("Undo"), 1);
// Until it is final, an attempt restarts within itself, on the same clock.
actions.restart = () =>
  isFinal(game.state) ? playAgain() : takeBack("restart", gettext("Restart"), game.state.undoable);
