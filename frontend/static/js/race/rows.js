// Keeps a list's rows in step with a race's entrants, without rebuilding the ones that stay.

import { drawEmblem } from "../ui/emblem.js";
import { byId, findAll } from "../ui/page.js";
import { gettext, ngettext } from "../words.js";

/**
 * @template {{ seat: number | string, name: string, tag: string, kind?: string, pace?: string | null }} Entrant
 * @param {HTMLElement} list
 * @param {string} templateId
 * @param {Entrant[]} entrants
 * @param {(row: HTMLElement, entrant: Entrant) => void} fill
 */
export function showRows(list, templateId, entrants, fill) {
  const template = byId(templateId, HTMLTemplateElement).content.children[0];
  const rows = new Map(findAll("li", list).map((row) => [row.dataset.seat, row]));
  for (const [seat, row] of rows) {
    if (!entrants.some((entrant) => `${entrant.seat}` === seat)) row.remove();
  }
  entrants.forEach((entrant, index) => {
    const row =
      rows.get(`${entrant.seat}`) ?? /** @type {HTMLElement} */ (template.cloneNode(true));
    row.dataset.seat = `${entrant.seat}`;
    setText(row, "bdi", shownName(entrant));
    // A merge or a deletion changes a seat's tag, and so its emblem.
    if (row.dataset.tag !== entrant.tag)
      findAll(".emblem", row)[0].replaceWith(drawEmblem(entrant));
    row.dataset.tag = entrant.tag;
    setText(row, ".tag", entrant.tag && `#${entrant.tag}`);
    fill(row, entrant);
    if (list.children[index] !== row) list.insertBefore(row, list.children[index] ?? null);
  });
}

/** @param {{ name: string, kind?: string }} entrant */
export const shownName = ({ name, kind }) =>
  kind === "ghost" ? gettext("Ghost of %(name)s", { name }) : name;

/** @type {(within: ParentNode, selector: string, text: string) => void} */
export function setText(within, selector, text) {
  const [element] = findAll(selector, within);
  // Unchanged text is left alone, or a screen reader would announce it again.
  if (element.textContent !== text) element.textContent = text;
}

/** @param {string} name It is wrapped so that, if right to left, it cannot reorder a sentence. */
export const isolated = (name) => `\u2068${name}\u2069`;

/** @param {number} points */
export const pointsText = (points) => ngettext("%(count)s point", "%(count)s points", points);

/** @param {number} wins */
export const winsText = (wins) =>
  ngettext("%(count)s win", "%(count)s wins", wins).replace(" ", "\u00a0");
