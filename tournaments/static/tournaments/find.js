// "Find my table" asks the server as the player types, so that names are matched in one place.

import { go } from "../kerflip/live.js";

const PAUSE_MS = 200;

const field = /** @type {HTMLInputElement} */ (document.getElementById("find"));
let timer = 0;

function search() {
  clearTimeout(timer);
  const typed = field.value.trim();
  go(typed ? `?${new URLSearchParams({ find: typed })}` : location.pathname);
}

field.addEventListener("input", () => {
  clearTimeout(timer);
  timer = setTimeout(search, PAUSE_MS);
});

field.form?.addEventListener("submit", (event) => {
  event.preventDefault();
  search();
});
