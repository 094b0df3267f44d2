// Why a move cannot be made, in the words that the table shows.

/** @import { Rules, State } from "../types" */
import { cardName, cardNames, cardValue, coversOf } from "../board/cards.js";
import { gettext, ngettext } from "../words.js";
import { DECK_SIZE, isFinal, playableCards } from "./position.js";

const MOST_MOVES = 5000;

/**
 * Whether there is nothing to take back. Where undo is limited, `undoable` alone cannot tell.
 * @type {(state: State, rules: Rules) => boolean}
 */
export const isAtStart = ({ undoable, pyramid, stock, passes_left }, rules) =>
  !undoable &&
  (!rules.undoMemory ||
    (pyramid.filter(Boolean).length + stock === DECK_SIZE &&
      passes_left === (rules.passes && rules.passes - 1)));

/**
 * Why play must wait for the server's answer, or "" if it need not.
 * @param {State} state
 */
export function waitFault({ isEnding, isGuess }) {
  if (isEnding) return gettext("Waiting for the server to end the game.");
  return isGuess ? gettext("Waiting for the server to show the earlier position.") : "";
}

/**
 * Why a card cannot be played, or "" if it can.
 * @param {State} state
 * @param {Rules} rules
 * @param {string} card
 */
export function cardFault(state, rules, card) {
  if (playableCards(state, rules).includes(card)) return "";
  const place = state.pyramid.indexOf(card);
  if (place < 0) return gettext("Only the top of the waste can be played.");
  return gettext("The %(card)s is covered by the %(covers)s.", {
    card: cardName(card),
    covers: cardNames(coversOf(state.pyramid, place)),
  });
}

/**
 * Why a move cannot be made, or "" if it can.
 * @param {State} state
 * @param {Rules} rules
 * @param {string} move
 */
export function moveFault(state, rules, move) {
  if (state.status === "waiting") return gettext("The cards have not come yet.");
  if (isFinal(state)) return gettext("This game is over.");
  if (state.isEnding) return waitFault(state);
  if (move === "finish") return "";
  if (state.paused && move !== "resume") return gettext("The game is paused.");
  // A pause needs room for its resume too.
  if (state.version + Number(move === "pause") >= MOST_MOVES)
    return gettext("This game has had all the moves it can. Finish it.");
  if (move === "pause") return "";
  if (move === "resume") return state.paused ? "" : gettext("This game is not paused.");
  if (move === "undo" && state.undoable) return "";
  if (state.isGuess) return move === "restart" && state.undoable ? "" : waitFault(state);
  if (move === "undo" || move === "restart") {
    if (isAtStart(state, rules)) return gettext("There is no move to take back.");
    if (move === "restart") return "";
    return ngettext(
      "Undo reaches back only %(count)s move.",
      "Undo reaches back only %(count)s moves.",
      rules.undoMemory ?? 0,
    );
  }
  if (state.status === "stuck") return gettext("No move can clear another card.");
  if (move === "draw") return state.stock ? "" : gettext("The stock is empty.");
  if (move === "recycle") {
    if (state.stock || !state.waste.length) return gettext("There are no cards to turn over.");
    return state.passes_left === 0 ? gettext("That was the last pass through the stock.") : "";
  }
  const cards = move.split("+");
  const values = cards.map(cardValue);
  const total = values[0] + (values[1] ?? 0);
  const fault = cards.map((card) => cardFault(state, rules, card)).find(Boolean);
  return (
    fault ??
    (total === 13
      ? ""
      : gettext("%(sum)s makes %(total)s, not 13.", { sum: values.join(" + "), total }))
  );
}
