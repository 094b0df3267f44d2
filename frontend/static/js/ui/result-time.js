// A finished game's time. It is apart from page.js because a table never writes one.

import { locale } from "../words.js";
import { clockText } from "./page.js";

/** @param {number} ms Under an hour it gets tenths of a second, as on the server's pages. */
export const resultTimeText = (ms) =>
  clockText(ms) +
  (ms < 3_600_000 ? (0.5).toLocaleString(locale)[1] + (Math.floor(ms / 100) % 10) : "");
