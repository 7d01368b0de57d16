// Lets the page open again with no connection. Its files never change under their addresses, so caches keep them.

export function keepForOffline() {
  if ("serviceWorker" in navigator) {
    navigator.serviceWorker.register(`${location.pathname}/worker.js`, { scope: location.pathname }).catch(() => {});
  }
  // Plain HTTP has only the browser's cache. This renews the page there, so that it next opens as the newest.
  fetch(location.pathname, { cache: "reload" }).catch(() => {});
  // A font is fetched only when a letter needs it, which may be too late.
  for (const font of document.fonts) font.load().catch(() => {});
}
