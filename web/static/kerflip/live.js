// Keeps every [data-live] element current, by fetching the page again and morphing those elements by id.
// <body data-news> does so on urgent news, <body data-news="all"> on any of the club's, and <body data-poll="SECONDS"> on a timer.

import { Idiomorph } from "./vendor/idiomorph.js";
import { tick } from "./clock.js";
import { keepOpen } from "./socket.js";

const showConnected = (connected) => { document.getElementById("connection").hidden = connected; };

// What the reader has typed, opened or been told stays as it is.
const KEEP = {
  beforeNodeMorphed: (old) => !(old.matches?.("input:not([type=hidden]), textarea, [data-keep]") || old === document.activeElement && old.matches("select")),
  beforeAttributeUpdated: (name) => name !== "open" && name !== "selected",
  beforeNodeRemoved: (node) => !node.matches?.(".problem"),
};

// After a form is sent the whole page is new, but for what is being typed into another form.
const KEEP_TYPING = { beforeNodeMorphed: (old) => !(old.matches?.("input, textarea") && old.value !== old.defaultValue) };

let latest = 0;

export function show(html, { whole = false } = {}) {
  latest += 1;
  const page = new DOMParser().parseFromString(html, "text/html");
  for (const old of document.querySelectorAll(whole ? "main" : "[data-live]")) {
    const fresh = page.getElementById(old.id);
    if (fresh) Idiomorph.morph(old, fresh, { callbacks: whole ? KEEP_TYPING : KEEP });
  }
  document.title = page.title;
  tick();
  document.dispatchEvent(new Event("refreshed"));
}

let running = false, again = false;

async function refresh() {
  if (running) { again = true; return; }
  running = true;
  do {
    again = false;
    const started = latest, address = location.href;
    try {
      const answer = await fetch(address, { headers: { "KerFlip-Live": "1" }, signal: AbortSignal.timeout(10_000) });
      if (answer.redirected || [403, 404].includes(answer.status)) return location.reload();
      if (!answer.ok) throw new Error(answer.statusText);
      const html = await answer.text();
      if (started === latest && address === location.href) show(html);
      else again = true;
      showConnected(true);
    } catch {
      showConnected(false);
    }
  } while (again);
  running = false;
}

// Shows another address of the same page.
export function go(address) {
  history.replaceState(null, "", address);
  refresh();
}

if ("news" in document.body.dataset) {
  keepOpen({ path: () => `/ws/v1/news?${document.body.dataset.news}`, onFrame: refresh, onState: showConnected, onRefusal: refresh });
} else if (document.body.dataset.poll) {
  setInterval(refresh, document.body.dataset.poll * 1000);
}
