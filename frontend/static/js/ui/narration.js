// Says each change of the game in words, for a screen reader.

/** @import { Rules, State } from "../types" */
import { cardName, cardNames } from "../board/cards.js";
import { waitFault } from "../engine/faults.js";
import { isFinal, playableCards, topOfWaste } from "../engine/position.js";
import { gettext, ngettext } from "../words.js";
import { byId } from "./page.js";

/** @type {(before: State, state: State, rules: Rules) => void} */
export function narrate(before, state, rules) {
  const sentences = describe(before, state, rules);
  // The server's answer adds to what was said of the same move, and does not cut it short.
  if (state.version !== before.version) byId("narration").textContent = "";
  if (sentences.length) byId("narration").append(`${sentences.join(" ")} `);
}

/** @type {(before: State, state: State, rules: Rules) => string[]} */
function describe(before, state, rules) {
  const [was, is] = [playableCards(before, rules), playableCards(state, rules)];
  const inPlay = [...state.pyramid, ...state.waste, ...state.stock_seen];
  const removed = state.stock > before.stock ? [] : was.filter((card) => !inPlay.includes(card));
  const top = topOfWaste(state);
  const freed = is.filter((card) => !was.includes(card) && card !== top);
  const isTakenBack = state.undoable < before.undoable || before.isGuess;
  const isSame = state.status === before.status;
  return [
    isTakenBack && !isFinal(state) && !waitFault(state) && gettext("Taken back."),
    before.paused && !state.paused && !isFinal(state) && gettext("Resumed."),
    removed.length && gettext("Removed %(cards)s.", { cards: cardNames(removed) }),
    state.stock > before.stock &&
      ngettext("The stock has %(count)s card.", "The stock has %(count)s cards.", state.stock),
    top && top !== topOfWaste(before) && gettext("Waste: %(card)s.", { card: cardName(top) }),
    freed.length && gettext("Now free: %(cards)s.", { cards: cardNames(freed) }),
    state.score !== before.score && gettext("Score %(score)s.", { score: state.score }),
    !isSame && state.status === "stuck" && gettext("Stuck. Undo, or start again."),
    !isSame && state.status === "won" && gettext("You cleared the pyramid!"),
  ].filter((sentence) => typeof sentence === "string");
}
