// The pages around the table: the daily's countdown, and the start screen's shortcuts.

import { shortcutKey } from "../board/keyboard.js";
import { startCountdowns } from "../ui/countdown.js";
import { byId } from "../ui/page.js";

const DOUBLE_SUBMIT_MS = 4000;
/** @type {Record<string, string>} */
const RULE_SET_KEYS = { 1: "classic", 2: "relaxed" };

startCountdowns(document);
if (byId("signed-out")) import("../net/kept.js").then(({ forgetKeptMoves }) => forgetKeptMoves());

// A double click would otherwise make two games, races or groups.
let submittedAt = -Infinity;
addEventListener("submit", (event) => {
  if (event.timeStamp - submittedAt < DOUBLE_SUBMIT_MS) event.preventDefault();
  else submittedAt = event.timeStamp;
});

const practice = byId("practice", HTMLFormElement);
if (practice) {
  // Also on pageshow, because Back restores the choice without a change.
  for (const event of ["change", "pageshow"]) {
    addEventListener(event, () => {
      practice.classList.toggle("without-levels", !!practice.querySelector(".no-levels:checked"));
    });
  }
  addEventListener("keydown", (event) => {
    const rules = RULE_SET_KEYS[shortcutKey(event)];
    if (!rules || event.repeat) return;
    /** @type {RadioNodeList} */ (practice.elements.namedItem("rules")).value = rules;
    practice.submit();
  });
}
