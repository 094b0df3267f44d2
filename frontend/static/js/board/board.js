// Draws a state. Its animations come from comparing two states, so a move, an undo and a resync
// all take the same path. It knows nothing of the network.

import { canRecycle, playableCards } from "../engine/position.js";
import { gettext } from "../words.js";
/** @import { Rules, State } from "../types" */
/** @import { Spot } from "./layout.js" */
import { cardName, cardNames, coversOf, drawFace, rowOf } from "./cards.js";
import { layOut, putAt } from "./layout.js";
import { deal, reappear, shake, travel, vanish } from "./motion.js";

/**
 * @typedef {object} Placement
 * @property {string | null} card Null until the server has said what was turned.
 * @property {Spot} spot
 * @property {number} layer Its z-index, and also its place in the tab order.
 * @property {string} where Where it lies, for a screen reader. Empty if it is only scenery.
 * @typedef {Placement & { element: HTMLButtonElement, isPlayable: boolean }} Placed
 */

const PILE_LAYER = 30;
const TOP_LAYER = 70;
const FULL_STOCK = 24;
const LARGE_PRINT_BELOW_PX = 50;

export class Board {
  /** @type {Map<string, Placed>} */
  #placed = new Map();
  /** @type {State | undefined} */
  #state;
  #isLargePrint = false;
  #measured = "";
  /** @type {ReturnType<typeof layOut>} */
  #layout;
  #slot = document.createElement("span");
  stock = document.createElement("button");

