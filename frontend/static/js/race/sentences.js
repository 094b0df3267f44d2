// What the page says about a race once it has started.

/** @import { Entrant, Race, Racer } from "../types" */
import { PYRAMID_SIZE } from "../engine/position.js";
import { gettext, locale, ngettext } from "../words.js";
import { cardsIn, ownRow } from "./match.js";
import {
  cardsGone,
  countClears,
  isHalfCleared,
  ordinal,
  ownEntrant,
  withPlacesShown,
} from "./places.js";
import { isolated, shownName } from "./rows.js";

/** Stands for the winner's name in a headline, until watch.js puts the name in. */
export const NAME = "\ufffc";
/** Until this long after a clear, someone on a slow line could still be given a better time. */
const MOST_CREDIT_MS = 24 * 400;

/** @param {Race} race What kind of contest this is, or nothing for a single race. */
export function kindOf({ match, duel, entrants, seat }) {
  const { round, rounds } = match;
  if (!duel) return rounds > 1 ? gettext("Round %(round)s of %(rounds)s", { round, rounds }) : "";
  const rival = seat && entrants.find((each) => each.seat !== seat);
  if (!rival) return duel.rated ? gettext("Rated duel") : gettext("Duel, not rated");
  const values = { name: isolated(rival.name), rating: rival.rating ?? "" };
  if (rival.kind === "computer") return gettext("Duel with %(name)s, not rated", values);
  return rival.kind === "ghost"
    ? gettext("Rated duel with a ghost: a past game of %(name)s (%(rating)s)", values)
    : gettext("Rated duel, live, with %(name)s (%(rating)s)", values);
}

/**
 * @param {Race} race
 * @param {number} now
 * @returns {[string, string]} The headline, and the name to put where it has `NAME`.
 */
export function headlineOf(race, now) {
  const { entrants, phase, match } = race;
  const isMatch = match.rounds_planned > 1;
  const [first, second] = isMatch && match.over ? match.table : entrants;
  if (!first) return [gettext("The race is over"), ""];
  const isOwn = first === ownEntrant(race) || first === ownRow(race);
  const values = { name: NAME, round: match.round };
  /** @type {(own: string, other: string) => [string, string]} */
  const either = (own, other) => [isOwn ? own : other, shownName(first)];
  if (phase !== "over") {
    if (entrants[0].status !== "won") return [gettext("The race is on"), ""];
    if (now < (race.starts_at ?? now) + entrants[0].time_ms + MOST_CREDIT_MS)
      return either(gettext("You cleared it!"), gettext("%(name)s has cleared it", values));
  }
  if (entrants.every(({ walked_out }) => walked_out)) return [gettext("Both walked out"), ""];
  if (second?.rank === 1)
    return [match.over ? gettext("It's a tie") : gettext("Round %(round)s is a tie", values), ""];
  if (!isMatch) return either(gettext("You win!"), gettext("%(name)s wins", values));
  return match.over
    ? either(gettext("You win the match!"), gettext("%(name)s wins the match", values))
    : either(
        gettext("You win round %(round)s!", values),
        gettext("%(name)s wins round %(round)s", values),
      );
}

/** @param {Race} race */
export function lastCallText(race) {
  if (!isHalfCleared(race)) return gettext("Nobody is playing on, so this is the last minute.");
  return race.entrants.length > 2
    ? gettext("Half the racers have cleared, so this is the last minute.")
    : gettext("One racer has cleared, so this is the last minute.");
}

/** @param {Race} race */
export function sentencesOf(race) {
  const own = ownEntrant(race);
  const { match, phase } = race;
  const sentences = phase === "over" ? afterwards(race, own) : [meanwhile(race)];
  const seconds = Math.floor((own?.credit_ms ?? 0) / 100) / 10;
  if (seconds) {
    const values = { seconds: seconds.toLocaleString(locale, { minimumFractionDigits: 1 }) };
    sentences.push(gettext("Your time leaves out %(seconds)s s of network delay.", values));
  }
  if (!match.over) sentences.push(nextSeat(race), race.hosting ? latecomersText(race) : "");
  return sentences.filter(Boolean);
}

/** @param {Race} race */
export const clearsText = (race) =>
  gettext("Cleared: %(clears)s of %(racers)s", {
    clears: countClears(race),
    racers: race.entrants.length,
  });

/** @param {Race} race */
function meanwhile(race) {
  const { seat, match, duel, challenge } = race;
  if (race.last_call_at) return lastCallText(race);
  if (!seat && !withPlacesShown(race, race.entrants).length)
    return gettext("The leaders will show here as the cards go.");
  if (!seat) return "";
  return match.rounds > 1 || duel || challenge
    ? gettext("The results come when everyone is done, or time runs out.")
    : gettext("A rematch opens when the others finish, or time runs out.");
}

