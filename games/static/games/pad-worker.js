// The pad's service worker. It keeps the page and its files, and nothing of any game. games/pages/pad.py serves it.

const CACHE = `kerflip-pad-${MANIFEST.version}`;
const PATIENCE_MS = 2000;

async function install() {
  const cache = await caches.open(CACHE);
  await cache.addAll([new Request(MANIFEST.page, { cache: "reload" }), ...MANIFEST.files]);
  await skipWaiting();
}

async function activate() {
  const older = (await caches.keys()).filter((name) => name.startsWith("kerflip-pad-") && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
  await clients.claim();
}

// The server's page if it comes soon, since that may be a newer one. A hall's Wi-Fi often hangs rather than fails.
async function page() {
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), PATIENCE_MS);
  const latest = await fetch(MANIFEST.page, { cache: "reload", signal: patience.signal }).catch(() => null);
  clearTimeout(timer);
  return latest?.ok ? latest : file(MANIFEST.page);
}

/** @param {string} address */
async function file(address) {
  return (await caches.match(address, { ignoreVary: true })) ?? fetch(address);
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("fetch", (event) => {
  const { pathname } = new URL(event.request.url);
  if (pathname === MANIFEST.page && event.request.mode === "navigate") event.respondWith(page());
  else if (MANIFEST.files.includes(pathname)) event.respondWith(file(pathname));
});
