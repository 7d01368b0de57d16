// The slider of a game's page. At its far end, the page follows the game live.

import { go } from "../kerflip/live.js";

const slider = () => document.getElementById("slider");

function slide() {
  const { value, max } = slider();
  go(location.pathname + (value === max ? "" : `?version=${value}`));
}

document.addEventListener("input", ({ target }) => target === slider() && slide());
document.addEventListener("click", ({ target }) => {
  const step = target.closest("[data-step]")?.dataset.step;
  if (!step) return;
  slider().stepUp(Number(step));
  slide();
});
document.addEventListener("refreshed", () => {
  const { latest, version } = document.getElementById("replay").dataset;
  Object.assign(slider(), { max: latest, value: version });
});