  /**
   * @param {HTMLElement} root
   * @param {Rules} rules
   * @param {boolean} isPlayed False for a replay, whose cards take no focus.
   */
  constructor(root, rules, isPlayed = true) {
    this.root = root;
    this.rules = rules;
    this.isPlayed = isPlayed;
    this.#slot.className = "slot";
    this.stock.className = "stock";
    this.stock.tabIndex = isPlayed ? 0 : -1;
    this.stock.innerHTML = '<span class="face" aria-hidden="true"><b></b></span>';
    const redraw = () => {
      if (this.#measure() && this.#state) this.show(this.#state, false);
    };
    this.#layout = layOut(0, 0, rules, false);
    this.#measure();
    new ResizeObserver(redraw).observe(root);
    new MutationObserver(redraw).observe(document.documentElement, {
      attributeFilter: ["data-faces", "data-side"],
    });
  }

  /** @param {State} state */
  show(state, isAnimated = true) {
    const before = this.#state;
    const layout = this.#layout;
    const wanted = this.#placements(state, layout);
    const playable = playableCards(state, this.rules);
    const isDeal = !before || before.status === "waiting";
    this.#state = state;
    if (!before) this.root.append(this.#slot, this.stock);

    const leaving = [...this.#placed].filter(([key]) => !wanted.has(key));
    for (const [key] of leaving) this.#placed.delete(key);
    if (isAnimated && before) this.#animateAway(leaving, before, state, layout.stock);
    else for (const [, { element }] of leaving) element.remove();

    for (const [key, placement] of wanted) {
      const { card, spot, layer } = placement;
      const known = this.#placed.get(key);
      const element = known?.element ?? this.#add(placement);
      const isPlayable = playable.includes(card ?? "");
      this.#placed.set(key, { ...placement, element, isPlayable });
      // Most cards are as they were, and a slow phone has no time to restyle them all.
      if (!isAnimated || known?.spot.x !== spot.x || known.layer !== layer)
        putAt(element, spot, layer);
      if (!isAnimated || known?.where !== placement.where || known.isPlayable !== isPlayable)
        this.#dress(element, placement, isPlayable);
      const face = element.firstElementChild;
      if (!isAnimated) continue;
      if (known) {
        if (known.spot.x !== spot.x) travel(face, known.spot, spot, false);
      } else if (isDeal) deal(face, layout.stock, spot, Math.min(layer, PILE_LAYER));
      else if (layer < PILE_LAYER) reappear(face);
      else if (state.stock < before.stock) travel(face, layout.stock, spot, true);
      else if (before.waste.includes(null)) travel(face, spot, spot, true);
    }
    showDepth(this.#slot, state.waste.length - this.rules.draw);
    this.#showStock(state);
  }

  /** Takes every card away, so that the next state is shown as a new deal. */
  clear() {
    this.root.replaceChildren();
    this.#placed.clear();
    this.#state = undefined;
  }

  /** @param {string | null} card */
  select(card) {
    for (const [key, { element }] of this.#placed) {
      if (element.getAttribute("aria-pressed") === `${key !== card}`)
        element.setAttribute("aria-pressed", `${key === card}`);
    }
  }

  /** @param {string | null} move Its cards, or the stock, are outlined. */
  mark(move) {
    const cards = move?.split("+") ?? [];
    for (const [key, { element }] of this.#placed) {
      element.classList.toggle("marked", cards.includes(key));
    }
    this.stock.classList.toggle("marked", move === "draw" || move === "recycle");
  }

  /** @param {string} move */
  shake(move) {
    for (const card of move.split("+"))
      shake(this.#placed.get(card)?.element.firstElementChild ?? null);
    if (move === "draw" || move === "recycle") shake(this.stock.firstElementChild);
  }

  /**
   * @param {State} state
   * @param {ReturnType<typeof layOut>} layout
   */
  #placements({ pyramid, waste, stock, stock_seen }, layout) {
    /** @type {Map<string, Placement>} */
    const wanted = new Map();
    pyramid.forEach((card, place) => {
      if (!card) return;
      const covers = coversOf(pyramid, place);
      const row = rowOf(place) + 1;
      const where = covers.length
        ? gettext("row %(row)s, covered by %(cards)s", { row, cards: cardNames(covers) })
        : gettext("row %(row)s", { row });
      wanted.set(card, { card, spot: layout.pyramid(place), layer: place + 1, where });
    });
    // The waste gets one more card than can be seen, so that lifting the top one shows the next.
    const firstFanned = Math.max(0, waste.length - this.rules.draw);
    waste.forEach((card, index) => {
      if (index < firstFanned - 1) return;
      const spot = layout.waste(Math.max(0, index - firstFanned));
      const where =
        index === waste.length - 1 ? gettext("top of the waste") : gettext("buried in the waste");
      const isNamed = card && index >= firstFanned;
      const placement = { card, spot, layer: PILE_LAYER + index, where: isNamed ? where : "" };
      wanted.set(card ?? `waste ${index}`, placement);
    });
    if (this.rules.openStock && stock) {
      const card = stock_seen[0] ?? null;
      const where = card ? gettext("top of the stock") : "";
      wanted.set(card ?? "stock top", { card, spot: layout.stockTop, layer: TOP_LAYER - 1, where });
    }
    return wanted;
  }

  /**
   * Lays the board out again if its size or the settings have changed, and says whether they had.
   * A move never calls this, because measuring would hold up its frame.
   */
  #measure() {
    const { faces, side } = document.documentElement.dataset;
    const { clientWidth, clientHeight } = this.root;
    const measured = `${[clientWidth, clientHeight, faces, side]}`;
    if (measured === this.#measured) return false;
    this.#measured = measured;
    this.#layout = layOut(clientWidth, clientHeight, this.rules, side === "right");
    putAt(this.#slot, this.#layout.waste(0), 0);
    putAt(this.stock, this.#layout.stock, TOP_LAYER);
    const isSmall = this.#layout.pyramid(0).w < LARGE_PRINT_BELOW_PX;
    const isLargePrint = faces === "auto" ? isSmall : faces === "large";
    if (isLargePrint !== this.#isLargePrint) {
      for (const { card, element } of this.#placed.values())
        element.replaceChildren(drawFace(card, isLargePrint));
    }
    this.#isLargePrint = isLargePrint;
    return true;
  }

  /** @param {Placement} placement */
  #add({ card, layer }) {
    const element = document.createElement("button");
    element.append(drawFace(card, this.#isLargePrint));
    const later = [...this.#placed.values()].filter((other) => other.layer > layer);
    const next = later.sort((first, second) => first.layer - second.layer)[0];
    (next?.element ?? this.stock).before(element);
    return element;
  }

  /**
   * Sets a card's label, focusability and shading.
   * @param {HTMLButtonElement} element
   * @param {Placement} placement
   * @param {boolean} isPlayable
   */
  #dress(element, { card, where }, isPlayable) {
    element.setAttribute("aria-hidden", `${!where}`);
    element.tabIndex = isPlayable && this.isPlayed ? 0 : -1;
    element.classList.toggle("playable", isPlayable && this.isPlayed);
    element.firstElementChild?.classList.toggle("covered", !isPlayable && !!where);
    if (element.tabIndex) element.removeAttribute("aria-pressed");
    else if (!element.hasAttribute("aria-pressed")) element.setAttribute("aria-pressed", "false");
    if (card && where) {
      element.dataset.card = card;
      element.setAttribute("aria-label", `${cardName(card)}, ${where}`);
    } else delete element.dataset.card;
  }

  /**
   * A pair meets halfway and fades. Cards that return to the stock slide there.
   * @param {[string, Placed][]} leaving
   * @param {State} before
   * @param {State} state
   * @param {Spot} stockSpot
   */
  #animateAway(leaving, before, state, stockSpot) {
    const shown = leaving.map(([, placed]) => placed);
    const gone = shown.filter(({ card, where }) => where && !state.waste.includes(card));
    for (const placed of shown) if (!gone.includes(placed)) placed.element.remove();
    for (const placement of gone) {
      const { card, spot, element } = placement;
      // The same element animates away as scenery, so its face need not be drawn again.
      this.#dress(element, { ...placement, where: "" }, false);
      element.className = "leaving";
      const partner = gone.length === 2 && gone.find((other) => other.card !== card)?.spot;
      if (state.stock > before.stock) vanish(element, spot, stockSpot, 1, 180);
      else vanish(element, spot, partner || { ...spot, y: spot.y - spot.h }, 0.45);
    }
  }

  /** @param {State} state */
  #showStock(state) {
    const { stock } = state;
    const face = this.stock.children[0];
    const [empty, sign] = canRecycle(state)
      ? [gettext("Turn the waste over"), "↻"]
      : [gettext("The stock is used up"), "×"];
    showDepth(this.stock, stock - 1);
    this.stock.dataset.stock = `${stock}`;
    const action = stock ? gettext("Draw from the stock of %(stock)s", { stock }) : empty;
    this.stock.setAttribute("aria-label", action);
    face.classList.toggle("back", stock > 0);
    const count = `${stock || sign}`;
    if (face.textContent !== count) face.children[0].textContent = count;
  }
}

/** @type {(pile: HTMLElement, cardsBelow: number) => void} */
function showDepth(pile, cardsBelow) {
  pile.classList.toggle("pile", cardsBelow > 0);
  pile.style.setProperty("--depth", `${cardsBelow / FULL_STOCK}`);
}
