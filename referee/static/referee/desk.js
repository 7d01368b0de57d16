// The desk's keys. A key rules only on a case that the referee has chosen and seen:
// the case in view is never replaced by news, and the keys rest after a change of case and during stray typing.

import { go } from "../kerflip/live.js";
import { forgetOrder, showOrder, tapSeat } from "./ordering.js";
import { askForReason, isAskingForReason, remarkField, ruleIfReasoned } from "./reasons.js";

const AFTER_A_CHANGE_MS = 500;
const AFTER_STRAY_TYPING_MS = 1500;
const CLOSED_CASE_SHOWN_MS = 3000;

let caseShown = "";
let caseSeenAt = -Infinity;
let restingUntil = 0;
let typingUntil = 0;

/** @param {string} selector */
const find = (selector) => /** @type {HTMLElement | null} */ (document.querySelector(selector));
const queue = () => [.../** @type {NodeListOf<HTMLAnchorElement>} */ (document.querySelectorAll("[data-queue] a"))];
const isClosed = () => Boolean(find("[data-case]:not([data-status=open])"));

function showRest() {
  const remaining = Math.max(restingUntil, typingUntil) - performance.now();
  find("[data-choices]")?.toggleAttribute("disabled", remaining > 0);
  if (remaining > 0) setTimeout(showRest, remaining + 10);
}

/** An idle desk goes back to waiting, so that the next case shows by itself. */
function leaveClosedCase() {
  if (!isClosed() || queue().length) return;
  const remark = remarkField();
  const isBusy = remark?.value || document.activeElement?.matches("input, select") || performance.now() < typingUntil;
  if (isBusy || performance.now() - caseSeenAt < CLOSED_CASE_SHOWN_MS) setTimeout(leaveClosedCase, 500);
  else go(`${location.pathname}?last=${caseShown.split(" ")[0]}`);
}

function showRefresh() {
  history.replaceState(null, "", location.pathname + (find("#desk")?.dataset.address ?? "").replace(/^\?$/, ""));
  const current = find("[data-case]")?.dataset.case ?? "";
  if (current !== caseShown) {
    const followsAnother = caseShown || performance.now() - caseSeenAt < AFTER_A_CHANGE_MS;
    if (followsAnother) restingUntil = performance.now() + AFTER_A_CHANGE_MS;
    caseShown = current;
    caseSeenAt = performance.now();
    askForReason(null);
    forgetOrder();
  }
  showOrder();
  showRest();
  leaveClosedCase();
}

/** @param {number} step */
function move(step) {
  if (isClosed()) return go(location.pathname);
  const links = queue();
  const next = links[links.findIndex((link) => link.hasAttribute("aria-current")) + step];
  if (next) go(next.href);
}

/**
 * @param {KeyboardEvent} event
 * @param {HTMLElement} field
 */
function typeInField(event, field) {
  if (!field.closest("[data-ruling]") || !["Enter", "Escape"].includes(event.key)) return;
  event.preventDefault(); // on Enter, a browser would press the first ruling
  field.blur();
  if (event.key === "Escape") askForReason(null);
  else ruleIfReasoned();
}

/** @param {KeyboardEvent} event */
function pressKey(event) {
  const key = event.key.toUpperCase();
  const control = /** @type {HTMLElement | undefined} */ (
    [...document.querySelectorAll("[data-key]")].find((each) => each.getAttribute("data-key") === key)
  );
  if (isAskingForReason() && !control?.matches("[name=reason]")) return remarkField()?.focus();
  const isCommand = control || ["J", "K", "M"].includes(key);
  if (!isCommand || performance.now() < typingUntil) {
    typingUntil = performance.now() + AFTER_STRAY_TYPING_MS;
    return showRest();
  }
  event.preventDefault();
  if (key === "M") remarkField()?.focus();
  else if (key === "J" || key === "K") move(key === "J" ? 1 : -1);
  else if (!event.repeat && !control?.matches(":disabled")) control?.click();
}

document.addEventListener("keydown", (event) => {
  const target = event.target;
  if (event.ctrlKey || event.metaKey || event.altKey || !(target instanceof HTMLElement)) return;
  if (target.matches("input:not([type=radio]), select, textarea")) return typeInField(event, target);
  if (event.key === "Enter" && target.matches("[type=radio]")) event.preventDefault();
  if (event.key === "Escape" || event.key === "Backspace") {
    askForReason(null);
    forgetOrder();
    showOrder();
  } else if (event.key.trim().length === 1) pressKey(event);
});

document.addEventListener("click", (event) => {
  if (!(event.target instanceof Element)) return;
  const seat = event.target.closest("[data-seat]")?.getAttribute("data-seat");
  if (seat) tapSeat(seat);
  if (event.target.closest("[data-next]")) {
    event.preventDefault(); // a new page would not know of the typing on this one
    move(1);
  }
  const alone = event.target.closest("a[data-alone]");
  if (alone instanceof HTMLAnchorElement) {
    event.preventDefault();
    go(alone.href);
  }
});

document.addEventListener("visibilitychange", () => {
  restingUntil = performance.now() + AFTER_A_CHANGE_MS;
  showRest();
});

document.addEventListener("refreshed", showRefresh);
showRefresh();
