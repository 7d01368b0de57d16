// All that the pad keeps on the phone. Each change is stored at once, so a closed page or a dead phone loses nothing.
// Only the tab that was opened or chosen last writes to it.

/** @import { Journal } from "./kept.js" */

import { newKey } from "../../kerflip/keys.js";
import { storageFor } from "../client/storage.js";
import { table, update } from "../client/table.js";

/** @type {ReturnType<typeof storageFor<Journal>>} */
const stored = storageFor("kerflip.pad");
const thisTab = newKey();

/** @returns {Omit<Journal, "owner" | "aside" | "ahead">} */
export const blankPages = () => ({
  keeper: "",
  base: null,
  tileSet: null,
  guessed: false,
  sent: [],
  queue: [],
  parked: null,
  overruled: false,
  asked: null,
  drafts: {},
  lastTyped: null,
  boards: {},
  hands: {},
  flips: [],
  advice: [],
  messageRead: "",
});

/** @type {Journal} */
export const journal = { ...blankPages(), owner: thisTab, aside: [], ahead: 0 };

export const tab = {
  /** Another tab has taken over. */
  behind: false,
  /** The browser would not store the last change. */
  unsaved: false,
};

function checkOwner() {
  tab.behind = (stored.read().owner ?? thisTab) !== thisTab;
}

/** @param {Partial<Journal>} changes */
export function write(changes) {
  if (!tab.unsaved) checkOwner();
  if (!tab.behind) {
    Object.assign(journal, changes);
    table.keeper = journal.keeper;
    tab.unsaved = !stored.write(journal);
  }
  update();
}

/** Goes on in this tab, from wherever the last one left off. */
export function takeOver() {
  Object.assign(journal, stored.read(), { owner: thisTab });
  tab.behind = false;
  tab.unsaved = !stored.write(journal);
  write({});
}

addEventListener("storage", ({ key }) => {
  if (key !== stored.key) return;
  checkOwner();
  update(tab.behind ? { dialog: null } : {});
});
