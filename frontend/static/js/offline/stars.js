// The player's stars as this device last knew them, with those won here since.

/** @typedef {{ stars: Record<number, number>, latest: number }} Ascent */
import { keep, recall } from "../net/kept.js";
import { ngettext } from "../words.js";

export const STAGES = 105;
const MOST_STARS = 3;

/** @returns {Ascent} */
export const keptAscent = () => ({ stars: {}, latest: 0, ...recall("stars") });

/** @param {Ascent} ascent */
export const keepAscent = (ascent) => keep("stars", { ...ascent, isLasting: true });

/** @type {(stage: number, count: number) => void} */
export function keepStars(stage, count) {
  const { stars } = keptAscent();
  const best = Math.max(count, stars[stage] ?? 0);
  if (count) keepAscent({ stars: { ...stars, [stage]: best }, latest: stage });
}

/**
 * The first stage after the latest that has no stars, or else too few. The server picks the same.
 * @param {Ascent} ascent
 */
export function nextStage({ stars, latest }) {
  const onwards = Array.from({ length: STAGES }, (_, index) => ((latest + index) % STAGES) + 1);
  return onwards.find((each) => !stars[each]) ?? onwards.find((each) => stars[each] < MOST_STARS);
}

/** @type {(element: HTMLElement, count: number) => void} */
export function showStars(element, count) {
  element.setAttribute("aria-label", ngettext("%(count)s star", "%(count)s stars", count));
  for (const [index, star] of [...element.children].entries())
    star.classList.toggle("won", index < count);
}
