// Every word that a script shows goes through here. A page that is not in English first loads
// Django's catalogue for its language.

/** @import { Catalogue } from "./types" */
/** @typedef {Record<string, string | number>} Values */

const catalogue = /** @type {{ django?: Catalogue }} */ (globalThis).django;

export const language = document.documentElement.lang;

/** @type {(key: string, values?: Values) => string} */
export const gettext = (key, values) => fill(catalogue?.gettext(key) ?? key, values);

/** @type {(context: string, key: string, values?: Values) => string} */
export const pgettext = (context, key, values) =>
  fill(catalogue?.pgettext(context, key) ?? key, values);

/** @type {(key: string, pluralKey: string, count: number) => string} */
export function ngettext(key, pluralKey, count) {
  const sentence = catalogue?.ngettext(key, pluralKey, count) ?? (count === 1 ? key : pluralKey);
  return fill(sentence, { count: count.toLocaleString(language) });
}

/** @type {(sentence: string, values?: Values) => string} */
const fill = (sentence, values = {}) =>
  sentence.replace(/%\((\w+)\)s/g, (_, name) => `${values[name]}`);