/** @param {Race} race */
function nextSeat({ seat, waiting, leaving, removed, locked, actions, hosting, match, alias }) {
  const hasNextRound = match.round < match.rounds;
  if (removed) return gettext("The host removed you. You can still watch.");
  if (leaving) return gettext("You have left the match.");
  if (waiting && hasNextRound && alias)
    return gettext("You have a seat in the next round, as %(name)s.", { name: isolated(alias) });
  if (waiting)
    return hasNextRound
      ? gettext("You have a seat in the next round.")
      : gettext("Stay on this page, and you will have a seat in the rematch.");
  if (seat || hosting) return "";
  if (actions.includes("wait")) return gettext("This race has started. You can watch it here.");
  return locked
    ? gettext("The host has locked this room. You can watch.")
    : gettext("You are watching.");
}

/** @param {Race} race */
const latecomersText = ({ match: { latecomers, round, rounds } }) =>
  latecomers && round < rounds
    ? ngettext(
        "%(count)s more racer joins the next round.",
        "%(count)s more racers join the next round.",
        latecomers,
      )
    : "";

/** @type {(race: Race, own?: Entrant) => string[]} */
function afterwards(race, own) {
  const { entrants, seat, stopped_at, match, classroom } = race;
  if (match.rounds_planned > 1 && match.over)
    return [placeText(race, match.table, ownRow(race)) || progressText(race), cutShortText(race)];
  const sentences = [race.duel ? ratingText(race) : placeText(race, entrants, own)];
  if (!own && seat) sentences.push(gettext("The site's operator has hidden your result."));
  if (own && classroom && own.status !== "won") {
    const values = { gone: cardsGone(own), cards: PYRAMID_SIZE };
    sentences.push(gettext("You removed %(gone)s of the %(cards)s cards.", values));
  }
  const walker = own?.walked_out ? own : entrants.find(({ walked_out }) => walked_out);
  if (walker) return [walkoutText(walker, own), ...sentences];
  if (match.rounds > 1 || classroom) return sentences;
  // These rules explain a place that may surprise, which a winning clear is not.
  const needsRules = !(own?.rank === 1 && own.status === "won");
  if (needsRules && entrants.some(({ status }) => status !== "won"))
    sentences.push(gettext("Without a clear, the best try counts."));
  if (stopped_at) sentences.push(gettext("The race was ended early."));
  else if (
    needsRules &&
    entrants.some(({ kind, time_ms }) => kind !== "person" && time_ms > lastPersonMs(race))
  )
    sentences.push(
      gettext("Ghosts and computers play to their end, even after the people are done."),
    );
  return sentences;
}

/** @param {Race} race */
const lastPersonMs = ({ entrants }) =>
  Math.max(...entrants.map(({ kind, time_ms }) => (kind === "person" ? time_ms : 0)));

/** @type {(walker: Entrant, own?: Entrant) => string} */
const walkoutText = (walker, own) =>
  walker === own
    ? gettext("You left or stayed away, which is a loss.")
    : gettext("%(name)s walked out.", { name: isolated(walker.name) });

/** @param {Race} race For a pupil who is shown no place. */
function progressText(race) {
  const row = ownRow(race);
  if (!row) return "";
  const cards = cardsIn(row);
  return ngettext(
    "You removed %(count)s card in all.",
    "You removed %(count)s cards in all.",
    cards,
  );
}

/** @type {(race: Race, racers: Racer[], own?: Racer) => string} */
function placeText(race, racers, own) {
  if (!own || !withPlacesShown(race, racers).includes(own)) return "";
  const place = { rank: ordinal(own.rank), racers: racers.length };
  const isJoint = racers.some((other) => other !== own && other.rank === own.rank);
  if (!race.match.over)
    return isJoint
      ? gettext("You came joint %(rank)s of %(racers)s in this round.", place)
      : gettext("You came %(rank)s of %(racers)s in this round.", place);
  return isJoint
    ? gettext("You came joint %(rank)s of %(racers)s.", place)
    : gettext("You came %(rank)s of %(racers)s.", place);
}

/** @param {Race} race */
function cutShortText({ match: { table, rounds, rounds_planned } }) {
  if (table.some(({ forfeited }) => forfeited))
    return gettext("Too few racers stayed to go on, so those who left come last.");
  return rounds < rounds_planned ? gettext("The match was ended early.") : "";
}

/** @param {Race} race */
function ratingText({ duel, seat }) {
  const own = duel?.changes.find((each) => each.seat === seat);
  if (!own) return "";
  const change = own.change.toLocaleString(locale, { signDisplay: "always" });
  const text = gettext("%(change)s for this duel. Your rating is %(rating)s.", {
    change,
    rating: own.rating,
  });
  const limit = gettext("You have gained all that one opponent can give in a day.");
  return own.limited ? `${text} ${limit}` : text;
}

/** @type {(race: Race, now: number) => string} */
export function breakText({ match, phase, hosting }, now) {
  if (phase !== "over" || match.over) return "";
  if (match.held && hosting) return gettext("The next round is waiting for you.");
  if (match.held) return gettext("The host is holding the next round.");
  const seconds = Math.ceil(((match.next_round_at ?? 0) - now) / 1000);
  return seconds > 0
    ? ngettext("Next round in %(count)s second", "Next round in %(count)s seconds", seconds)
    : gettext("The next round is coming");
}
