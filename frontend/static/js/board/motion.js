// The board's animations. They only decorate: the game never waits for one.

/** @import { Spot } from "./layout.js" */

/** Time for a slow device to draw the faces, so that it does not stumble in the deal. */
const BEFORE_DEAL_MS = 150;
const BETWEEN_CARDS_MS = 11;

const stillness = matchMedia("(prefers-reduced-motion: reduce)");
export const isStill = () => stillness.matches;

/**
 * @param {Element | null} element
 * @param {PropertyIndexedKeyframes} keyframes
 * @param {number} duration
 */
function animate(element, keyframes, duration, delay = 0) {
  if (isStill()) return;
  return element?.animate(keyframes, { duration, delay, easing: "ease-out", fill: "backwards" });
}

/** @type {(to: Spot, from: Spot, share?: number) => string} */
const towards = (to, from, share = 1) =>
  `translate(${(to.x - from.x) * share}px,${(to.y - from.y) * share}px)`;

/** @type {(face: Element | null, from: Spot, to: Spot, turn: number) => void} */
export function deal(face, from, to, turn) {
  const delay = BEFORE_DEAL_MS + turn * BETWEEN_CARDS_MS;
  // Smaller, so that the waiting cards and their shadows are hidden under the stock.
  animate(face, { transform: [`${towards(from, to)} scale(.8)`, "none"] }, 260, delay);
}

/** @type {(face: Element | null, from: Spot, to: Spot, isFlipping: boolean) => void} */
export function travel(face, from, to, isFlipping) {
  animate(
    face,
    { transform: [`${towards(from, to)} scaleX(${isFlipping ? 0.2 : 1})`, "none"] },
    170,
  );
}

/** @param {Element | null} face */
export function reappear(face) {
  animate(face, { transform: ["scale(1.25)", "none"], opacity: [0.3, 1] }, 160);
}

/** @param {Element | null} face */
export function shake(face) {
  animate(face, { transform: [0, -6, 6, -3, 0].map((angle) => `rotate(${angle}deg)`) }, 280);
}

/**
 * Moves an element towards a spot while it fades, and then removes it.
 * @param {Element} element
 * @param {Spot} from
 * @param {Spot} to
 * @param {number} share How much of the way it goes.
 */
export function vanish(element, from, to, share, duration = 260) {
  const there = towards(to, from, share);
  const transform = ["none", there, `${there} scale(${share < 1 ? 1.3 : 1})`];
  const animation = animate(element, { transform, opacity: [1, 1, 0] }, duration);
  if (animation) animation.onfinish = () => element.remove();
  else element.remove();
}
