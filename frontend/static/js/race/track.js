// The track above a racer's table. Each racer's marker moves along it as their cards go.

/** @import { Race } from "../types" */
import { PYRAMID_SIZE } from "../engine/position.js";
import { byId, findAll } from "../ui/page.js";
import { gettext, ngettext } from "../words.js";
import { cardsGone, ordinal, ownEntrant, withOwn, withPlacesShown } from "./places.js";
import { saidBy } from "./reactions.js";
import { setText, showRows } from "./rows.js";

const LANES = 3;

/** @param {Race} race */
export function showTrack(race) {
  const own = ownEntrant(race);
  const entrants = withOwn(withPlacesShown(race, race.entrants), own);
  const bestRival = entrants.find((entrant) => entrant !== own);
  if (own && race.classroom) {
    setText(document, "#own-place b", `${cardsGone(own)}`);
    setText(document, "#own-place span", gettext("of %(cards)s cards", { cards: PYRAMID_SIZE }));
  } else if (own) {
    setText(document, "#own-place b", ordinal(own.rank));
    setText(document, "#own-place span", gettext("of %(racers)s", { racers: entrants.length }));
  }
  // In the order of the seats, so that overtaking moves no element and breaks no glide.
  const bySeat = [...entrants].sort((first, second) => first.seat - second.seat);
  const rivals = bySeat.filter((entrant) => entrant !== own);
  showRows(byId("markers"), "marker", bySeat, (marker, entrant) => {
    const progress = cardsGone(entrant) / PYRAMID_SIZE;
    const lane = entrant === own ? 0 : rivals.indexOf(entrant) % 2 ? 1 : -1;
    const said = saidBy(race, entrant.seat);
    marker.style.setProperty("--progress", `${progress}`);
    marker.style.setProperty("--lane", `${lane}`);
    marker.classList.toggle("own", entrant === own);
    marker.classList.toggle("ahead", progress > 0.5);
    marker.classList.toggle(
      "named",
      entrants.length <= LANES || [own, bestRival].includes(entrant),
    );
    setText(marker, ".said", said);
    findAll(".tag", marker)[0].hidden = race.classroom;
    const left = PYRAMID_SIZE - cardsGone(entrant);
    const cards = ngettext("%(count)s card left", "%(count)s cards left", left);
    setText(marker, ".state", race.classroom ? cards : `${ordinal(entrant.rank)}, ${cards}`);
  });
}
