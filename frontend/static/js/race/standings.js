// Racers as miniature pyramids: a few beside the table, or all of them for watching.

/** @import { Entrant, Race } from "../types" */
import { rowOf } from "../board/cards.js";
import { pages } from "../net/routes.js";
import { byId, findAll, resultTimeText } from "../ui/page.js";
import { gettext, language, pgettext } from "../words.js";
import { setText, showRows, winsText } from "./rows.js";

const CROWDED_FROM = 13;
const ordinals = new Intl.PluralRules(language, { type: "ordinal" });

const MINIATURE = Array.from({ length: 28 }, (_, place) => {
  const row = rowOf(place);
  const x = (place - (row * (row + 1)) / 2) * 10 + (6 - row) * 5;
  return `<rect x="${x + 0.5}" y="${row * 8 + 0.5}" width="9" height="7" rx="1.4"/>`;
}).join("");

/** @param {number} rank */
export function ordinal(rank) {
  const kind = ordinals.select(rank);
  if (kind === "one") return pgettext("ordinal, as 1 and 21", "%(rank)sst", { rank });
  if (kind === "two") return pgettext("ordinal, as 2 and 22", "%(rank)snd", { rank });
  if (kind === "few") return pgettext("ordinal, as 3 and 23", "%(rank)srd", { rank });
  return pgettext("ordinal, any other", "%(rank)sth", { rank });
}

/**
 * The leader, and the rivals nearest in rank, as many as fit.
 * @param {Race} race
 */
export function showRivals(race) {
  const own = race.entrants.findIndex((entrant) => entrant.seat === race.seat);
  const room = innerWidth >= 1100 && innerHeight > 600 ? 6 : innerHeight > 440 ? 3 : 2;
  /** @param {number} index */
  const distance = (index) => (index ? Math.abs(index - own) : 0);
  const nearest = [...race.entrants.keys()]
    .filter((index) => index !== own)
    .sort((first, second) => distance(first) - distance(second))
    .slice(0, room);
  const rivals = race.entrants.filter((_, index) => nearest.includes(index));
  showRows(byId("rivals"), "standing-card", rivals, (row, entrant) => fillCard(row, entrant, race));
}

/** @param {Race} race */
export function showStandings(race) {
  const list = byId("standings");
  list.classList.toggle("crowded", race.entrants.length >= CROWDED_FROM);
  showRows(list, "standing-card", race.entrants, (row, entrant) => fillCard(row, entrant, race));
}

/** @type {(row: HTMLElement, entrant: Entrant, race: Race) => void} */
function fillCard(row, entrant, race) {
  const [picture] = findAll("svg", row);
  if (!picture.children.length) picture.innerHTML = MINIATURE;
  [...picture.children].forEach((card, place) => {
    card.classList.toggle("gone", !((entrant.shape >> place) & 1));
  });
  row.classList.toggle("own", entrant.seat === race.seat);
  row.classList.toggle("won", entrant.status === "won");
  setText(row, ".rank", ordinal(entrant.rank));
  setText(row, ".points", `${entrant.score}`);
  setText(row, ".state", stateOf(entrant, race.phase === "over"));
  setText(row, ".wins", entrant.wins ? winsText(entrant.wins) : "");
  const [replay] = findAll("a", row);
  replay.hidden = !entrant.replay;
  replay.setAttribute("href", pages.review(entrant.replay ?? ""));
  replay.setAttribute("aria-label", gettext("Replay of %(name)s", { name: entrant.name }));
}

/** @type {(entrant: Entrant, isOver: boolean) => string} */
function stateOf({ status, time_ms, connected }, isOver) {
  if (status === "won") return gettext("Cleared in %(time)s", { time: resultTimeText(time_ms) });
  if (isOver || status === "finished") return gettext("Did not clear");
  if (status === "stuck") return gettext("Stuck");
  return connected ? gettext("Playing") : gettext("Away");
}
