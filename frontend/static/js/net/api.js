// Requests to the JSON API.

/** @import { Json } from "../types" */
import { gettext } from "../words.js";

const TIMEOUT_MS = 45_000;
// Tells the server that a newcomer's first two requests are one person's.
const PAGE = crypto.getRandomValues(new Uint32Array(4)).join("");

/**
 * Never throws: a failure of any kind comes back with `error` and `message`.
 * @param {string} path
 * @param {object} [body] With a body, the request is a POST.
 * @param {{ token?: string, timeout?: number, keepalive?: boolean }} [options] An embedded table
 *   has a token, not cookies.
 * @returns {Promise<Json>}
 */
export async function request(path, body, { token, timeout = TIMEOUT_MS, keepalive } = {}) {
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), timeout);
  try {
    const csrf = token === undefined ? document.cookie.match(/csrftoken=(\w+)/)?.[1] : "";
    const response = await fetch(path, {
      method: body ? "POST" : "GET",
      body: body && JSON.stringify(body),
      headers: {
        "Content-Type": "application/json",
        "X-CSRFToken": csrf ?? "",
        "X-Page": PAGE,
        "X-Game-Token": token ?? "",
      },
      signal: abort.signal,
      keepalive,
    });
    return await response.json();
  } catch {
    return {
      error: "unavailable",
      message: gettext("The server cannot be reached. Check your connection."),
    };
  } finally {
    clearTimeout(timer);
  }
}
