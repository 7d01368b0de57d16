// Changes the page in place, to match the server's new copy of it.

import { setServerTime, tick } from "./clock.js";
import { anchorFields, draftsIn, isDraft, isFocusedField, keepOrphans } from "./drafts.js";
import { settle } from "./settling.js";
import { Idiomorph } from "./vendor/idiomorph.js";

/**
 * @param {Node} node
 * @param {string} selector
 */
const matches = (node, selector) => node instanceof Element && node.matches(selector);

// A form keeps its key, so that sending it again after a lost answer counts once.
const ON_NEWS = {
  /** @param {Node} old */
  beforeNodeMorphed: (old) => !(isDraft(old) || isFocusedField(old) || matches(old, "[data-keep], [name=form_key]")),
  /** @param {string} name */
  beforeAttributeUpdated: (name) => name !== "open",
  /** @param {Node} old */
  beforeNodeRemoved: (old) => !matches(old, ".problem"),
};

const AFTER_A_FORM = {
  /** @param {Node} old */
  beforeNodeMorphed: (old) => !isDraft(old),
};

/** @param {Element | null} button */
const meaningOf = (button) => [button?.closest("form")?.getAttribute("action"), button?.outerHTML].join();

/**
 * @param {string} html
 * @param {string} regions
 * @param {any} callbacks
 */
function morph(html, regions, callbacks) {
  const page = new DOMParser().parseFromString(html, "text/html");
  if (page.body.dataset.poll) setServerTime(page.body.dataset.now); // other pages hear it on their socket
  anchorFields(document);
  anchorFields(page);
  for (const old of document.querySelectorAll(regions)) {
    const current = page.getElementById(old.id);
    if (current) Idiomorph.morph(old, current, { callbacks });
  }
  document.title = page.title;
}

function announce() {
  tick();
  document.dispatchEvent(new Event("refreshed"));
}

/** @param {string} html */
export function showAnswer(html) {
  morph(html, "main", AFTER_A_FORM);
  announce();
}

/**
 * @param {string} html
 * @param {boolean} wasAskedFor true if the person moved on by themselves, leaving any draft
 */
export function showNews(html, wasAskedFor) {
  const focused = document.activeElement;
  const aimedAt = [...document.querySelectorAll("form button:is(:hover, :focus)")];
  const meanings = aimedAt.map(meaningOf);
  const regions = wasAskedFor ? [] : [...document.querySelectorAll("[data-live]")];
  const drafts = regions.map(draftsIn);

  morph(html, "[data-live]", ON_NEWS);

  regions.forEach((region, index) => {
    const orphans = drafts[index].filter((field) => !field.isConnected);
    if (orphans.length) keepOrphans(region, orphans);
  });
  aimedAt.forEach((button, index) => {
    if (button.isConnected && meaningOf(button) !== meanings[index]) settle(button);
  });
  if (focused instanceof HTMLElement && focused !== document.activeElement) focused.focus({ preventScroll: true });
  announce();
}
