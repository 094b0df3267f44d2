// Serves the static files from the device, and stands in for the server when it cannot be reached.
// frontend/pages/offline.py defines RELEASE and adds this to it. The stand-in pages are part of
// RELEASE and name only its own files, so two releases never mix. They are written for nobody, and
// no answer of the server's is ever stored, so nothing private is cached.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

const CACHE_PREFIX = "pyramid-";
/** A connection that carries nothing can take minutes to fail, so a stand-in comes after this. */
const PATIENCE_MS = 10_000;
const GATEWAY_ERRORS = [502, 504];
/** @type {[RegExp, string][]} */
const STAND_INS = [
  [/^\/$/, "home"],
  [/^\/rules$/, "rules"],
  [/^\/climb$/, "climb"],
  [/^\/games\/[^/]+$/, "table"],
];
const DEALING = /^\/(?:play|climb\/(?<stage>\d+)|games\/(?<again>[^/]+)\/again)$/;
const LEFT_ALONE = /^\/(admin|api|embed|healthz|metrics)\b/;

worker.addEventListener("install", (event) => {
  event.waitUntil(caches.open(CACHE_PREFIX + RELEASE.name).then((to) => to.addAll(RELEASE.files)));
  worker.skipWaiting();
});

worker.addEventListener("activate", (event) => {
  event.waitUntil(forgetOldReleases().then(() => worker.clients.claim()));
});

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname } = new URL(request.url);
  if (pathname.startsWith("/static/") || RELEASE.files.includes(pathname))
    event.respondWith(storedFile(request));
  else if (request.mode === "navigate" && !LEFT_ALONE.test(pathname))
    event.respondWith(
      request.method === "GET" ? openPage(request, pathname) : sendForm(request, pathname),
    );
});

/** The previous release's cache is kept, for the pages that are still open on it. */
async function forgetOldReleases() {
  const others = (await caches.keys()).filter(
    (name) => name.startsWith(CACHE_PREFIX) && name !== CACHE_PREFIX + RELEASE.name,
  );
  await Promise.all(others.slice(0, -1).map((name) => caches.delete(name)));
}

/** @param {Request} request */
async function storedFile(request) {
  const stored = await caches.match(request, { ignoreVary: true }).catch(() => undefined);
  return stored ?? fetch(request);
}

/** @type {(request: Request, path: string) => Promise<Response>} */
async function openPage(request, path) {
  if (path.startsWith("/offline/")) return standIn("table");
  const name = STAND_INS.find(([pattern]) => pattern.test(path))?.[1];
  return (await fromServer(request, !!name)) ?? standIn(name ?? "notice");
}

/**
 * If the server cannot be reached, a form that deals goes to the offline table, and any other to
 * the notice.
 * @type {(request: Request, path: string) => Promise<Response>}
 */
async function sendForm(request, path) {
  const dealing = path.match(DEALING);
  const form = dealing && (await request.clone().text());
  const answer = await fromServer(request, !!dealing);
  if (answer) return answer;
  if (form === null) return Response.redirect("/offline", 303);
  const asked = new URLSearchParams(form);
  asked.delete("csrfmiddlewaretoken");
  for (const [name, value] of Object.entries(dealing?.groups ?? {}))
    if (value) asked.set(name, value);
  return Response.redirect(`/offline/new?${asked}`, 303);
}

/** @type {(request: Request, hasStandIn: boolean) => Promise<Response | undefined>} */
function fromServer(request, hasStandIn) {
  return new Promise((resolve) => {
    if (hasStandIn) setTimeout(resolve, PATIENCE_MS);
    fetch(request).then(
      (response) => resolve(GATEWAY_ERRORS.includes(response.status) ? undefined : response),
      () => resolve(undefined),
    );
  });
}

/** @param {string} name */
const standIn = (name) => new Response(RELEASE.pages[name], { headers: RELEASE.headers });
