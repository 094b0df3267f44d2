// Cards and pyramid places: their values, names and faces.

import { gettext } from "../words.js";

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

/** @param {string | null} card Null for a card that is face down. */
export function drawFace(card) {
  const face = document.createElement("span");
  face.className = "face back";
  face.setAttribute("aria-hidden", "true");
  if (card) {
    const value = cardValue(card);
    const isCourt = value > 10;
    face.className = `face suit-${card[1]} rank-${card[0]}`;
    face.classList.toggle("court", isCourt);
    const index = value === 10 ? 10 : RANKS[value - 1];
    face.innerHTML = `<b data-text="${index}"></b><i></i><span data-text="${isCourt ? value : ""}"></span>`;
  }
  return face;
}
