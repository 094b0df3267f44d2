// Everyone's place in a race, for watching: a tile for each racer, and at the end a podium.

/** @import { Entrant, Race } from "../types" */
import { rowOf } from "../board/cards.js";
import { PYRAMID_SIZE } from "../engine/position.js";
import { pages } from "../net/routes.js";
import { byId, findAll } from "../ui/page.js";
import { resultTimeText } from "../ui/result-time.js";
import { gettext } from "../words.js";
import { cardsGone, ordinal, ownEntrant, withOwn, withPlacesShown } from "./places.js";
import { setText, showRows, winsText } from "./rows.js";

export const PODIUM_STEPS = 3;
/** A tile's width over its height. */
const TILE_SHAPE = 1.3;

const MINIATURE = Array.from({ length: PYRAMID_SIZE }, (_, place) => {
  const row = rowOf(place);
  const x = (place - (row * (row + 1)) / 2) * 10 + (6 - row) * 5;
  return `<rect x="${x + 0.5}" y="${row * 8 + 0.5}" width="9" height="7" rx="1.4"/>`;
}).join("");

/** @type {number | undefined} The seat of the one racer who is being watched. */
let watched;

/** @param {Race} race */
export function showStandings(race) {
  const placed = withPlacesShown(race, race.entrants);
  const onPodium = race.phase === "over" ? placed.slice(0, PODIUM_STEPS) : [];
  const others = withOwn(placed, ownEntrant(race)).filter((each) => !onPodium.includes(each));
  const alone = race.phase === "running" && others.find(({ seat }) => seat === watched);
  watched = alone ? watched : undefined;
  /** @type {(id: string, entrants: Entrant[]) => void} */
  const show = (id, entrants) => {
    byId(id).hidden = !entrants.length;
    showRows(byId(id), "standing-card", entrants, (row, entrant) =>
      fillCard(row, entrant, race, placed.includes(entrant)),
    );
  };
  show("podium", onPodium);
  show("standings", alone ? [alone] : others);
  byId("standings").classList.toggle("alone", !!alone);
  fillScreen();
}

/** Picks the number of columns that gives the largest tiles, in the room under the heading. */
function fillScreen() {
  const list = byId("standings");
  const { children, style } = list;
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
  style.setProperty("--top", `${list.getBoundingClientRect().top + scrollY}px`);
}

addEventListener("resize", fillScreen);
new ResizeObserver(fillScreen).observe(findAll("#watch .band")[0]);

/** @type {(row: HTMLElement, entrant: Entrant, race: Race, hasPlace: boolean) => void} */
function fillCard(row, entrant, race, hasPlace) {
  const { score } = entrant;
  const [picture] = findAll(".bricks", row);
  if (!picture.children.length) picture.innerHTML = MINIATURE;
  [...picture.children].forEach((card, place) => {
    card.classList.toggle("gone", !((entrant.shape >> place) & 1));
  });
  row.classList.toggle("own", entrant.seat === race.seat);
  row.classList.toggle("won", entrant.status === "won");
  row.dataset.rank = hasPlace ? `${entrant.rank}` : "";
  setText(row, ".rank", hasPlace ? ordinal(entrant.rank) : gettext("You"));
  setText(row, ".points", race.classroom ? gettext("Score %(score)s", { score }) : `${score}`);
  setText(row, ".state", stateOf(entrant, race));
  setText(row, ".wins", entrant.wins && !race.duel ? winsText(entrant.wins) : "");
  const [replay] = findAll("a", row);
  replay.hidden = !entrant.replay;
  replay.setAttribute("href", pages.review(entrant.replay ?? ""));
  replay.setAttribute("aria-label", gettext("Replay of %(name)s", { name: entrant.name }));
  const [watch] = findAll("button", row);
  watch.hidden = race.phase !== "running" || race.classroom || entrant.seat === race.seat;
  setText(row, "button", watched ? gettext("Show everyone") : gettext("Watch"));
  watch.onclick = ({ detail }) => {
    if (detail > 1) return;
    watched = watched ? undefined : entrant.seat;
    showStandings(race);
    row.scrollIntoView({ block: "nearest" });
  };
}

/** @type {(entrant: Entrant, race: Race) => string} */
function stateOf(entrant, { phase, classroom }) {
  const { status, time_ms, connected } = entrant;
  if (entrant.walked_out) return gettext("Walked out");
  if (status === "won") return gettext("Cleared in %(time)s", { time: resultTimeText(time_ms) });
  if (classroom)
    return gettext("%(gone)s of %(cards)s cards", {
      gone: cardsGone(entrant),
      cards: PYRAMID_SIZE,
    });
  if (phase === "over" || status === "finished") return gettext("Did not clear");
  if (status === "stuck") return gettext("Stuck");
  return connected ? gettext("Playing") : gettext("Away");
}
