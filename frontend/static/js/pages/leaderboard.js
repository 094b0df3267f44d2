// Keeps today's leaderboard up to date as scores land.

/** @import { Json } from "../types" */
import { dailyBoardSocket } from "../net/site-routes.js";
import { Socket } from "../net/socket.js";
import { prepareForOffline } from "../offline/preparing.js";
import { startCountdowns } from "../ui/countdown.js";
import { drawEmblem, drawMedal } from "../ui/emblem.js";
import { byId, findAll } from "../ui/page.js";
import { resultTimeText } from "../ui/result-time.js";
import { gettext, locale, ngettext } from "../words.js";

const LEADERS = 3;

const board = byId("board");
/** @type {{ name?: string, tag?: string }} */
let own = board.dataset;

/** @param {Json} entry */
function drawRow({ rank, name, tag, score, taken_back, time_ms, medal }) {
  const row = document.createElement("tr");
  row.innerHTML = `<td class="number rank"><td class="badge">
    <td class="name"><bdi translate="no"></bdi> <small class="tag" translate="no"></small>
    <td class="badge"><td class="number"><b></b><td class="number back"><td class="number time">`;
  const moves = taken_back.toLocaleString(locale);
  const texts = [rank, name, `#${tag}`, score, moves, resultTimeText(time_ms)];
  findAll(".rank, bdi, .tag, b, .back, .time", row).forEach((cell, index) => {
    cell.textContent = texts[index];
  });
  const badges = findAll(".badge", row);
  badges[0].append(drawEmblem({ tag }));
  if (medal) badges[1].append(drawMedal(medal));
  row.classList.toggle("leader", rank <= LEADERS);
  findAll(".name", row)[0].dataset.you = gettext("(you)");
  if (name === own.name && tag === own.tag) row.setAttribute("aria-current", "true");
  return row;
}

/** @type {(section: HTMLElement, entries: Json[]) => void} */
function showRows(section, entries) {
  findAll("tbody", section)[0].replaceChildren(...entries.map(drawRow));
  findAll(".scrolls", section)[0].hidden = !entries.length;
}

/** @param {Json} message */
function showBoard({ entries, total, page, pages }) {
  showRows(board, entries);
  byId("empty").hidden = total > 0;
  byId("total").textContent = ngettext("%(count)s player", "%(count)s players", total);
  byId("page-count").textContent = pages.toLocaleString(locale);
  byId("pages").hidden = pages === 1;
  byId("next-page").hidden = page === pages;
}

/** @param {Json} message */
function showPlace({ you, around_you }) {
  own = you ?? own;
  const isElsewhere = you && `${you.page}` !== board.dataset.page;
  byId("around").hidden = !isElsewhere;
  showRows(byId("around"), isElsewhere ? around_you : []);
  if (!you) return;
  byId("not-listed")?.remove();
  const link = new URL(location.href);
  link.searchParams.set("page", you.page);
  byId("own-page", HTMLAnchorElement).href = link.href;
}

/** @param {Json} message */
function receive(message) {
  if (message.type === "board") showBoard(message);
  else if (message.type === "around") showPlace(message);
}

startCountdowns(document);
const query = new URLSearchParams(location.search);
// An address that names no board would open on the group of whomever it is sent to.
if (!query.has("board") && !query.has("group")) {
  query.set("board", "daily");
  history.replaceState(null, "", `?${query}`);
}
// The day is named, so that a socket reopened after midnight still shows the day in the heading.
query.set("day", board.dataset.day ?? "");
query.set("around", "1");
new Socket(dailyBoardSocket(query), receive, (isUp) => {
  byId("live").hidden = !isUp;
});

prepareForOffline();
