// Everyone's place in a race, for watching: a tile for each racer, and at the end a podium.

/** @import { Entrant, Race } from "../types" */
import { rowOf } from "../board/cards.js";
import { pages } from "../net/routes.js";
import { byId, findAll, resultTimeText } from "../ui/page.js";
import { gettext, language, pgettext } from "../words.js";
import { setText, showRows, winsText } from "./rows.js";

const PODIUM_STEPS = 3;
const TILE_SHAPE = 1.3;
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

/** @param {Race} race */
export function showStandings(race) {
  const onPodium = race.phase === "over" ? PODIUM_STEPS : 0;
  /** @type {(id: string, entrants: Entrant[]) => void} */
  const show = (id, entrants) => {
    byId(id).hidden = !entrants.length;
    showRows(byId(id), "standing-card", entrants, (row, entrant) => fillCard(row, entrant, race));
  };
  show("podium", race.entrants.slice(0, onPodium));
  show("standings", race.entrants.slice(onPodium));
  fillScreen();
}

/** Picks the number of columns that gives the largest tiles. */
function fillScreen() {
  const { children, style } = byId("standings");
  /** @param {number} columns */
  const rowsOf = (columns) => Math.ceil(children.length / columns);
  /** @param {number} columns */
  const sizeOf = (columns) =>
    Math.min(innerWidth / columns / TILE_SHAPE, innerHeight / rowsOf(columns));
  let best = 1;
  for (let columns = 2; columns <= children.length; columns++)
    if (sizeOf(columns) > sizeOf(best)) best = columns;
  style.setProperty("--columns", `${best}`);
  style.setProperty("--rows", `${rowsOf(best)}`);
}

addEventListener("resize", fillScreen);

/** @type {(row: HTMLElement, entrant: Entrant, race: Race) => void} */
function fillCard(row, entrant, race) {
  const [picture] = findAll(".bricks", row);
  if (!picture.children.length) picture.innerHTML = MINIATURE;
  [...picture.children].forEach((card, place) => {
    card.classList.toggle("gone", !((entrant.shape >> place) & 1));
  });
  row.classList.toggle("own", entrant.seat === race.seat);
  row.classList.toggle("won", entrant.status === "won");
  row.dataset.rank = `${entrant.rank}`;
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
