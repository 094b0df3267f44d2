// Keeps today's leaderboard up to date as scores land.

import { sockets } from "../net/routes.js";
/** @import { Json } from "../types" */
import { Socket } from "../net/socket.js";
import { byId, findAll, resultTimeText } from "../ui/page.js";
import { gettext, language, ngettext } from "../words.js";

const board = byId("board");
const table = /** @type {HTMLTableElement} */ (findAll("table", board)[0]);

/** @param {Json} entry */
function drawRow({ rank, name, tag, score, time_ms, undos }) {
  const row = document.createElement("tr");
  row.innerHTML = `<td class="number rank"><td class="name"><bdi></bdi> <small class="tag"></small>
    <td class="number"><b></b><td class="number time"><td class="number undos">`;
  const texts = [rank, name, `#${tag}`, score, resultTimeText(time_ms), undos];
  findAll(".rank, bdi, .tag, b, .time, .undos", row).forEach((cell, index) => {
    cell.textContent = texts[index];
  });
  findAll(".name", row)[0].dataset.you = gettext("(you)");
  if (name === board.dataset.name && tag === board.dataset.tag)
    row.setAttribute("aria-current", "true");
  return row;
}

/** @param {Json} message */
function showBoard({ type, entries, total, page, pages }) {
  if (type !== "board") return;
  table.tBodies[0].replaceChildren(...entries.map(drawRow));
  table.hidden = !total;
  if (total) byId("empty")?.remove();
  byId("total").textContent = ngettext("%(count)s player", "%(count)s players", total);
  byId("page-count").textContent = pages.toLocaleString(language);
  byId("pages").hidden = pages === 1;
  byId("next-page").hidden = page === pages;
}

// The day is named, so that a socket reopened after midnight still shows the day in the heading.
const query = new URLSearchParams(location.search);
query.set("day", board.dataset.day ?? "");
new Socket(sockets.dailyBoard(query), showBoard, (isUp) => {
  byId("live").hidden = !isUp;
});
