// Every word that a script shows goes through here. A page carries those that its own scripts
// need. Write each key out in its call: frontend/script_words.py puts a number in its place.

/** @import { Json } from "./types" */
/** @typedef {Record<string, string | number>} Values */

/** @type {Json} A counted sentence has a form for each of its language's plural categories. */
const catalogue = {};
for (const part of document.querySelectorAll(".words"))
  for (const [key, words] of Object.entries(JSON.parse(part.textContent ?? "")))
    catalogue[key] ||= words;

export const language = document.documentElement.lang;
/** For numbers and times. The server writes the same digits as the cards have, in every language. */
export const locale = `${language}-u-nu-latn`;
const plurals = new Intl.PluralRules(language);

/** @type {(key: string, values?: Values) => string} */
export const gettext = (key, values) => withValues(catalogue[key] ?? key, values);

/** @type {(context: string, key: string, values?: Values) => string} A context has one key. */
export const pgettext = (context, key, values) => withValues(catalogue[context] ?? key, values);

/** @type {(key: string, pluralKey: string, count: number) => string} */
export function ngettext(key, pluralKey, count) {
  const forms = catalogue[key] ?? { one: key, other: pluralKey };
  const sentence = forms[plurals.select(count)] ?? forms.other;
  return withValues(sentence, { count: count.toLocaleString(locale) });
}

/** @type {(sentence: string, values?: Values) => string} */
const withValues = (sentence, values = {}) =>
  `${sentence}`.replace(/%\((\w+)\)s/g, (_, name) =>
    // Or a right-to-left sentence would turn "6 + 7" round. A link must stay as it is.
    document.dir === "rtl" && name !== "url" ? `\u2068${values[name]}\u2069` : `${values[name]}`,
  );
