// Taps and drags on the board, by mouse, touch or pen.

const DRAG_FROM_PX = 9;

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
  /** @type {{ id: number, x: number, y: number, element: HTMLElement, isDragging: boolean } | null} */
  let press = null;
  let ignoresClick = false;

  // Focus stays where it was, so that Space and Enter still draw after a click on a card.
  root.addEventListener("mousedown", (event) => event.preventDefault());

  root.addEventListener("click", (event) => {
    const element = buttonOf(event);
    if (ignoresClick && event.detail) return;
    if (element?.dataset.card) gestures.tap(element.dataset.card);
    else if (element?.dataset.stock) gestures.tapStock();
  });

  root.addEventListener("pointerdown", (event) => {
    const element = buttonOf(event);
    ignoresClick = false;
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    if (press?.isDragging || event.button || !element?.classList.contains("playable")) return;
    press = { id: event.pointerId, x: event.clientX, y: event.clientY, element, isDragging: false };
  });

  addEventListener("pointermove", (event) => {
    if (press?.id !== event.pointerId) return;
    const [dx, dy] = [event.clientX - press.x, event.clientY - press.y];
    press.isDragging ||= Math.hypot(dx, dy) > DRAG_FROM_PX;
    if (!press.isDragging) return;
    press.element.classList.add("lifted");
    faceOf(press.element).style.transform = `translate(${dx}px,${dy}px)`;
    const target = targetOf(press.element);
    for (const card of cardElements()) card.classList.toggle("target", card === target);
  });

  addEventListener("pointerup", release);
  addEventListener("pointercancel", release);

  /** @param {PointerEvent} event */
  function release(event) {
    if (press?.id !== event.pointerId) return;
    const { element, isDragging, x, y } = press;
    const { card } = element.dataset;
    const onto = targetOf(element)?.dataset.card;
    press = null;
    if (!isDragging) return;
    ignoresClick = true;
    element.classList.remove("lifted");
    faceOf(element).style.transform = "";
    for (const other of cardElements()) other.classList.remove("target");
    if (!card || event.type === "pointercancel") return;
    // A hurried tap slides a little, and a King needs nowhere to land.
    const isTap = Math.hypot(event.clientX - x, event.clientY - y) < element.offsetWidth / 2;
    if (isTap || card[0] === "K") gestures.tap(card);
    else if (onto) gestures.drop(card, onto);
  }

  function cardElements() {
    return [.../** @type {NodeListOf<HTMLElement>} */ (root.querySelectorAll("[data-card]"))];
  }

  /**
   * The card that the dragged one overlaps most. Any overlap with its partner counts first.
   * @param {HTMLElement} dragged
   */
  function targetOf(dragged) {
    const held = faceOf(dragged).getBoundingClientRect();
    let [best, bestWeight] = [/** @type {HTMLElement | null} */ (null), 0];
    for (const other of cardElements()) {
      const box = other.getBoundingClientRect();
      const across = Math.min(held.right, box.right) - Math.max(held.left, box.left);
      const down = Math.min(held.bottom, box.bottom) - Math.max(held.top, box.top);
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
