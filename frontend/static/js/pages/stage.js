// A stage of the Climb. An endgame also lays out every card of the stock and the waste.

import { cardName, drawFace } from "../board/cards.js";
import { notify } from "../ui/feedback.js";
import { byId, findAll } from "../ui/page.js";
import { ask } from "../ui/table.js";
import { gettext } from "../words.js";
import { table } from "./game.js";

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

// A stage shows no score, so there is none to speak of.
table.mayFinish = ask;
table.actions.stages = () => location.assign(findAll("[data-path]")[0].dataset.path ?? "");
if (byId("known-stock")) {
  // The plain hint would mark the trap.
  table.actions.hint = () => notify(gettext("An endgame has no hints. The coach can help."));
  table.onShow = () => {
    const { stock_seen, waste, paused } = table.game.state;
    showPile("known-stock", paused ? [] : stock_seen);
    showPile("known-waste", paused ? [] : [...waste].reverse());
  };
  table.onShow();
}
