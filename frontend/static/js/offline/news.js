// What became of the games that were played offline. It shows on the pages around the table.

import { keep, recall } from "../net/kept.js";
import { byId } from "../ui/page.js";

/**
 * @param {string} text
 * @param {boolean} waits Whether to keep it for a later page, if this one has no line for news.
 */
export function tell(text, waits = false) {
  const news = byId("news");
  if (news) news.textContent = `${news.textContent} ${text}`.trim();
  else if (waits) keep("news", { text });
}

export function showKeptNews() {
  const news = recall("news");
  keep("news");
  if (news) tell(news.text);
}
