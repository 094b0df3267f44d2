// The track above a racer's table. Each racer's marker moves along it as their cards go.

/** @import { Race } from "../types" */
import { byId } from "../ui/page.js";
import { gettext, ngettext } from "../words.js";
import { setText, showRows } from "./rows.js";
import { ordinal } from "./standings.js";

const PLACES = 28;
const LANES = 3;

/** @param {Race} race */
export function showTrack({ entrants, seat }) {
  const own = entrants.find((entrant) => entrant.seat === seat);
  const bestRival = entrants.find((entrant) => entrant !== own);
  if (own) {
    setText(document, "#own-place b", ordinal(own.rank));
    setText(document, "#own-place span", gettext("of %(racers)s", { racers: entrants.length }));
  }
  // In the order of the seats, so that overtaking moves no element and breaks no glide.
  const bySeat = [...entrants].sort((first, second) => first.seat - second.seat);
  const rivals = bySeat.filter((entrant) => entrant !== own);
  showRows(byId("markers"), "marker", bySeat, (marker, entrant) => {
    const left = entrant.shape.toString(2).replaceAll("0", "").length;
    // A race's game has no cards until it starts.
    const progress = entrant.status === "waiting" ? 0 : 1 - left / PLACES;
    const lane = entrant === own ? 0 : rivals.indexOf(entrant) % 2 ? 1 : -1;
    marker.style.setProperty("--progress", `${progress}`);
    marker.style.setProperty("--lane", `${lane}`);
    marker.classList.toggle("own", entrant === own);
    marker.classList.toggle("ahead", progress > 0.5);
    marker.classList.toggle(
      "named",
      entrants.length <= LANES || [own, bestRival].includes(entrant),
    );
    const cards = ngettext("%(count)s card left", "%(count)s cards left", left);
    setText(marker, ".state", `${ordinal(entrant.rank)}, ${cards}`);
  });
}
