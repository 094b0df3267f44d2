// The table's shortcuts, and moving between playable cards with the arrow keys.

/** @type {Record<string, string>} */
const ACTIONS = {
  " ": "draw",
  d: "draw",
  enter: "draw",
  u: "undo",
  z: "undo",
  "ctrl+z": "undo",
  backspace: "undo",
  h: "hint",
  p: "pause",
  m: "mute",
  n: "menu",
  escape: "escape",
};
/** @type {Record<string, number>} */
const ARROWS = { arrowleft: -1, arrowup: -1, arrowright: 1, arrowdown: 1 };
/** @type {Record<string, string>} With the focus on one of these, the key presses it instead. */
const PRESSED_BY = { " ": "button", enter: "button, a" };

/**
 * The key in lower case, or "" if it is meant for a field, a dialog or the browser.
 * Ctrl+Z and Cmd+Z are both "ctrl+z".
 * @param {KeyboardEvent} event
 */
export function shortcutKey(event) {
  const isTyping = /** @type {Element} */ (event.target).matches?.(
    "input:not([type=radio], [type=checkbox]), select, textarea",
  );
  if (isTyping || event.altKey || document.querySelector("dialog[open]")) return "";
  const key = latinKey(event).toLowerCase();
  if (!event.ctrlKey && !event.metaKey) return key;
  return key === "z" && !event.shiftKey ? "ctrl+z" : "";
}

/**
 * The key that a shortcut is looked up by. A Latin letter counts as typed, so Z is wherever AZERTY
 * or Dvorak has it. A letter of another script counts as the QWERTY key in the same place. So do
 * the digits, which AZERTY types only with Shift.
 * @param {KeyboardEvent} event
 */
function latinKey({ key, code, shiftKey }) {
  const [, letter, digit] = code.match(/^Key(.)|^Digit(.)/) ?? [];
  if (letter && /[^\p{ASCII}\p{Script=Latin}]/u.test(key)) return letter;
  return digit && !shiftKey ? digit : key;
}

/**
 * @param {HTMLElement} board
 * @param {(action: string) => void} act
 */
export function listenToKeyboard(board, act) {
  addEventListener("keydown", (event) => {
    if (!board.offsetParent) return;
    const key = shortcutKey(event);
    // A held key acts only once. So do Space, Enter and Escape, which the browser acts on itself.
    if (event.repeat && (ACTIONS[key] || [" ", "Enter", "Escape"].includes(event.key))) {
      return event.preventDefault();
    }
    if (PRESSED_BY[key] && /** @type {Element} */ (event.target).matches?.(PRESSED_BY[key])) return;
    if (ARROWS[key]) moveFocus(board, ARROWS[key]);
    else if (ACTIONS[key]) act(ACTIONS[key]);
    else return;
    event.preventDefault();
  });
}

/**
 * Runs a change to the board. If that removes the focused card, focus goes to a neighbour.
 * @param {HTMLElement} board
 * @param {() => void} change
 */
export function keepingFocus(board, change) {
  // Finding the index measures every card, so it is skipped unless the focus is on the board.
  const index = board.contains(document.activeElement) ? focusIndex(board) : -1;
  change();
  if (index >= 0 && focusIndex(board) < 0) {
    const stops = stopsOn(board);
    stops[Math.min(index, stops.length - 1)].focus();
  }
}

/** @type {(board: HTMLElement, step: number) => void} */
function moveFocus(board, step) {
  const stops = stopsOn(board);
  const index = focusIndex(board);
  const next = index < 0 ? Math.min(step, 0) : index + step;
  stops[(next + stops.length) % stops.length]?.focus();
}

/** @param {HTMLElement} board */
function stopsOn(board) {
  const cards = [
    .../** @type {NodeListOf<HTMLElement>} */ (board.querySelectorAll("[tabindex='0']")),
  ];
  /** @type {(element: HTMLElement) => number} Pyramid cards from left to right, then the piles. */
  const order = (element) =>
    element.getBoundingClientRect().left + (Number(element.style.zIndex) < 30 ? 0 : 1e5);
  return cards.sort((first, second) => order(first) - order(second));
}

/** @param {HTMLElement} board */
const focusIndex = (board) =>
  stopsOn(board).indexOf(/** @type {HTMLElement} */ (document.activeElement));
