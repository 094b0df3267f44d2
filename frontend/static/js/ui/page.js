// What every page's script shares: finding elements, writing times, and the buttons that share text.

/** @import { Json } from "../types" */

/**
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [_kind] Only tells the type checker what it is.
 */
export const byId = (id, _kind) => /** @type {T} */ (document.getElementById(id));

/** @type {(selector: string, within?: ParentNode) => HTMLElement[]} */
export const findAll = (selector, within = document) => [
  .../** @type {NodeListOf<HTMLElement>} */ (within.querySelectorAll(selector)),
];

/**
 * Leaves unchanged text alone, or a screen reader would announce it again.
 * @type {(id: string, text: string) => void}
 */
export function showText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/** @type {(href: string, textContent: string) => HTMLAnchorElement} */
export const linkTo = (href, textContent) =>
  Object.assign(document.createElement("a"), { href, textContent });

/** @returns {Json} What the server wrote into the page for its script. */
export const readSetup = () => JSON.parse(byId("setup")?.textContent ?? "{}");

/** @type {(ms: number) => Promise<void>} */
export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** @param {number} ms */
export function clockText(ms) {
  const seconds = Math.max(0, Math.floor(ms / 1000));
  /** @param {number} number */
  const padded = (number) => `${Math.floor(number) % 60}`.padStart(2, "0");
  const minutes = Math.floor(seconds / 60);
  const lead = minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${padded(minutes)}`;
  return `${lead}:${padded(seconds)}`;
}

/** @param {string} name A stylesheet that the page began without. It may fail to come. */
export async function loadStyles(name) {
  const href = new URL(`../../css/${name}.css`, import.meta.url).href;
  if ([...document.styleSheets].some((sheet) => sheet.href === href)) return;
  const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href });
  document.head.append(link);
  await new Promise((resolve) => {
    link.onload = resolve;
    link.onerror = () => resolve(link.remove()); // So that the next call tries again.
  });
}

/**
 * Shares or copies a button's text. This is not in share.js, because WebKit allows it only straight
 * after a click, and loading a module takes too long.
 * @param {DOMStringMap} button
 */
async function handOver({ copy, share }) {
  if (share && navigator.share && matchMedia("(pointer: coarse)").matches) {
    await navigator.share({ text: share });
    return "shared";
  }
  await navigator.clipboard.writeText(copy ?? share ?? "");
  return "copied";
}

addEventListener("click", async ({ target }) => {
  const button = /** @type {Element} */ (target).closest("[data-copy], [data-share], [data-link]");
  if (!(button instanceof HTMLElement)) return;
  const outcome = button.dataset.link ? "" : handOver(button.dataset).catch(({ name }) => name);
  (await import("./share.js")).finishSharing(button, await outcome);
});
