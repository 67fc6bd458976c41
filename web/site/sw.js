// The service worker. It keeps one whole version of the site, so that the site works offline.

// `web/build` fills in these two.
const FOLDER = "";
/** @type {string[]} */
const FILES = [];

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
/** Another copy of the site may share this host, under another path. */
const PREFIX = `battleship ${scope} `;
const CACHE = PREFIX + FOLDER;
/** After this long without the network's answer, the page that was kept is shown. */
const PATIENCE_MS = 2500;

async function keepThisVersion() {
  const page = await fetch(scope, { cache: "reload" });
  // The host may be halfway through an update. The browser will try again on a later visit.
  if (!(await page.clone().text()).includes(FOLDER))
    throw new Error("the page is of another version");
  const cache = await caches.open(CACHE);
  await cache.addAll([...FILES, "manifest.webmanifest", "icon-192.png"]);
  await cache.put(scope, page);
  await worker.skipWaiting();
}

async function dropOtherVersions() {
  const others = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(others.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** The page names the version, so it comes from the network if it can. */
async function page() {
  const kept = await caches.match(scope, { cacheName: CACHE });
  if (!kept) return fetch(scope);
  const signal = AbortSignal.timeout(PATIENCE_MS);
  const latest = await fetch(scope, { cache: "no-cache", signal }).catch(() => null);
  return latest?.ok ? latest : kept;
}

/** @param {Request} request */
async function file(request) {
  return (await caches.match(request, { cacheName: CACHE, ignoreVary: true })) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(keepThisVersion()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOtherVersions()));
worker.addEventListener("fetch", (event) => {
  const [address] = event.request.url.split(/[?#]/);
  event.respondWith([scope, `${scope}index.html`].includes(address) ? page() : file(event.request));
});
