// Where racers stand, and whose place may be shown. A classroom shows only its leaders'.

/** @import { Entrant, Race } from "../types" */
import { PYRAMID_SIZE } from "../engine/position.js";
import { language, pgettext } from "../words.js";

const LEADERS = 5;
const ordinals = new Intl.PluralRules(language, { type: "ordinal" });

/** @param {number} rank */
export function ordinal(rank) {
  const kind = ordinals.select(rank);
  if (kind === "one") return pgettext("ordinal, as 1 and 21", "%(rank)sst", { rank });
  if (kind === "two") return pgettext("ordinal, as 2 and 22", "%(rank)snd", { rank });
  if (kind === "few") return pgettext("ordinal, as 3 and 23", "%(rank)srd", { rank });
  return pgettext("ordinal, any other", "%(rank)sth", { rank });
}

/**
 * The rows whose place may be shown. In a classroom that is the top five, and never anyone last.
 * @template {{ rank: number }} Row
 * @param {Race} race
 * @param {Row[]} rows Best first.
 */
export const withPlacesShown = ({ classroom }, rows) =>
  classroom ? rows.slice(0, LEADERS).filter(({ rank }) => rank < rows[rows.length - 1].rank) : rows;

/**
 * Those whose places are shown, and after them the viewer if theirs is not.
 * @type {<Row>(placed: Row[], own: Row | undefined) => Row[]}
 */
export const withOwn = (placed, own) => (own && !placed.includes(own) ? [...placed, own] : placed);

/** @param {Race} race */
export const ownEntrant = ({ entrants, seat }) => entrants.find((each) => each.seat === seat);

/** @param {Entrant} entrant */
export const cardsGone = ({ shape }) => PYRAMID_SIZE - shape.toString(2).replaceAll("0", "").length;

/** @param {Race} race */
export const countClears = ({ entrants }) =>
  entrants.filter(({ status }) => status === "won").length;

/**
 * Whether half the racers have cleared, in a match or a live duel. That begins a last minute which,
 * unlike the one for an idle race, does not stop when someone plays on.
 * @param {Race} race
 */
export const isHalfCleared = (race) =>
  (race.match.rounds > 1 ||
    (!!race.duel && race.entrants.every(({ kind }) => kind === "person"))) &&
  2 * countClears(race) >= race.entrants.length;
