// The desk's keys. A ruling must land on the case that the referee was reading, never on one that has just replaced it.

import { go } from "../kerflip/live.js";

const SETTLING_MS = 500;
const $ = (selector) => document.querySelector(selector);
let shown, settled = 0, pending = null;

function noticeCase() {
  const current = $("[data-case]")?.dataset.case;
  if (current !== shown) {
    if (shown) settled = performance.now() + SETTLING_MS;
    [shown, pending] = [current, null];
    setTimeout(noticeCase, SETTLING_MS + 10);
  }
  const rulings = $("[data-ruling] fieldset");
  if (rulings) rulings.disabled = performance.now() < settled;
}

function showRefresh() {
  history.replaceState(null, "", $("#desk").dataset.address);
  noticeCase();
}

function askForReason(button) {
  pending = button?.value ?? null;
  const note = $("[data-pending]");
  note.hidden = !button;
  note.textContent = button ? `To rule “${button.querySelector("strong").textContent}”, type the reason and press Enter.` : "";
  if (button) button.form.reason.focus();
}

function move(step) {
  const links = [...document.querySelectorAll(".queue a")];
  const next = links[links.findIndex((link) => link.ariaCurrent) + step];
  if (next) go(next.href);
}

document.addEventListener("click", (event) => {
  const against = event.target.closest("[data-needs-reason]");
  if (against && !against.form.reason.value.trim()) {
    event.preventDefault();
    askForReason(against);
  }
});

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target.matches("input")) {
    if (event.key === "Enter") event.preventDefault(); // a browser would press the first ruling
    if (event.key === "Enter" && pending) $(`[data-ruling] [value="${pending}"]`).click();
    else if (event.key === "Enter" || event.key === "Escape") {
      askForReason(null);
      event.target.blur();
    }
    return;
  }
  const key = event.key.toUpperCase();
  const button = [...document.querySelectorAll("[data-key]")].find((each) => each.dataset.key === key);
  if (key === "J" || key === "K") move(key === "J" ? 1 : -1);
  else if (button && !event.repeat) {
    event.preventDefault();
    button.click();
  }
});

document.addEventListener("refreshed", showRefresh);
showRefresh();
