// A phone keeps no name, and no game, for longer than it needs to. Play that has not been sent is never dropped.

/** @import { Kept } from "../client/game.js" */
/** @import { Journal } from "./kept.js" */

import { link, storageAt, storedKeys } from "../client/storage.js";
import { hasUnsentRounds } from "./outbox.js";
import { withoutNames } from "./storing.js";

// Until then, a server that is restored from a backup may need the rounds again.
const KEPT_MS = 7 * 24 * 3600 * 1000;
const KEY_OF_LINK = /^kerflip\.(?:pad\.)?(.{25})$/;

/** @type {ReturnType<typeof storageAt<Record<string, number>>>} When each link was last used. */
const lastUses = storageAt("kerflip.used");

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
