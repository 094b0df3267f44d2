// The pages around the table: the daily's countdown, the start screen's shortcuts, and what they
// need when they come with no network.

import { shortcutKey } from "../board/keyboard.js";
import { showKeptNews } from "../offline/news.js";
import { prepareForOffline } from "../offline/preparing.js";
import { hasUnsavedGames, showProgress } from "../offline/progress.js";
import { serverIsBack, showMovesKept, takeCookies } from "../offline/stand-in.js";
import { startCountdowns } from "../ui/countdown.js";
import { byId, findAll, readSetup } from "../ui/page.js";
import "../ui/settings.js";

const DOUBLE_SUBMIT_MS = 4000;
/** @type {Record<string, string>} */
const RULE_SET_KEYS = { 1: "classic", 2: "relaxed" };

startCountdowns(document);
showKeptNews();
prepareForOffline();
for (const warning of findAll("#unsaved-games")) warning.hidden = !hasUnsavedGames();

// A double click would otherwise make two games, races or groups.
let submittedAt = -Infinity;
addEventListener("submit", (event) => {
  if (event.timeStamp - submittedAt < DOUBLE_SUBMIT_MS) event.preventDefault();
  else {
    submittedAt = event.timeStamp;
    showSending(true);
  }
});
// Back can bring the page as it was left, in the middle of sending.
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  submittedAt = -Infinity;
  showSending(false);
});

/** @param {boolean} isSending */
function showSending(isSending) {
  for (const sign of findAll("[data-while-sending]")) sign.hidden = !isSending;
}

/** @param {boolean} hasLevels If the rule set has none, each level is shown as Winnable. */
function showChoice(hasLevels) {
  const [rules, level] = findAll(":checked + *", practice);
  const isRandom = practice.querySelector("[value=random]:checked");
  const shown = hasLevels || isRandom ? level : findAll(".any-level", practice)[0];
  byId("practice-choice").textContent = `${rules.textContent} · ${shown.textContent}`;
}

const practice = byId("practice", HTMLFormElement);
if (practice) {
  // Also on pageshow, because Back restores the choice without a change.
  for (const event of ["change", "pageshow"]) {
    addEventListener(event, () => {
      const hasLevels = !practice.querySelector(".no-levels:checked");
      practice.classList.toggle("without-levels", !hasLevels);
      showChoice(hasLevels);
    });
  }
  addEventListener("keydown", (event) => {
    const rules = RULE_SET_KEYS[shortcutKey(event)];
    if (!rules || event.repeat) return;
    /** @type {RadioNodeList} */ (practice.elements.namedItem("rules")).value = rules;
    practice.submit();
  });
}

// Only a page that stands in for the server's is told the settings' choices.
const { ascent, choices } = readSetup();
if (ascent || choices) showProgress(ascent, { isStandIn: !!choices });
if (choices) {
  takeCookies(choices);
  showMovesKept();
  serverIsBack().then(() => {
    if (byId("unreachable")) location.reload();
    for (const note of findAll("[data-when]")) note.hidden = note.dataset.when === "offline";
  });
}
