// Players' emblems and medals. frontend/pictures.py draws the same ones for the server's pages.

import { gettext } from "../words.js";

const DRAWINGS = new URL("../../img/emblems.svg", import.meta.url);
const [HUES, FIELDS, SIGNS] = [11, 5, 17];
/** @type {Record<string, string>} */
const MEDALS = {
  gold: gettext("Gold medal"),
  silver: gettext("Silver medal"),
  bronze: gettext("Bronze medal"),
};

/** @param {{ tag: string, pace?: string | null }} player */
export function drawEmblem({ tag, pace }) {
  const number = Number.parseInt(tag || "0", 36);
  const hue = pace ?? (tag && `hue-${number % HUES}`);
  return draw(`class="emblem ${hue}" viewBox="-16 -16 32 32" aria-hidden="true"`, [
    `field${number % FIELDS}`,
    tag ? `sign${number % SIGNS}` : (pace ?? "nobody"),
  ]);
}

/** @param {string} metal */
export function drawMedal(metal) {
  const medal = draw('class="medal" viewBox="-12 -16 24 32" role="img"', [metal]);
  medal.setAttribute("aria-label", MEDALS[metal]);
  return medal;
}

/** @type {(attributes: string, parts: string[]) => Element} */
function draw(attributes, parts) {
  const holder = document.createElement("span");
  const uses = parts.map((part) => `<use href="${DRAWINGS}#${part}"/>`);
  holder.innerHTML = `<svg ${attributes}>${uses.join("")}</svg>`;
  return holder.children[0];
}
