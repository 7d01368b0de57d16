// A phone keeps no name, and no game, for longer than it needs to. Play that has not been sent is never dropped.

/** @import { Kept } from "../client/game.js" */
/** @import { Journal, Sent } from "./kept.js" */

import { hasEnded } from "../client/progress.js";
import { link, storageAt, storedKeys } from "../client/storage.js";
import { isBlank } from "./draft.js";

// Until then, a server that is restored from a backup may need the rounds again.
const KEPT_MS = 7 * 24 * 3600 * 1000;
const KEY_OF_LINK = /^kerflip\.(?:pad\.)?(.{25})$/;

/** @type {ReturnType<typeof storageAt<Record<string, number>>>} When each link was last used. */
const lastUses = storageAt("kerflip.used");

/** @param {Partial<Journal>} pages */
export const hasUnsentRounds = ({ queue = [], parked, drafts = {} }) =>
  queue.length > 0 || Boolean(parked) || Object.values(drafts).some((draft) => draft && !isBlank(draft));

/** @param {Sent} sent */
function withoutRemarks(sent) {
  const commands = sent.entry.commands.map(({ name, body }) => ({ name, body: { ...body, remark: undefined } }));
  return { ...sent, entry: { ...sent.entry, commands } };
}

/**
 * As it is stored once its game is over and all is sent. The server gives the names again whenever the pad is opened.
 * @template {Partial<Journal>} Pages
 * @param {Pages} pages
 * @param {boolean} [isClosed] the link no longer opens that game
 * @returns {Pages}
 */
export function withoutNames(pages, isClosed = false) {
  const { base, keeper, sent = [] } = pages;
  if (!base || !(isClosed || hasEnded(base)) || hasUnsentRounds(pages)) return pages;
  const byId = base.seats.some(({ player }) => player === keeper) ? keeper : "";
  const blank = { base: null, advice: [], flips: [], messageRead: "" };
  return { ...pages, ...blank, over: base.id, keeper: byId, sent: sent.map(withoutRemarks) };
}

/**
 * Totals and cards that were typed count as unsent until the game is known to be over.
 * @param {Partial<Journal>} pages
 * @param {Kept} kept
 */
function holdsPlay(pages, { request, paper }) {
  const typed = [...Object.values(paper?.totals ?? {}), ...Object.values(pages.hands ?? {})].some(Boolean);
  return hasUnsentRounds(pages) || Boolean(pages.aside?.length || request) || (typed && !pages.over);
}

/**
 * @param {string} other a link
 * @param {number} lastUse
 */
function tidy(other, lastUse) {
  /** @type {ReturnType<typeof storageAt<Partial<Journal>>>} */
  const journal = storageAt(`kerflip.pad.${other}`);
  /** @type {ReturnType<typeof storageAt<Kept>>} */
  const kept = storageAt(`kerflip.${other}`);
  const found = journal.read();
  const pages = withoutNames(found);
  if (Date.now() - lastUse > KEPT_MS && !holdsPlay(pages, kept.read())) {
    journal.remove();
    kept.remove();
  } else if (pages !== found) {
    journal.write(pages);
  }
}

const storedLinks = () => new Set(storedKeys().flatMap((key) => KEY_OF_LINK.exec(key)?.[1] ?? []));

/** For a pad or a seat that has just been opened. A link whose last use is not known counts as used now. */
export function tidyOtherLinks() {
  const uses = { ...lastUses.read(), [link]: Date.now() };
  for (const other of storedLinks()) {
    if (other !== link) tidy(other, uses[other] ?? Date.now());
  }
  const left = [link, ...storedLinks()];
  lastUses.write(Object.fromEntries(left.map((each) => [each, uses[each] ?? Date.now()])));
}
