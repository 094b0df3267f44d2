// What the device keeps across a reload: unanswered moves, and an embedded table's game.
// Storage can be denied or full, and play goes on without it.

/** @import { Json } from "../types" */

const PREFIX = "pyramid-kept:";
/** Longer than any game stays open. */
const KEPT_MS = 8 * 24 * 60 * 60 * 1000;

/**
 * @param {string} name
 * @param {object} [value] With none, what was kept under the name is forgotten.
 * @returns {boolean} Whether the device allowed it.
 */
export function keep(name, value) {
  try {
    if (value) localStorage.setItem(PREFIX + name, JSON.stringify({ ...value, at: Date.now() }));
    else localStorage.removeItem(PREFIX + name);
    return true;
  } catch {
    return false;
  }
}

/** @type {(name: string) => Json | null} */
export function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + name) ?? "");
  } catch {
    return null;
  }
}

/** For when the player leaves this device, or is deleted. */
export function forgetKeptMoves() {
  for (const name of keptNames()) keep(name);
}

export function forgetOldMoves() {
  for (const name of keptNames()) if (!(recall(name)?.at > Date.now() - KEPT_MS)) keep(name);
}

function keptNames() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return keys.map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}
