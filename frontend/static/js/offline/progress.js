// Adds to the start screen and the Climb's map what only this device knows: games and stars.

/** @import { Json } from "../types" */
/** @import { Ascent } from "./stars.js" */
import { copyName, deviceGameName, recallAll } from "../net/kept.js";
import { sitePages } from "../net/site-routes.js";
import { byId, findAll } from "../ui/page.js";
import { gettext, ngettext } from "../words.js";
import { keepAscent, keptAscent, nextStage, showStars } from "./stars.js";
import { unfinishedGames } from "./unfinished.js";
import { hasWaitingGames } from "./waiting.js";

const GAMES_LISTED = 3;

/** @type {(saved: Ascent | undefined, page: { isStandIn: boolean }) => void} */
export function showProgress(saved, { isStandIn }) {
  if (byId("practice")) listGames(isStandIn);
  if (saved && !hasWaitingGames()) {
    keepAscent(saved);
    return;
  }
  const ascent = keptAscent();
  for (const [stage, count] of Object.entries(saved?.stars ?? {}))
    ascent.stars[Number(stage)] = Math.max(count, ascent.stars[Number(stage)] ?? 0);
  keepAscent(ascent);
  const total = Object.values(ascent.stars).reduce((sum, count) => sum + count, 0);
  if (total && byId("climb-link")) showClimbLink(nextStage(ascent), total);
  if (total && byId("stars-won")) showMap(ascent, total);
  if (isStandIn && byId("practice")) offerLastChoice();
}

export const hasUnsavedGames = () =>
  hasWaitingGames() || unfinishedGames().some((game) => game.isOwn && game.isTouched);

/** @param {boolean} isOffline Online, only device games are listed: the server lists the rest. */
function listGames(isOffline) {
  const games = unfinishedGames().filter((game) => game.isTouched && (isOffline || game.isOwn));
  for (const { path, rules, stage, score } of games.slice(0, GAMES_LISTED)) {
    const link = /** @type {HTMLElement} */ (byId("climb-link").cloneNode(true));
    const name = findAll(`[value="${rules}"] + b`)[0].textContent ?? "";
    link.removeAttribute("id");
    // Online, the server may list a game of its own on the same stage.
    const stageNote = isOffline ? "" : gettext("Begun offline");
    link.setAttribute("href", path);
    fillLink(
      link,
      stage
        ? gettext("Continue stage %(number)s", { number: stage })
        : gettext("Continue your %(name)s game", { name }),
      stage ? stageNote : ngettext("%(count)s point so far", "%(count)s points so far", score),
    );
    findAll("[data-deal]")[0].before(link);
  }
}

function offerLastChoice() {
  const copies = recallAll(copyName).map((copy) => ({ ...copy, rules: copy.rules.id }));
  /** @type {Json[]} */
  const games = [...copies, ...recallAll(deviceGameName)];
  const last = games.filter((game) => !game.stage).sort((first, second) => second.at - first.at)[0];
  for (const value of last ? [last.rules, last.difficulty] : [])
    findAll(`#practice [value="${value}"]`)[0]?.click();
}

/** @type {(link: HTMLElement, title: string, note: string) => void} */
function fillLink(link, title, note) {
  const [heading, small] = findAll("b, small", link);
  heading.textContent = title;
  small.textContent = note;
}

/** @type {(number: number | undefined, total: number) => void} */
function showClimbLink(number, total) {
  fillLink(
    byId("climb-link"),
    number ? gettext("The Climb: stage %(number)s", { number }) : gettext("The Climb"),
    ngettext("%(count)s star so far", "%(count)s stars so far", total),
  );
}

/** @type {(ascent: Ascent, total: number) => void} */
function showMap(ascent, total) {
  const number = nextStage(ascent);
  byId("stars-won").textContent = `${total}`;
  findAll(".map a").forEach((block, index) => {
    const [count, isNext] = [ascent.stars[index + 1] ?? 0, index + 1 === number];
    const button = byId(`stage-${index + 1}`);
    block.setAttribute("class", `stars-${count} ${isNext ? "next" : ""}`);
    showStars(findAll(".stars", button)[0], count);
    if (isNext) button.setAttribute("aria-current", "step");
    else button.removeAttribute("aria-current");
  });
  const [form, button] = findAll(".ascent form, .ascent button");
  form.hidden = !number;
  if (!number) return;
  form.setAttribute("action", sitePages.stage(number));
  button.textContent = gettext("Climb to stage %(number)s", { number });
  byId("chapter").textContent =
    byId(`stage-${number}`).closest("section")?.querySelector("h2")?.textContent ?? "";
}
