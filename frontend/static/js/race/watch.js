// The view for spectators, for racers who are done, and for everyone once the race is over.

import { api, pages } from "../net/routes.js";
/** @import { Entrant, Race } from "../types" */
import { byId } from "../ui/page.js";
import { gettext } from "../words.js";
import { setText, shownName } from "./rows.js";
import { ordinal, showStandings } from "./standings.js";

/** Holds the winner's place in a sentence. */
const NAME = "\ufffc";

/**
 * @param {Race} race
 * @param {boolean} hasLaterRace Whether its rematch had already been raced when the page came.
 */
export function showWatch(race, hasLaterRace) {
  const own = race.entrants.find((entrant) => entrant.seat === race.seat);
  const isOver = race.phase === "over";
  const sentences = isOver ? afterwards(race, own) : [meanwhile(race)];
  if (hasLaterRace) sentences.push(gettext("There has been a rematch since."));
  else if (race.rematch) sentences.push(gettext("A rematch has been opened."));
  showHeadline(headlineOf(race), shownName(race.entrants[0] ?? { name: "" }));
  byId("watch").classList.toggle("ended", isOver);
  setText(document, "#subline", sentences.join(" "));
  byId("wait").hidden = !race.actions.includes("wait");
  byId("time-left").hidden = isOver;
  byId("afterwards").hidden = !isOver;
  const rematch = race.rematch ? gettext("Join the rematch") : gettext("Rematch");
  setText(document, "#rematch", hasLaterRace ? gettext("Go to the latest race") : rematch);
  byId("own-review").hidden = !own;
  byId("own-review").setAttribute("href", pages.review(race.game ?? ""));
  byId("end").hidden = !race.actions.includes("end");
  byId("rematch").hidden = !!race.challenge;
  byId("challenge-back").hidden = !race.challenge || !own;
  byId("challenge-back").dataset.link = api.game(race.game ?? "", "challenge");
  // A challenge goes when its sender is deleted or its result is hidden.
  byId("challenge-link").hidden = !race.entrants.some(({ kind, tag }) => kind === "ghost" && tag);
  byId("challenge-link").setAttribute("href", pages.challenge(race.challenge ?? ""));
  showStandings(race);
}

/** @param {Race} race */
function meanwhile({ seat, waiting, actions, hosting, last_call_at }) {
  if (last_call_at) return gettext("Nobody is playing on, so this is the last minute.");
  if (seat) return gettext("A rematch opens when the others finish, or time runs out.");
  if (waiting) return gettext("Stay on this page, and you will have a seat in the rematch.");
  if (actions.includes("wait")) return gettext("This race has started. You can watch it here.");
  return hosting ? "" : gettext("You are watching.");
}

/** @type {(race: Race, own?: Entrant) => string[]} */
function afterwards({ entrants, seat, stopped_at }, own) {
  const sentences = [];
  if (own) {
    const place = { rank: ordinal(own.rank), racers: entrants.length };
    const isJoint = entrants.some((other) => other !== own && other.rank === own.rank);
    sentences.push(
      isJoint
        ? gettext("You came joint %(rank)s of %(racers)s.", place)
        : gettext("You came %(rank)s of %(racers)s.", place),
    );
  } else if (seat) sentences.push(gettext("The site's operator has hidden your result."));
  if (entrants.some(({ status }) => status !== "won"))
    sentences.push(gettext("Without a clear, the best try counts."));
  if (stopped_at) sentences.push(gettext("The race was ended early."));
  else if (entrants.some(({ kind }) => kind !== "person"))
    sentences.push(
      gettext("Ghosts and computers play to their end, even after the people are done."),
    );
  return sentences;
}

/** @param {Race} race */
function headlineOf({ entrants, phase, seat }) {
  const [first, second] = entrants;
  if (!first) return gettext("The race is over");
  if (phase !== "over" && first.status !== "won") return gettext("The race is on");
  if (second?.rank === 1) return gettext("It's a tie");
  return first.seat === seat ? gettext("You win!") : gettext("%(name)s wins", { name: NAME });
}

/**
 * The name has an element of its own: a browser's translator then leaves it alone, and a
 * right-to-left name does not take the verb with it.
 * @type {(sentence: string, name: string) => void}
 */
function showHeadline(sentence, name) {
  const headline = byId("headline");
  const [before, after] = sentence.split(NAME);
  const isNamed = after !== undefined;
  if (headline.textContent === (isNamed ? before + name + after : before)) return;
  const isolated = Object.assign(document.createElement("bdi"), { textContent: name });
  isolated.setAttribute("translate", "no");
  headline.replaceChildren(before, ...(isNamed ? [isolated, after] : []));
}
