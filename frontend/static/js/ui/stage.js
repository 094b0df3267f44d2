// A stage of the Climb. An endgame also lays out every card of the stock and the waste.

/** @import { PlayedGame } from "../types" */
/** @import { Table } from "./table.js" */
import { cardName, drawFace } from "../board/cards.js";
import { countRecycles } from "../engine/scoring.js";
import { sitePages } from "../net/site-routes.js";
import { keepStars, keptAscent, nextStage, showStars } from "../offline/stars.js";
import { gettext } from "../words.js";
import { notify } from "./feedback.js";
import { byId, findAll } from "./page.js";
import { ask } from "./table.js";

/** @param {Table} table */
export function addStage(table) {
  // A stage shows no score, so the question before finishing mentions none.
  table.mayFinish = ask;
  table.actions.stages = () => location.assign(sitePages.climb);
  const { result } = table.actions;
  table.actions.result = () => {
    // The stars are kept at once, because the player may leave before the dialog opens.
    if (table.game.state.line) keepStars(table.game.setup.stage?.number ?? 0, starsOf(table.game));
    result();
  };
  table.onResult = (body) => showOutcome(table.game, body);
  if (!byId("known-stock")) return;
  // The plain hint would mark the trap.
  table.actions.hint = () => notify(gettext("An endgame has no hints. The coach can help."));
  table.onShow = () => {
    const { stock_seen, waste, paused } = table.game.state;
    showPile("known-stock", paused ? [] : stock_seen);
    showPile("known-waste", paused ? [] : [...waste].reverse());
  };
  table.onShow();
}

/**
 * Keeps the stars won. If the result is not the server's, this also counts and shows them.
 * @type {(game: PlayedGame, body: HTMLElement) => void}
 */
function showOutcome(game, body) {
  const counted = findAll("[data-stars]", body)[0]?.dataset.stars;
  const stars = counted ? Number(counted) : starsOf(game);
  keepStars(game.setup.stage?.number ?? 0, stars);
  if (counted) return;
  const isCleared = game.state.status === "won";
  byId("result-title").textContent = isCleared
    ? gettext("Stage cleared!")
    : gettext("Not this time");
  if (isCleared && !stars)
    byId("to-be-saved").textContent = gettext(
      "This game had help, so it earns no stars. Now try it on your own.",
    );
  showStars(findAll(".stars", body)[0], stars);
  const number = stars && nextStage(keptAscent());
  const form = byId("next-stage", HTMLFormElement);
  if (!number) return form.remove();
  form.action = sitePages.stage(number);
  form.querySelector("button")?.append(gettext("Climb to stage %(number)s", { number }));
  form.nextElementSibling?.classList.remove("primary");
}

/** @param {PlayedGame} game */
function starsOf({ state, setup: { rules, stage, isHelped } }) {
  if (state.status !== "won" || isHelped || !stage) return 0;
  return 1 + Number(!state.taken_back) + Number(countRecycles(state, rules) < stage.fewestPasses);
}

/** @type {(id: string, cards: (string | null)[]) => void} */
function showPile(id, cards) {
  const list = byId(id);
  if (list.dataset.cards === `${cards}`) return;
  list.dataset.cards = `${cards}`;
  const items = cards.map((card) => {
    const item = document.createElement("li");
    const name = document.createElement("span");
    name.className = "unseen";
    name.textContent = card && cardName(card);
    item.append(drawFace(card, true), name);
    return item;
  });
  list.replaceChildren(...items);
}
