// Cards and pyramid places: their values, names and faces.

import { gettext } from "../words.js";

const DECK = new URL("../../img/deck.svg", import.meta.url);
const RANKS = "A23456789TJQK";
/** @type {Record<string, string>} */
const WORDS = {
  A: gettext("Ace"),
  T: "10",
  J: gettext("Jack"),
  Q: gettext("Queen"),
  K: gettext("King"),
};
/** @type {Record<string, string>} */
const SUITS = {
  c: gettext("clubs"),
  d: gettext("diamonds"),
  h: gettext("hearts"),
  s: gettext("spades"),
};

/** @param {string} card */
export const cardValue = (card) => RANKS.indexOf(card[0]) + 1;

/** @param {string} card */
export const cardName = (card) =>
  gettext("%(rank)s of %(suit)s", { rank: WORDS[card[0]] ?? card[0], suit: SUITS[card[1]] });

/** @param {string[]} cards At least one. */
export const cardNames = (cards) =>
  cards
    .map(cardName)
    .reduce((first, second) => gettext("%(first)s and %(second)s", { first, second }));

/** @param {number} place */
export const rowOf = (place) => Math.floor((Math.sqrt(8 * place + 1) - 1) / 2);

/**
 * @param {(string | null)[]} pyramid
 * @param {number} place
 */
export function coversOf(pyramid, place) {
  const left = place + rowOf(place) + 1;
  return pyramid.slice(left, left + 2).filter((card) => card !== null);
}

/** Whether deck.svg has come. Only a <use> tells: an <svg> loads even if the file failed. */
let hasDrawings = false;
document.addEventListener(
  "load",
  ({ target }) => {
    hasDrawings ||= target instanceof SVGUseElement;
  },
  true,
);

/**
 * @param {string | null} card Null for a card that is face down.
 * @param {boolean} isLargePrint
 */
export function drawFace(card, isLargePrint) {
  const face = document.createElement("span");
  face.className = "face back";
  face.setAttribute("aria-hidden", "true");
  if (card) {
    face.className = `face suit-${card[1]}${isLargePrint ? " large-print" : ""}`;
    // Once the drawings have come, letters under them would only slow each new card.
    if (!hasDrawings)
      face.dataset.index = card[0].replace("T", "10") + "♣♦♥♠"["cdhs".indexOf(card[1])];
    face.innerHTML = `<svg viewBox="0 0 400 560"><use href="${DECK}#${card}${isLargePrint ? "-large" : ""}"/></svg>`;
  }
  return face;
}
