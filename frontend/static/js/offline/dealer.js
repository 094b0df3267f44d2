// Deals with no network, from a pack of proven deals that hold only ranks. Each is disguised in
// ways that change nothing about its play, so a deal that comes round again looks new.

import { rowOf } from "../board/cards.js";
import { PYRAMID_SIZE } from "../engine/position.js";
import { keep, recall } from "../net/kept.js";

const PACK = new URL("../../deals.json", import.meta.url);
const PAIRS = ["AQ", "2J", "3T", "49", "58", "67"];

/** @type {(rules: string, wanted: string) => Promise<{ deck: string[], difficulty: string }>} */
export async function dealDeck(rules, wanted) {
  if (wanted === "random") {
    const ranks = shuffled([...`${PAIRS.join("")}K`.repeat(4)]);
    return { deck: disguised(ranks.join("")), difficulty: wanted };
  }
  const pack = await (await fetch(PACK)).json();
  const packed = pack[rules] ? rules : "classic"; // Classic's deals are winnable in Thirteens too.
  const difficulty = pack[packed][wanted] ? wanted : Object.keys(pack[packed])[0];
  const deals = pack[packed][difficulty];
  const name = `pack:${packed}:${difficulty}`;
  const index = (recall(name)?.next ?? below(deals.length)) % deals.length;
  keep(name, { next: index + 1, isLasting: true });
  return { deck: disguised(deals[index]), difficulty };
}

/**
 * Makes a deck from ranks. It swaps the pairs about, may mirror the pyramid, and gives out suits.
 * @param {string} ranks
 */
export function disguised(ranks) {
  const from = `${PAIRS.join("")}K`;
  const to = [...shuffled(PAIRS).flatMap((pair) => shuffled([...pair])), "K"];
  const suits = to.map(() => shuffled([..."cdhs"]));
  const isMirrored = below(2);
  return [...ranks].map((_, place) => {
    const row = rowOf(place);
    const source = isMirrored && place < PYRAMID_SIZE ? row * (row + 2) - place : place;
    const index = from.indexOf(ranks[source]);
    return to[index] + suits[index].pop();
  });
}

/** @param {number} limit */
const below = (limit) => Math.floor(Math.random() * limit);

/** @type {(items: string[]) => string[]} */
function shuffled(items) {
  const left = [...items];
  return items.flatMap(() => left.splice(below(left.length), 1));
}
