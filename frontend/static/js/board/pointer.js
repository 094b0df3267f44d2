// Taps and drags on the board, by mouse, touch or pen.
//
// A tap counts when the pointer lifts. Browsers send no click after a slight slide, or while
// another finger is down, and a fast player does both.

const DRAG_FROM_PX = 9;
const CLICK_FOLLOWS_MS = 700;
const [DOUBLE_TAP_MS, DOUBLE_TAP_PX] = [400, 20];

/**
 * @typedef {object} Gestures
 * @property {(card: string) => void} tap
 * @property {(card: string, onto: string) => void} drop
 * @property {() => void} tapStock
 * @property {(card: string, other: string) => boolean} isPair
 */

/**
 * @param {HTMLElement} root
 * @param {Gestures} gestures
 */
export function listenToPointer(root, gestures) {
  /** @type {Map<number, { x: number, y: number, element: HTMLElement }>} */
  const presses = new Map();
  let releasedAt = -Infinity;
  /** @type {PointerEvent | undefined} The end of the last tap, if that was not on the board. */
  let lastElsewhere;

  // Focus stays off the cards, so that Space and Enter still draw after a click on one.
  root.addEventListener("mousedown", (event) => {
    event.preventDefault();
    window.focus(); // Or an embedded table's keys would go to the page around it.
  });

  // Only the keyboard and screen readers play by "click". The click that follows a tap is ignored.
  root.addEventListener("click", (event) => {
    const element = buttonOf(event);
    const followsTap = event.detail > 0 && event.timeStamp - releasedAt < CLICK_FOLLOWS_MS;
    if (element && !followsTap) tap(element);
  });

  root.addEventListener("pointerdown", (event) => {
    const element = buttonOf(event);
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    if (!element || event.button) return;
    // The second tap of a double tap on Resume, or in a dialog, lands on what was behind it.
    const { timeStamp = -Infinity, x = 0, y = 0 } = lastElsewhere ?? {};
    const isNear = Math.hypot(event.x - x, event.y - y) < DOUBLE_TAP_PX;
    if (isNear && event.timeStamp - timeStamp < DOUBLE_TAP_MS) {
      releasedAt = event.timeStamp;
      return;
    }
    if (element.matches(".playable, .stock")) element.classList.add("pressed");
    presses.set(event.pointerId, { x: event.clientX, y: event.clientY, element });
  });

  addEventListener("pointermove", (event) => {
    const { element, x = 0, y = 0 } = presses.get(event.pointerId) ?? {};
    const [dx, dy] = [event.clientX - x, event.clientY - y];
    if (!element?.matches(Math.hypot(dx, dy) > DRAG_FROM_PX ? ".playable" : ".lifted")) return;
    element.classList.add("lifted");
    faceOf(element).style.transform = `translate(${dx}px,${dy}px)`;
    showTarget(targetOf(element, dx, dy));
  });

  addEventListener("pointerup", release);
  addEventListener("pointercancel", release);

  /** @param {PointerEvent} event */
  function release(event) {
    const press = presses.get(event.pointerId);
    lastElsewhere = root.contains(/** @type {Node} */ (event.target)) || press ? undefined : event;
    if (!press) return;
    const { element } = press;
    const { card } = element.dataset;
    const [dx, dy] = [event.clientX - press.x, event.clientY - press.y];
    presses.delete(event.pointerId);
    releasedAt = event.timeStamp;
    const isShort = Math.hypot(dx, dy) < element.offsetWidth / 2;
    element.classList.remove("pressed");
    if (element.matches(".lifted")) {
      element.classList.remove("lifted");
      faceOf(element).style.transform = "";
      showTarget(null);
    }
    if (event.type === "pointercancel" || !element.isConnected) return;
    // A King or a draw needs nowhere to land.
    if (isShort || !card || card[0] === "K") tap(element);
    else {
      const onto = targetOf(element, dx, dy)?.dataset.card;
      if (onto) gestures.drop(card, onto);
    }
  }

  /** @param {HTMLElement} element */
  function tap({ dataset }) {
    if (dataset.card) gestures.tap(dataset.card);
    else if (dataset.stock) gestures.tapStock();
  }

  function cardElements() {
    return [.../** @type {NodeListOf<HTMLElement>} */ (root.querySelectorAll("[data-card]"))];
  }

  /** @param {HTMLElement | null} target */
  function showTarget(target) {
    for (const card of cardElements()) card.classList.toggle("target", card === target);
  }

  /**
   * The card that the dragged one overlaps most. Any overlap with its partner counts first.
   * @type {(dragged: HTMLElement, dx: number, dy: number) => HTMLElement | null}
   */
  function targetOf(dragged, dx, dy) {
    const held = dragged.getBoundingClientRect();
    let [best, bestWeight] = [/** @type {HTMLElement | null} */ (null), 0];
    for (const other of cardElements()) {
      const box = other.getBoundingClientRect();
      const across = Math.min(held.right + dx, box.right) - Math.max(held.left + dx, box.left);
      const down = Math.min(held.bottom + dy, box.bottom) - Math.max(held.top + dy, box.top);
      const fits = gestures.isPair(dragged.dataset.card ?? "", other.dataset.card ?? "");
      const weight = Math.max(0, across) * Math.max(0, down) * (fits ? 1000 : 1);
      if (other !== dragged && weight > bestWeight) [best, bestWeight] = [other, weight];
    }
    return best;
  }
}

/** @param {Event} event */
const buttonOf = (event) => /** @type {Element} */ (event.target).closest("button");

/** @param {HTMLElement} element */
const faceOf = (element) => /** @type {HTMLElement} */ (element.firstElementChild);
