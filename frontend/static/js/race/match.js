// A match's table, between its rounds and at its end, when it has a podium too.

/** @import { Race, RoundResult, TableRow } from "../types" */
import { pages } from "../net/routes.js";
import { drawEmblem } from "../ui/emblem.js";
import { byId, findAll, linkTo } from "../ui/page.js";
import { resultTimeText } from "../ui/result-time.js";
import { ngettext } from "../words.js";
import { ordinal, withOwn, withPlacesShown } from "./places.js";
import { pointsText, setText, shownName, showRows } from "./rows.js";
import { PODIUM_STEPS } from "./standings.js";

/** What the table was last drawn from. */
let drawn = "";

/** @param {Race} race */
export const ownRow = ({ match, table_row }) => match.table[table_row ?? -1];

/** @param {TableRow} row */
export const cardsIn = ({ rounds }) => rounds.reduce((sum, round) => sum + (round?.cards ?? 0), 0);

/** @param {Race} race */
export function showMatch(race) {
  const { table, rounds, over } = race.match;
  const placed = withPlacesShown(race, table);
  const rows = withOwn(placed, ownRow(race));
  const onPodium = over ? placed.slice(0, PODIUM_STEPS) : [];
  byId("standings").hidden = true;
  byId("podium").hidden = !onPodium.length;
  const steps = onPodium.map((row, place) => ({ ...row, seat: `${place} ${row.pace}` }));
  showRows(byId("podium"), "match-step", steps, (step, { rank, points }) => {
    step.dataset.rank = `${rank}`;
    setText(step, ".rank", ordinal(rank));
    setText(step, ".points", pointsText(points));
  });
  byId("match").hidden = !rows.length;
  byId("match").classList.toggle("two-lines", over);
  // Drawing it again would take the focus from a link.
  const content = JSON.stringify([rows, rounds, race.table_row]);
  if (content === drawn) return;
  drawn = content;
  findAll("#match th.round").forEach((heading, index) => {
    heading.hidden = index >= race.match.round || race.classroom;
    heading.classList.toggle("earlier", index < race.match.round - 1);
  });
  findAll("#match tbody")[0].replaceChildren(
    ...rows.map((row) => drawRow(row, race, placed.includes(row))),
  );
}

/** @type {(row: TableRow, race: Race, hasPlace: boolean) => Element} */
function drawRow(row, race, hasPlace) {
  const isOwn = row === ownRow(race);
  const template = byId("match-row", HTMLTemplateElement).content.children[0];
  const line = /** @type {HTMLElement} */ (template.cloneNode(true));
  findAll(".badge", line)[0].append(drawEmblem(row));
  setText(line, ".rank", hasPlace ? `${row.rank}` : "");
  setText(line, "bdi", shownName(row));
  setText(line, ".tag", row.tag && `#${row.tag}`);
  // Points would give a place away, so a pupil without one sees their cards.
  setText(line, ".sum b", hasPlace ? `${row.points}` : cardsText(cardsIn(row)));
  setText(line, ".sum small", hasPlace ? resultTimeText(row.time_ms) : "");
  // A classroom shows no rounds, because one of its leaders may have come last in one.
  if (!race.classroom) findAll(".sum", line)[0].before(...row.rounds.map(drawRound));
  if (isOwn) line.setAttribute("aria-current", "true");
  return line;
}

/** @type {(round: RoundResult | null, index: number, rounds: unknown[]) => Element} */
function drawRound(round, index, rounds) {
  const cell = Object.assign(document.createElement("td"), { className: "number round" });
  cell.classList.toggle("earlier", index < rounds.length - 1);
  if (!round) return Object.assign(cell, { textContent: "–" });
  const how = round.cleared ? resultTimeText(round.time_ms) : cardsText(round.cards);
  const detail = Object.assign(document.createElement("small"), { className: "days" });
  detail.append(round.replay ? linkTo(pages.review(round.replay), how) : how);
  cell.append(`${round.points}`, detail);
  return cell;
}

/** @param {number} cards */
const cardsText = (cards) => ngettext("%(count)s card", "%(count)s cards", cards);
