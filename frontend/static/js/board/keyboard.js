// The table's shortcuts, and moving between playable cards with the arrow keys.

/** @type {Record<string, string>} */
const ACTIONS = {
  " ": "draw",
  d: "draw",
  enter: "draw",
  u: "undo",
  z: "undo",
  backspace: "undo",
  h: "hint",
  m: "mute",
  n: "menu",
  escape: "escape",
};
/** @type {Record<string, number>} */
const ARROWS = { arrowleft: -1, arrowup: -1, arrowright: 1, arrowdown: 1 };

/**
 * The key in lower case, or "" if it is meant for a field, a dialog or the browser.
 * @param {KeyboardEvent} event
 */
export function shortcutKey(event) {
  const isTyping = /** @type {Element} */ (event.target).matches?.(
    "input:not([type=radio]), select, textarea",
  );
  const isModified = event.ctrlKey || event.altKey || event.metaKey;
  return isTyping || isModified || document.querySelector("dialog[open]")
    ? ""
    : event.key.toLowerCase();
}

/**
 * @param {HTMLElement} board
 * @param {(action: string) => void} act
 */
export function listenToKeyboard(board, act) {
  addEventListener("keydown", (event) => {
    const key = board.offsetParent ? shortcutKey(event) : "";
    const isOnControl = /** @type {Element} */ (event.target).matches?.("button, a");
    if (isOnControl && (key === " " || key === "enter")) return;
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
  const index = focusIndex(board);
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
  stops.at(index < 0 ? Math.min(step, 0) : (index + step) % stops.length)?.focus();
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
