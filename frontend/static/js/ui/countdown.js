// The time to the next daily. It counts from the server's figure, so a wrong clock changes nothing.

import { sitePages } from "../net/site-routes.js";
import { gettext, language, locale } from "../words.js";
import { clockText, findAll, linkTo } from "./page.js";

// The browser's locale also names a region, and so a 12- or 24-hour clock. It is used only if its
// language is the page's.
const timeLocale = navigator.language.startsWith(language.slice(0, 2))
  ? `${navigator.language}-u-nu-latn`
  : locale;

/** @param {ParentNode} within */
export function startCountdowns(within) {
  for (const element of findAll("[data-countdown]", within)) {
    // Date.now() and not performance.now(), which stands still while a device sleeps.
    const endsAt = Date.now() + Number(element.dataset.countdown);
    const localTime = new Date(Number(element.dataset.at)).toLocaleTimeString(timeLocale, {
      timeStyle: "short",
    });
    const tick = () => {
      const left = endsAt - Date.now();
      if (left > 0) {
        element.textContent = gettext("Next daily in %(wait)s, at %(time)s your time", {
          wait: clockText(left),
          time: localTime,
        });
        setTimeout(tick, (left % 1000) + 10);
      } else {
        element.replaceChildren(linkTo(sitePages.daily, gettext("A new daily is ready")));
        for (const dated of findAll("[data-tomorrow]"))
          dated.textContent = dated.dataset.tomorrow ?? "";
        if (element.closest("[data-reload]") && navigator.onLine) location.reload();
      }
    };
    tick();
  }
}
