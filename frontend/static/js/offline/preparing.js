// Gets the device ready to play with no network, and sends what it has played.

import { language } from "../words.js";
import { hasWaitingGames } from "./waiting.js";

export function prepareForOffline() {
  if (document.readyState === "complete") registerWorker();
  else addEventListener("load", registerWorker);
  const send = () =>
    hasWaitingGames() &&
    // Not "./sending.js": this file is joined into ui/joined.js, and the path must work from there.
    import("../offline/sending.js").then(
      (module) => module.sendWaitingGames(),
      () => {}, // The next page tries again.
    );
  addEventListener("online", send);
  send();
}

async function registerWorker() {
  // Another address for each release and language, so that the browser need not keep asking.
  const release = import.meta.url.match(/static\/(\w+)/)?.[1];
  try {
    const url = `/service-worker.js?language=${language}&release=${release}`;
    await navigator.serviceWorker.register(url, { updateViaCache: "all" });
  } catch {
    // There are no service workers on plain HTTP, or where storage is denied.
  }
}
