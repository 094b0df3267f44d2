// What the device keeps across a reload: unanswered moves, games and stars.
// Storage can be denied or full, and play goes on without it.

/** @import { Json } from "../types" */

const PREFIX = "pyramid-kept:";
const FORMAT = 1;
/** Longer than any game stays open. */
const KEPT_MS = 8 * 24 * 60 * 60 * 1000;

// All that is kept is one player's. It is wiped when a server page names another player, or none.
const { owner } = document.documentElement.dataset;
export const keptOwner = () => recall("owner")?.owner ?? "";
if (owner !== undefined && keptOwner() && keptOwner() !== owner)
  for (const name of keptNames()) store(name);
if (owner) store("owner", { owner, isLasting: true });
const pageOwner = keptOwner();

/** @param {string} id Of a practice game that the server dealt. */
export const copyName = (id) => `copy:${id}`;

/** @param {string} id Of a game that was dealt on this device. */
export const deviceGameName = (id) => `device:${id}`;

/**
 * @param {string} name
 * @param {object} [value] With none, what was kept under the name is forgotten. With `isLasting`,
 *   it is never forgotten for its age.
 * @returns {boolean} Whether the device allowed it.
 */
export const keep = (name, value) =>
  // A page that was left open must not write for a player who has gone.
  (!pageOwner || pageOwner === keptOwner()) && store(name, value);

/** @type {typeof keep} */
function store(name, value) {
  try {
    const record = { ...value, format: FORMAT, at: Date.now() };
    if (value) localStorage.setItem(PREFIX + name, JSON.stringify(record));
    else localStorage.removeItem(PREFIX + name);
    return true;
  } catch {
    return false;
  }
}

/** @type {(name: string) => Json | null} */
export function recall(name) {
  try {
    const record = JSON.parse(localStorage.getItem(PREFIX + name) ?? "");
    return record.format > FORMAT ? null : record;
  } catch {
    return null;
  }
}

export function forgetOldMoves() {
  for (const name of keptNames()) {
    const record = recall(name);
    if (record && !record.isLasting && record.at < Date.now() - KEPT_MS) keep(name);
  }
}

/**
 * Every record of one kind.
 * @param {(id: string) => string} nameOf Such as `copyName`. `String` gives those of every kind.
 * @returns {Json[]}
 */
export const recallAll = (nameOf) =>
  keptNames().flatMap((name) => (name.startsWith(nameOf("")) && recall(name)) || []);

function keptNames() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return keys.map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}
