// The view for spectators, for racers who are done, and for everyone once the race is over.

import { api, pages } from "../net/routes.js";
/** @import { Race } from "../types" */
import { byId } from "../ui/page.js";
import { gettext } from "../words.js";
import { setText } from "./rows.js";
import { ordinal, showStandings } from "./standings.js";

/** @param {Race} race */
export function showWatch(race) {
  const own = race.entrants.find((entrant) => entrant.seat === race.seat);
  const isOver = race.phase === "over";
  const racers = race.entrants.length;
  let subline = isOver
    ? ""
    : gettext("This race has started. Watch it here, and join the rematch.");
  if (race.hosting && !isOver) subline = "";
  if (own) subline = gettext("A rematch opens when the others finish, or time runs out.");
  if (own && isOver)
    subline = gettext("You came %(rank)s of %(racers)s.", { rank: ordinal(own.rank), racers });
  if (race.rematch) subline += ` ${gettext("A rematch is waiting for you.")}`;
  setText(document, "#headline", headlineOf(race));
  setText(document, "#subline", subline);
  byId("time-left").hidden = isOver;
  byId("afterwards").hidden = !isOver;
  byId("rematch").textContent = race.rematch ? gettext("Join the rematch") : gettext("Rematch");
  byId("own-review").hidden = !own;
  byId("own-review").setAttribute("href", pages.review(race.game ?? ""));
  byId("end").hidden = !race.actions.includes("end");
  byId("rematch").hidden = !!race.challenge;
  byId("challenge-back").hidden = !race.challenge || !own;
  byId("challenge-back").dataset.link = api.game(race.game ?? "", "challenge");
  byId("challenge-link").hidden = !race.challenge;
  byId("challenge-link").setAttribute("href", pages.challenge(race.challenge ?? ""));
  showStandings(race);
}

/** @param {Race} race */
function headlineOf({ entrants, phase, seat }) {
  const [first, second] = entrants;
  if (phase !== "over" && first.status !== "won") return gettext("The race is on");
  if (second.rank === 1) return gettext("It's a tie");
  // Isolated, so that a right-to-left name does not take the verb with it.
  return first.seat === seat
    ? gettext("You win!")
    : gettext("%(name)s wins", { name: `\u2068${first.name}\u2069` });
}
