// The offer to install. The server puts it in one daily's result, and never again.

import { byId } from "../ui/page.js";

/** @type {(Event & { prompt?: () => void }) | undefined} Only some browsers have one. */
let installPrompt;
addEventListener("beforeinstallprompt", (event) => {
  event.preventDefault();
  installPrompt = event;
});

export function offerToInstall() {
  const offer = byId("install");
  const isInstalled = matchMedia("(display-mode: standalone)").matches;
  if (!offer || isInstalled || !("serviceWorker" in navigator)) return;
  offer.hidden = false;
  byId("install-now").hidden = !installPrompt;
  byId("install-by-menu").hidden = !!installPrompt;
  // Only iOS has this property. There an installed app has cookies of its own.
  byId("install-transfer").hidden = !("standalone" in navigator);
  byId("install-now").onclick = () => {
    installPrompt?.prompt?.();
    offer.hidden = true;
  };
}
