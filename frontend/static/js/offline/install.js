// The offer to install. The server puts it in one daily's result, and never again.

import { byId } from "../ui/page.js";

/** @param {Event & { prompt?: () => void }} [installPrompt] Only some browsers give one. */
export function offerToInstall(installPrompt) {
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
